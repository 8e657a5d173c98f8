package dev.shadegrown.cli.check;

import static dev.shadegrown.cli.check.Comparison.EXACT;
import static dev.shadegrown.runtime.Feature.SHADER_INT64;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import java.util.List;
import java.util.function.BiFunction;

/** Accumulations from many items, which rest on the device's atomics and its memory model. */
final class SharedSlotChecks {
  private static final int ITEMS = 50_000;

  /** More than a large GPU runs at once. */
  private static final int CONTENDERS = 600_000;

  /** Slots that all fit a workgroup's table, and too many for it. */
  private static final List<Integer> SLOTS = List.of(3, 20_000);

  private SharedSlotChecks() {}

  static List<Check> all() {
    return List.of(
        new Check("int", gpu -> run(gpu, (in, slots) -> new Counts(in, new int[slots]))),
        new Check("float", gpu -> run(gpu, (in, slots) -> new FloatSums(in, new float[slots]))),
        new Check("long", gpu -> run(gpu, (in, slots) -> new LongSums(in, new long[slots]))),
        new Check("double", SharedSlotChecks::doubles),
        new Check("double, from a full device at once", SharedSlotChecks::contended),
        new Check("double, portable", SharedSlotChecks::doubles).without(SHADER_INT64));
  }

  private static void doubles(Gpu gpu) {
    run(gpu, (in, slots) -> new DoubleSums(in, new double[slots]));
  }

  private static void contended(Gpu gpu) {
    int[] in = Operands.small(CONTENDERS);
    EXACT.run(gpu, () -> new Contended(in, new double[CONTENDERS + 1]), CONTENDERS);
  }

  private static void run(Gpu gpu, BiFunction<int[], Integer, Program> program) {
    int[] in = Operands.small(ITEMS);
    for (int slots : SLOTS) {
      EXACT.run(gpu, () -> program.apply(in, slots), ITEMS);
    }
  }

  private static int slot(int item, int slots) {
    return ((item * 0x9e3779b1) >>> 8) % slots;
  }

  @Shader
  record Counts(int[] in, int[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      out[slot(i, out.length)] += in[i];
    }
  }

  @Shader
  record FloatSums(int[] in, float[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      out[slot(i, out.length)] += (float) in[i];
    }
  }

  @Shader
  record LongSums(int[] in, long[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      out[slot(i, out.length)] += in[i] * 0x1_f000_0001L;
    }
  }

  /** It also stores to the array, so each update takes the lock in storage. */
  @Shader
  record Contended(int[] in, double[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      out[0] += in[i] + 0x1p-20;
      out[i + 1] = in[i];
    }
  }

  @Shader
  record DoubleSums(int[] in, double[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      out[slot(i, out.length)] += in[i] + 0x1p-30;
    }
  }
}
