package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.vec2;

import dev.shadegrown.BindGroup;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.Cpu;
import dev.shadegrown.GlobalId;
import dev.shadegrown.Group;
import dev.shadegrown.Half;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Length;
import dev.shadegrown.Mat2;
import dev.shadegrown.Shader;
import dev.shadegrown.Storage;
import dev.shadegrown.Uniform;
import dev.shadegrown.Unsigned;
import dev.shadegrown.Vec2;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.runtime.Profile;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;

final class BinderTest extends OnGpu {
  record Camera(Mat2 turn, float zoom) {}

  @BindGroup
  record View(@Uniform Camera camera, @Storage(dynamic = true) Vec2 shift, float[] table) {}

  @Shader
  record Turn(View view, Vec2[] points) {
    @ComputeEntry
    void run(@Index int i) {
      points[i] = view.camera().turn().mul(points[i]).add(view.shift());
    }
  }

  @Shader
  record Zoom(@Group(2) View view, @Storage Camera other, float[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = view.camera().zoom() + (float) view.table().length + other.zoom();
    }
  }

  @Shader
  record Sized(
      @Constant int size, @Constant float scale, @Uniform(dynamic = true) float add, float[] out) {
    @ComputeEntry(workgroupSizeFrom = "size")
    void run(@GlobalId int id) {
      out[id] = scale + add;
    }

    @ComputeEntry(workgroupSizeFrom = "size")
    void items(@Index int i) {
      out[i] += 1f;
    }
  }

