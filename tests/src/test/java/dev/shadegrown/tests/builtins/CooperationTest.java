package dev.shadegrown.tests.builtins;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.atomicAdd;
import static dev.shadegrown.Builtins.atomicAddFloat;
import static dev.shadegrown.Builtins.atomicAnd;
import static dev.shadegrown.Builtins.atomicExchange;
import static dev.shadegrown.Builtins.atomicMax;
import static dev.shadegrown.Builtins.atomicMin;
import static dev.shadegrown.Builtins.atomicOr;
import static dev.shadegrown.Builtins.atomicSub;
import static dev.shadegrown.Builtins.atomicXor;
import static dev.shadegrown.Builtins.discard;
import static dev.shadegrown.Builtins.dpdx;
import static dev.shadegrown.Builtins.dpdxCoarse;
import static dev.shadegrown.Builtins.dpdxFine;
import static dev.shadegrown.Builtins.dpdy;
import static dev.shadegrown.Builtins.dpdyCoarse;
import static dev.shadegrown.Builtins.dpdyFine;
import static dev.shadegrown.Builtins.fwidth;
import static dev.shadegrown.Builtins.fwidthCoarse;
import static dev.shadegrown.Builtins.fwidthFine;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.ivec3;
import static dev.shadegrown.Builtins.ivec4;
import static dev.shadegrown.Builtins.mat2x2;
import static dev.shadegrown.Builtins.storageBarrier;
import static dev.shadegrown.Builtins.textureBarrier;
import static dev.shadegrown.Builtins.textureDimensions;
import static dev.shadegrown.Builtins.textureLoad;
import static dev.shadegrown.Builtins.textureSampleLevel;
import static dev.shadegrown.Builtins.textureStore;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec2f;
import static dev.shadegrown.Builtins.vec2i;
import static dev.shadegrown.Builtins.vec2u;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;
import static dev.shadegrown.Builtins.vec4f;
import static dev.shadegrown.Builtins.workgroupBarrier;
import static dev.shadegrown.Builtins.workgroupUniformLoad;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.BVec2;
import dev.shadegrown.Builtins;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.DiscardException;
import dev.shadegrown.FragCoord;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.IVec4;
import dev.shadegrown.Index;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.R32Float;
import dev.shadegrown.R32Sint;
import dev.shadegrown.R32Uint;
import dev.shadegrown.Rgba16Float;
import dev.shadegrown.Rgba32Float;
import dev.shadegrown.Rgba8Snorm;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.StorageTexture1D;
import dev.shadegrown.StorageTexture2D;
import dev.shadegrown.StorageTexture2DArray;
import dev.shadegrown.StorageTexture3D;
import dev.shadegrown.Texture2D;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.UVec4;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.Workgroup;
import dev.shadegrown.internal.Intrinsic;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.gl.Gl;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The built-ins that have effects or involve other invocations, against {@link Cpu}. */
class CooperationTest {
  @AutoClose private static final Gpu gpu = Gpu.open();

  record Flagged(boolean odd, BVec2 sides, int lane) {}

  @Shader
  record Marks(int[] out) {
    @ComputeEntry(workgroupSize = 64)
    void run(
        @LocalIndex int lane, @Workgroup(64) boolean[] marks, @Workgroup(64) Flagged[] flagged) {
      if (lane % 3 == 0) {
        marks[lane] = true;
      }
      flagged[lane] = new Flagged(lane % 2 == 1, new BVec2(lane < 9, lane > 50), lane);
      workgroupBarrier();
      Flagged other = flagged[marks[63 - lane] ? 63 - lane : lane];
      out[lane] =
          8 * other.lane()
              + (other.odd() ? 4 : 0)
              + (other.sides().x() ? 2 : 0)
              + (flagged[lane ^ 1].sides().y() ? 1 : 0);
    }
  }

  @Test
  void neighboursInWorkgroupMemoryKeepTheirBooleans() {
    Marks expected = new Marks(new int[64]);
    Marks actual = new Marks(new int[64]);
    Cpu.dispatch(expected, 1);
    gpu.dispatch(actual, 1);
    assertThat(actual.out()).isEqualTo(expected.out());
  }

