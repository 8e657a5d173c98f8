package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.BindGroup;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.Cpu;
import dev.shadegrown.DepthTexture2D;
import dev.shadegrown.IVec2;
import dev.shadegrown.IVec3;
import dev.shadegrown.Index;
import dev.shadegrown.Length;
import dev.shadegrown.Mat2;
import dev.shadegrown.MultisampledTexture2D;
import dev.shadegrown.Rgba32Float;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.Storage;
import dev.shadegrown.StorageTexture2D;
import dev.shadegrown.Texture2D;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.Uniform;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.testkit.Scratch;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** {@code gpu.run}, on the host's own data. */
final class RunTest extends OnGpu {
  enum Mode {
    ADD,
    NEGATE
  }

  static final class Particle {
    Vec2 at = vec2(0f, 0f);
    float mass;
  }

  record Totals(AtomicInteger count, @Length(2) int[] firsts, float[] rest) {}

  record Scale(float by, @Length(3) float[] weights) {}

  @BindGroup
  record Shared(@Uniform Scale scale, float[] table) {}

  @Shader
  record Everything(
      Shared shared,
      Mode mode,
      boolean on,
      long big,
      Mat2 turn,
      @Constant int offset,
      Particle[] particles,
      @Storage Totals totals,
      AtomicInteger hits,
      AtomicIntegerArray bins,
      byte[] bytes,
      long[] longs,
      Vec3[] points,
      @Uniform(dynamic = true) Vec4 tint) {
    @ComputeEntry
    void run(@Index int i) {
      float weight = shared.scale().by() * shared.scale().weights()[i] + shared.table()[i];
      particles[i].mass = mode == Mode.NEGATE && on ? -weight : weight;
      particles[i].at = turn.mul(particles[i].at);
      totals.count().addAndGet(i);
      totals.rest()[i] = (float) (totals.firsts()[1] + offset + totals.rest().length);
      hits.incrementAndGet();
      bins.addAndGet(i & 1, 10);
      bytes[i] = (byte) (bytes[i] - 3);
      longs[i] = big + i;
      points[i] = points[i].add(tint.xyz());
    }
  }

  @Shader
  private record Fill(int[] out) {
    @ComputeEntry(workgroupSize = 64)
    @SuppressWarnings("UnusedMethod") // The GPU runs it.
    void fill(@Index int i) {
      out[i] += i;
    }
  }

  @Shader
  record Grid(int width, int height, int[] out) {
    @ComputeEntry
    void run(@Index IVec3 at) {
      out[(at.z() * height + at.y()) * width + at.x()] += 1;
    }

    @ComputeEntry
    void rows(@Index IVec2 at) {
      out[at.y() * width + at.x()] += 10;
    }

    @ComputeEntry
    void line(@Index int i) {
      if (out[i] != 11) {
        return;
      }
      out[i] += 100;
    }
  }

  @Shader
  record Mark(byte[] marks) {
    @ComputeEntry(workgroupSize = 3)
    void narrow(@Index int i) {
      marks[i] = (byte) (marks[i] + 1 + i % 101);
    }

    @ComputeEntry
    void wide(@Index int i) {
      marks[i] = (byte) (marks[i] + 1 + i % 101);
    }
  }

