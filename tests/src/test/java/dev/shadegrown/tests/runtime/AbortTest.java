package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.ivec2;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Index;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.RaisedLimits;
import dev.shadegrown.Raw;
import dev.shadegrown.Rgba8Unorm;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.StorageTexture2D;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.Workgroup;
import dev.shadegrown.runtime.Blend;
import dev.shadegrown.runtime.Draw;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.Region;
import dev.shadegrown.runtime.RenderBundle;
import dev.shadegrown.runtime.RenderPass;
import dev.shadegrown.runtime.Stencil;
import dev.shadegrown.runtime.device.Batch;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Calls;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/**
 * The mistakes on which wgpu-native ends the process, and those of which it says nothing, as near
 * as the public API lets one come to each. A regression here ends the test JVM.
 */
final class AbortTest extends OnGpu {
  static final class Cell {
    int value;
  }

  @Shader
  record Pointers(int[] out) {
    static void bump(Cell cell) {
      cell.value += 5;
    }

    @ComputeEntry
    void run(@Index int i) {
      Cell[] cells = {new Cell(), new Cell()};
      bump(cells[i]);
      out[i] = cells[1].value;
    }
  }

  @Shader
  @RaisedLimits
  record Greedy(float[] out) {
    @ComputeEntry(workgroupSize = 1)
    void run(@LocalIndex int i, @Workgroup(1 << 20) float[] tile) {
      tile[i] = 1f;
      out[0] = tile[0];
    }
  }

  @Shader
  record Broken(float[] out) {
    @Raw(wgsl = "cross(x, x)", glsl = "x")
    static float odd(float x) {
      return x;
    }

    @ComputeEntry
    void run(@Index int i) {
      out[i] = odd(1f);
    }
  }

  @Shader
  record Stamp(StorageTexture2D<Rgba8Unorm> picture) {
    @FragmentEntry
    Vec4 paint() {
      picture.store(ivec2(0, 0), Vec4.ONE);
      return Vec4.ZERO;
    }
  }

  @Shader
  record Nothing() {
    @ComputeEntry
    void run(@Index int i) {}
  }

  private static void destroy(long device) {
    try {
      Calls.link("wgpuDeviceDestroy", FunctionDescriptor.ofVoid(ValueLayout.JAVA_LONG))
          .invokeExact(device);
    } catch (Throwable failure) {
      throw new LinkageError("wgpuDeviceDestroy", failure);
    }
  }

  private static LogicalDevice deviceOf(Gpu owner) throws ReflectiveOperationException {
    Field field = Gpu.class.getDeclaredField("device");
    field.setAccessible(true);
    return (LogicalDevice) field.get(owner);
  }

  @Test
  void anErrorThatOnlyWgpuSeesDiscardsItsBatchAndIsThrownByTheNextRead() throws Exception {
    GpuBuffer<int[]> earlier = gpu.buffer(new int[] {1});
    gpu.finish();
    GpuBuffer<int[]> sameBatch = gpu.buffer(new int[] {2});
    // The API refuses every invalid command that we know of, so this one goes behind its back.
    Batch batch = deviceOf(gpu).batch;
    Wgpu.COMMAND_ENCODER_CLEAR_BUFFER.call(batch.encoder(), batch.ring.memory.handle, 1, 3);
    gpu.flush();
    refused(GpuException.class, earlier::read, "Validation");
    refused(IllegalStateException.class, sameBatch::read, "work that failed");
    assertThat(earlier.read()).isEqualTo(new int[] {1});
  }

  @Test
  void aResourceMayBeClosedWhileWorkOrAReadIsPending() {
    GpuBuffer<float[]> x = gpu.buffer(new float[] {1});
    GpuBuffer<float[]> y = gpu.buffer(new float[] {2});
    SaxpyGpu saxpy = SaxpyGpu.bind(gpu, 3, x, y).run(1);
    CompletableFuture<float[]> pending = y.readAsync();
    saxpy.run(1);
    x.close();
    y.close();
    y.close();
    assertThat(pending.join()).isEqualTo(new float[] {5});
    refused(IllegalStateException.class, () -> saxpy.run(1), "Saxpy.x is closed");
    refused(IllegalStateException.class, y::read, "closed");
    var target = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    gpu.render(target.clear(), pass -> target.close());
    refused(IllegalStateException.class, () -> gpu.render(target.clear(), pass -> {}), "closed");
  }