  /**
   * Four lanes are one subgroup on every device, and lanes 1 and 2 have neighbours on both sides.
   */
  @Test
  void subgroups() {
    StringBuilder body = new StringBuilder();
    List<String> words = new ArrayList<>();
    for (Method method : withTrait(Intrinsic.Trait.SUBGROUP)) {
      String arguments =
          Stream.of(method.getParameterTypes())
                  .limit(1)
                  .map(CooperationTest::varying)
                  .collect(Collectors.joining())
              + (method.getParameterCount() > 1 ? ", 1" : "");
      String name = "r" + words.size();
      body.append("var " + name + " = " + method.getName() + "(" + arguments + ");\n");
      Values.store(method.getReturnType(), name)
          .forEach(
              word -> {
                body.append(
                    "out["
                        + 4 * words.size()
                        + " + lane] = "
                        + (method.getName().matches(".*(Up|Down)") ? "lane % 3 == 0 ? 0 : " : "")
                        + word
                        + ";\n");
                words.add(method.toString());
              });
    }
    Compiled compiled =
        Javac.compile(
                Javac.IMPORTS
                    + "@Shader public record Lanes(int[] out) { @ComputeEntry(workgroupSize = 4)"
                    + " void run(@LocalIndex int lane) {\n"
                    + body
                    + "}}")
            .validated();
    int[] expected = new int[4 * words.size()];
    int[] actual = new int[expected.length];
    Cpu.run(compiled.create("Lanes", expected), 1);
    gpu.run(compiled.create("Lanes", actual), 1);
    assertThat(
            IntStream.range(0, actual.length)
                .filter(i -> actual[i] != expected[i])
                .mapToObj(i -> words.get(i / 4))
                .distinct()
                .toList())
        .isEmpty();
  }

  private static String varying(Class<?> type) {
    int[] component = {0};
    return Values.load(
        type,
        () ->
            type.getSimpleName().matches("float|Vec.")
                ? "floatBitsToInt((float) (lane * 2 - 3 + " + 8 * component[0]++ + "))"
                : "(lane * 5 - 5 + " + component[0]++ + ")");
  }

  private static List<Method> withTrait(Intrinsic.Trait trait) {
    return Stream.of(Builtins.class.getMethods())
        .filter(
            method ->
                method.isAnnotationPresent(Intrinsic.class)
                    && List.of(method.getAnnotation(Intrinsic.class).traits()).contains(trait))
        .sorted(Comparator.comparing(Method::toString))
        .toList();
  }

  @Shader
  record Atomics(AtomicIntegerArray cells, AtomicInteger lone, int[] seen) {
    /** Every invocation works on the same cells, in ways whose order does not matter. */
    @ComputeEntry
    void contend(@Index int i) {
      atomicAdd(cells, 0, i);
      atomicSub(cells, 1, i);
      atomicMin(cells, 2, 7 - i);
      atomicMax(cells, 3, i);
      atomicOr(cells, 4, 1 << i % 20);
      atomicAnd(cells, 5, ~i);
      atomicXor(cells, 6, i * i);
      atomicAddFloat(cells, 7, 0.5f);
      cells.accumulateAndGet(8, i % 77, Math::max);
      cells.updateAndGet(9, x -> x * 3 + 1);
      if (cells.compareAndSet(10, 0, 1)) {
        lone.incrementAndGet();
      }
    }

    @ComputeEntry
    void alone(@Index int i) {
      int n = 0;
      lone.set(5);
      seen[n++] = lone.getAndAdd(3) + 100 * lone.addAndGet(-2);
      seen[n++] = lone.getAndIncrement() + 100 * lone.incrementAndGet();
      seen[n++] = lone.getAndDecrement() + 100 * lone.decrementAndGet();
      seen[n++] =
          lone.getAndSet(9)
              + 100 * lone.compareAndExchange(8, 1)
              + 10000 * lone.compareAndExchange(9, 2);
      seen[n++] = lone.getAndUpdate(x -> x * x) + 100 * lone.getAndAccumulate(7, (x, y) -> x - y);
      seen[n++] = atomicMax(lone, 4) + 100 * atomicExchange(lone, 6) + 10000 * atomicSub(lone, 6);
      seen[n++] =
          (int) (atomicAddFloat(lone, 2) + atomicAddFloat(lone, 3)) + atomicExchange(cells, 0, 3);
      lone.lazySet(lone.getAcquire() + cells.length());
      seen[n] = lone.intValue();
    }
  }

