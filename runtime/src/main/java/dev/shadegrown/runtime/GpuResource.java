package dev.shadegrown.runtime;

/**
 * A buffer or a texture, or a part of one. One that is never closed is freed some time after the
 * program drops it, and at the latest with its {@link Gpu}.
 */
public abstract sealed class GpuResource implements AutoCloseable permits GpuBuffer, GpuTexture {
  final Context context;

  GpuResource(Context context) {
    this.context = context;
  }

  abstract Allocation allocation();

  /** Whether this is the whole resource as it was created, and no slice or view. */
  abstract boolean isOwner();

  /** Whether it has bytes or texels in common with another part of the same allocation. */
  abstract boolean overlaps(GpuResource other);

  /** Returns whether it, or its {@link Gpu}, is closed. */
  public final boolean isClosed() {
    synchronized (context) {
      return allocation().isClosed();
    }
  }

  /**
   * Frees it, once the work already asked for is done. Closing again does nothing, and neither does
   * closing a slice or a view: those end with what they were taken from.
   */
  @Override
  public final void close() {
    synchronized (context) {
      if (isOwner()) {
        allocation().close();
      }
    }
  }
}
