package dev.shadegrown.runtime.resource;

import dev.shadegrown.runtime.device.Allocation;

/** A buffer or a texture, or a part of one, as a shader or a command sees it. */
public sealed interface ResourceView permits BufferView, TextureView {
  Allocation allocation();

  /** Whether this is the whole resource as it was created, and no slice or view. */
  boolean isOwner();

  /** Whether it has bytes or texels in common with another part of the same allocation. */
  boolean overlaps(ResourceView other);
}
