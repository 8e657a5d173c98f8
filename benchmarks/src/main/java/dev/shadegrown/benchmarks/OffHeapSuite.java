package dev.shadegrown.benchmarks;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.benchmarks.JvmSuite.Axpy;
import dev.shadegrown.runtime.Compute;
import dev.shadegrown.runtime.OffHeap;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.ObjIntConsumer;

/** A run on memory outside the heap beside the same run on arrays. */
final class OffHeapSuite {
  private OffHeapSuite() {}

  /** Not elementwise, since an item reads its neighbours. */
  @Shader
  record Smooth(float[] x, float[] y) {
    @ComputeEntry
    void run(@Index int i) {
      if (i > 0 && i < x.length - 1) {
        y[i] = (x[i - 1] + x[i] + x[i + 1]) / 3;
      }
    }
  }

  static void run(Bench bench) {
    for (int n : new int[] {10_000, bench.size(1 << 26, 1 << 23)}) {
      compare("saxpy", (x, y) -> new Axpy(2, x, y), bench, n);
      compare("a stencil", Smooth::new, bench, n);
    }
  }

  private static void compare(String work, Maker shader, Bench bench, int n) {
    compare(work + " off the heap, on the device", shader, bench.gpu()::run, n);
    compare(work + " off the heap, on the JVM", shader, Compute.onJvm()::run, n);
  }

  private static void compare(String work, Maker shader, ObjIntConsumer<Object> run, int n) {
    float[] x = Bench.floats(n);
    float[] y = new float[n];
    try (Arena arena = Arena.ofShared()) {
      MemorySegment in = arena.allocate(4L * n, 4).copyFrom(MemorySegment.ofArray(x));
      MemorySegment out = arena.allocate(4L * n, 4);
      Runnable arrays = () -> run.accept(shader.of(x, y), n);
      Runnable segments =
          () ->
              run.accept(
                  OffHeap.shader(
                      memory ->
                          shader.of(
                              memory.array(float[].class, in), memory.array(float[].class, out))),
                  n);
      arrays.run();
      segments.run();
      Bench.check(out.mismatch(MemorySegment.ofArray(y)) < 0, work);
      double[] seconds = Bench.race(segments, arrays);
      Bench.row(work + ", " + n + " items", seconds[0], "arrays", seconds[1]);
    }
  }

  private interface Maker {
    Object of(float[] x, float[] y);
  }
}
