package dev.shadegrown.cli.check;

import static dev.shadegrown.Builtins.ivec3;
import static dev.shadegrown.Builtins.subgroupAdd;
import static dev.shadegrown.Builtins.subgroupBallot;
import static dev.shadegrown.Builtins.workgroupBarrier;
import static dev.shadegrown.cli.check.Comparison.EXACT;
import static dev.shadegrown.cli.check.Operands.INTS;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.Cpu;
import dev.shadegrown.GlobalId;
import dev.shadegrown.IVec3;
import dev.shadegrown.Index;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.Shader;
import dev.shadegrown.UVec4;
import dev.shadegrown.Workgroup;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import java.util.List;
import java.util.function.Supplier;

/** Code that some shader compiler or driver is known to get wrong, unless it is reshaped. */
final class WorkaroundChecks {
  private static final int ITEMS = 64;

  private WorkaroundChecks() {}

  static List<Check> all() {
    return List.of(
        items("a loop of 2,000,000 iterations", () -> new LongLoop(2_000_000, new int[ITEMS])),
        items("variables and exits in loops", () -> new InLoops(3, INTS, new int[ITEMS])),
        items("order of evaluation", () -> new Order(INTS, new int[ITEMS])),
        items("constants that overflow or are zero", () -> new Constants(0, 40, new int[ITEMS])),
        items("a long switch", () -> new LongSwitch(INTS, new int[ITEMS])),
        items("a long chain of else if", () -> new LongChain(INTS, new int[ITEMS])),
        new Check("workgroup memory", gpu -> workgroups(gpu, () -> new Memory(new int[4 * ITEMS]))),
        new Check("subgroup ballots", gpu -> workgroups(gpu, () -> new Ballot(new int[4 * ITEMS])))
            .needing(Feature.SUBGROUPS));
  }

  private static Check items(String name, Supplier<Program> program) {
    return new Check(name, gpu -> EXACT.run(gpu, program, ITEMS));
  }

  private static void workgroups(Gpu gpu, Supplier<Program> program) {
    Program expected = program.get();
    Program actual = program.get();
    Cpu.dispatch(expected, 4);
    gpu.dispatch(actual, 4);
    EXACT.require(expected.out(), actual.out(), expected::describe);
  }

  /** Mesa 22's lavapipe ends it early, even once it is unrolled. */
  @Shader
  record LongLoop(int iterations, int[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      int hash = i;
      for (int k = 0; k < iterations; k++) {
        hash = hash * 31 + (hash >>> 7) + k;
      }
      out[i] = hash;
    }
  }

  /** naga clears a loop's variables only once, and wants a return after an endless loop. */
  @Shader
  record InLoops(int iterations, int[] in, int[] out) implements Program {
    private static final int[] PRIMES = {2, 3, 5, 7};

    @ComputeEntry
    void run(@Index int i) {
      for (int k = 0; k < iterations; k++) {
        int[] counts = new int[4];
        counts[in[k] & 3]++;
        out[i] += counts[i & 3] * PRIMES[(i + k) & 3] + nextMultiple(i + k);
      }
    }

    static int nextMultiple(int from) {
      for (int k = from; ; k++) {
        if (k % 5 == 0) {
          return k;
        }
      }
    }
  }

  /** naga has misordered compound assignments, and evaluated both sides of a condition. */
  @Shader
  record Order(int[] in, int[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      int[] state = {i};
      state[0] += step(state);
      if (i % 2 == 0 && step(state) > 0) {
        state[0] -= in[step(state) & 15];
      }
      out[i] = state[0] - step(state);
    }

    static int step(int[] state) {
      state[0] = state[0] * 3 + 1;
      return state[0];
    }
  }

  /** WGSL refuses what fails when a pipeline is made, even in a branch that is never taken. */
  @Shader
  record Constants(@Constant int divisor, @Constant int shift, int[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      IVec3 parts = ivec3(shift, shift * 0x7654321, 1 << shift);
      out[i] = (divisor != 0 ? i / divisor : parts.y() + i) ^ parts.z();
    }
  }

