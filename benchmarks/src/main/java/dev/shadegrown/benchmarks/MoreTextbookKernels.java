package dev.shadegrown.benchmarks;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;

/** More loops like those of {@link TextbookKernels}: batches, triangles, windows and layouts. */
final class MoreTextbookKernels {
  private MoreTextbookKernels() {}

  @Shader
  record BatchedProduct(int n, float[] a, float[] b, float[] c) {
    @ComputeEntry
    void run(@Index int i) {
      int batch = i / (n * n);
      int row = i / n % n;
      int column = i % n;
      float sum = 0;
      for (int k = 0; k < n; k++) {
        sum += a[(batch * n + row) * n + k] * b[(batch * n + k) * n + column];
      }
      c[i] = sum;
    }
  }

  @Shader
  record Trmm(int n, float[] a, float[] b, float[] c) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      float sum = b[p.y() * n + p.x()];
      for (int k = p.y() + 1; k < n; k++) {
        sum += a[k * n + p.y()] * b[k * n + p.x()];
      }
      c[p.y() * n + p.x()] = sum;
    }
  }

  @Shader
  record Deviations(int rows, int columns, float[] data, float[] deviations) {
    @ComputeEntry
    void run(@Index int j) {
      float mean = 0;
      for (int i = 0; i < rows; i++) {
        mean += data[i * columns + j] / rows;
      }
      float squares = 0;
      for (int i = 0; i < rows; i++) {
        float d = data[i * columns + j] - mean;
        squares += d * d;
      }
      deviations[j] = (float) Math.sqrt(squares / rows);
    }
  }

  @Shader
  record Cosines(float[] vectors, float[] query, float[] scores) {
    @ComputeEntry
    void run(@Index int i) {
      float dot = 0;
      float own = 0;
      float other = 0;
      for (int k = 0; k < query.length; k++) {
        float v = vectors[i * query.length + k];
        dot += v * query[k];
        own += v * v;
        other += query[k] * query[k];
      }
      scores[i] = dot / (float) Math.sqrt(own * other);
    }
  }

  @Shader
  record Hotspot(int n, float[] power, float[] heat, float[] next) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      int x = p.x();
      int y = p.y();
      float around = at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1);
      next[y * n + x] = at(x, y) + 0.1f * (power[y * n + x] + around - 4 * at(x, y));
    }

    float at(int x, int y) {
      return heat[Math.min(Math.max(y, 0), n - 1) * n + Math.min(Math.max(x, 0), n - 1)];
    }
  }

  @Shader
  record ChannelsLast(int channels, int pixels, float[] planes, float[] interleaved) {
    @ComputeEntry
    void run(@Index int i) {
      interleaved[i] = planes[i % channels * pixels + i / channels];
    }
  }

  @Shader
  record MaxPool(int n, int window, float[] image, float[] pooled) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      float max = 0;
      for (int dy = 0; dy < window; dy++) {
        for (int dx = 0; dx < window; dx++) {
          max = Math.max(max, image[(p.y() * window + dy) * n + p.x() * window + dx]);
        }
      }
      pooled[p.y() * (n / window) + p.x()] = max;
    }
  }

  @Shader
  record RunningTotals(int n, int[] values, int[] totals) {
    @ComputeEntry
    void run(@Index int i) {
      int total = 0;
      for (int k = 0; k < n; k++) {
        total += values[i * n + k];
        totals[i * n + k] = total;
      }
    }
  }
}
