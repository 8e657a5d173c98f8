package dev.shadegrown.runtime;

import dev.shadegrown.TextureFormat;
import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.TextureMemory.Range;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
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
  final TextureMemory memory;
  final Range range;

  /**
   * The views, so that asking again gives the same one. All share it, so it lives as long as any.
   */
  private Map<Range, GpuTexture<?>> views = Map.of();

  private boolean owner;
  private long sampledView;
  private long singleLevelView;

  GpuTexture(TextureMemory memory, Range range) {
    super(memory.context);
    this.memory = memory;
    this.range = range;
  }

  /** The whole of a new texture, which owns it. */
  static <F> GpuTexture<F> of(TextureMemory memory) {
    TextureMemory.Shape shape = memory.shape;
    GpuTexture<F> whole =
        wrap(
            memory,
            new Range(
                shape.dimension(), 0, shape.levels(), 0, shape.isVolume() ? 1 : shape.depth()));
    whole.owner = true;
    whole.views = new HashMap<>();
    memory.context.orphans.watch(whole.views, memory);
    return whole;
  }

  /** Returns the format. */
  @SuppressWarnings("unchecked") // F was the format's type when the texture was made.
  public final GpuFormat<F> format() {
    return (GpuFormat<F>) memory.format;
  }

  /** Returns the width in texels. */
  public final int width() {
    return Math.max(1, memory.shape.width() >> range.level());
  }

  /** Returns the height in texels. */
  public final int height() {
    return Math.max(1, memory.shape.height() >> range.level());
  }

  /** Returns the depth of a volume, or else the number of layers, of which a cube has six. */
  public final int depthOrLayers() {
    return memory.shape.isVolume()
        ? Math.max(1, memory.shape.depth() >> range.level())
        : range.layers();
  }

  /** Returns the number of mip levels. */
  public final int mipLevels() {
    return range.levels();
  }

  /** Returns the view of one mip level. */
  public GpuTexture<F> level(int level) {
    return levels(level, 1);
  }

  /** Returns the view of {@code count} mip levels, starting at {@code first}. */
  public GpuTexture<F> levels(int first, int count) {
    Objects.checkFromIndexSize(first, Math.max(1, count), range.levels());
    Objects.checkIndex(count - 1, range.levels());
    return view(
        new Range(range.dimension(), range.level() + first, count, range.layer(), range.layers()));
  }

  /** Fills each mip level after the first with the average of the one before it. */
  public final void generateMipmaps() {
    synchronized (context) {
      check();
      context.blits.generateMipmaps(this);
    }
  }

  /** Replaces the texels with bytes in the texture's format. */
  public final void write(byte[] bytes) {
    write(whole(), MemorySegment.ofArray(bytes));
  }

  /** Replaces the texels with the bytes between a buffer's position and its limit. */
  public final void write(ByteBuffer bytes) {
    TextureFormat plain = format().plain;
    write(
        whole(),
        Misuse.remaining(bytes, plain != null && plain.bytesPerTexel() > plain.channels()));
  }

  /** Replaces the texels with bytes in the texture's format. */
  public final void write(MemorySegment bytes) {
    write(whole(), bytes);
  }

  /** Replaces the texels with each one's channels, as shaders will see them. */
  public final void write(float[] channels) {
    TexelValues.write(this, channels);
  }

  /** Replaces the texels of an integer format with each one's channels. */
  public final void write(int[] channels) {
    TexelValues.write(this, channels);
  }

  /** Replaces the texels of a region with bytes in the texture's format. */
  public final void write(Region region, MemorySegment bytes) {
    synchronized (context) {
      new TextureTransfer(this, region).upload(bytes);
    }
  }

  /** Returns the texels as bytes in the texture's format. */
  public final byte[] read() {
    return read(whole());
  }

  /** Returns the texels of a region as bytes in the texture's format. */
  public final byte[] read(Region region) {
    synchronized (context) {
      return context.downloads.get(fetch(region));
    }
  }

  /** Asks for the texels as bytes in the texture's format, without waiting. */
  public final CompletableFuture<byte[]> readAsync() {
    synchronized (context) {
      return context.downloads.later(fetch(whole()));
    }
  }

  /** Returns each texel's channels, as shaders see them. */
  public final float[] readFloats() {
    return TexelValues.floats(this);
  }

  /** Returns each texel's channels, for an integer format. */
  public final int[] readInts() {
    return TexelValues.ints(this);
  }

  /** Copies the texels, on the device, into another texture of the same format and size. */
  public final void copyTo(GpuTexture<F> target) {
    if (!whole().equals(target.whole())) {
      throw new IllegalArgumentException(
          "cannot copy " + this + " over " + target + "; name a region");
    }
    copyTo(whole(), target, 0, 0, 0);
  }

  /** Copies a region, on the device, to a corner in a texture of the same format. */
  public final void copyTo(Region region, GpuTexture<F> target, int x, int y, int z) {
    synchronized (context) {
      target.memory.check(context, "the target texture");
      Region destination = new Region(x, y, z, region.width(), region.height(), region.depth());
      new TextureTransfer(this, region).copyTo(new TextureTransfer(target, destination));
    }
  }

  /** Copies the texels' bytes, on the device, into a buffer of exactly their size. */
  public final void copyTo(GpuBuffer<?> target) {
    synchronized (context) {
      new TextureTransfer(this, whole()).copy(target, false);
    }
  }

  /** Replaces the texels, on the device, with the bytes of a buffer of exactly their size. */
  public final void copyFrom(GpuBuffer<?> source) {
    synchronized (context) {
      new TextureTransfer(this, whole()).copy(source, true);
    }
  }

  @Override
  public final String toString() {
    String depth = depthOrLayers() == 1 ? " " : " x " + depthOrLayers() + " ";
    return "a "
        + width()
        + " x "
        + height()
        + depth
        + format()
        + " "
        + range.dimension()
        + " texture";
  }

  @Override
  final TextureMemory allocation() {
    return memory;
  }

  @Override
  final boolean isOwner() {
    return owner;
  }

  @Override
  final boolean overlaps(GpuResource other) {
    Range that = ((GpuTexture<?>) other).range;
    return range.level() < that.level() + that.levels()
        && that.level() < range.level() + range.levels()
        && range.layer() < that.layer() + that.layers()
        && that.layer() < range.layer() + range.layers();
  }

  final Region whole() {
    return new Region(0, 0, 0, width(), height(), depthOrLayers());
  }

  final void check() {
    memory.check(context, "this texture");
  }

  final void upload(TextureTransfer.Rows source) {
    synchronized (context) {
      new TextureTransfer(this, whole()).upload(source, true);
    }
  }

  final void download(TextureTransfer.Rows target) {
    synchronized (context) {
      TextureTransfer transfer = new TextureTransfer(this, whole());
      Read<?> read = context.downloads.start();
      transfer.download(read, target);
      context.downloads.await(read);
      read.check();
    }
  }

  /** The native view that shaders sample. */
  final long sampledView() {
    if (sampledView == 0) {
      sampledView = memory.view(range, format().hasDepth());
    }
    return sampledView;
  }

  /** The native view of the first level, to store or render to. */
  final long singleLevelView() {
    if (singleLevelView == 0) {
      singleLevelView =
          memory.view(
              new Range(range.dimension(), range.level(), 1, range.layer(), range.layers()), false);
    }
    return singleLevelView;
  }

  /** The view of some layers, which has all these mip levels. */
  final GpuTexture<F> layers(TextureDim dimension, int first, int count) {
    Objects.checkFromIndexSize(first, Math.max(1, count), range.layers());
    Objects.checkIndex(count - 1, range.layers());
    return view(new Range(dimension, range.level(), range.levels(), range.layer() + first, count));
  }

  @SuppressWarnings("unchecked") // All views of a texture have its format.
  private GpuTexture<F> view(Range wanted) {
    synchronized (context) {
      check();
      GpuTexture<?> view = views.get(wanted);
      if (view == null) {
        view = wrap(memory, wanted);
        view.views = views;
        views.put(wanted, view);
      }
      return (GpuTexture<F>) view;
    }
  }

  private Read<byte[]> fetch(Region region) {
    TextureTransfer transfer = new TextureTransfer(this, region);
    byte[] bytes = new byte[TextureTransfer.arrayLength(this, transfer.bytes())];
    Read<byte[]> read = context.downloads.<byte[]>start().yielding(() -> bytes);
    transfer.download(read, MemorySegment.ofArray(bytes));
    return read;
  }

  private static <F> GpuTexture<F> wrap(TextureMemory memory, Range range) {
    return switch (range.dimension()) {
      case D1 -> new GpuTexture1D<>(memory, range);
      case D2 -> new GpuTexture2D<>(memory, range);
      case D2_ARRAY -> new GpuTexture2DArray<>(memory, range);
      case D2_MS -> new GpuMultisampledTexture2D<>(memory, range);
      case D3 -> new GpuTexture3D<>(memory, range);
      case CUBE -> new GpuTextureCube<>(memory, range);
      case CUBE_ARRAY -> new GpuTextureCubeArray<>(memory, range);
    };
  }
}
