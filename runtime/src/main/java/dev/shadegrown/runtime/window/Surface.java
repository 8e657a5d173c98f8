package dev.shadegrown.runtime.window;

import dev.shadegrown.TextureFormat;
import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.device.Allocation;
import dev.shadegrown.runtime.resource.Blits;
import dev.shadegrown.runtime.resource.FormatInfo;
import dev.shadegrown.runtime.resource.TextureMemory;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.transfer.Transfers;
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
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * wgpu's side of a window. wgpu aborts on a surface texture that is acquired twice, held during a
 * configure, or used after it was presented, so one is held only within {@link #present}.
 */
final class Surface extends Allocation {
  private static final List<FormatInfo> PLAIN =
      List.of(
          FormatInfo.of(TextureFormat.BGRA8_UNORM),
          FormatInfo.of(TextureFormat.RGBA8_UNORM),
          FormatInfo.of(TextureFormat.RGB10A2_UNORM));
  private static final List<FormatInfo> SRGB =
      List.of(
          FormatInfo.of(TextureFormat.BGRA8_UNORM_SRGB),
          FormatInfo.of(TextureFormat.RGBA8_UNORM_SRGB));

  /** wgpu gives such a surface the colour space that reaches past white, in linear light. */
  private static final FormatInfo EXTENDED = FormatInfo.of(TextureFormat.RGBA16_FLOAT);

  private static final List<FormatInfo> HDR = List.of(EXTENDED, SRGB.get(0), SRGB.get(1));

  private static final int STATUS_SUCCESS = 1;

  private record Setup(int width, int height, FormatInfo picture, boolean vsync) {}

  private final Transfers transfers;
  private final Supplier<SurfaceDescriptor> window;
  private final boolean transparent;
  private long handle;
  private final Runnable released;
  private boolean vsync = true;
  private @Nullable Setup setup;
  private FormatInfo format;

  /** Call with the lock held. It runs {@code released} once the window is no longer needed. */
  Surface(
      Transfers transfers,
      Supplier<SurfaceDescriptor> window,
      boolean transparent,
      Runnable released) {
    super(transfers.device);
    this.transparent = transparent;
    this.transfers = transfers;
    this.window = window;
    this.released = released;
    device.checkOpen();
    handle = create();
    try {
      format = choose(support(), PLAIN);
    } catch (GpuException e) {
      Wgpu.SURFACE_RELEASE.call(handle);
      throw e;
    }
    register();
  }

  private long create() {
    return Wgpu.INSTANCE_CREATE_SURFACE.call(Instance.get().handle(), window.get().address());
  }

  void vsync(boolean on) {
    vsync = on;
  }

  boolean supportsHdr() {
    try (var _ = device.lock()) {
      check(device, "this window");
      return support().shows(EXTENDED.nativeFormat);
    }
  }

  /** Shows a picture, or drops it if the window has changed meanwhile. */
  void present(TextureView picture) {
    try (var _ = device.lock()) {
      picture.memory.check(device, "this frame's texture");
      // The device can draw the frame while this thread waits for a texture to show it in.
      device.batch.submit();
      // The copy into that texture must then go out at once, with no wait that could throw.
      device.queue.awaitSubmitted();
      device.batch.makeRoom(0);
      device.checkOpen();
      // Asking a lost device for a texture is an abort.
      device.wgpu.check();
      Setup wanted = new Setup(picture.width(), picture.height(), picture.format(), vsync);
      if (!wanted.equals(setup)) {
        configure(wanted);
      }
      SurfaceTexture acquired = device.scratch.begin(SurfaceTexture.class);
      Wgpu.SURFACE_GET_CURRENT_TEXTURE.call(handle, acquired.address());
      SurfaceGetCurrentTextureStatus status = acquired.status();
      long texture = acquired.texture();
      if (texture != 0) {
        show(picture, texture);
      }
      switch (status) {
        case SUCCESS_OPTIMAL, TIMEOUT -> {}
        case SUCCESS_SUBOPTIMAL, OUTDATED -> setup = null;
        case LOST -> {
          setup = null;
          // Vulkan lets a window have only one at a time.
          Wgpu.SURFACE_RELEASE.call(handle);
          handle = create();
        }
        default -> throw new GpuException("cannot show a frame in this window: " + status);
      }
    }
  }

  private void show(TextureView picture, long texture) {
    var shape = new TextureMemory.Shape(TextureDim.D2, picture.width(), picture.height(), 1, 1, 1);
    var memory = new TextureMemory(device, texture, format, shape, Usage.TEXTURE_RENDER_ATTACHMENT);
    boolean presented;
    try {
      Blits.copy(picture, new TextureView(transfers, memory));
      device.batch.submit();
    } finally {
      presented = (int) Wgpu.SURFACE_PRESENT.call(handle) == STATUS_SUCCESS;
      if (!presented) {
        // wgpu-native aborts when it frees a texture that it failed to present, so that one stays.
        Wgpu.TEXTURE_ADD_REF.call(texture);
      }
      memory.release();
    }
    if (!presented) {
      // wgpu gives the device up for nearly every such failure, but says so only later.
      device.wgpu.lose("the driver failed to show a frame in a window");
      device.wgpu.check();
    }
  }

  /** Asks for nothing that the surface has not just offered, since any refusal is an abort. */
  private void configure(Setup wanted) {
    SurfaceSupport support = support();
    format =
        choose(
            support,
            wanted.picture == EXTENDED ? HDR : SRGB.contains(wanted.picture) ? SRGB : PLAIN);
    PresentMode mode =
        wanted.vsync
            ? PresentMode.FIFO
            : Stream.of(PresentMode.MAILBOX, PresentMode.IMMEDIATE)
                .filter(support::presents)
                .findFirst()
                .orElse(PresentMode.FIFO);
    // Metal offers only the second, and there it takes premultiplied colours too.
    CompositeAlphaMode alpha =
        Stream.of(
                CompositeAlphaMode.PREMULTIPLIED,
                CompositeAlphaMode.UNPREMULTIPLIED,
                CompositeAlphaMode.INHERIT)
            .filter(each -> transparent && support.composites(each))
            .findFirst()
            .orElse(CompositeAlphaMode.AUTO);
    SurfaceConfiguration configuration =
        device
            .scratch
            .begin(SurfaceConfiguration.class)
            .device(device.wgpu.handle)
            .format(format.nativeFormat)
            .usage(Usage.TEXTURE_RENDER_ATTACHMENT)
            .width(wanted.width)
            .height(wanted.height)
            .alphaMode(alpha)
            .presentMode(mode);
    Wgpu.SURFACE_CONFIGURE.call(handle, configuration.address());
    setup = wanted;
  }

  private SurfaceSupport support() {
    return new SurfaceSupport(handle, device.traits.adapter(), device.scratch);
  }

  private FormatInfo choose(SurfaceSupport support, List<FormatInfo> candidates) {
    for (FormatInfo candidate : candidates) {
      if (support.shows(candidate.nativeFormat)) {
        return candidate;
      }
    }
    throw new GpuException(
        device.traits.name()
            + " cannot draw to this window in any of "
            + candidates
            + "; open the Gpu on the adapter that drives the display, or draw with"
            + " Window.headless");
  }

  @Override
  public long bytes() {
    return 0;
  }

  @Override
  protected void releaseNative() {
    Wgpu.SURFACE_RELEASE.call(handle);
    released.run();
  }
}
