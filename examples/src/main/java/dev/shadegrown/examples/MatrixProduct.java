package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.workgroupBarrier;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.GlobalId;
import dev.shadegrown.IVec2;
import dev.shadegrown.LocalId;
import dev.shadegrown.Shader;
import dev.shadegrown.Workgroup;
import dev.shadegrown.runtime.Gpu;
import java.util.Random;

/** Multiplies matrices of any size, a tile at a time: workgroup memory and barriers. */
public final class MatrixProduct {
  static final int TILE = 16;

  private MatrixProduct() {}

  /**
   * A workgroup makes one tile of {@code c}. It fetches each number of {@code a} and {@code b} that
   * it needs once, and uses it {@code TILE} times. All three are stored by rows.
   */
  @Shader
  record Multiply(int rows, int inner, int columns, float[] a, float[] b, float[] c) {
    @ComputeEntry(workgroupSize = {TILE, TILE})
    void run(
        @GlobalId IVec2 cell,
        @LocalId IVec2 local,
        @Workgroup({TILE, TILE}) float[][] left,
        @Workgroup({TILE, TILE}) float[][] right) {
      int row = cell.y();
      int column = cell.x();
      int x = local.x();
      int y = local.y();
      float sum = 0;
      for (int start = 0; start < inner; start += TILE) {
        left[y][x] = row < rows && start + x < inner ? a[row * inner + start + x] : 0;
        right[y][x] = start + y < inner && column < columns ? b[(start + y) * columns + column] : 0;
        workgroupBarrier(); // Both tiles are whole.
        for (int k = 0; k < TILE; k++) {
          sum += left[y][k] * right[k][x];
        }
        workgroupBarrier(); // Nobody reads them any more.
      }
      if (row < rows && column < columns) {
        c[row * columns + column] = sum;
      }
    }
  }

  static float[] multiply(Gpu gpu, int rows, int inner, int columns, float[] a, float[] b) {
    float[] c = new float[rows * columns];
    gpu.dispatch(
        new Multiply(rows, inner, columns, a, b, c),
        Math.ceilDiv(columns, TILE),
        Math.ceilDiv(rows, TILE));
    return c;
  }

  static float[] random(int length, long seed) {
    Random random = new Random(seed);
    float[] values = new float[length];
    for (int i = 0; i < length; i++) {
      values[i] = random.nextFloat() * 2 - 1;
    }
    return values;
  }

  /** Multiplies two random square matrices, of the size that is named or else 500. */
  public static void main(String[] args) {
    int n = args.length > 0 ? Integer.parseInt(args[0]) : 500;
    float[] a = random(n * n, 1);
    float[] b = random(n * n, 2);
    try (Gpu gpu = Gpu.open()) {
      float[] c = multiply(gpu, n, n, n, a, b);
      float first = 0;
      for (int k = 0; k < n; k++) {
        first += a[k] * b[k * n];
      }
      System.out.printf(
          "%d x %<d: c[0][0] is %.4f on the GPU and %.4f on the JVM%n", n, c[0], first);
    }
  }
}
