package dev.shadegrown.cli.check;

import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;
import static dev.shadegrown.cli.check.Comparison.EXACT;
import static dev.shadegrown.cli.check.Operands.INTS;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.FragCoord;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Mat3;
import dev.shadegrown.Shader;
import dev.shadegrown.Uniform;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.parallel.Parallel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Data on its way to the device and back, and the failures that come back with it. */
final class DataChecks {
  private DataChecks() {}

  static List<Check> all() {
    return List.of(
        new Check("records, vectors and matrices", gpu -> EXACT.run(gpu, DataChecks::layouts, 2)),
        new Check("bytes", gpu -> EXACT.run(gpu, () -> new Bytes(new byte[1001]), 1001)),
        new Check(
            "recursion over rows of any length",
            gpu -> EXACT.run(gpu, () -> new Rows(new int[][] {INTS, {}, {5}}, new int[3]), 3)),
        new Check("an index out of range", DataChecks::outOfRange),
        new Check("sort and prefix sum", DataChecks::sortAndPrefixSum),
        new Check("a triangle", DataChecks::triangle));
  }

  private static Program layouts() {
    Body[] bodies = {new Body(true, vec3(1, 2, 3), 4), new Body(false, vec3(5, 6, 7), 8)};
    Mat3 turn = new Mat3(vec3(0, 1, 2), vec3(3, 5, 7), vec3(-1, -4, 6));
    return new Layouts(new View(2, turn), bodies, new float[6]);
  }

  private static void outOfRange(Gpu gpu) {
    try {
      gpu.run(new Gather(new int[] {0, 2, 77}, new int[3]), 3);
    } catch (ArrayIndexOutOfBoundsException e) {
      if (String.valueOf(e.getMessage()).contains("77")) {
        return;
      }
      throw e;
    }
    throw new WrongAnswer("index 77 of 3 threw no exception");
  }

  private static void sortAndPrefixSum(Gpu gpu) {
    int[] expected = IntStream.range(0, 100_000).map(i -> i * 0x9e3779b1).toArray();
    int[] actual = expected.clone();
    Arrays.sort(expected);
    Parallel.sort(gpu, actual);
    EXACT.require(expected, actual, i -> "sorted element " + i);
    Arrays.parallelPrefix(expected, Integer::sum);
    Parallel.prefixSum(gpu, actual);
    EXACT.require(expected, actual, i -> "prefix sum " + i);
  }

  /** It covers the pixels above the diagonal from the bottom left, and none of those on it. */
  private static void triangle(Gpu gpu) {
    int size = 16;
    Vec2[] corners = {vec2(-1, 1), vec2(-1, -0.95f), vec2(0.95f, 1)};
    var picture = gpu.texture(GpuFormat.RGBA8_UNORM, size, size);
    var draw =
        DataChecks_TriangleGpu.bind(gpu).pipeline(DrawState.OPAQUE).vertex(gpu.buffer(corners));
    gpu.render(picture.clear(0, 0, 1, 1), pass -> pass.draw(draw));
    int[] expected = new int[size * size];
    for (int y = 0; y < size; y++) {
      for (int x = 0; x < size; x++) {
        expected[y * size + x] = 0xff000000 | (x + y < size - 1 ? x << 16 | y << 8 : 0xff);
      }
    }
    int[] actual = picture.toImage().getRGB(0, 0, size, size, null, 0, size);
    EXACT.require(expected, actual, i -> "pixel " + i % size + ", " + i / size);
  }

  record Body(boolean heavy, Vec3 position, float mass) {}

  record View(float scale, Mat3 turn) {}

  @Shader
  record Layouts(@Uniform View view, Body[] bodies, float[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      Body body = bodies[i];
      Vec3 moved = view.turn().mul(body.position()).mul(body.heavy() ? body.mass() : view.scale());
      out[3 * i] = moved.x();
      out[3 * i + 1] = moved.y();
      out[3 * i + 2] = moved.z();
    }
  }

  /** Four items share each word. */
  @Shader
  record Bytes(byte[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = (byte) (i * 7);
    }
  }

  @Shader
  record Rows(int[][] rows, int[] out) implements Program {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = hash(i, 0, rows[i].length);
    }

    int hash(int row, int from, int to) {
      if (to - from < 2) {
        return from == to ? 0 : rows[row][from];
      }
      int middle = (from + to) >>> 1;
      return hash(row, from, middle) * 31 + hash(row, middle, to);
    }
  }

  @Shader
  record Gather(int[] indices, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = indices[indices[i]];
    }
  }

  @Shader
  record Triangle() {
    @VertexEntry
    Vec4 vertex(Vec2 corner) {
      return vec4(corner, 0f, 1f);
    }

    @FragmentEntry
    Vec4 fragment(@FragCoord Vec4 pixel) {
      return vec4(pixel.xy().sub(0.5f).div(255f), 0f, 1f);
    }
  }
}