  @Shader
  record Constants(
      @Constant int whole,
      @Constant @Unsigned int bits,
      @Constant float real,
      @Constant boolean flag,
      @Constant RunTest.Mode mode,
      @Constant int zero,
      int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[0] = whole;
      out[1] = bits;
      out[2] = Float.floatToRawIntBits(real);
      out[3] = flag ? 1 : 0;
      out[4] = mode == RunTest.Mode.NEGATE ? 1 : 0;
      IVec2 v = ivec2(-128, 0);
      out[5] = zero != 0 ? 1 / zero : i + (v.x() - 7 * v.y());
    }
  }

  @Shader
  record Halves(@Half float[] values, @Uniform @Length(2) float[] factors) {
    @ComputeEntry
    void run(@Index int i) {
      values[i] *= factors[1];
    }
  }

  @Shader
  record Clashes(int gpu, int binder, int run, long putLong, int bind, int[] CODE) {
    @ComputeEntry
    void run(@Index int i) {
      CODE[i] = gpu + binder + run + (int) putLong + bind;
    }
  }

  @Shader
  record Counter(AtomicInteger total, AtomicIntegerArray bins, int[] first, int[] second) {
    @ComputeEntry
    void run(@Index int i) {
      total.addAndGet(bins.incrementAndGet(i));
      first[i] = 1;
      second[i] = 2;
    }
  }

  @Test
  void eachDispatchTakesItsOwnValuesInCallOrder() {
    int[] a = {1, 2, 3};
    int[] b = new int[3];
    GpuBuffer<int[]> first = gpu.buffer(a);
    GpuBuffer<int[]> second = gpu.buffer(b);
    MixGpu mix = MixGpu.bind(gpu, 0, first, second);
    for (int step = 0; step < 1500; step++) {
      mix.k(step).from(first).to(second).run(3).from(second).to(first).run(3);
      Cpu.run(new Mix(step, a, b), 3);
      Cpu.run(new Mix(step, b, a), 3);
      if (step % 100 == 0) {
        a[0] = step;
        first.write(a);
      }
    }
    assertThat(first.read()).isEqualTo(a);
  }

  @Test
  void oneGroupServesSeveralShaders() {
    GpuBuffer<Camera> camera = gpu.buffer(new Camera(new Mat2(vec2(1f, 2f), vec2(3f, 4f)), 5));
    var view =
        BinderTest_ViewGpu.bind(
            gpu,
            camera,
            gpu.buffer(new Vec2[] {Vec2.ZERO, vec2(10f, 20f)}),
            gpu.buffer(new float[2]));
    GpuBuffer<Vec2[]> points = gpu.buffer(new Vec2[] {vec2(0f, 1f)});
    GpuBuffer<float[]> out = gpu.buffer(float[].class, 1);
    var turn = BinderTest_TurnGpu.bind(gpu, view, points);
    var zoom = BinderTest_ZoomGpu.bind(gpu, view, gpu.buffer(new Camera(Mat2.IDENTITY, 100)), out);
    view.shift(1).table(gpu.buffer(new float[3]));
    turn.run(1);
    zoom.run(1);
    assertThat(points.read()).isEqualTo(new Vec2[] {vec2(13f, 24f)});
    assertThat(out.read()).isEqualTo(new float[] {108});
    assertThat(camera.read().zoom()).isEqualTo(5f);
    refused(IndexOutOfBoundsException.class, () -> view.shift(2), "View.shift");
    invalid(() -> zoom.other(camera), "Zoom.other", "View.camera");
  }

  @Test
  void constantsMakePipelinesAndSizeWorkgroups() {
    GpuBuffer<float[]> out = gpu.buffer(float[].class, 7);
    var sized = BinderTest_SizedGpu.bind(gpu, 3, 10, gpu.buffer(new float[] {1, 2}), out);
    sized.dispatchRun(2).size(2).scale(20).add(1).run(1).items(7);
    assertThat(out.read()).isEqualTo(new float[] {23, 23, 12, 12, 12, 12, 1});
    invalid(() -> sized.size(0).run(1), "Sized.size");
    invalid(() -> sized.size(1 << 20).run(1), "Sized.size");
    invalid(() -> sized.scale(Float.NaN), "Sized.scale");
  }

  @Test
  void constantsOfEveryTypeAreExact() {
    int[] out = new int[6];
    gpu.run(new Constants(Integer.MIN_VALUE, -1, -1.1e-30f, true, RunTest.Mode.NEGATE, 0, out), 1);
    assertThat(out)
        .isEqualTo(
            new int[] {Integer.MIN_VALUE, -1, Float.floatToRawIntBits(-1.1e-30f), 1, 1, -128});
  }

  @Test
  void aBufferAdoptsTheLayoutOfItsFirstUse() {
    GpuBuffer<float[]> values = gpu.buffer(new float[] {1.5f, 2, 3});
    BinderTest_HalvesGpu.bind(gpu, values, gpu.buffer(new float[] {0, 4})).run(3);
    values.set(1, 9f);
    assertThat(values.read()).isEqualTo(new float[] {6, 9, 12});
    assertThat(values.byteSize()).isEqualTo(6);
    invalid(
        () -> BinderTest_HalvesGpu.bind(gpu, values, gpu.buffer(new float[3])),
        "Halves.factors",
        "length 2");
    try (Gpu lesser = Gpu.open(GpuOptions.DEFAULT.without(Feature.SHADER_F16))) {
      refused(
          UnsupportedOperationException.class,
          () -> lesser.run(new Halves(new float[1], new float[2]), 1),
          "shader-f16");
    }
  }

  @Test
  void namesThatClashStayUsable() {
    GpuBuffer<int[]> out = gpu.buffer(int[].class, 1);
    BinderTest_ClashesGpu.bind(gpu, 1, 2, 0, 8, 16, out).run_(4).run(1);
    assertThat(out.read()).isEqualTo(new int[] {31});
  }

  @Test
  void atomicsAreIntsAndDisjointSlicesMayBothBeWritten() {
    GpuBuffer<int[]> total = gpu.buffer(new AtomicInteger(100));
    GpuBuffer<int[]> both = gpu.buffer(int[].class, 66);
    var counter =
        BinderTest_CounterGpu.bind(
            gpu, total, gpu.buffer(new int[] {1, 2}), both.slice(0, 2), both.slice(64, 2));
    counter.run(2);
    assertThat(total.read()).isEqualTo(new int[] {105});
    assertThat(both.read(63, 3)).isEqualTo(new int[] {0, 2, 2});
    invalid(() -> counter.first(both).run(1), "Counter.first", "Counter.second");
  }

  @Test
  void workgroupsAreCountedOnTheDevice() {
    GpuBuffer<int[]> to = gpu.buffer(int[].class, 9);
    GpuBuffer<int[]> counts = gpu.buffer(new int[] {9, 2, 1, 1});
    MixGpu mix = MixGpu.bind(gpu, 5, counts, to).dispatchCount(counts, 1);
    assertThat(to.read()).isEqualTo(new int[] {5, 5, 5, 5, 5, 5, 5, 5, 0});
    refused(IndexOutOfBoundsException.class, () -> mix.dispatchCount(counts, 2), "3 ints");
    invalid(() -> mix.dispatchCount(to), "Mix.to", "indirect");
    invalid(() -> mix.dispatchCount(Integer.MAX_VALUE), "Mix.count", "workgroups");
  }

  @Test
  void aProfileHasASectionForEachDispatchAndPass() {
    GpuBuffer<float[]> y = gpu.buffer(float[].class, 100_000);
    SaxpyGpu saxpy = SaxpyGpu.bind(gpu, 1, gpu.buffer(float[].class, 100_000), y);
    Profile profile =
        gpu.profile(
            () -> {
              saxpy.run(100_000).run(1);
              gpu.render(gpu.texture(GpuFormat.R8_UNORM, 4, 4).clear(), pass -> {});
            });
    assertThat(profile.sections().stream().map(Profile.Section::name))
        .containsExactly("Saxpy.run", "Saxpy.run", "render")
        .inOrder();
    assertThat(profile.total().toNanos()).isGreaterThan(0);
    assertThat(profile.toString()).contains("2 x Saxpy.run");
  }
}
