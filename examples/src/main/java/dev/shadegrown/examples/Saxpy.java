package dev.shadegrown.examples;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.Arrays;

/**
 * The first program: {@code y = a * x + y}, once on arrays and then on data that stays on the GPU.
 */
@Shader
public record Saxpy(float a, float[] x, float[] y) {
  @ComputeEntry
  void run(@Index int i) {
    y[i] = a * x[i] + y[i];
  }

  public static void main(String[] args) {
    float[] xs = {1, 2, 3, 4};
    float[] ys = {10, 20, 30, 40};
    try (Gpu gpu = Gpu.open()) {
      gpu.run(new Saxpy(2, xs, ys), ys.length);
      System.out.println("once:       " + Arrays.toString(ys));

      GpuBuffer<float[]> y = gpu.buffer(ys);
      var saxpy = SaxpyGpu.bind(gpu, 2, gpu.buffer(xs), y);
      for (int step = 0; step < 1000; step++) {
        saxpy.a(step).run(ys.length);
      }
      System.out.println("1000 steps: " + Arrays.toString(y.read()));
    }
  }
}
