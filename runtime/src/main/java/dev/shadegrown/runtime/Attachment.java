package dev.shadegrown.runtime;

import org.jspecify.annotations.Nullable;

/**
 * A texture's part in a render pass. Get one from {@link GpuTarget#clear} or {@link
 * GpuTarget#keep}.
 */
public final class Attachment {
  final GpuTarget<?> texture;

  /** A colour, or depth and stencil; null to keep what is there. */
  final double @Nullable [] clear;

  final @Nullable GpuTexture2D<?> resolveTarget;
  final boolean readOnly;

  private @Nullable Attachment derived;

  Attachment(
      GpuTarget<?> texture,
      double @Nullable [] clear,
      @Nullable GpuTexture2D<?> resolveTarget,
      boolean readOnly) {
    this.texture = texture;
    this.clear = clear;
    this.resolveTarget = resolveTarget;
    this.readOnly = readOnly;
  }

  /** Also averages the samples of a multisampled colour into a picture of its size and format. */
  public Attachment resolveTo(GpuTexture2D<?> target) {
    GpuFormat<?> format = texture.format();
    if (texture.memory.shape.samples() == 1 || !format.isColor() || format.isInteger()) {
      throw new IllegalArgumentException(
          "only multisampled float colours can be resolved, and this is " + texture);
    }
    if (target.format() != format
        || target.width() != texture.width()
        || target.height() != texture.height()) {
      throw new IllegalArgumentException(
          texture + " cannot be resolved to " + target + "; size and format must match");
    }
    return derive(target, false);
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

  private Attachment derive(@Nullable GpuTexture2D<?> target, boolean testOnly) {
    Attachment attachment = derived;
    if (attachment == null || attachment.resolveTarget != target) {
      attachment = new Attachment(texture, clear, target, testOnly);
      derived = attachment;
    }
    return attachment;
  }
}