  @Test
  void nothingIsSubmittedTwiceOrAfterClose() {
    Gpu other = Gpu.open();
    GpuBuffer<float[]> y = other.buffer(new float[] {1});
    SaxpyGpu saxpy = SaxpyGpu.bind(other, 1, other.buffer(new float[] {1}), y).run(1);
    other.flush();
    other.flush();
    AtomicInteger completions = new AtomicInteger();
    CompletableFuture<float[]> pending = y.readAsync();
    CompletableFuture<float[]> counted =
        pending.whenComplete((value, failure) -> completions.incrementAndGet());
    other.close();
    other.close();
    y.close();
    assertThat(counted.join()).isEqualTo(new float[] {2});
    assertThat(completions.get()).isEqualTo(1);
    for (Executable call :
        List.<Executable>of(
            other::flush,
            other::finish,
            y::read,
            () -> saxpy.run(1),
            () -> other.buffer(new int[1]),
            () -> other.depthTexture(1, 1))) {
      refused(IllegalStateException.class, call, "this Gpu is closed");
    }
  }

  @Test
  void aGpuMayBeClosedInsideItsOwnPass() {
    Gpu other = Gpu.open();
    Draw draw = FlatGpu.bind(other, Vec4.ONE, 0).vertex(Flat.cover(other));
    other.render(
        other.texture(GpuFormat.RGBA8_UNORM, 1, 1).clear(),
        pass -> {
          CompletableFuture<Long> samples = pass.countSamples(() -> pass.draw(draw));
          other.close();
          assertThat(samples.join()).isGreaterThan(0);
          refused(IllegalStateException.class, () -> pass.draw(draw), "closed");
        });
  }

  @Test
  void aLostDeviceIsAnException() throws Exception {
    Gpu doomed = Gpu.open();
    GpuBuffer<float[]> y = doomed.buffer(new float[1 << 16]);
    CompletableFuture<float[]> pending;
    LogicalDevice device = deviceOf(doomed);
    try (var _ = device.lock()) {
      SaxpyGpu.bind(doomed, 1, doomed.buffer(new float[1]), y).run(1);
      pending = y.readAsync();
      destroy(device.wgpu.handle);
    }
    assertThat(assertThrows(CompletionException.class, pending::join))
        .hasCauseThat()
        .isInstanceOf(GpuException.class);
    for (Executable call :
        List.<Executable>of(y::read, doomed::finish, () -> doomed.buffer(new int[1]))) {
      assertThat(assertThrows(GpuException.class, call).kind())
          .isEqualTo(GpuException.Kind.DEVICE_LOST);
    }
    doomed.close();
  }

  @Test
  void aDeviceMayBeLostBetweenTwoDraws() throws Exception {
    try (Gpu doomed = Gpu.open()) {
      long device = deviceOf(doomed).wgpu.handle;
      Draw draw = FlatGpu.bind(doomed, Vec4.ONE, 0).vertex(Flat.cover(doomed));
      Consumer<RenderPass> body =
          pass -> {
            pass.draw(draw);
            destroy(device);
            pass.draw(draw);
          };
      refused(
          GpuException.class,
          () -> {
            doomed.render(doomed.depthTexture(1, 1).clear(), body);
            doomed.finish();
          },
          "lost");
    }
  }

  @Test
  void tooLargeATextureIsAnException() {
    int side = gpu.limits().get("maxTextureDimension2D").intValue();
    int layers = gpu.limits().get("maxTextureArrayLayers").intValue();
    GpuException thrown =
        assertThrows(
            GpuException.class,
            () -> gpu.textures(GpuFormat.RGBA32_FLOAT).of2DArray(side, side, layers));
    assertWithMessage("%s", thrown).that(thrown.kind()).isEqualTo(GpuException.Kind.OUT_OF_MEMORY);
    invalid(() -> gpu.texture(GpuFormat.R8_UNORM, side + 1, 1), "maxTextureDimension2D");
  }

