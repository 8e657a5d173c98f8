package dev.shadegrown.benchmarks;

import dev.shadegrown.benchmarks.JvmSuite.Axpy;
import dev.shadegrown.runtime.Compute;
import dev.shadegrown.runtime.OffHeap;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.ObjIntConsumer;

/** A run on memory outside the heap beside the same run on arrays. */
final class OffHeapSuite {
  private OffHeapSuite() {}

  static void run(Bench bench) {
    for (int n : new int[] {10_000, bench.size(1 << 26, 1 << 23)}) {
      compare("the device", bench.gpu()::run, n);
      compare("the JVM", Compute.onJvm()::run, n);
    }
  }

  private static void compare(String where, ObjIntConsumer<Object> run, int n) {
    float[] x = Bench.floats(n);
    float[] y = new float[n];
    try (Arena arena = Arena.ofShared()) {
      MemorySegment in = arena.allocate(4L * n, 4).copyFrom(MemorySegment.ofArray(x));
      MemorySegment out = arena.allocate(4L * n, 4);
      Runnable arrays = () -> run.accept(new Axpy(2, x, y), n);
      Runnable segments =
          () ->
              run.accept(
                  OffHeap.shader(
                      memory ->
                          new Axpy(
                              2,
                              memory.array(float[].class, in),
                              memory.array(float[].class, out))),
                  n);
      arrays.run();
      segments.run();
      Bench.check(out.mismatch(MemorySegment.ofArray(y)) < 0, "saxpy off the heap");
      double[] seconds = Bench.race(segments, arrays);
      Bench.row(
          "saxpy off the heap, on " + where + ", " + n + " items",
          seconds[0],
          "arrays",
          seconds[1]);
    }
  }
}
