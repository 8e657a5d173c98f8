package dev.shadegrown.runtime;

import dev.shadegrown.runtime.render.Target;
import dev.shadegrown.runtime.resource.FormatInfo;
import dev.shadegrown.runtime.resource.TextureView;
import org.jspecify.annotations.Nullable;

/**
 * A texture's part in a render pass. Get one from {@link GpuTarget#clear} or {@link
 * GpuTarget#keep}.
 */
public final class Attachment {
  final Target target;
  private final TextureView texture;
  private final double @Nullable [] clear;
  private @Nullable Attachment derived;

  Attachment(Target target) {
    this.target = target;
    texture = target.texture;
    clear = target.clear;
  }

  /** Also averages the samples of a multisampled colour into a picture of its size and format. */
  public Attachment resolveTo(GpuTexture2D<?> target) {
    FormatInfo format = texture.format();
    if (texture.memory.shape.samples() == 1 || !format.isColor() || format.isInteger()) {
      throw new IllegalArgumentException(
          "only multisampled float colours can be resolved, and this is " + texture);
    }
    if (target.view.format() != format
        || target.width() != texture.width()
        || target.height() != texture.height()) {
      throw new IllegalArgumentException(
          texture + " cannot be resolved to " + target + "; size and format must match");
    }
    return derive(target.view, false);
  }

  /**
   * Only tests against a kept depth and stencil, so that shaders may read them in the same pass.
   */
  public Attachment readOnly() {
    if (texture.format().isColor() || clear != null) {
      throw new IllegalArgumentException("only a depth texture's keep() can be read-only");
    }
    return derive(null, true);
  }

  boolean clearsTo(double a, double b, double c, double d) {
    return clear != null && clear[0] == a && clear[1] == b && clear[2] == c && clear[3] == d;
  }

  private Attachment derive(@Nullable TextureView resolved, boolean testOnly) {
    Attachment attachment = derived;
    if (attachment == null || attachment.target.resolveTarget != resolved) {
      attachment = new Attachment(new Target(texture, clear, resolved, testOnly));
      derived = attachment;
    }
    return attachment;
  }
}
