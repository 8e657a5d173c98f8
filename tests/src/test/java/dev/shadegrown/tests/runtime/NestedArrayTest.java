package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.Access;
import dev.shadegrown.BindGroup;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Half;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Length;
import dev.shadegrown.Shader;
import dev.shadegrown.Storage;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Arrays of arrays, whose rows have any lengths. */
final class NestedArrayTest extends OnGpu {
  @Shader
  record Product(double[][] a, double[][] b, double[][] c) {
    @ComputeEntry
    void run(@Index IVec2 at) {
      for (int k = 0; k < b.length; k++) {
        c[at.y()][at.x()] += a[at.y()][k] * b[k][at.x()];
      }
    }
  }

  @Shader
  record Spread(int[][] edges, long[][] totals) {
    @ComputeEntry
    void run(@Index int from) {
      for (int to : edges[from]) {
        totals[to % totals.length][to & 1] += edges[from].length;
      }
    }
  }

  @Shader
  record Prefix(int[][] rows) {
    static void scan(int[] row) {
      for (int k = 1; k < row.length; k++) {
        row[k] += row[k - 1];
      }
    }

    @ComputeEntry
    void run(@Index int i) {
      scan(rows[i]);
    }
  }

  @Shader
  record Pairs(@Length({0, 2}) int[][] rows) {
    @ComputeEntry
    void run(@Index int i) {
      rows[i][0]++;
    }
  }

  static final class Cell {
    int age;
  }

  @Shader
  record Mixed(
      byte[][][] bytes, Vec2[][] points, Cell[][] cells, @Length({0, 0, 2}) int[][][] pairs) {
    @ComputeEntry
    void run(@Index int i) {
      for (byte[] row : bytes[i]) {
        Arrays.fill(row, (byte) (row.length + bytes[i].length));
      }
      points[i][i] = vec2((float) pairs[i][i][1], (float) points.length);
      cells[i][0].age++;
      cells[i][0] = new Cell();
    }
  }

  @BindGroup
  record Tables(@Half float[][] weights, @Storage(Access.READ_WRITE) short[][] counts) {}

  @Shader
  record Weigh(Tables tables) {
    @ComputeEntry
    void run(@Index int i) {
      tables.counts()[i][2] += (short) tables.weights()[i][0];
    }
  }

  @Shader
  record Paint(Vec4[][] palette, int row) {
    @FragmentEntry
    Vec4 colour() {
      return palette[row][palette[row].length - 1];
    }
  }

  private static double[][] matrix(int rows, int columns) {
    Random random = new Random(rows);
    double[][] all = new double[rows][];
    Arrays.setAll(all, i -> random.ints(columns, -9, 9).asDoubleStream().toArray());
    return all;
  }

  private static int[][] graph(int nodes) {
    Random random = new Random(nodes);
    int[][] edges = new int[nodes][];
    Arrays.setAll(edges, i -> random.ints(random.nextInt(9), 0, nodes).toArray());
    return edges;
  }

  private static <S> S compare(Supplier<S> shader, S onGpu, int... items) {
    S expected = shader.get();
    if (items.length == 1) {
      Cpu.run(expected, items[0]);
      gpu.run(onGpu, items[0]);
    } else {
      Cpu.run(expected, items[0], items[1]);
      gpu.run(onGpu, items[0], items[1]);
    }
    return expected;
  }

  @Test
  void aMatrixProductIsTheJvms() {
    Supplier<Product> product = () -> new Product(matrix(7, 5), matrix(5, 9), new double[7][9]);
    Product actual = product.get();
    assertThat(compare(product, actual, 9, 7).c()).isEqualTo(actual.c());
  }

  @Test
  void jaggedRowsAreReadWrittenAndAccumulatedInto() {
    for (int nodes : new int[] {1, 50, 50, 300_000}) {
      Supplier<Spread> spread =
          () -> new Spread(graph(nodes), new long[][] {new long[2], new long[5], new long[3]});
      Spread totals = spread.get();
      assertThat(compare(spread, totals, nodes).totals()).isEqualTo(totals.totals());
      Prefix sums = new Prefix(graph(nodes));
      assertThat(compare(() -> new Prefix(graph(nodes)), sums, nodes).rows())
          .isEqualTo(sums.rows());
    }
    gpu.run(new Prefix(new int[0][]), 0);
    gpu.run(new Prefix(new int[3][0]), 3);
  }

  @Test
  void everyLevelHasItsOwnBounds() {
    double[][] b = matrix(5, 9);
    b[3] = new double[8];
    refused(
        ArrayIndexOutOfBoundsException.class,
        () -> gpu.run(new Product(matrix(7, 5), b, new double[7][9]), 9, 7),
        "Index 8 out of bounds for length 8");
    refused(
        ArrayIndexOutOfBoundsException.class,
        () -> gpu.run(new Product(matrix(7, 4), matrix(5, 9), new double[7][9]), 9, 7),
        "Index 4 out of bounds for length 4");
    refused(
        ArrayIndexOutOfBoundsException.class,
        () -> gpu.run(new Prefix(graph(3)), 4),
        "Index 3 out of bounds for length 3");
  }