  @Test
  void atomics() {
    for (String entry : List.of("contend", "alone")) {
      int count = entry.equals("alone") ? 1 : 500;
      assertSameEverywhere(
          () ->
              new Atomics(
                  new AtomicIntegerArray(new int[] {0, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0}),
                  new AtomicInteger(),
                  new int[8]),
          entry,
          count,
          shader -> shader.cells() + " " + shader.lone() + " " + Arrays.toString(shader.seen()));
    }
  }

  @Shader
  record Barriers(int[] data, StorageTexture2D<R32Sint> image) {
    @ComputeEntry(workgroupSize = 16)
    void run(@LocalIndex int lane, @Workgroup(16) int[] shared, @Workgroup(1) Vec2[] pair) {
      shared[lane] = lane * lane;
      if (lane == 7) {
        pair[0] = vec2(2, 3);
      }
      int rounds = workgroupUniformLoad(shared, 2);
      for (int i = 0; i < rounds; i++) {
        data[lane] += shared[15 - lane];
        storageBarrier();
        shared[lane] = data[(lane + 1) % 16];
        workgroupBarrier();
      }
      image.store(ivec2(lane, 0), ivec4(data[lane]));
      textureBarrier();
      data[lane] = image.loadInt(ivec2(lane ^ 5, 0)).x() + (int) workgroupUniformLoad(pair, 0).y();
    }
  }

  @Test
  void barriers() {
    assertSameEverywhere(
        () -> new Barriers(new int[16], StorageTexture2D.create(R32Sint.class, 16, 1)),
        "run",
        1,
        shader -> Arrays.toString(shader.data()));
  }

  @Shader
  record Stores(
      StorageTexture1D<R32Float> row,
      StorageTexture2D<Rgba8Snorm> grid,
      StorageTexture2DArray<R32Uint> layers,
      StorageTexture3D<Rgba16Float> volume) {
    @ComputeEntry
    void run(@Index int i) {
      row.store(i, row.load(i).add((float) (i + row.size() + row.width())));
      grid.store(ivec2(i, 1), vec4(0.2f * i, -2, grid.height() / 10f, grid.size().x() / 10f));
      layers.store(
          ivec2(i, 0),
          1,
          layers.loadUnsigned(ivec2(i, 0), 0).add(layers.layers() - i * layers.size().y()));
      volume.store(ivec3(i, 1, 2), vec4(vec3(volume.size()), i * 0.25f));
    }
  }

  @Shader
  record Spellings(
      Texture2D<Vec4> colour,
      Sampler sampler,
      Texture2D<UVec4> ids,
      StorageTexture2D<Rgba32Float> out) {
    @ComputeEntry
    void run(@Index int i) {
      Vec4 sampled = textureSampleLevel(colour, sampler, vec2f(0.75f, 0.5f), 0);
      Vec2 turned = mat2x2(0, 1, -1, 0).mul(vec2f(textureDimensions(colour)));
      textureStore(
          out, vec2i(i, 0), sampled.add(vec4f(turned, vec2f(textureLoad(ids, vec2u(0), 0).xw()))));
    }
  }

  @Test
  void wgslsOwnSpellings() {
    assertSameEverywhere(
        () ->
            new Spellings(
                Texture2D.of(2, 1, new byte[] {0, 0, 0, 0, -1, 0, -1, -1}),
                Sampler.NEAREST,
                Texture2D.ofUnsigned(TextureFormat.R8_UINT, 1, 1, new int[] {7}),
                StorageTexture2D.create(Rgba32Float.class, 1, 1)),
        "run",
        1,
        shader -> Arrays.toString(shader.out().toFloats()));
  }