  /** Long enough to be split into groups, for Mesa's sake. */
  @Shader
  record LongSwitch(int[] in, int[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      out[i] =
          switch (i) {
            case 0 -> in[0] + 0;
            case 1 -> in[1] + 1;
            case 2 -> in[2] + 2;
            case 3 -> in[3] + 3;
            case 4 -> in[4] + 4;
            case 5 -> in[5] + 5;
            case 6 -> in[6] + 6;
            case 7 -> in[0] + 7;
            case 8 -> in[1] + 8;
            case 9 -> in[2] + 9;
            case 10 -> in[3] + 10;
            case 11 -> in[4] + 11;
            case 12 -> in[5] + 12;
            case 13 -> in[6] + 13;
            case 14 -> in[0] + 14;
            case 15 -> in[1] + 15;
            case 16 -> in[2] + 16;
            case 17 -> in[3] + 17;
            case 18 -> in[4] + 18;
            case 19 -> in[5] + 19;
            case 20 -> in[6] + 20;
            case 21 -> in[0] + 21;
            case 22 -> in[1] + 22;
            case 23 -> in[2] + 23;
            case 24 -> in[3] + 24;
            case 25 -> in[4] + 25;
            case 26 -> in[5] + 26;
            case 27 -> in[6] + 27;
            case 28 -> in[0] + 28;
            case 29 -> in[1] + 29;
            case 30 -> in[2] + 30;
            case 31 -> in[3] + 31;
            case 32 -> in[4] + 32;
            case 33 -> in[5] + 33;
            case 34 -> in[6] + 34;
            case 35 -> in[0] + 35;
            case 36 -> in[1] + 36;
            case 37 -> in[2] + 37;
            case 38 -> in[3] + 38;
            case 39 -> in[4] + 39;
            case 40 -> in[5] + 40;
            case 41 -> in[6] + 41;
            default -> -1;
          };
    }
  }

  /** Long enough to be cut in two, for the sake of WGSL's limit on nesting. */
  @Shader
  record LongChain(int[] in, int[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      int value = -1;
      if (i == 0) {
        value = in[0] * 2;
      } else if (i == 1) {
        value = in[1] * 3;
      } else if (i == 2) {
        value = in[2] * 4;
      } else if (i == 3) {
        value = in[3] * 5;
      } else if (i == 4) {
        value = in[4] * 6;
      } else if (i == 5) {
        value = in[5] * 7;
      } else if (i == 6) {
        value = in[6] * 8;
      } else if (i == 7) {
        value = in[0] * 9;
      } else if (i == 8) {
        value = in[1] * 10;
      } else if (i == 9) {
        value = in[2] * 11;
      } else if (i == 10) {
        value = in[3] * 12;
      } else if (i == 11) {
        value = in[4] * 13;
      } else if (i == 12) {
        value = in[5] * 14;
      } else if (i == 13) {
        value = in[6] * 15;
      } else if (i == 14) {
        value = in[0] * 16;
      } else if (i == 15) {
        value = in[1] * 17;
      } else if (i == 16) {
        value = in[2] * 18;
      } else if (i == 17) {
        value = in[3] * 19;
      } else if (i == 18) {
        value = in[4] * 20;
      } else if (i == 19) {
        value = in[5] * 21;
      } else if (i == 20) {
        value = in[6] * 22;
      } else if (i == 21) {
        value = in[0] * 23;
      } else if (i == 22) {
        value = in[1] * 24;
      } else if (i == 23) {
        value = in[2] * 25;
      } else if (i == 24) {
        value = in[3] * 26;
      } else if (i == 25) {
        value = in[4] * 27;
      }
      out[i] = value;
    }
  }

  /**
   * wgpu-native does not clear it, and NVIDIA's driver mishandles booleans in it. On that driver
   * the loads of neighbours are also merged.
   */
  @Shader
  record Memory(int[] out) implements Program {
    @ComputeEntry(workgroupSize = ITEMS)
    void run(
        @GlobalId int id,
        @LocalIndex int local,
        @Workgroup(ITEMS) int[] sums,
        @Workgroup(ITEMS) boolean[] marks) {
      sums[local] += id;
      if (id % 3 == 0) {
        marks[local] = true;
      }
      workgroupBarrier();
      int other = ITEMS - 1 - local;
      int at = 4 * (local % (ITEMS / 4));
      int near = sums[at] + 3 * sums[at + 1] + 5 * sums[at + 2] + 7 * sums[at + 3];
      out[id] = near + (marks[other] ? sums[other] : -sums[other]);
    }
  }

  /** On Metal, naga loses the votes past the first 32. The result holds for any subgroup size. */
  @Shader
  record Ballot(int[] out) implements Program {
    @ComputeEntry(workgroupSize = ITEMS)
    void run(@GlobalId int id) {
      boolean vote = id % 3 != 0;
      UVec4 counts = subgroupBallot(vote).countOneBits();
      out[id] = id + counts.x() + counts.y() + counts.z() + counts.w() - subgroupAdd(vote ? 1 : 0);
    }
  }
}
