package dev.shadegrown.runtime;

import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.resource.ResourceView;
import dev.shadegrown.runtime.transfer.Transfers;

/**
 * A buffer or a texture, or a part of one. One that is never closed is freed some time after the
 * program drops it, and at the latest with its {@link Gpu}.
 */
public abstract sealed class GpuResource implements AutoCloseable permits GpuBuffer, GpuTexture {
  final Transfers transfers;
  final LogicalDevice device;

  GpuResource(Transfers transfers) {
    this.transfers = transfers;
    device = transfers.device;
  }

  abstract ResourceView view();

  /** What a binding holds for a component's value: a resource's view, or a sampler as it is. */
  static Object unwrap(Object component) {
    return component instanceof GpuResource resource ? resource.view() : component;
  }

  /** Returns whether it, or its {@link Gpu}, is closed. */
  public final boolean isClosed() {
    return view().allocation().isClosed();
  }

  /**
   * Frees it, once the work already asked for is done. Closing again does nothing, and neither does
   * closing a slice or a view: those end with what they were taken from.
   */
  @Override
  public final void close() {
    if (view().isOwner()) {
      device.cleanUp(() -> view().allocation().close());
    }
  }
}
