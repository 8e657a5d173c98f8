package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Length;
import dev.shadegrown.Raw;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Slices that start at any element. */
final class SliceTest extends OnGpu {
  record Triple(int a, int b, int c) {}

  @Shader
  record Mix(byte[] bytes, Vec3[] points, Triple[] triples, long[] totals) {
    @ComputeEntry
    void map(@Index int i) {
      bytes[i] += (byte) i;
      points[i] = points[i].add(1f);
    }

    @ComputeEntry
    void count(@Index int i) {
      totals[i % 3] += triples[i].c() + triples.length;
    }
  }

  @Shader
  record Both(int[] left, int[] right) {
    @ComputeEntry
    void run(@Index int i) {
      left[i] += right[i]++;
    }
  }

  @Shader
  record Rigid(@Length(2) int[] fixed, int[] raw) {
    @Raw(wgsl = "raw[0]", glsl = "raw[0]")
    int first() {
      return raw[0];
    }

    @ComputeEntry
    void run(@Index int i) {
      fixed[i] = first();
    }
  }

  @Shader
  record Cover(Vec4[] colours) {
    @VertexEntry
    Vec4 vertex(Vec2 position) {
      return vec4(position, 0f, 1f);
    }

    @FragmentEntry
    Vec4 fragment() {
      return colours[0];
    }
  }

  @SuppressWarnings({"unchecked", "SuspiciousSystemArraycopy"}) // It has the array's own class.
  private static <A> A part(A array, int from, int count) {
    Object part = Array.newInstance(array.getClass().componentType(), count);
    System.arraycopy(array, from, part, 0, count);
    return (A) part;
  }

  @Test
  void randomSlicesAreComputedOnAndNothingAroundThem() {
    Random random = new Random(1);
    for (int round = 0; round < 12; round++) {
      int count = round % 3 == 0 ? 5000 + round : 3 + random.nextInt(200);
      int size = count + 300;
      int[] at = random.ints(4, 0, round == 5 ? 1 : 300).toArray();
      Mix all = new Mix(new byte[size], new Vec3[size], new Triple[size], new long[size]);
      random.nextBytes(all.bytes());
      Arrays.setAll(all.points(), i -> vec3((float) i));
      Arrays.setAll(all.triples(), i -> new Triple(0, 0, i));
      try (var bytes = gpu.buffer(all.bytes());
          var points = gpu.buffer(all.points());
          var triples = gpu.buffer(all.triples());
          var totals = gpu.buffer(all.totals())) {
        var mix =
            SliceTest_MixGpu.bind(
                gpu,
                bytes.slice(at[0], count),
                points.slice(at[1], count),
                triples.slice(at[2], count),
                totals.slice(at[3], 3));
        mix.map(count);
        mix.count(count);
        Mix parts =
            new Mix(
                part(all.bytes(), at[0], count),
                part(all.points(), at[1], count),
                part(all.triples(), at[2], count),
                new long[3]);
        Cpu.run(parts, "map", count);
        Cpu.run(parts, "count", count);
        System.arraycopy(parts.bytes(), 0, all.bytes(), at[0], count);
        System.arraycopy(parts.points(), 0, all.points(), at[1], count);
        System.arraycopy(parts.totals(), 0, all.totals(), at[3], 3);
        assertThat(bytes.read()).isEqualTo(all.bytes());
        assertThat(points.read()).isEqualTo(all.points());
        assertThat(totals.read()).isEqualTo(all.totals());
      }
    }
  }

  @Test
  void neighboursInOneBufferAreBothWrittenAndKeepTheirBounds() {
    try (GpuBuffer<int[]> all = gpu.buffer(IntStream.range(0, 8).toArray())) {
      var both = SliceTest_BothGpu.bind(gpu, all.slice(1, 3), all.slice(4, 3));
      both.run(3);
      assertThat(all.read()).isEqualTo(new int[] {0, 5, 7, 9, 5, 6, 7, 7});
      both.run(4);
      refused(ArrayIndexOutOfBoundsException.class, gpu::finish, "Index 3", "length 3");
    }
  }

  @Test
  void whatCannotSkipElementsMustBeAligned() {
    try (var a = gpu.buffer(int[].class, 100);
        var b = gpu.buffer(int[].class, 100)) {
      invalid(() -> SliceTest_RigidGpu.bind(gpu, a.slice(1, 2), b), "size is fixed", "64 elements");
      invalid(() -> SliceTest_RigidGpu.bind(gpu, a.slice(64, 2), b.slice(1, 2)), "raw code");
    }
  }

  @Test
  void verticesIndicesAndStorageOfADrawStartAnywhere() {
    Vec2[] corners = {Vec2.ZERO, vec2(-1f, -1f), vec2(3f, -1f), vec2(-1f, 3f)};
    try (var vertices = gpu.buffer(corners);
        var indices = gpu.buffer(new short[] {0, 0, 1, 2});
        var colours = gpu.buffer(new Vec4[] {Vec4.ONE, vec4(0f, 1f, 0f, 1f)});
        var picture = gpu.texture(GpuFormat.RGBA8_UNORM, 2, 2)) {
      var cover = SliceTest_CoverGpu.bind(gpu, colours.slice(1, 1));
      gpu.render(
          picture.clear(),
          pass -> pass.draw(cover.vertex(vertices.slice(1, 3)).indices(indices.slice(1, 3))));
      assertThat(pixel(picture, 1, 0)).isEqualTo("ff00ff00");
    }
  }
}
