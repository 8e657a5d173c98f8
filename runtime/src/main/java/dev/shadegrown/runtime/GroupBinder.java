package dev.shadegrown.runtime;

import dev.shadegrown.runtime.binding.BoundGroup;
import dev.shadegrown.runtime.device.LogicalDevice;

/** The base of the class that the compiler generates for a {@code @BindGroup} record. */
public abstract class GroupBinder {
  final BoundGroup group;
  private final LogicalDevice device;

  /** Starts a group with no resources. */
  protected GroupBinder(Gpu gpu, GroupCode code) {
    device = gpu.device;
    try (var _ = device.lock()) {
      device.checkOpen();
      GroupCode current = code.current();
      group =
          new BoundGroup(
              gpu.programs.group(current, current.name, current.entries, current.codecs));
    }
  }

  /** Sets a buffer, a texture or a sampler. */
  protected final void putResource(int slot, Object resource) {
    try (var _ = device.lock()) {
      device.checkOpen();
      group.put(slot, GpuResource.unwrap(resource));
    }
  }

  /** Sets a value of a material, which the group keeps in a uniform buffer of its own. */
  protected final void putValue(int slot, Object value) {
    try (var _ = device.lock()) {
      device.checkOpen();
      group.putValue(slot, value);
    }
  }

  /** Picks the element that a binding with a dynamic offset shows. */
  protected final void putElement(int slot, int element) {
    try (var _ = device.lock()) {
      group.pick(slot, element);
    }
  }
}
