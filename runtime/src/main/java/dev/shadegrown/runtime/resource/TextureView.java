package dev.shadegrown.runtime.resource;

import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.Region;
import dev.shadegrown.runtime.resource.TextureMemory.Range;
import dev.shadegrown.runtime.transfer.Readback;
import dev.shadegrown.runtime.transfer.Transfers;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * A texture, or some of its mip levels and layers. Asking for the same part gives the same view.
 */
public final class TextureView implements ResourceView {
  public final Transfers transfers;
  public final TextureMemory memory;
  public final Range range;
  private final boolean owner;

  /** All views of a texture share it, so it lives as long as any of them. */
  private final Map<Range, TextureView> views;

  private long sampledView;
  private long singleLevelView;

  /** The whole of a new texture, which owns it. */
  public TextureView(Transfers transfers, TextureMemory memory) {
    TextureMemory.Shape shape = memory.shape;
    this.transfers = transfers;
    this.memory = memory;
    range =
        new Range(shape.dimension(), 0, shape.levels(), 0, shape.isVolume() ? 1 : shape.depth());
    owner = true;
    views = new HashMap<>();
    memory.device.allocations.watch(views, memory);
  }

  private TextureView(TextureView parent, Range range) {
    transfers = parent.transfers;
    memory = parent.memory;
    this.range = range;
    owner = false;
    views = parent.views;
  }

  /** Creates a zeroed texture. */
  public static TextureView create(
      Transfers transfers, FormatInfo format, TextureMemory.Shape shape) {
    return new TextureView(transfers, TextureMemory.create(transfers.device, format, shape));
  }

  public FormatInfo format() {
    return memory.format;
  }

  public TextureView level(int level) {
    return levels(level, 1);
  }

  public TextureView levels(int first, int count) {
    Objects.checkFromIndexSize(first, Math.max(1, count), range.levels());
    Objects.checkIndex(count - 1, range.levels());
    return part(
        new Range(range.dimension(), range.level() + first, count, range.layer(), range.layers()));
  }

  /** The view of some layers, which has all these mip levels. */
  public TextureView layers(TextureDim dimension, int first, int count) {
    Objects.checkFromIndexSize(first, Math.max(1, count), range.layers());
    Objects.checkIndex(count - 1, range.layers());
    return part(new Range(dimension, range.level(), range.levels(), range.layer() + first, count));
  }

  /** Fills its first level row by row. It takes the lock. */
  public void upload(TextureTransfer.Rows source) {
    try (var _ = memory.device.lock()) {
      new TextureTransfer(this, whole()).upload(source, true);
    }
  }

  /** Reads its first level row by row. It takes the lock. */
  public void download(TextureTransfer.Rows target) {
    try (var _ = memory.device.lock()) {
      TextureTransfer transfer = new TextureTransfer(this, whole());
      Readback<?> read = transfers.startRead();
      transfer.download(read, target);
      transfers.downloads.await(read);
      read.check();
    }
  }

  public int width() {
    return Math.max(1, memory.shape.width() >> range.level());
  }

  public int height() {
    return Math.max(1, memory.shape.height() >> range.level());
  }

  public int depthOrLayers() {
    return memory.shape.isVolume()
        ? Math.max(1, memory.shape.depth() >> range.level())
        : range.layers();
  }

  public int mipLevels() {
    return range.levels();
  }

  @Override
  public String toString() {
    String depth = depthOrLayers() == 1 ? " " : " x " + depthOrLayers() + " ";
    return memory.named(
        "a "
            + width()
            + " x "
            + height()
            + depth
            + format()
            + " "
            + range.dimension()
            + " texture");
  }

  @Override
  public TextureMemory allocation() {
    return memory;
  }

  @Override
  public boolean isOwner() {
    return owner;
  }

  @Override
  public boolean overlaps(ResourceView other) {
    Range that = ((TextureView) other).range;
    return range.level() < that.level() + that.levels()
        && that.level() < range.level() + range.levels()
        && range.layer() < that.layer() + that.layers()
        && that.layer() < range.layer() + range.layers();
  }

  public Region whole() {
    return new Region(0, 0, 0, width(), height(), depthOrLayers());
  }

  public void check() {
    memory.check(memory.device, "this texture");
  }

  /** The native view that shaders sample. */
  public long sampledView() {
    if (sampledView == 0) {
      sampledView = memory.view(range, format().hasDepth());
    }
    return sampledView;
  }

  /** The native view of the first level, to store or render to. */
  public long singleLevelView() {
    if (singleLevelView == 0) {
      singleLevelView =
          memory.view(
              new Range(range.dimension(), range.level(), 1, range.layer(), range.layers()), false);
    }
    return singleLevelView;
  }

  private TextureView part(Range wanted) {
    check();
    return views.computeIfAbsent(wanted, _ -> new TextureView(this, wanted));
  }
}