  @Test
  void readsOutOfRangeOrOffAlignmentNeverReachAMapping() {
    GpuBuffer<short[]> shorts = gpu.buffer(new short[] {1, 2, 3, 4, 5});
    assertThat(shorts.read(3, 1)).isEqualTo(new short[] {4});
    assertThat(shorts.read(5, 0)).isEmpty();
    refused(IndexOutOfBoundsException.class, () -> shorts.read(4, 2));
    refused(
        IndexOutOfBoundsException.class,
        () -> shorts.readBytes(-1, MemorySegment.ofArray(new byte[1])));
  }

  @Test
  void anInvalidBundleIsAnException() {
    GpuBuffer<float[]> a = gpu.buffer(new float[1]);
    GpuBuffer<float[]> b = gpu.buffer(new float[1]);
    GpuBuffer<Vec2[]> cover = Flat.cover(gpu);
    var relay = RenderTest_RelayGpu.bind(gpu, a, b);
    invalid(
        () ->
            gpu.bundle(
                list -> {
                  list.draw(relay.vertex(cover));
                  list.draw(relay.from(b).to(a).vertex(cover));
                }),
        "Relay.from",
        "Relay.to");
    // Only wgpu sees this one: a texture that one draw writes and another samples.
    var picture = gpu.texture(Rgba8Unorm.class, 1, 1);
    Draw stamp = AbortTest_StampGpu.bind(gpu, picture).paint();
    Draw show = TexturedGpu.bind(gpu, picture, Sampler.NEAREST, 1).vertex().count(3);
    RenderBundle clashing = gpu.bundle(list -> List.of(stamp, show).forEach(list::draw));
    var target = gpu.texture(Rgba8Unorm.class, 1, 1);
    refused(
        GpuException.class,
        () -> gpu.render(target.clear(), pass -> pass.draw(clashing)),
        "conflicting");
    gpu.render(target.clear(), pass -> List.of(stamp, show).forEach(pass::draw));
    assertThat(pixel(target, 0, 0)).isEqualTo("ffffffff");
    RenderBundle flat = gpu.bundle(list -> list.draw(FlatGpu.bind(gpu, Vec4.ONE, 0).vertex(cover)));
    invalid(
        () -> gpu.render(gpu.texture(GpuFormat.R8_SINT, 1, 1).clear(), pass -> pass.draw(flat)));
    flat.close();
    flat.close();
    refused(
        IllegalStateException.class,
        () -> gpu.render(gpu.depthTexture(1, 1).clear(), pass -> pass.draw(flat)),
        "bundle is closed");
  }

  @Test
  void sizesOfZeroWorkOrAreRefused() {
    GpuBuffer<float[]> empty = gpu.buffer(new float[0]);
    empty.clear();
    empty.write(new float[0]);
    empty.copyTo(gpu.buffer(float[].class, 64).slice(64, 0));
    SaxpyGpu saxpy = SaxpyGpu.bind(gpu, 1, empty, gpu.buffer(new float[1])).run(0);
    saxpy.run(1);
    refused(ArrayIndexOutOfBoundsException.class, gpu::finish, "length 0");
    var target = gpu.texture(GpuFormat.RGBA8_UNORM, 2, 2);
    FlatGpu flat = FlatGpu.bind(gpu, Vec4.ONE, 0);
    gpu.render(
        target.clear(),
        pass -> {
          pass.draw(flat.vertex(gpu.buffer(new Vec2[0])));
          pass.draw(flat.vertex(Flat.cover(gpu)).indices(gpu.buffer(new int[0])));
          pass.draw(
              flat.vertex(gpu.buffer(new Vec2[0])).indirect(gpu.buffer(new int[] {3, 1, 0, 0})));
          pass.viewport(0, 0, 0, 0);
          pass.draw(flat.vertex(Flat.cover(gpu)));
        });
    target.write(new Region(1, 1, 0, 1), MemorySegment.ofArray(new byte[0]));
    assertThat(target.read(new Region(0, 0, 2, 0))).isEmpty();
    assertThat(target.read()).isEqualTo(new byte[16]);
    invalid(() -> gpu.texture(GpuFormat.R8_UNORM, 0, 1), "width");
    invalid(() -> gpu.textures(GpuFormat.R8_UNORM).mipLevels(0).of2D(1, 1), "mip levels");
    refused(IndexOutOfBoundsException.class, () -> target.levels(0, 0));
  }