  @Test
  void storageTextures() {
    assertSameEverywhere(
        () ->
            new Stores(
                StorageTexture1D.create(R32Float.class, 4),
                StorageTexture2D.create(Rgba8Snorm.class, 4, 2),
                StorageTexture2DArray.create(R32Uint.class, 4, 3, 2),
                StorageTexture3D.create(Rgba16Float.class, 4, 2, 3)),
        "run",
        4,
        shader ->
            Arrays.deepToString(
                new Object[] {
                  shader.row().toFloats(),
                  shader.grid().toFloats(),
                  shader.layers().toInts(),
                  shader.volume().toFloats()
                }));
  }

  @Shader
  record Slopes() {
    @VertexEntry
    Vec4 corner(@VertexIndex int i) {
      return vec4((float) ((i & 1) * 4 - 1), (float) ((i & 2) * 2 - 1), 0, 1);
    }

    @FragmentEntry
    Vec4 shade(@FragCoord Vec4 at) {
      float plane = 2 * at.x() - 3 * at.y();
      Vec4 slopes =
          vec4(
              dpdx(plane) + dpdxCoarse(vec2(plane)).y() + dpdxFine(vec3(plane)).z(),
              dpdy(vec4(plane)).w() + dpdyCoarse(plane) + dpdyFine(plane),
              fwidth(plane) + fwidthCoarse(plane) + fwidthFine(vec2(plane)).x(),
              1);
      if (at.x() > 1) {
        discard();
      }
      return slopes;
    }
  }

  @Test
  void derivativesAndDiscard() {
    float[] expected = {6, -9, 15, 1, 0, 0, 0, 0};
    try (var target = gpu.texture(Rgba32Float.class, 2, 1)) {
      gpu.render(
          target.clear(0, 0, 0, 0),
          pass -> pass.draw(CooperationTest_SlopesGpu.bind(gpu).corner().count(3)));
      assertThat(target.readFloats()).isEqualTo(expected);
    }
    assertThat(Gl.draw(new Slopes()).toTexture(2, 1)).isEqualTo(expected);
    assertThrows(DiscardException.class, () -> new Slopes().shade(vec4(1.5f)));
  }

  @Shader
  record Conversions(Vec4 large, IVec4[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[0] = large.toIVec4();
      out[1] = large.toUVec4().toIVec4();
    }
  }

  @Test
  void vectorsSaturateAsInWgsl() {
    Vec4 large = vec4(1e20f, -1e20f, 3e9f, -1.5f);
    Conversions onJvm = new Conversions(large, new IVec4[2]);
    Conversions onGpu = new Conversions(large, new IVec4[] {IVec4.ZERO, IVec4.ZERO});
    Cpu.run(onJvm, 1);
    gpu.run(onGpu, 1);
    assertThat(onGpu.out()).isEqualTo(onJvm.out());
  }

  @Shader
  record Failing(int which, int zero, long[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] =
          switch (which) {
            case 0 -> Math.addExact(Integer.MAX_VALUE, zero + 1);
            case 1 -> Math.multiplyExact(Long.MAX_VALUE, zero + 2L);
            case 2 -> Math.toIntExact(zero + (1L << 31));
            case 3 -> Math.floorMod(1, zero);
            case 4 -> Integer.remainderUnsigned(1, zero);
            default -> 1L / zero;
          };
    }
  }

  @Test
  void theJdksExceptionsAreThrown() {
    for (int which = 0; which < 6; which++) {
      Failing shader = new Failing(which, 0, new long[1]);
      String message =
          assertThrows(ArithmeticException.class, () -> Cpu.run(shader, 1)).getMessage();
      assertThat(assertThrows(ArithmeticException.class, () -> gpu.run(shader, 1)))
          .hasMessageThat()
          .contains(message);
    }
  }

  private static <S> void assertSameEverywhere(
      Supplier<S> fresh, String entry, int count, Function<S, String> state) {
    S onJvm = fresh.get();
    S onWgpu = fresh.get();
    S onGl = fresh.get();
    Cpu.run(onJvm, entry, count);
    gpu.run(onWgpu, entry, count);
    Gl.run(onGl, entry, count);
    assertThat(state.apply(onJvm)).isNotEqualTo(state.apply(fresh.get()));
    assertWithMessage("wgpu").that(state.apply(onWgpu)).isEqualTo(state.apply(onJvm));
    assertWithMessage("OpenGL").that(state.apply(onGl)).isEqualTo(state.apply(onJvm));
  }
}
