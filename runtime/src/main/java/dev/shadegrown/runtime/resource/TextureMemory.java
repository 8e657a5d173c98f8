package dev.shadegrown.runtime.resource;

import static java.util.Objects.requireNonNullElse;

import dev.shadegrown.reflect.BindEntry.TextureDim;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.device.Allocation;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Enums;
import dev.shadegrown.runtime.wgpu.Enums.TextureAspect;
import dev.shadegrown.runtime.wgpu.Enums.TextureDimension;
import dev.shadegrown.runtime.wgpu.Enums.TextureViewDimension;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.ResourceStructs.TextureDescriptor;
import dev.shadegrown.runtime.wgpu.ResourceStructs.TextureViewDescriptor;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.ArrayList;
import java.util.List;

/**
 * A native texture, with every usage that its format allows, and the views that were made of it.
 */
public final class TextureMemory extends Allocation {
  /** The size of a texture; {@code depth} counts the slices of a volume, or else layers. */
  public record Shape(
      TextureDim dimension, int width, int height, int depth, int levels, int samples) {
    boolean isVolume() {
      return dimension == TextureDim.D3;
    }

    public Shape withLevels(int count) {
      return new Shape(dimension, width, height, depth, count, samples);
    }

    public int mostLevels() {
      int side = Math.max(Math.max(width, height), isVolume() ? depth : 1);
      return dimension == TextureDim.D1 || samples > 1
          ? 1
          : 32 - Integer.numberOfLeadingZeros(side);
    }
  }

  /** A range of levels and layers, seen with some dimension. */
  public record Range(TextureDim dimension, int level, int levels, int layer, int layers) {}

  final long handle;
  final FormatInfo format;
  public final Shape shape;

  private final int usage;
  private final List<Long> nativeViews = new ArrayList<>();

  /** Takes over a native texture, such as a window's, whose views will have this format. */
  public TextureMemory(
      LogicalDevice device, long handle, FormatInfo format, Shape shape, int usage) {
    super(device);
    this.handle = handle;
    this.format = format;
    this.shape = shape;
    this.usage = usage;
    register();
  }

  static TextureMemory create(LogicalDevice device, FormatInfo format, Shape shape) {
    check(device, format, shape);
    int usage = Usage.TEXTURE_TEXTURE_BINDING;
    if (shape.samples == 1) {
      usage |= Usage.TEXTURE_COPY_SRC | Usage.TEXTURE_COPY_DST;
      usage |= format.isStorage(device.features) ? Usage.TEXTURE_STORAGE_BINDING : 0;
    }
    if (format.isRenderable(device.features) && shape.dimension != TextureDim.D1) {
      usage |= Usage.TEXTURE_RENDER_ATTACHMENT;
    }
    String label = device.failures.caller().label;
    TextureDescriptor descriptor =
        device
            .scratch
            .begin(TextureDescriptor.class)
            .label(requireNonNullElse(label, format.toString()))
            .usage(usage)
            .dimension(
                shape.dimension == TextureDim.D1
                    ? TextureDimension.D1
                    : shape.isVolume() ? TextureDimension.D3 : TextureDimension.D2)
            .format(format.nativeFormat)
            .mipLevelCount(shape.levels)
            .sampleCount(shape.samples);
    descriptor.size().width(shape.width).height(shape.height).depthOrArrayLayers(shape.depth);
    long handle = device.wgpu.create(Wgpu.DEVICE_CREATE_TEXTURE, descriptor, Wgpu.TEXTURE_RELEASE);
    TextureMemory memory = new TextureMemory(device, handle, format, shape, usage);
    memory.label = label;
    return memory;
  }

  public boolean allows(int usageBit) {
    return (usage & usageBit) != 0;
  }

  /** Creates a native view, which lives as long as the texture. */
  long view(Range range, boolean depthOnly) {
    TextureViewDescriptor descriptor =
        device
            .scratch
            .begin(TextureViewDescriptor.class)
            .label(requireNonNullElse(label, format.toString()))
            .format(depthOnly ? Enums.TextureFormat.UNDEFINED : format.nativeFormat)
            .dimension(viewDimension(range.dimension))
            .baseMipLevel(range.level)
            .mipLevelCount(range.levels)
            .baseArrayLayer(range.layer)
            .arrayLayerCount(range.layers)
            .aspect(depthOnly ? TextureAspect.DEPTH_ONLY : TextureAspect.ALL);
    long view =
        device.wgpu.checked(
            Wgpu.TEXTURE_CREATE_VIEW.call(handle, descriptor.address()), Wgpu.TEXTURE_VIEW_RELEASE);
    nativeViews.add(view);
    return view;
  }

  public static TextureViewDimension viewDimension(TextureDim dimension) {
    return dimension == TextureDim.D2_MS
        ? TextureViewDimension.D2
        : TextureViewDimension.valueOf(dimension.name());
  }

  @Override
  public long bytes() {
    return (long) shape.width
        * shape.height
        * shape.depth
        * shape.samples
        * Math.max(4, format.blockBytes)
        / format.blockWidth
        / format.blockHeight;
  }

  @Override
  protected void releaseNative() {
    for (long view : nativeViews) {
      Wgpu.TEXTURE_VIEW_RELEASE.call(view);
    }
    Wgpu.TEXTURE_RELEASE.call(handle);
  }

  private static void check(LogicalDevice device, FormatInfo format, Shape shape) {
    device.checkOpen();
    Feature feature = format.feature();
    if (feature != null) {
      device.require(feature, "the format " + format);
    }
    if (format.plain == null && shape.isVolume()) {
      throw new UnsupportedOperationException(
          "wgpu-native 27 has no compressed 3D textures on any device; keep the slices of "
              + format
              + " in a 2D array and mix two layers, or use a format that is not compressed");
    }
    Limit side =
        shape.dimension == TextureDim.D1
            ? Limit.MAX_TEXTURE_DIMENSION_1D
            : shape.isVolume() ? Limit.MAX_TEXTURE_DIMENSION_3D : Limit.MAX_TEXTURE_DIMENSION_2D;
    checkSide(device, "width", shape.width, side);
    checkSide(device, "height", shape.height, side);
    checkSide(
        device,
        shape.isVolume() ? "depth" : "layer count",
        shape.depth,
        shape.isVolume() ? side : Limit.MAX_TEXTURE_ARRAY_LAYERS);
    if (shape.levels < 1 || shape.levels > shape.mostLevels()) {
      throw new IllegalArgumentException(
          "this texture can have 1 to " + shape.mostLevels() + " mip levels, not " + shape.levels);
    }
    if (shape.width % format.blockWidth != 0 || shape.height % format.blockHeight != 0) {
      throw new IllegalArgumentException(
          format
              + " has blocks of "
              + format.blockWidth
              + " x "
              + format.blockHeight
              + " texels, which do not tile "
              + shape.width
              + " x "
              + shape.height);
    }
  }

  private static void checkSide(LogicalDevice device, String side, int size, Limit limit) {
    if (size < 1 || size > device.limit(limit)) {
      throw new IllegalArgumentException(
          "a texture's "
              + side
              + " is from 1 to "
              + device.limit(limit)
              + " (this device's "
              + limit
              + "), not "
              + size);
    }
  }
}
