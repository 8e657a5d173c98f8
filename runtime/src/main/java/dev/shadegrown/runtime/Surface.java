package dev.shadegrown.runtime;

import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.wgpu.Enums.CompositeAlphaMode;
import dev.shadegrown.runtime.wgpu.Enums.PresentMode;
import dev.shadegrown.runtime.wgpu.Enums.SurfaceGetCurrentTextureStatus;
import dev.shadegrown.runtime.wgpu.Instance;
import dev.shadegrown.runtime.wgpu.SurfaceStructs.SurfaceConfiguration;
import dev.shadegrown.runtime.wgpu.SurfaceStructs.SurfaceDescriptor;
import dev.shadegrown.runtime.wgpu.SurfaceStructs.SurfaceTexture;
import dev.shadegrown.runtime.wgpu.SurfaceSupport;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * wgpu's side of a window. wgpu aborts on a surface texture that is acquired twice, held during a
 * configure, or used after it was presented, so one is held only within {@link #present}.
 */
final class Surface extends Allocation {
  private static final List<GpuFormat<?>> PLAIN =
      List.of(GpuFormat.BGRA8_UNORM, GpuFormat.RGBA8_UNORM, GpuFormat.RGB10A2_UNORM);
  private static final List<GpuFormat<?>> SRGB =
      List.of(GpuFormat.BGRA8_UNORM_SRGB, GpuFormat.RGBA8_UNORM_SRGB);

  private record Setup(int width, int height, boolean srgb, boolean vsync) {}

  private final long handle;
  private final Runnable released;
  private boolean vsync = true;
  private @Nullable Setup setup;
  private GpuFormat<?> format;

  /** Call with the lock held. It runs {@code released} once the window is no longer needed. */
  Surface(Context context, SurfaceDescriptor descriptor, Runnable released) {
    super(context);
    this.released = released;
    context.checkOpen();
    handle = Wgpu.INSTANCE_CREATE_SURFACE.call(Instance.get().handle(), descriptor.address());
    try {
      format = choose(support(), PLAIN);
    } catch (GpuException e) {
      Wgpu.SURFACE_RELEASE.call(handle);
      throw e;
    }
    register();
  }

  void vsync(boolean on) {
    vsync = on;
  }

  /** Shows a picture, or drops it if the window has changed meanwhile. */
  void present(GpuTexture<?> picture) {
    synchronized (context) {
      picture.memory.check(context, "this frame's texture");
      // The device can draw the frame while this thread waits for a texture to show it in.
      context.batch.submit();
      context.checkOpen();
      Setup wanted =
          new Setup(picture.width(), picture.height(), SRGB.contains(picture.format()), vsync);
      if (!wanted.equals(setup)) {
        configure(wanted);
      }
      SurfaceTexture acquired = context.device.scratch.begin(SurfaceTexture.class);
      Wgpu.SURFACE_GET_CURRENT_TEXTURE.call(handle, acquired.address());
      SurfaceGetCurrentTextureStatus status = acquired.status();
      long texture = acquired.texture();
      if (texture != 0) {
        show(picture, texture);
      }
      switch (status) {
        case SUCCESS_OPTIMAL, TIMEOUT -> {}
        case SUCCESS_SUBOPTIMAL, OUTDATED, LOST -> setup = null;
        default -> throw new GpuException("cannot show a frame in this window: " + status);
      }
    }
  }

  private void show(GpuTexture<?> picture, long texture) {
    var shape = new TextureMemory.Shape(TextureDim.D2, picture.width(), picture.height(), 1, 1, 1);
    var memory =
        new TextureMemory(context, texture, format, shape, Usage.TEXTURE_RENDER_ATTACHMENT);
    try {
      context.blits.copy(picture, GpuTexture.of(memory));
    } finally {
      context.batch.submit();
      Wgpu.SURFACE_PRESENT.call(handle);
      memory.release();
    }
  }

  /** Asks for nothing that the surface has not just offered, since any refusal is an abort. */
  private void configure(Setup wanted) {
    SurfaceSupport support = support();
    format = choose(support, wanted.srgb ? SRGB : PLAIN);
    PresentMode mode =
        wanted.vsync
            ? PresentMode.FIFO
            : Stream.of(PresentMode.MAILBOX, PresentMode.IMMEDIATE)
                .filter(support::presents)
                .findFirst()
                .orElse(PresentMode.FIFO);
    SurfaceConfiguration configuration =
        context
            .device
            .scratch
            .begin(SurfaceConfiguration.class)
            .device(context.device.handle)
            .format(format.nativeFormat)
            .usage(Usage.TEXTURE_RENDER_ATTACHMENT)
            .width(wanted.width)
            .height(wanted.height)
            .alphaMode(CompositeAlphaMode.AUTO)
            .presentMode(mode);
    Wgpu.SURFACE_CONFIGURE.call(handle, configuration.address());
    setup = wanted;
  }

  private SurfaceSupport support() {
    return new SurfaceSupport(handle, context.adapter.source, context.device.scratch);
  }

  private GpuFormat<?> choose(SurfaceSupport support, List<GpuFormat<?>> candidates) {
    for (GpuFormat<?> candidate : candidates) {
      if (support.shows(candidate.nativeFormat)) {
        return candidate;
      }
    }
    throw new GpuException(
        context.adapter
            + " cannot draw to this window in any of "
            + candidates
            + "; open the Gpu on the adapter that drives the display, or draw with"
            + " Window.headless");
  }

  @Override
  long bytes() {
    return 0;
  }

  @Override
  void releaseNative() {
    Wgpu.SURFACE_RELEASE.call(handle);
    released.run();
  }
}
