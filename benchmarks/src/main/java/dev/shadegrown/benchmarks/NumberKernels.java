package dev.shadegrown.benchmarks;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;

/** Kernels on doubles and longs. {@code numbers.cu} has each of them in CUDA C, line for line. */
final class NumberKernels {
  private NumberKernels() {}

  @Shader
  record Saxpy(double a, double[] x, double[] y) {
    @ComputeEntry
    void run(@Index int i) {
      y[i] = a * x[i] + y[i];
    }
  }

  /** Each item sums every {@code sums.length}th product. */
  @Shader
  record Dot(double[] x, double[] sums, double[] y) {
    @ComputeEntry
    void run(@Index int i) {
      double sum = 0;
      for (int k = i; k < x.length; k += sums.length) {
        sum += x[k] * y[k];
      }
      sums[i] = sum;
    }
  }

  @Shader
  record Bodies(int count, double[] places, double[] pulls) {
    @ComputeEntry
    void run(@Index int i) {
      double x = places[3 * i];
      double y = places[3 * i + 1];
      double z = places[3 * i + 2];
      double ax = 0;
      double ay = 0;
      double az = 0;
      for (int j = 0; j < count; j++) {
        double dx = places[3 * j] - x;
        double dy = places[3 * j + 1] - y;
        double dz = places[3 * j + 2] - z;
        double square = dx * dx + dy * dy + dz * dz + 1e-4;
        double scale = 1 / (square * Math.sqrt(square));
        ax += dx * scale;
        ay += dy * scale;
        az += dz * scale;
      }
      pulls[i] = ax + ay + az;
    }
  }

  @Shader
  record BlackScholes(double[] x, double[] prices) {
    @ComputeEntry
    void run(@Index int i) {
      double spot = 50 + 100 * x[i];
      double years = 0.25 + 2 * x[i];
      double spread = 0.3 * Math.sqrt(years);
      double d = (Math.log(spot / 100) + 0.065 * years) / spread;
      prices[i] = spot * normal(d) - 100 * Math.exp(-0.02 * years) * normal(d - spread);
    }

    static double normal(double d) {
      double k = 1 / (1 + 0.2316419 * Math.abs(d));
      double series =
          k
              * (0.31938153
                  + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))));
      double tail = 0.3989422804014327 * Math.exp(-0.5 * d * d) * series;
      return d > 0 ? 1 - tail : tail;
    }
  }

  @Shader
  record Paths(int steps, double[] prices) {
    @ComputeEntry
    void run(@Index int i) {
      long state = i;
      double price = 100;
      for (int step = 0; step < steps; step++) {
        state += 0x9E3779B97F4A7C15L;
        long bits = mix(state);
        double u = ((int) (bits >>> 33) + 0.5) * 0x1p-31;
        double angle = (int) bits * (Math.PI * 0x1p-31);
        price *= Math.exp(1e-4 + 0.02 * Math.sqrt(-2 * Math.log(u)) * Math.cos(angle));
      }
      prices[i] = price;
    }
  }

  @Shader
  record Hash(int rounds, long[] hashes) {
    @ComputeEntry
    void run(@Index int i) {
      long hash = i;
      for (int round = 0; round < rounds; round++) {
        hash = mix(hash + round);
      }
      hashes[i] = hash;
    }
  }

  /** A power by squaring, under a constant modulus and under one that is a parameter. */
  @Shader
  record Powers(long modulus, long[] powers) {
    @ComputeEntry
    void run(@Index int i) {
      long base = i;
      long first = 1;
      long second = 1;
      for (int exponent = 1_000_000_005 - i; exponent > 0; exponent >>= 1) {
        if ((exponent & 1) != 0) {
          first = first * base % 1_000_000_007L;
          second = second * base % modulus;
        }
        base = base * base % 1_000_000_007L;
      }
      powers[i] = first + second;
    }
  }

  /** Only sums and products, for the portable form. */
  @Shader
  record Orbits(int steps, double[] x, double[] ends) {
    @ComputeEntry
    void run(@Index int i) {
      double real = 0;
      double imaginary = 0;
      double c = 0.2 * x[i];
      for (int step = 0; step < steps; step++) {
        double next = real * real - imaginary * imaginary + c;
        imaginary = 2 * real * imaginary + c;
        real = next;
      }
      ends[i] = real;
    }
  }

  static long mix(long x) {
    long z = (x ^ x >>> 30) * 0xBF58476D1CE4E5B9L;
    z = (z ^ z >>> 27) * 0x94D049BB133111EBL;
    return z ^ z >>> 31;
  }
}
