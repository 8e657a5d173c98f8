package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Length;
import dev.shadegrown.Mat2;
import dev.shadegrown.R32Float;
import dev.shadegrown.Rgba32Float;
import dev.shadegrown.Shader;
import dev.shadegrown.Storage;
import dev.shadegrown.Texture2D;
import dev.shadegrown.Uniform;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.gl.Gl;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Layouts that have tripped other translators, run on wgpu-native and in GLSL. */
@SuppressWarnings("ArrayRecordComponent") // Buffers are arrays.
class LayoutOnGpuTest {
  record S(boolean b, int p) {}

  @Shader
  record Flip(S[] items) {
    @ComputeEntry
    void run(@Index int i) {
      items[i] = new S(!items[i].b(), items[i].p() + 1);
    }
  }

  @Shader
  record Padded(@Uniform Mat2 m, @Uniform @Length(3) float[] a, float[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[0] = m.column(1).x();
      out[1] = m.column(1).y();
      out[2] = a[2];
    }
  }

  @Shader
  record Heights(Texture2D<Vec4> heights) {
    record Out(@ClipPosition Vec4 clip, float height) {}

    @VertexEntry
    Out vertex(@VertexIndex int i) {
      return new Out(
          vec4(i == 1 ? 3f : -1f, i == 2 ? 3f : -1f, 0f, 1f), heights.load(ivec2(0)).x());
    }

    @FragmentEntry
    Vec4 fragment(float height) {
      return vec4(height);
    }
  }

  @Shader
  record Neighbours(byte[] bytes, short[] shorts, char[] chars, byte[] flags) {
    @ComputeEntry
    void run(@Index int i) {
      bytes[i] += (byte) i;
      shorts[i] = (short) (shorts[i] - bytes.length * i);
      chars[i] ^= (char) -i;
      flags[i / 7] = (byte) 0xa5;
    }
  }

  @Shader
  record Rows(@Length({0, 3}) float[][] rows) {
    @ComputeEntry
    void main(@Index int i) {
      rows[i][2] = rows[i][0] + rows.length * rows[i].length;
    }
  }

  record Bin(AtomicInteger count, boolean open) {}

  record Histogram(AtomicInteger total, Bin[] bins) {}

  @Shader
  record Tally(@Storage Histogram histogram) {
    @ComputeEntry
    void run(@Index int i) {
      Bin bin = histogram.bins()[i % histogram.bins().length];
      if (bin.open()) {
        bin.count().incrementAndGet();
        histogram.total().addAndGet(2);
      }
    }
  }

  @AutoClose private static Gpu gpu;

  @BeforeAll
  static void open() {
    gpu = Gpu.open();
  }

  /** Runs a fresh shader on each target, and expects of each what the JVM gives. */
  private static <T extends Record> T everywhere(Supplier<T> make, int count) {
    T expected = make.get();
    Cpu.run(expected, count);
    T onWgpu = make.get();
    gpu.run(onWgpu, count);
    assertThat(LayoutCase.describe(onWgpu)).isEqualTo(LayoutCase.describe(expected));
    T onGl = make.get();
    Gl.run(onGl, count);
    assertThat(LayoutCase.describe(onGl)).isEqualTo(LayoutCase.describe(expected));
    return onWgpu;
  }

  @Test
  void booleansInStructsRoundTrip() {
    Flip result =
        everywhere(
            () ->
                new Flip(
                    IntStream.range(0, 100).mapToObj(i -> new S(i % 3 == 0, i)).toArray(S[]::new)),
            100);
    assertThat(result.items()[99]).isEqualTo(new S(false, 100));
    assertThat(
            ((TypeLayout.Array) LayoutOnGpuTest_FlipShader.REFLECTION.binding("items").layout())
                .stride())
        .isEqualTo(8);
  }

  @Test
  void aUniformMat2AndASmallUniformArray() {
    Padded result =
        everywhere(
            () ->
                new Padded(
                    new Mat2(vec2(1f, 2f), vec2(3f, 4f)), new float[] {1, 2, 3}, new float[3]),
            1);
    assertThat(result.out()).isEqualTo(new float[] {3, 4, 3});
  }

  @Test
  void anR32FloatTextureThatAVertexShaderOnlyLoadsBinds() {
    assertThat(LayoutOnGpuTest_HeightsShader.REFLECTION.binding("heights").sampleType())
        .isEqualTo(BindEntry.SampleType.UNFILTERABLE_FLOAT);
    var heights = gpu.texture(R32Float.class, 1, 1);
    heights.write(new float[] {1234.5f});
    var target = gpu.texture(Rgba32Float.class, 1, 1);
    var draw =
        LayoutOnGpuTest_HeightsGpu.bind(gpu, heights).pipeline(DrawState.OPAQUE).vertex().count(3);
    gpu.render(target.clear(), pass -> pass.draw(draw));
    assertThat(target.readFloats()[0]).isWithin(0.01f).of(1234.5f);
  }

  @Test
  void anyNumberOfRowsAndAnEntryCalledMain() {
    Rows result = everywhere(() -> new Rows(new float[][] {{1, 2, 3}, {4, 5, 6}}), 2);
    assertThat(result.rows()[1][2]).isEqualTo(10f);
    assertThat(LayoutOnGpuTest_RowsShader.REFLECTION.entries().getFirst().name()).isEqualTo("main");
    assertThat(LayoutOnGpuTest_RowsShader.WGSL).contains("fn main(");
  }

  @Test
  void neighboursKeepEachOthersWrites() {
    int count = 50_001;
    everywhere(
        () -> {
          byte[] bytes = new byte[count];
          new Random(1).nextBytes(bytes);
          return new Neighbours(bytes, new short[count], new char[count], new byte[count / 7 + 2]);
        },
        count);
  }

  @Test
  void atomicsInStructsBesideConvertedMembers() {
    Tally result =
        everywhere(
            () ->
                new Tally(
                    new Histogram(
                        new AtomicInteger(),
                        IntStream.range(0, 5)
                            .mapToObj(i -> new Bin(new AtomicInteger(i), i != 2))
                            .toArray(Bin[]::new))),
            1000);
    assertThat(result.histogram().total().get()).isEqualTo(1600);
  }
}
