package dev.shadegrown.runtime.device;

import org.jspecify.annotations.Nullable;

/** A native object that the user may close: what the views of a buffer or a texture share. */
public abstract class Allocation extends NativeObject {
  public final LogicalDevice device;
  public final Lineage lineage;

  /** The native render pass that last used it, and whether that wrote it. */
  public long usedInPass;

  public boolean writtenInPass;

  /** When the host last sent it data. */
  public long uploadedAt;

  /** What the user calls it. */
  public @Nullable String label;

  /** When a command last changed it. */
  long changedAt;

  private volatile boolean closed;

  protected Allocation(LogicalDevice device) {
    this.device = device;
    lineage = new Lineage(device.failures);
  }

  /** The device memory that it takes. */
  public abstract long bytes();

  protected abstract void releaseNative();

  /** Call once the native object exists. */
  protected final void register() {
    device.allocations.add(this);
  }

  /** Needs no lock. */
  public final boolean isClosed() {
    return closed || device.isClosed();
  }

  /** Throws unless {@code user} may use it now; {@code what} names it. */
  public final void check(LogicalDevice user, String what) {
    if (user != device) {
      throw new IllegalArgumentException(
          named(what) + " belongs to another Gpu; create it on the one that uses it");
    }
    device.checkOpen();
    if (closed) {
      throw new IllegalStateException(named(what) + " is closed");
    }
  }

  /** A description of it, followed by its label if it has one. */
  public final String named(String description) {
    return label == null ? description : description + " (" + label + ")";
  }

  /** Notes a write by the host, of all of it or of a part. */
  public final void written(boolean whole) {
    changedAt = device.tick();
    if (whole) {
      lineage.clear();
    }
  }

  /** Notes a command that fills all of it, or a part, from data of this lineage. */
  public final void derivedFrom(Lineage source, boolean whole) {
    written(whole && !source.equals(lineage));
    lineage.add(source);
  }

  public final void close() {
    if (!closed) {
      release();
      device.batch.retire(bytes());
    }
  }

  /** Drops our reference; wgpu keeps the object while recorded work needs it. */
  public final void release() {
    closed = true;
    device.tick();
    device.allocations.remove(this);
    releaseDependents();
    releaseNative();
  }
}
