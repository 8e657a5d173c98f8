package dev.shadegrown.runtime.render;

import dev.shadegrown.runtime.resource.TextureView;
import org.jspecify.annotations.Nullable;

/** A texture's part in a render pass. */
public final class Target {
  public final TextureView texture;

  /** A colour, or depth and stencil; null to keep what is there. */
  public final double @Nullable [] clear;

  public final @Nullable TextureView resolveTarget;
  public final boolean readOnly;

  public Target(
      TextureView texture,
      double @Nullable [] clear,
      @Nullable TextureView resolveTarget,
      boolean readOnly) {
    this.texture = texture;
    this.clear = clear;
    this.resolveTarget = resolveTarget;
    this.readOnly = readOnly;
  }
}
