package dev.shadegrown.runtime;

import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.render.Target;
import dev.shadegrown.runtime.resource.TextureView;
import org.jspecify.annotations.Nullable;

/**
 * A texture that {@link Gpu#render} can draw into, as colour or as depth and stencil. The methods
 * here draw nothing themselves: they say how a pass should start.
 *
 * @param <F> the format's type
 */
public abstract sealed class GpuTarget<F> extends GpuTexture<F>
    permits GpuTexture2D, GpuMultisampledTexture2D {
  // Attachments are immutable, so a frame loop can be given the last one again, without the lock.
  private @Nullable Attachment cleared;
  private @Nullable Attachment kept;

  GpuTarget(GpuFormat<F> format, TextureView view) {
    super(format, view);
  }

  /** Starts from transparent black, or from depth 1 and stencil 0. */
  public final Attachment clear() {
    return cleared(view.format().isColor() ? 0 : 1, 0, 0, 0);
  }

  /** Starts from a colour, given as shaders would write it. */
  public final Attachment clear(double red, double green, double blue, double alpha) {
    if (!view.format().isColor()) {
      throw new IllegalArgumentException(
          this + " holds no colour; call clear() or clearDepth(depth)");
    }
    return cleared(red, green, blue, alpha);
  }

  /** Starts from a colour, given as shaders would write it. */
  public final Attachment clear(Vec4 color) {
    return clear(color.x(), color.y(), color.z(), color.w());
  }

  /** Starts from a depth between 0 and 1, and stencil 0. */
  public final Attachment clearDepth(double depth) {
    return clearDepth(depth, 0);
  }

  /** Starts from a depth between 0 and 1, and a stencil value. */
  public final Attachment clearDepth(double depth, int stencil) {
    if (view.format().isColor()) {
      throw new IllegalArgumentException(
          this + " holds no depth; call clear(red, green, blue, alpha)");
    }
    if (!(depth >= 0 && depth <= 1)) {
      throw new IllegalArgumentException("a depth is from 0 to 1, not " + depth);
    }
    return cleared(depth, stencil, 0, 0);
  }

  /** Starts from what the texture holds. */
  public final Attachment keep() {
    Attachment attachment = kept;
    if (attachment == null) {
      attachment = new Attachment(new Target(view, null, null, false));
      kept = attachment;
    }
    return attachment;
  }

  private Attachment cleared(double a, double b, double c, double d) {
    Attachment attachment = cleared;
    if (attachment == null || !attachment.clearsTo(a, b, c, d)) {
      attachment = new Attachment(new Target(view, new double[] {a, b, c, d}, null, false));
      cleared = attachment;
    }
    return attachment;
  }
}
