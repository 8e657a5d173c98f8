package dev.shadegrown.benchmarks;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.GlobalId;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.Arrays;

/** What cutting a long dispatch into pieces costs, beside the same work in one submission. */
final class PieceSuite {
  private static final int WORKGROUP = 256;

  private PieceSuite() {}

  /** Each {@code salt} is a new pipeline, of which the runtime knows no time. */
  @Shader
  record Steps(@Constant int salt, int turns, int[] out) {
    @ComputeEntry(workgroupSize = WORKGROUP)
    void items(@Index int i) {
      out[i] = step(i);
    }

    /** An entry that runs by workgroups is never cut. */
    @ComputeEntry(workgroupSize = WORKGROUP)
    void whole(@GlobalId int i) {
      out[i] = step(i);
    }

    private int step(int seed) {
      int state = seed;
      for (int turn = 0; turn < turns; turn++) {
        state = (state ^ (state >>> 13)) * 1_664_525 + salt;
      }
      return state;
    }
  }

  static void run(Bench bench) {
    compare(bench, bench.size(16_000_000, 1 << 18), bench.size(40_000, 2000));
    compare(bench, bench.size(16_000_000, 1 << 18), bench.size(200_000, 10_000));
    compare(bench, bench.size(1 << 20, 1 << 12), bench.size(3_000_000, 500_000));
  }

  private static void compare(Bench bench, int items, int turns) {
    Gpu gpu = bench.gpu();
    try (GpuBuffer<int[]> cut = gpu.buffer(int[].class, items);
        GpuBuffer<int[]> whole = gpu.buffer(int[].class, items)) {
      var ours = PieceSuite_StepsGpu.bind(gpu, turns, 1, cut);
      var baseline = PieceSuite_StepsGpu.bind(gpu, turns, turns, whole);
      // This compiles the pipeline, and teaches the runtime nothing about the long run.
      ours.items(1).turns(turns);
      gpu.finish();
      double[] seconds =
          Bench.race(
              () -> {
                baseline.whole(items / WORKGROUP);
                gpu.finish();
              });
      long start = System.nanoTime();
      ours.items(items);
      gpu.finish();
      double first = (System.nanoTime() - start) / 1e9;
      double[] later =
          Bench.race(
              () -> {
                ours.items(items);
                gpu.finish();
              });
      Bench.check(Arrays.equals(cut.read(), whole.read()), "pieces");
      String work = items + " items of " + turns + " turns, ";
      Bench.row(work + "first run", first, "one submission", seconds[0]);
      Bench.row(work + "later runs", later[0], "one submission", seconds[0]);
    }
  }
}
