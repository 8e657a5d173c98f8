package dev.shadegrown.examples;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Lloyd's k-means on a {@code double[][]}. Each loop of {@link #onJvm} is one entry. */
public final class KMeans {
  private KMeans() {}

  public static int nearest(double[] point, double[][] centres) {
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int c = 0; c < centres.length; c++) {
      double distance = 0;
      for (int d = 0; d < point.length; d++) {
        double difference = point[d] - centres[c][d];
        distance += difference * difference;
      }
      if (distance < least) {
        least = distance;
        best = c;
      }
    }
    return best;
  }

  /** The program as it was first written. It starts from the first {@code k} points. */
  public static double[][] onJvm(double[][] points, int k, int rounds) {
    double[][] centres = firstOf(points, k);
    for (int round = 0; round < rounds; round++) {
      double[][] sums = new double[k][points[0].length];
      int[] counts = new int[k];
      for (int i = 0; i < points.length; i++) {
        int c = nearest(points[i], centres);
        counts[c]++;
        for (int d = 0; d < points[i].length; d++) {
          sums[c][d] += points[i][d];
        }
      }
      for (int c = 0; c < k; c++) {
        for (int d = 0; d < sums[c].length && counts[c] > 0; d++) {
          centres[c][d] = sums[c][d] / counts[c];
        }
      }
    }
    return centres;
  }

  @Shader
  record Round(double[][] points, double[][] centres, double[][] sums, int[] counts) {
    @ComputeEntry
    void assign(@Index int i) {
      int c = nearest(points[i], centres);
      counts[c]++;
      for (int d = 0; d < points[i].length; d++) {
        sums[c][d] += points[i][d];
      }
    }

    @ComputeEntry
    void move(@Index int c) {
      for (int d = 0; d < sums[c].length && counts[c] > 0; d++) {
        centres[c][d] = sums[c][d] / counts[c];
      }
    }
  }

  /** The same program, with the data on the GPU from the first round to the last. */
  public static double[][] onGpu(Gpu gpu, double[][] data, int k, int rounds) {
    try (var points = gpu.buffer(data);
        var centres = gpu.buffer(firstOf(data, k));
        var sums = gpu.buffer(new double[k][data[0].length]);
        var counts = gpu.buffer(int[].class, k)) {
      var step = KMeans_RoundGpu.bind(gpu, points, centres, sums, counts);
      for (int round = 0; round < rounds; round++) {
        sums.clear();
        counts.clear();
        step.assign(data.length);
        step.move(k);
      }
      return centres.read();
    }
  }

  public static double[][] firstOf(double[][] points, int k) {
    return Arrays.stream(points, 0, k).map(double[]::clone).toArray(double[][]::new);
  }

  /** Points in {@code k} clouds, whose centres lie along the diagonal. */
  public static double[][] sample(int count, int dimensions, int k) {
    SplittableRandom random = new SplittableRandom(1);
    double[][] points = new double[count][dimensions];
    for (int i = 0; i < count; i++) {
      int cloud = i % k;
      Arrays.setAll(points[i], unused -> 5 * cloud + random.nextGaussian());
    }
    return points;
  }

  public static void main(String[] args) {
    try (Gpu gpu = Gpu.open()) {
      for (double[] centre : onGpu(gpu, sample(100_000, 2, 4), 4, 10)) {
        System.out.printf("%6.2f %6.2f%n", centre[0], centre[1]);
      }
    }
  }
}
