package dev.shadegrown.runtime;

import dev.shadegrown.TexelFormat;
import dev.shadegrown.Vec4;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The textures that a window's frames draw into. They are ordinary textures, so nothing that a
 * program does with a frame can upset the window's surface.
 */
final class Canvas {
  record Shape(int width, int height, int samples, GpuFormat<? extends TexelFormat<Vec4>> format) {}

  final Shape shape;
  final GpuTexture2D<? extends TexelFormat<Vec4>> picture;

  private final Gpu gpu;
  private @Nullable GpuTarget<?> multisampled;
  private @Nullable GpuTarget<GpuFormat.Depth> depth;
  private boolean closed;

  Canvas(Gpu gpu, Shape shape) {
    this.gpu = gpu;
    this.shape = shape;
    picture = gpu.labelled("frame", () -> gpu.texture(shape.format, shape.width, shape.height));
  }

  /** What passes draw colour into. */
  GpuTarget<?> color() {
    if (shape.samples == 1) {
      return picture;
    }
    if (multisampled == null) {
      multisampled = create(picture.format());
    }
    return multisampled;
  }

  /** Makes a pass into {@link #color} end up in the picture. */
  Attachment resolved(Attachment color) {
    return shape.samples == 1 ? color : color.resolveTo(picture);
  }

  GpuTarget<GpuFormat.Depth> depth() {
    if (depth == null) {
      depth = create(GpuFormat.DEPTH32_FLOAT);
    }
    return depth;
  }

  void close() {
    closed = true;
    Stream.of(picture, multisampled, depth).filter(Objects::nonNull).forEach(GpuResource::close);
  }

  private <F> GpuTarget<F> create(GpuFormat<F> format) {
    if (closed) {
      throw new IllegalStateException("this frame is over; draw into the one that the loop passes");
    }
    TextureBuilder<F> builder = gpu.textures(format);
    return shape.samples == 1
        ? builder.of2D(shape.width, shape.height)
        : builder.multisampled(shape.width, shape.height, shape.samples);
  }
}
