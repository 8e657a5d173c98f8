package dev.shadegrown.examples;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import java.util.Arrays;

/** Conjugate gradients on a sparse matrix. Each loop of {@link #onJvm} is one entry. */
public final class ConjugateGradients {
  private ConjugateGradients() {}

  /** Compressed sparse rows: row {@code i} is from {@code starts[i]} to {@code starts[i + 1]}. */
  public record Matrix(int[] starts, int[] columns, double[] values) {}

  /** The program as it was first written. It solves {@code a x = b}. */
  public static double[] onJvm(Matrix a, double[] b, int steps) {
    int[] starts = a.starts();
    int[] columns = a.columns();
    double[] values = a.values();
    double[] x = new double[b.length];
    double[] r = b.clone();
    double[] p = b.clone();
    double[] q = new double[b.length];
    double residual = squares(b);
    for (int step = 0; step < steps && residual > 0; step++) {
      double[] dots = new double[2];
      for (int i = 0; i < b.length; i++) {
        double sum = 0;
        for (int k = starts[i]; k < starts[i + 1]; k++) {
          sum += values[k] * p[columns[k]];
        }
        q[i] = sum;
        dots[0] += p[i] * sum;
      }
      double factor = residual / dots[0];
      for (int i = 0; i < b.length; i++) {
        x[i] += factor * p[i];
        r[i] -= factor * q[i];
        dots[1] += r[i] * r[i];
      }
      factor = dots[1] / residual;
      residual = dots[1];
      for (int i = 0; i < b.length; i++) {
        p[i] = r[i] + factor * p[i];
      }
    }
    return x;
  }

  @Shader
  record Multiply(
      int[] starts, int[] columns, double[] values, double[] p, double[] q, double[] dots) {
    @ComputeEntry
    void run(@Index int i) {
      double sum = 0;
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        sum += values[k] * p[columns[k]];
      }
      q[i] = sum;
      dots[0] += p[i] * sum;
    }
  }

  @Shader
  record Update(double factor, double[] x, double[] r, double[] p, double[] q, double[] dots) {
    @ComputeEntry
    void descend(@Index int i) {
      x[i] += factor * p[i];
      r[i] -= factor * q[i];
      dots[1] += r[i] * r[i];
    }

    @ComputeEntry
    void turn(@Index int i) {
      p[i] = r[i] + factor * p[i];
    }
  }

  /** The same program, with the vectors on the GPU from the first step to the last. */
  public static double[] onGpu(Gpu gpu, Matrix a, double[] b, int steps) {
    try (var starts = gpu.buffer(a.starts());
        var columns = gpu.buffer(a.columns());
        var values = gpu.buffer(a.values());
        var x = gpu.buffer(double[].class, b.length);
        var r = gpu.buffer(b);
        var p = gpu.buffer(b);
        var q = gpu.buffer(double[].class, b.length);
        var dots = gpu.buffer(double[].class, 2)) {
      var multiply = ConjugateGradients_MultiplyGpu.bind(gpu, starts, columns, values, p, q, dots);
      var update = ConjugateGradients_UpdateGpu.bind(gpu, 0, x, r, p, q, dots);
      double residual = squares(b);
      for (int step = 0; step < steps && residual > 0; step++) {
        dots.clear();
        multiply.run(b.length);
        update.factor(residual / dots.read()[0]).descend(b.length);
        double next = dots.read()[1];
        update.factor(next / residual).turn(b.length);
        residual = next;
      }
      return x.read();
    }
  }

  public static double squares(double[] vector) {
    double sum = 0;
    for (double element : vector) {
      sum += element * element;
    }
    return sum;
  }

  /** The five-point Laplacian on a square grid. */
  public static Matrix laplacian(int side) {
    int n = side * side;
    int[] starts = new int[n + 1];
    int[] columns = new int[5 * n - 4 * side];
    double[] values = new double[columns.length];
    for (int i = 0, k = 0; i < n; starts[++i] = k) {
      for (int j : new int[] {i - side, i - 1, i, i + 1, i + side}) {
        if (j >= 0 && j < n && (j / side == i / side || j % side == i % side)) {
          columns[k] = j;
          values[k++] = j == i ? 4 : -1;
        }
      }
    }
    return new Matrix(starts, columns, values);
  }

  public static void main(String[] args) {
    int side = 101;
    double[] heat = new double[side * side];
    Arrays.fill(heat, 1.0 / (side + 1) / (side + 1));
    try (Gpu gpu = Gpu.open()) {
      double[] x = onGpu(gpu, laplacian(side), heat, 200);
      System.out.printf("The middle of an evenly heated plate: %.5f%n", x[x.length / 2]);
    }
  }
}