  @Test
  void undefinedStateCannotBeBuiltAndEmptyLayoutsWork() {
    assertThrows(NullPointerException.class, () -> DrawState.OPAQUE.topology(null));
    assertThrows(NullPointerException.class, () -> new Stencil(null, null, null, null));
    invalid(
        () -> new Blend.Equation(Blend.Factor.SRC, Blend.Operation.MIN, Blend.Factor.ONE), "ONE");
    gpu.run(new Nothing(), 5);
  }

  @Test
  void resourcesOfAnotherGpuAreRefused() {
    try (Gpu other = Gpu.open()) {
      GpuBuffer<float[]> foreign = other.buffer(new float[1]);
      GpuBuffer<float[]> own = gpu.buffer(new float[1]);
      invalid(() -> SaxpyGpu.bind(gpu, 1, own, foreign), "Saxpy.y", "another Gpu");
      invalid(() -> own.copyTo(foreign), "another Gpu");
      invalid(
          () -> FlatGpu.bind(gpu, Vec4.ONE, 0).vertex(Flat.cover(other)),
          "position",
          "another Gpu");
      invalid(() -> gpu.render(other.depthTexture(1, 1).clear(), pass -> {}), "another Gpu");
      Draw draw = FlatGpu.bind(other, Vec4.ONE, 0).vertex(Flat.cover(other));
      invalid(
          () -> gpu.render(gpu.depthTexture(1, 1).clear(), pass -> pass.draw(draw)), "another Gpu");
      assertThat(other.profile(() -> assertWorks(other)).sections()).hasSize(1);
    }
  }

  @Test
  void aHelperMayTakePartOfALocal() {
    int[] out = new int[2];
    gpu.run(new Pointers(out), 2);
    assertThat(out).isEqualTo(new int[] {0, 5});
  }

  @Test
  void codeThatTheDeviceRefusesIsAnException() {
    refused(
        GpuException.class, () -> gpu.run(new Broken(new float[1]), 1), "AbortTest.java:", "cross");
    refused(
        UnsupportedOperationException.class,
        () -> gpu.dispatch(new Greedy(new float[1]), 1),
        "Greedy",
        "maxComputeWorkgroupStorageSize");
  }

  @Test
  void theUsersExceptionsNeverCrossNativeCode() {
    CompletableFuture<Object> failing =
        gpu.buffer(new int[1])
            .readAsync()
            .thenApply(
                value -> {
                  throw new IllegalStateException("mine");
                });
    assertThat(assertThrows(CompletionException.class, failing::join))
        .hasMessageThat()
        .contains("mine");
    var target = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    refused(
        IllegalStateException.class,
        () ->
            gpu.render(
                target.clear(1, 1, 1, 1),
                pass -> {
                  throw new IllegalStateException("mine");
                }),
        "mine");
    assertThat(pixel(target, 0, 0)).isEqualTo("ffffffff");
  }

  @Test
  void oneBufferCannotBeBoundTwiceIfItIsWritten() {
    GpuBuffer<float[]> both = gpu.buffer(float[].class, 128);
    invalid(() -> SaxpyGpu.bind(gpu, 1, both.slice(1, 64), both), "Saxpy.x", "Saxpy.y");
    invalid(
        () -> SaxpyGpu.bind(gpu, 1, both.slice(0, 64), both.slice(64, 64)), "Saxpy.x", "Saxpy.y");
  }
}
