package dev.shadegrown.runtime;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A native object that the user may close: what the views of a buffer or a texture share. */
abstract class Allocation {
  final Context context;
  final long id;

  /** The cached bind groups that hold it, and that must go when it does. */
  final Set<BindGroups.Entry> bindGroups = new HashSet<>();

  /** When a command last changed it. */
  long changedAt;

  /** When a shader last wrote it; 0 if the host has since replaced all of it. */
  long computedAt;

  /** When its native object was last replaced. */
  long movedAt;

  /** The failure that left its contents undefined. */
  @Nullable Throwable spoiled;

  /** The native render pass that last used it, and whether that wrote it. */
  long usedInPass;

  boolean writtenInPass;

  private boolean closed;

  Allocation(Context context) {
    this.context = context;
    id = context.tick();
  }

  /** The device memory that it takes. */
  abstract long bytes();

  abstract void releaseNative();

  /** Call once the native object exists. */
  final void register() {
    context.allocations.add(this);
  }

  final boolean isClosed() {
    return closed;
  }

  /** Throws unless {@code user} may use it now; {@code what} names it. */
  final void check(Context user, String what) {
    if (user != context) {
      throw new IllegalArgumentException(
          what + " belongs to another Gpu; create it on the one that uses it");
    }
    context.checkOpen();
    if (closed) {
      throw new IllegalStateException(what + " is closed");
    }
  }

  /** Notes that a command which was just recorded computes its contents. */
  final void computed() {
    computedAt = context.tick();
    changedAt = computedAt;
    spoiled = null;
  }

  /** Notes a write by the host. */
  final void written(boolean whole) {
    changedAt = context.tick();
    if (whole) {
      computedAt = 0;
      spoiled = null;
    }
  }

  /** Notes a copy, which carries the source's doubts along. */
  final void copiedFrom(Allocation source, boolean whole) {
    written(whole);
    computedAt = Math.max(computedAt, source.computedAt);
    spoiled = spoiled != null ? spoiled : source.spoiled;
  }

  final void close() {
    if (!closed) {
      release();
      context.batch.retire(bytes());
    }
  }

  /** Drops our reference; wgpu keeps the object while recorded work needs it. */
  final void release() {
    closed = true;
    context.tick();
    context.allocations.remove(this);
    context.orphans.forget(this);
    context.bindGroups.evict(this);
    releaseNative();
  }
}
