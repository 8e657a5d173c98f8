package dev.shadegrown.benchmarks;

import dev.shadegrown.Builtins;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.LocalId;
import dev.shadegrown.Shader;
import dev.shadegrown.Workgroup;
import dev.shadegrown.WorkgroupId;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Loops from PolyBench, Rodinia and everyday data work, written with no thought for the GPU. Each
 * has a twin of the same name in {@code textbook.cu}, and its result is its last array.
 */
final class TextbookKernels {
  private TextbookKernels() {}

  @Shader
  record Gemm(int n, float alpha, float beta, float[] a, float[] b, float[] c) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      float sum = 0;
      for (int k = 0; k < n; k++) {
        sum += a[p.y() * n + k] * b[k * n + p.x()];
      }
      c[p.y() * n + p.x()] = alpha * sum + beta * c[p.y() * n + p.x()];
    }
  }

  @Shader
  record FlatProduct(int columns, int depth, float[] a, float[] b, float[] c) {
    @ComputeEntry
    void run(@Index int i) {
      int row = i / columns;
      int column = i % columns;
      c[i] = 0;
      for (int k = 0; k < depth; k++) {
        c[i] += a[row * depth + k] * b[k * columns + column];
      }
    }
  }

  @Shader
  record DoubleProduct(double[][] a, double[][] b, double[][] c) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      double sum = 0;
      for (int k = 0; k < a[p.y()].length; k++) {
        sum += a[p.y()][k] * b[k][p.x()];
      }
      c[p.y()][p.x()] = sum;
    }
  }

  /** The one kernel that is written for a GPU: each invocation keeps 8 x 4 sums in an array. */
  @Shader
  record BlockedProduct(int n, float[] a, float[] b, float[] c) {
    @ComputeEntry(workgroupSize = {32, 8})
    void run(
        @WorkgroupId IVec2 tile,
        @LocalId IVec2 at,
        @Workgroup(16 * 64) float[] left,
        @Workgroup(16 * 128) float[] right) {
      float[][] sums = new float[8][4];
      int lane = at.y() * 32 + at.x();
      for (int start = 0; start < n; start += 16) {
        for (int i = 0; i < 4; i++) {
          int place = lane + 256 * i;
          left[place % 16 * 64 + place / 16] =
              a[(tile.y() * 64 + place / 16) * n + start + place % 16];
        }
        for (int i = 0; i < 8; i++) {
          int place = lane + 256 * i;
          right[place] = b[(start + place / 128) * n + tile.x() * 128 + place % 128];
        }
        Builtins.workgroupBarrier();
        for (int k = 0; k < 16; k++) {
          for (int i = 0; i < 8; i++) {
            for (int j = 0; j < 4; j++) {
              sums[i][j] += left[k * 64 + at.y() * 8 + i] * right[k * 128 + at.x() * 4 + j];
            }
          }
        }
        Builtins.workgroupBarrier();
      }
      for (int i = 0; i < 8; i++) {
        for (int j = 0; j < 4; j++) {
          c[(tile.y() * 64 + at.y() * 8 + i) * n + tile.x() * 128 + at.x() * 4 + j] = sums[i][j];
        }
      }
    }

    /** The results of one invocation, as a plain loop. */
    void onJvm(IVec2 id) {
      for (int i = 8 * id.y(); i < 8 * id.y() + 8; i++) {
        for (int k = 0; k < n; k++) {
          for (int j = 4 * id.x(); j < 4 * id.x() + 4; j++) {
            c[i * n + j] += a[i * n + k] * b[k * n + j];
          }
        }
      }
    }
  }

  @Shader
  record Syrk(int n, float[] a, float[] c) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      if (p.x() > p.y()) {
        return;
      }
      float sum = 0;
      for (int k = 0; k < n; k++) {
        sum += a[p.y() * n + k] * a[p.x() * n + k];
      }
      c[p.y() * n + p.x()] = sum;
    }
  }

  @Shader
  record MinPlus(int n, int[] paths, int[] longer) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      int best = paths[p.y() * n + p.x()];
      for (int k = 0; k < n; k++) {
        best = Math.min(best, paths[p.y() * n + k] + paths[k * n + p.x()]);
      }
      longer[p.y() * n + p.x()] = best;
    }
  }

  @Shader
  record Distances(int columns, int depth, float[] from, float[] to, float[] table) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      table[p.y() * columns + p.x()] = distance(p.y(), p.x());
    }

    float distance(int i, int j) {
      float sum = 0;
      for (int k = 0; k < depth; k++) {
        float d = from[i * depth + k] - to[j * depth + k];
        sum += d * d;
      }
      return (float) Math.sqrt(sum);
    }
  }

  @Shader
  record Covariance(int rows, int columns, float[] data, float[] covariance) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      float sum = 0;
      for (int k = 0; k < rows; k++) {
        sum += data[k * columns + p.y()] * data[k * columns + p.x()];
      }
      covariance[p.y() * columns + p.x()] = sum / (rows - 1);
    }
  }

  @Shader
  record MatrixVector(int n, float[] a, float[] x, float[] y) {
    @ComputeEntry
    void run(@Index int i) {
      float sum = 0;
      for (int j = 0; j < n; j++) {
        sum += a[i * n + j] * x[j];
      }
      y[i] = sum;
    }
  }

  @Shader
  record DoubleVector(double[][] a, double[] x, double[] y) {
    @ComputeEntry
    void run(@Index int i) {
      y[i] = 0;
      for (int j = 0; j < x.length; j++) {
        y[i] += a[i][j] * x[j];
      }
    }
  }

  @Shader
  record TransposedVector(int n, float[] a, float[] x, float[] y) {
    @ComputeEntry
    void run(@Index int j) {
      y[j] = 0;
      for (int i = 0; i < x.length; i++) {
        y[j] += a[i * n + j] * x[i];
      }
    }
  }

  @Shader
  record Gesummv(int n, float alpha, float beta, float[] a, float[] b, float[] x, float[] y) {
    @ComputeEntry
    void run(@Index int i) {
      float first = 0;
      float second = 0;
      for (int j = 0; j < n; j++) {
        first += a[i * n + j] * x[j];
        second += b[i * n + j] * x[j];
      }
      y[i] = alpha * first + beta * second;
    }
  }

  @Shader
  record Softmax(int n, float[] x, float[] y) {
    @ComputeEntry
    void run(@Index int i) {
      float max = x[i * n];
      for (int j = 0; j < n; j++) {
        max = Math.max(max, x[i * n + j]);
      }
      float sum = 0;
      for (int j = 0; j < n; j++) {
        y[i * n + j] = (float) Math.exp(x[i * n + j] - max);
        sum += y[i * n + j];
      }
      for (int j = 0; j < n; j++) {
        y[i * n + j] /= sum;
      }
    }
  }

  @Shader
  record LayerNorm(int n, float[] x, float[] y) {
    @ComputeEntry
    void run(@Index int i) {
      float mean = 0;
      for (int j = 0; j < n; j++) {
        mean += x[i * n + j];
      }
      mean /= n;
      float variance = 0;
      for (int j = 0; j < n; j++) {
        variance += (x[i * n + j] - mean) * (x[i * n + j] - mean);
      }
      float scale = 1 / (float) Math.sqrt(variance / n + 1e-5f);
      for (int j = 0; j < n; j++) {
        y[i * n + j] = (x[i * n + j] - mean) * scale;
      }
    }
  }

  @Shader
  record ArgMax(int n, float[] x, int[] at) {
    @ComputeEntry
    void run(@Index int i) {
      float best = x[i * n];
      int where = 0;
      for (int j = 1; j < n; j++) {
        if (x[i * n + j] > best) {
          best = x[i * n + j];
          where = j;
        }
      }
      at[i] = where;
    }
  }

  @Shader
  record ColumnMeans(int rows, float[] data, float[] means) {
    @ComputeEntry
    void run(@Index int j) {
      float sum = 0;
      for (int i = 0; i < rows; i++) {
        sum += data[i * means.length + j];
      }
      means[j] = sum / rows;
    }
  }

  @Shader
  record Smoothing(int n, float[] series, float[] level) {
    @ComputeEntry
    void run(@Index int i) {
      float value = 0;
      for (int t = 0; t < n; t++) {
        value = 0.9f * value + 0.1f * series[i * n + t];
      }
      level[i] = value;
    }
  }

  @Shader
  record Transpose(int rows, int columns, float[] a, float[] t) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      t[p.x() * rows + p.y()] = a[p.y() * columns + p.x()];
    }
  }

  @Shader
  record Jacobi(int n, float[] a, float[] b) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      if (p.x() > 0 && p.x() < n - 1 && p.y() > 0 && p.y() < n - 1) {
        int i = p.y() * n + p.x();
        b[i] = 0.2f * (a[i] + a[i - 1] + a[i + 1] + a[i - n] + a[i + n]);
      }
    }
  }

  @Shader
  record Convolution(int n, int radius, float[] image, float[] weights, float[] result) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      float sum = 0;
      for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
          int y = Math.min(Math.max(p.y() + dy, 0), n - 1);
          int x = Math.min(Math.max(p.x() + dx, 0), n - 1);
          sum += image[y * n + x] * weights[(dy + radius) * (2 * radius + 1) + dx + radius];
        }
      }
      result[p.y() * n + p.x()] = sum;
    }
  }

  @Shader
  record Filter(float[] signal, float[] taps, float[] result) {
    @ComputeEntry
    void run(@Index int i) {
      float sum = 0;
      for (int k = 0; k < taps.length; k++) {
        sum += signal[i + k] * taps[k];
      }
      result[i] = sum;
    }
  }

  @Shader
  record Potential(float[] x, float[] y, float[] z, float[] potential) {
    @ComputeEntry
    void run(@Index int i) {
      float sum = 0;
      for (int j = 0; j < x.length; j++) {
        float dx = x[j] - x[i];
        float dy = y[j] - y[i];
        float dz = z[j] - z[i];
        sum += 1 / (float) Math.sqrt(dx * dx + dy * dy + dz * dz + 0.01f);
      }
      potential[i] = sum;
    }
  }

  @Shader
  record Assignment(int clusters, int depth, int[] points, int[] centres, int[] nearest) {
    @ComputeEntry
    void run(@Index int i) {
      int best = Integer.MAX_VALUE;
      int which = 0;
      for (int c = 0; c < clusters; c++) {
        int sum = 0;
        for (int k = 0; k < depth; k++) {
          int d = points[i * depth + k] - centres[c * depth + k];
          sum += d * d;
        }
        if (sum < best) {
          best = sum;
          which = c;
        }
      }
      nearest[i] = which;
    }
  }

  @Shader
  record SparseRows(int[] starts, int[] columns, float[] values, float[] x, float[] y) {
    @ComputeEntry
    void run(@Index int i) {
      float sum = 0;
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        sum += values[k] * x[columns[k]];
      }
      y[i] = sum;
    }
  }

  @Shader
  record Histogram(int[] values, int[] bins) {
    @ComputeEntry
    void run(@Index int i) {
      bins[values[i]]++;
    }
  }

  @Shader
  record GroupSums(int[] keys, float[] values, float[] sums) {
    @ComputeEntry
    void run(@Index int i) {
      sums[keys[i]] += values[i];
    }
  }

  @Shader
  record Centroids(int depth, int[] nearest, float[] points, AtomicIntegerArray sums) {
    @ComputeEntry
    void run(@Index int i) {
      for (int k = 0; k < depth; k++) {
        Builtins.atomicAddFloat(sums, nearest[i] * depth + k, points[i * depth + k]);
      }
    }
  }

  @Shader
  record Powers(int modulus, int[] exponents, int[] powers) {
    @ComputeEntry
    void run(@Index int i) {
      long base = i;
      long result = 1;
      for (int rest = exponents[i]; rest > 0; rest >>= 1) {
        result = (rest & 1) == 0 ? result : result * base % modulus;
        base = base * base % modulus;
      }
      powers[i] = (int) result;
    }
  }

  @Shader
  record Hash(int[] keys, int[] hashes) {
    @ComputeEntry
    void run(@Index int i) {
      int h = keys[i];
      h = (h ^ (h >>> 16)) * 0x85ebca6b;
      h = (h ^ (h >>> 13)) * 0xc2b2ae35;
      hashes[i] = h ^ (h >>> 16);
    }
  }

  @Shader
  record Search(int[] sorted, int[] wanted, int[] positions) {
    @ComputeEntry
    void run(@Index int i) {
      int low = 0;
      int high = sorted.length;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (sorted[middle] < wanted[i]) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      positions[i] = low;
    }
  }

  @Shader
  record Collatz(int[] steps) {
    @ComputeEntry
    void run(@Index int i) {
      long n = i + 1L;
      int count = 0;
      while (n != 1) {
        n = (n & 1) == 0 ? n >> 1 : 3 * n + 1;
        count++;
      }
      steps[i] = count;
    }
  }

  @Shader
  record Gcd(int[] a, int[] b, int[] divisors) {
    @ComputeEntry
    void run(@Index int i) {
      int x = a[i];
      int y = b[i];
      while (y != 0) {
        int rest = x % y;
        x = y;
        y = rest;
      }
      divisors[i] = x;
    }
  }

  @Shader
  record Gather(int[] order, float[] values, float[] picked) {
    @ComputeEntry
    void run(@Index int i) {
      picked[i] = values[order[i]];
    }
  }

  @Shader
  record Pathfinder(int[] wall, int[] before, int[] after) {
    @ComputeEntry
    void run(@Index int i) {
      int left = before[Math.max(i - 1, 0)];
      int right = before[Math.min(i + 1, before.length - 1)];
      after[i] = wall[i] + Math.min(before[i], Math.min(left, right));
    }
  }

  @Shader
  record Neighbours(float lat, float lng, float[] places, float[] distances) {
    @ComputeEntry
    void run(@Index int i) {
      float north = lat - places[2 * i];
      float east = lng - places[2 * i + 1];
      distances[i] = (float) Math.sqrt(north * north + east * east);
    }
  }

  @Shader
  record Logistic(int steps, float[] x, float[] y) {
    @ComputeEntry
    void run(@Index int i) {
      float value = x[i];
      for (int t = 0; t < steps; t++) {
        value = 2.5f * value * (1 - value);
      }
      y[i] = value;
    }
  }
}