  @Test
  void anyDepthAndElementTypeWorks() {
    Cell old = new Cell();
    Mixed mixed =
        new Mixed(
            new byte[][][] {{{0}, {}, {0, 0, 0}}, {{0, 0}}},
            new Vec2[2][2],
            new Cell[][] {{old, null}, {new Cell()}},
            new int[][][] {{{1, 2}}, {{3, 4}, {5, 6}}});
    gpu.run(mixed, 2);
    assertThat(mixed.bytes()).isEqualTo(new byte[][][] {{{4}, {}, {6, 6, 6}}, {{3, 3}}});
    assertThat(mixed.points()).isEqualTo(new Vec2[][] {{vec2(2f, 2f), null}, {null, vec2(6f, 2f)}});
    assertThat(old.age).isEqualTo(1);
    assertThat(mixed.cells()[0][0].age).isEqualTo(0);
    assertThat(mixed.cells()[0][1]).isNull();
    mixed.cells()[1][0] = null;
    refused(NullPointerException.class, () -> gpu.run(mixed, 2), "element 0 of a row of cells");
  }

  @Test
  void nullAndSharedRowsAreNamed() {
    int[] row = {1, 0};
    refused(
        NullPointerException.class,
        () -> gpu.run(new Prefix(new int[][] {row, null}), 1),
        "Prefix.rows: row [1] is null");
    refused(
        NullPointerException.class,
        () -> gpu.buffer(new int[][][] {{row}, {row, null}}),
        "row [1][1] is null");
    int[][] shared = {row, {3}, row};
    invalid(() -> gpu.run(new Prefix(shared), 3), "Prefix.rows[0]", "Prefix.rows[2]");
    invalid(() -> NestedArrayTest_PrefixGpu.bind(gpu, gpu.buffer(shared)), "rows [0] and [2]");
    long[][] totals = new long[1][2];
    gpu.run(new Spread(shared, totals), 3);
    assertThat(totals[0]).isEqualTo(new long[] {4, 5});
  }

  @Test
  void aResidentBufferIsReadWrittenAndSlicedByRows() {
    try (GpuBuffer<int[][]> rows = gpu.buffer(new int[][] {{1, 1}, {}, {1, 2, 3}, {5, 5}});
        GpuBuffer<int[][]> other = gpu.buffer(new int[][] {{0, 0, 0}, {0, 0}})) {
      assertThat(rows.length()).isEqualTo(4);
      assertThat(rows.byteSize()).isEqualTo(28);
      var prefix = NestedArrayTest_PrefixGpu.bind(gpu, rows.slice(1, 2));
      prefix.run(2);
      assertThat(rows.read()).isEqualTo(new int[][] {{1, 1}, {}, {1, 3, 6}, {5, 5}});
      rows.set(3, new int[] {7, 8});
      prefix.rows(rows).run(4);
      rows.copyTo(2, other, 0, 2);
      assertThat(other.readInto(new int[][] {{0, 0, 0}, {0, 0}}))
          .isEqualTo(new int[][] {{1, 4, 10}, {7, 15}});
      rows.slice(2, 1).clear();
      assertThat(rows.read(2, 2)).isEqualTo(new int[][] {{0, 0, 0}, {7, 15}});
      invalid(() -> rows.set(2, new int[2]), "row [2] of this buffer has 3 elements, not 2");
      invalid(() -> rows.copyTo(0, other, 0, 1), "keep their lengths");
      invalid(() -> NestedArrayTest_PairsGpu.bind(gpu, rows), "Pairs.rows");
    }
  }

  @Test
  void rowsOfOneLengthServeBothKindsOfComponent() {
    try (GpuBuffer<int[][]> rows = gpu.buffer(new int[][] {{1, 2}, {3, 4}, {5, 6}})) {
      NestedArrayTest_PairsGpu.bind(gpu, rows).run(3);
      NestedArrayTest_PrefixGpu.bind(gpu, rows.slice(1, 2)).run(2);
      assertThat(rows.read()).isEqualTo(new int[][] {{2, 2}, {4, 8}, {6, 12}});
    }
  }

  @Test
  void aSharedGroupTakesRowsInOtherLayouts() {
    try (var weights = gpu.buffer(new float[][] {{2}, {3, 9}});
        var counts = gpu.buffer(new short[][] {{1, 1, 1}, {2, 2, 2}})) {
      NestedArrayTest_WeighGpu.bind(gpu, NestedArrayTest_TablesGpu.bind(gpu, weights, counts))
          .run(2);
      assertThat(counts.read()).isEqualTo(new short[][] {{1, 1, 3}, {2, 2, 5}});
    }
  }

  @Test
  void aDrawReadsRows() {
    Vec4 blue = vec4(0f, 0f, 1f, 1f);
    try (var jagged = gpu.buffer(new Vec4[][] {{Vec4.ONE}, {Vec4.ONE, Vec4.ONE, blue}});
        var even = gpu.buffer(new Vec4[][] {{blue}, {blue}, {Vec4.ONE}});
        var picture = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1)) {
      var paint = NestedArrayTest_PaintGpu.bind(gpu, jagged, 1);
      gpu.render(picture.clear(), pass -> pass.draw(paint.colour()));
      assertThat(pixel(picture, 0, 0)).isEqualTo("ff0000ff");
      gpu.render(picture.clear(), pass -> pass.draw(paint.palette(even.slice(1, 2)).colour()));
      assertThat(pixel(picture, 0, 0)).isEqualTo("ffffffff");
    }
  }
}
