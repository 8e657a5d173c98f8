package dev.shadegrown.benchmarks;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;

/**
 * More loops like those of {@link TextbookKernels}, on which no schedule or size was tuned. They
 * show what code that the compiler has never met can expect.
 */
final class HeldOutKernels {
  private HeldOutKernels() {}

  /** PolyBench's doitgen, with its two outer loops as one. */
  @Shader
  record Doitgen(int np, float[] a, float[] c4, float[] result) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      float sum = 0;
      for (int s = 0; s < np; s++) {
        sum += a[p.y() * np + s] * c4[s * np + p.x()];
      }
      result[p.y() * np + p.x()] = sum;
    }
  }

  @Shader
  record Syr2k(int n, int m, float alpha, float[] a, float[] b, float[] c) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      int i = p.y();
      int j = p.x();
      if (j > i) {
        return;
      }
      float sum = 0;
      for (int k = 0; k < m; k++) {
        sum += a[j * m + k] * alpha * b[i * m + k] + b[j * m + k] * alpha * a[i * m + k];
      }
      c[i * n + j] = sum;
    }
  }

  /** One step of Rodinia's Gaussian elimination. */
  @Shader
  record Elimination(int n, int pivot, float[] a, float[] next) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      int row = p.y();
      int column = p.x();
      float value = a[row * n + column];
      if (row > pivot && column >= pivot) {
        value -= a[row * n + pivot] / a[pivot * n + pivot] * a[pivot * n + column];
      }
      next[row * n + column] = value;
    }
  }

  /** The diffusion coefficient of Rodinia's speckle filter. */
  @Shader
  record Srad(int n, float speckle, float[] image, float[] coefficients) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      int x = p.x();
      int y = p.y();
      float here = image[y * n + x];
      float north = image[(y == 0 ? y : y - 1) * n + x] - here;
      float south = image[(y == n - 1 ? y : y + 1) * n + x] - here;
      float west = image[y * n + (x == 0 ? x : x - 1)] - here;
      float east = image[y * n + (x == n - 1 ? x : x + 1)] - here;
      float level = here + 1;
      float gradient =
          (north * north + south * south + west * west + east * east) / (level * level);
      float laplacian = (north + south + west + east) / level;
      float spread = 1 + laplacian / 4;
      float variation = (gradient / 2 - laplacian * laplacian / 16) / (spread * spread);
      float c = 1 / (1 + (variation - speckle) / (speckle * (1 + speckle)));
      coefficients[y * n + x] = c < 0 ? 0 : c > 1 ? 1 : c;
    }
  }

  /** The forward pass of Rodinia's back propagation, for a batch of samples. */
  @Shader
  record Layer(int inputs, int units, float[] samples, float[] weights, float[] activations) {
    @ComputeEntry
    void run(@Index int i) {
      int sample = i / units;
      int unit = i % units;
      float sum = weights[unit];
      for (int k = 1; k <= inputs; k++) {
        sum += weights[k * units + unit] * samples[sample * inputs + k - 1];
      }
      activations[i] = 1 / (1 + (float) Math.exp(-sum / inputs));
    }
  }

  @Shader
  record MovingMaximum(int window, float[] prices, float[] highs) {
    @ComputeEntry
    void run(@Index int i) {
      float high = prices[i];
      for (int k = Math.max(0, i - window + 1); k < i; k++) {
        high = Math.max(high, prices[k]);
      }
      highs[i] = high;
    }
  }

  @Shader
  record MinMaxScaling(int n, float[] table, float[] scaled) {
    @ComputeEntry
    void run(@Index int row) {
      float low = Float.POSITIVE_INFINITY;
      float high = Float.NEGATIVE_INFINITY;
      for (int k = 0; k < n; k++) {
        low = Math.min(low, table[row * n + k]);
        high = Math.max(high, table[row * n + k]);
      }
      for (int k = 0; k < n; k++) {
        scaled[row * n + k] = (table[row * n + k] - low) / (high - low);
      }
    }
  }

  @Shader
  record Checksums(int words, int[] records, int[] sums) {
    @ComputeEntry
    void run(@Index int i) {
      int crc = -1;
      for (int k = 0; k < words; k++) {
        crc ^= records[i * words + k];
        for (int bit = 0; bit < 32; bit++) {
          crc = (crc & 1) == 0 ? crc >>> 1 : (crc >>> 1) ^ 0xEDB88320;
        }
      }
      sums[i] = ~crc;
    }
  }
}