  @Shader
  record Lengths(int[] empty, short[] odd, int[] unused, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = empty.length * 10 + odd.length;
    }
  }

  record Box<T>(T value) {}

  @Shader
  record Unbox(Box<Vec2>[] boxes, Vec2[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = boxes[i].value();
      boxes[i] = new Box<>(Vec2.ZERO);
    }
  }

  @Shader
  record Weigh(Particle[] particles, Particle[] others) {
    @ComputeEntry
    void run(@Index int i) {
      particles[i].mass += others[i].mass;
    }
  }

  @Shader
  record Pictures(
      Texture2D<Vec4> source,
      Sampler sampler,
      DepthTexture2D depth,
      MultisampledTexture2D<Vec4> samples,
      StorageTexture2D<Rgba32Float> target) {
    @ComputeEntry
    void run(@Index IVec2 at) {
      float blended = source.sampleLevel(sampler, vec2(0.5f, 0.5f), 0f).x();
      target.store(at, vec4(source.load(at).x(), blended, depth.load(at), samples.load(at, 2).x()));
    }
  }

  private static Everything everything() {
    Particle[] particles = {new Particle(), new Particle(), new Particle()};
    particles[1].at = vec2(1f, 2f);
    return new Everything(
        new Shared(new Scale(2, new float[] {1, 2, 3}), new float[] {10, 20, 30}),
        Mode.NEGATE,
        true,
        1L << 40,
        new Mat2(vec2(0f, 1f), vec2(-1f, 0f)),
        7,
        particles,
        new Totals(new AtomicInteger(5), new int[] {8, 9}, new float[3]),
        new AtomicInteger(),
        new AtomicIntegerArray(2),
        new byte[] {1, -127, 5},
        new long[3],
        new Vec3[] {vec3(1f, 2f, 3f), vec3(4f, 5f, 6f), vec3(7f, 8f, 9f)},
        vec4(1f, 0f, -1f, 0f));
  }

  private static String state(Everything e) {
    return Arrays.deepToString(
        new Object[] {
          Arrays.stream(e.particles()).map(p -> p.at.add(0f) + " " + p.mass).toList(),
          e.totals().count(),
          e.totals().rest(),
          e.hits(),
          e.bins(),
          e.bytes(),
          e.longs(),
          e.points()
        });
  }

  @Test
  void everyKindOfComponentComesBackAsOnTheJvm() {
    Everything expected = everything();
    Everything actual = everything();
    Particle second = actual.particles()[1];
    for (int i = 0; i < 3; i++) {
      expected.run(i);
    }
    gpu.run(actual, 3);
    assertThat(state(actual)).isEqualTo(state(expected));
    assertThat(second.mass).isEqualTo(-24f);
  }

  @Test
  void runsExactlyTheItemsAskedFor() {
    int[] out = new int[50];
    gpu.run(new Fill(out), 42);
    assertThat(out).isEqualTo(IntStream.range(0, 50).map(i -> i < 42 ? i : 0).toArray());
  }

  @Test
  void splitsWhatPassesTheWorkgroupLimit() {
    int[] out = new int[4_194_241];
    gpu.run(new Fill(out), out.length);
    assertThat(Arrays.mismatch(out, IntStream.range(0, out.length).toArray())).isEqualTo(-1);
    try (Gpu small = Gpu.open(GpuOptions.DEFAULT.limit("maxComputeWorkgroupsPerDimension", 2))) {
      int[] grid = new int[19 * 18 * 17];
      small.run(new Grid(19, 18, grid), 19, 18, 17);
      assertThat(Arrays.stream(grid).distinct().toArray()).isEqualTo(new int[] {1});
    }
  }

  @Test
  void aLineOfMoreWorkgroupsThanAnAxisHoldsIsFoldedIntoRows() {
    for (String entry : List.of("narrow", "wide")) {
      int count = 2 * 32_768 * (entry.equals("narrow") ? 3 : 1024) + 5_000;
      byte[] marks = new byte[count + 1];
      gpu.run(new Mark(marks), entry, count);
      assertThat(IntStream.range(0, count).filter(i -> marks[i] != 1 + i % 101).findFirst())
          .isEmpty();
      assertThat(marks[count]).isEqualTo(0);
    }
  }

  @Test
  void aLargeDispatchRunsEachItemOnceThoughInvocationsTakeSeveral() {
    int[][] sizes = {{4095, 1, 1}, {70, 67, 1}, {9, 33, 31}, {1, 5003, 1}, {101, 83, 67}};
    try (Gpu split = Gpu.open(GpuOptions.DEFAULT.limit("maxComputeWorkgroupsPerDimension", 2))) {
      for (Gpu device : List.of(gpu, split)) {
        for (int[] size : sizes) {
          int count = size[0] * size[1] * size[2];
          int[] out = new int[count + 3000];
          device.run(new Grid(size[0], size[1], out), size[0], size[1], size[2]);
          device.run(new Grid(size[0], 0, out), "rows", size[0], size[1] * size[2]);
          device.run(new Grid(0, 0, out), "line", count);
          int[] expected = IntStream.range(0, out.length).map(i -> i < count ? 111 : 0).toArray();
          assertThat(Arrays.mismatch(out, expected)).isEqualTo(-1);
        }
      }
    }
    refused(
        ArrayIndexOutOfBoundsException.class,
        () -> gpu.run(new Grid(1000, 0, new int[999_999]), "rows", 1000, 1000),
        "invocation (999, 999)");
  }

  @Test
  void emptyAndUnusedDataWork() {
    int[] out = {-1};
    gpu.run(new Lengths(new int[0], new short[3], new int[2], out), 1);
    assertThat(out[0]).isEqualTo(3);
    gpu.run(new Saxpy(1, new float[0], new float[0]), 0);
  }

  @Test
  void picksEntries() {
    int[] to = new int[8];
    gpu.run(new Mix(1, new int[8], to), 2);
    gpu.dispatch(new Mix(10, new int[8], to), 1);
    gpu.run(new Mix(100, new int[8], to), "count", 2);
    assertThat(to).isEqualTo(new int[] {111, 111, 110, 110, 100, 100, 100, 100});
    invalid(() -> gpu.run(new Mix(1, to, to.clone()), "nope", 1), "nope", "[run, count]");
    invalid(() -> gpu.dispatch(new Fill(to), 1), "gpu.run");
    invalid(() -> gpu.run(new Flat(Vec4.ZERO, 0), 1), "no compute entry");
    invalid(() -> gpu.run(new Mix(1, to, to), "walk", 1), "no compute entry named walk; it has [");
    invalid(() -> gpu.run(new Fill(to), 2, 2), "1-dimensional");
    invalid(() -> gpu.run(new Fill(to), -1), "negative");
    invalid(() -> gpu.run("text", 1), "@Shader");
  }

  @Test
  void aliasesAreRefusedNamingBothPlaces() {
    Particle twice = new Particle();
    Particle[] distinct = {new Particle(), new Particle()};
    invalid(
        () -> gpu.run(new Weigh(new Particle[] {twice, twice}, distinct), 2),
        "particles[0]",
        "particles[1]");
    invalid(
        () -> gpu.run(new Weigh(distinct, new Particle[] {twice, distinct[0]}), 2),
        "particles[0]",
        "others[1]");
    twice.mass = 3;
    gpu.run(new Weigh(distinct, new Particle[] {twice, twice}), 2);
    assertThat(distinct[1].mass).isEqualTo(3f);
  }

  @Shader
  record Renew(Particle[] replaced, Particle[] changed) {
    @ComputeEntry
    void run(@Index int i) {
      if (i != 1) {
        Particle next = new Particle();
        next.mass = 10f + i;
        replaced[i] = next;
      }
      changed[i].mass = 20f + i;
    }
  }

  @Test
  void referencesToReplacedAndChangedElementsSeeWhatTheyDoOnTheJvm() {
    for (boolean onGpu : new boolean[] {false, true}) {
      Particle[] replaced = {new Particle(), new Particle(), null};
      Particle[] changed = {new Particle(), new Particle(), new Particle()};
      Particle[] held = {replaced[0], replaced[1], changed[0]};
      if (onGpu) {
        gpu.run(new Renew(replaced, changed), 3);
      } else {
        Cpu.run(new Renew(replaced, changed), 3);
      }
      assertThat(Arrays.stream(replaced).map(p -> p.mass)).containsExactly(10f, 0f, 12f).inOrder();
      assertThat(Arrays.stream(held).map(p -> p.mass)).containsExactly(0f, 0f, 20f).inOrder();
      assertThat(replaced[1]).isSameInstanceAs(held[1]);
      assertThat(changed[0]).isSameInstanceAs(held[2]);
    }
  }

  @Test
  void anOutputNeedNotBeFilledFirst() {
    Box<Vec2> shared = new Box<>(Vec2.ONE);
    @SuppressWarnings({"unchecked", "rawtypes"}) // Java has no other way to make one.
    Box<Vec2>[] boxes = new Box[] {shared, shared};
    Vec2[] out = {null, null, vec2(5f, 5f)};
    gpu.run(new Unbox(boxes, out), 2);
    assertThat(out).isEqualTo(new Vec2[] {Vec2.ONE, Vec2.ONE, vec2(5f, 5f)});
    assertThat(boxes[1].value()).isEqualTo(Vec2.ZERO);
    assertThat(gpu.buffer(new Vec2[1]).read()).isEqualTo(new Vec2[] {Vec2.ZERO});
  }

  @Test
  void nullsAreNamed() {
    refused(
        NullPointerException.class, () -> gpu.run(new Saxpy(2, null, new float[1]), 1), "Saxpy.x");
  }

  @Test
  void texturesGoUpAndComeBack() {
    var target = StorageTexture2D.create(Rgba32Float.class, 2, 1);
    gpu.run(
        new Pictures(
            Texture2D.of(TextureFormat.R16_FLOAT, 2, 1, new float[] {1, 3}),
            Sampler.LINEAR,
            DepthTexture2D.of(2, 1, new float[] {0.25f, 0.75f}),
            MultisampledTexture2D.of(
                TextureFormat.R16_FLOAT, 2, 1, new float[] {0, 1, 2, 3, 4, 5, 6, 7}),
            target),
        2,
        1);
    assertThat(target.toFloats()).isEqualTo(new float[] {1, 2, 0.25f, 2, 3, 2, 0.75f, 6});
  }

  @Test
  void aMissingBinderGivesTheBuildLines() throws Exception {
    Path folder = Scratch.folder();
    Path source =
        Scratch.write(
            folder.resolve("Plain.java"), "@dev.shadegrown.Shader public record Plain() {}");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isEqualTo(0);
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Object shader = loader.loadClass("Plain").getConstructor().newInstance();
      refused(
          IllegalStateException.class,
          () -> gpu.run(shader, 1),
          "PlainGpu",
          "annotationProcessorPaths",
          "shadegrown-processor");
    }
  }
}
