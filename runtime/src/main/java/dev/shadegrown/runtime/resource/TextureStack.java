package dev.shadegrown.runtime.resource;

import dev.shadegrown.reflect.BindEntry.TextureDim;
import java.util.List;

/** The sources of one texture, whose pictures follow one another as its layers. */
public final class TextureStack {
  /** The texture that they make, with the mip levels that all of them have. */
  public final TextureMemory.Shape shape;

  private final List<TextureSource> sources;

  /** Throws unless they make a texture of this dimension. */
  public TextureStack(TextureDim dimension, List<TextureSource> sources) {
    if (sources.isEmpty()) {
      throw new IllegalArgumentException("a " + dimension + " texture needs at least one picture");
    }
    this.sources = sources;
    TextureSource first = sources.getFirst();
    int width = first.shape().width();
    int height = first.shape().height();
    int depth = 0;
    int levels = Integer.MAX_VALUE;
    for (TextureSource source : sources) {
      TextureMemory.Shape own = source.shape();
      if (own.width() != width || own.height() != height) {
        throw new IllegalArgumentException(
            "the pictures of a texture have one size, but "
                + describe(first)
                + " and "
                + describe(source));
      }
      if (own.isVolume() != (dimension == TextureDim.D3)
          || (dimension == TextureDim.D2 && own.depth() > 1)) {
        throw new IllegalArgumentException(
            source.name()
                + " holds a "
                + own.dimension()
                + " texture, not a "
                + dimension
                + " one; load it with "
                + method(own.dimension()));
      }
      depth += own.depth();
      levels = Math.min(levels, own.levels());
    }
    boolean cubes = dimension == TextureDim.CUBE || dimension == TextureDim.CUBE_ARRAY;
    if (cubes && (dimension == TextureDim.CUBE ? depth != 6 : depth % 6 != 0)) {
      throw new IllegalArgumentException(
          "a cube has six faces, for +x, -x, +y, -y, +z and -z, and was given " + depth);
    }
    if (cubes && width != height) {
      throw new IllegalArgumentException("the faces of a cube are square, but " + describe(first));
    }
    shape = new TextureMemory.Shape(dimension, width, height, depth, levels, 1);
  }

  /** Fills those mip levels of a texture of this shape that the sources have. */
  public void upload(TextureView texture) {
    int layer = 0;
    for (TextureSource source : sources) {
      int layers = source.shape().depth();
      for (int level = 0; level < Math.min(shape.levels(), texture.mipLevels()); level++) {
        TextureView target;
        try (var _ = texture.memory.device.lock()) {
          target =
              (sources.size() == 1 ? texture : texture.layers(TextureDim.D2_ARRAY, layer, layers))
                  .level(level);
        }
        source.upload(level, target);
      }
      layer += layers;
    }
  }

  private static String describe(TextureSource source) {
    return source.name() + " is " + source.shape().width() + " x " + source.shape().height();
  }

  private static String method(TextureDim dimension) {
    return switch (dimension) {
      case D2_ARRAY -> "of2DArray";
      case CUBE -> "ofCube";
      case CUBE_ARRAY -> "ofCubeArray";
      case D3 -> "of3D";
      default -> "of";
    };
  }
}
