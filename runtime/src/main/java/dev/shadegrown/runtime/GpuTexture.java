package dev.shadegrown.runtime;

import dev.shadegrown.TextureFormat;
import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.resource.Blits;
import dev.shadegrown.runtime.resource.TexelValues;
import dev.shadegrown.runtime.resource.TextureTransfer;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.transfer.Readback;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * A texture on the device, or a view of some of its mip levels and layers. It can be sampled, and
 * where its format allows also be stored to and rendered to.
 *
 * <p>Reads, writes and copies concern the first mip level of the view, with all its layers. Bytes
 * are tightly packed, little-endian, from the top row down.
 *
 * @param <F> the format's type
 */
public abstract sealed class GpuTexture<F> extends GpuResource
    permits GpuTexture1D,
        GpuTexture2DArray,
        GpuTextureCube,
        GpuTextureCubeArray,
        GpuTexture3D,
        GpuTarget {
  final TextureView view;
  private final GpuFormat<F> format;

  /** Shared by all views of a texture, so that asking again gives the same one. */
  private Map<TextureView, GpuTexture<F>> views = Map.of();

  GpuTexture(GpuFormat<F> format, TextureView view) {
    super(view.transfers);
    this.format = format;
    this.view = view;
  }

  /** The whole of a new texture. */
  static <F> GpuTexture<F> of(GpuFormat<F> format, TextureView view) {
    GpuTexture<F> whole = wrap(format, view);
    whole.views = new HashMap<>();
    return whole;
  }

  /** Returns the format. */
  public final GpuFormat<F> format() {
    return format;
  }

  /** Returns the width in texels. */
  public final int width() {
    return view.width();
  }

  /** Returns the height in texels. */
  public final int height() {
    return view.height();
  }

  /** Returns the depth of a volume, or else the number of layers, of which a cube has six. */
  public final int depthOrLayers() {
    return view.depthOrLayers();
  }

  /** Returns the number of mip levels. */
  public final int mipLevels() {
    return view.mipLevels();
  }

  /** Returns the view of one mip level. */
  public GpuTexture<F> level(int level) {
    return levels(level, 1);
  }

  /** Returns the view of {@code count} mip levels, starting at {@code first}. */
  public GpuTexture<F> levels(int first, int count) {
    try (var _ = device.lock()) {
      return derived(view.levels(first, count));
    }
  }

  /** Fills each mip level after the first with the average of the one before it. */
  public final void generateMipmaps() {
    try (var _ = device.lock()) {
      view.check();
      Blits.generateMipmaps(view);
    }
  }

  /** Replaces the texels with bytes in the texture's format. */
  public final void write(byte[] bytes) {
    write(view.whole(), MemorySegment.ofArray(bytes));
  }

  /** Replaces the texels with the bytes between a buffer's position and its limit. */
  public final void write(ByteBuffer bytes) {
    TextureFormat plain = format.info.plain;
    write(
        view.whole(),
        Arguments.remaining(bytes, plain != null && plain.bytesPerTexel() > plain.channels()));
  }

  /** Replaces the texels with bytes in the texture's format. */
  public final void write(MemorySegment bytes) {
    write(view.whole(), bytes);
  }

  /** Replaces the texels with each one's channels, as shaders will see them. */
  public final void write(float[] channels) {
    TexelValues.write(view, channels);
  }

  /** Replaces the texels of an integer format with each one's channels. */
  public final void write(int[] channels) {
    TexelValues.write(view, channels);
  }

  /** Replaces the texels of a region with bytes in the texture's format. */
  public final void write(Region region, MemorySegment bytes) {
    try (var _ = device.lock()) {
      new TextureTransfer(view, region).upload(bytes);
    }
  }

  /** Returns the texels as bytes in the texture's format. */
  public final byte[] read() {
    return read(view.whole());
  }

  /** Returns the texels of a region as bytes in the texture's format. */
  public final byte[] read(Region region) {
    try (var _ = device.lock()) {
      return transfers.downloads.get(fetch(region));
    }
  }

  /** Asks for the texels as bytes in the texture's format, without waiting. */
  public final CompletableFuture<byte[]> readAsync() {
    try (var _ = device.lock()) {
      return transfers.later(fetch(view.whole()));
    }
  }

  /** Returns each texel's channels, as shaders see them. */
  public final float[] readFloats() {
    return TexelValues.floats(view);
  }

  /** Returns each texel's channels, for an integer format. */
  public final int[] readInts() {
    return TexelValues.ints(view);
  }

  /** Copies the texels, on the device, into another texture of the same format and size. */
  public final void copyTo(GpuTexture<?> target) {
    if (!view.whole().equals(target.view.whole())) {
      throw new IllegalArgumentException(
          "cannot copy " + this + " over " + target + "; name a region");
    }
    copyTo(view.whole(), target, 0, 0, 0);
  }

  /** Copies a region, on the device, to a corner in a texture of the same format. */
  public final void copyTo(Region region, GpuTexture<?> target, int x, int y, int z) {
    try (var _ = device.lock()) {
      target.view.memory.check(device, "the target texture");
      Region destination = new Region(x, y, z, region.width(), region.height(), region.depth());
      new TextureTransfer(view, region).copyTo(new TextureTransfer(target.view, destination));
    }
  }

  /** Copies the texels' bytes, on the device, into a buffer of exactly their size. */
  public final void copyTo(GpuBuffer<?> target) {
    try (var _ = device.lock()) {
      new TextureTransfer(view, view.whole()).copy(target.view, false);
    }
  }

  /** Replaces the texels, on the device, with the bytes of a buffer of exactly their size. */
  public final void copyFrom(GpuBuffer<?> source) {
    try (var _ = device.lock()) {
      new TextureTransfer(view, view.whole()).copy(source.view, true);
    }
  }

  @Override
  public final String toString() {
    return view.toString();
  }

  @Override
  final TextureView view() {
    return view;
  }

  /** The view of some layers, which has all these mip levels. */
  final GpuTexture<F> layers(TextureDim dimension, int first, int count) {
    try (var _ = device.lock()) {
      return derived(view.layers(dimension, first, count));
    }
  }

  private GpuTexture<F> derived(TextureView part) {
    GpuTexture<F> texture = views.get(part);
    if (texture == null) {
      texture = wrap(format, part);
      texture.views = views;
      views.put(part, texture);
    }
    return texture;
  }

  private Readback<byte[]> fetch(Region region) {
    TextureTransfer transfer = new TextureTransfer(view, region);
    byte[] bytes = new byte[TextureTransfer.arrayLength(view, transfer.bytes())];
    Readback<byte[]> read = transfers.<byte[]>startRead().yielding(() -> bytes);
    transfer.download(read, MemorySegment.ofArray(bytes));
    return read;
  }

  private static <F> GpuTexture<F> wrap(GpuFormat<F> format, TextureView view) {
    return switch (view.range.dimension()) {
      case D1 -> new GpuTexture1D<>(format, view);
      case D2 -> new GpuTexture2D<>(format, view);
      case D2_ARRAY -> new GpuTexture2DArray<>(format, view);
      case D2_MS -> new GpuMultisampledTexture2D<>(format, view);
      case D3 -> new GpuTexture3D<>(format, view);
      case CUBE -> new GpuTextureCube<>(format, view);
      case CUBE_ARRAY -> new GpuTextureCubeArray<>(format, view);
    };
  }
}
