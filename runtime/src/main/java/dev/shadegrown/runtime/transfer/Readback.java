package dev.shadegrown.runtime.transfer;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.device.Allocation;
import dev.shadegrown.runtime.device.Caller;
import dev.shadegrown.runtime.device.Lineage;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Calls;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A result on its way from the device, in one or more pieces. Whoever joins it polls the device, so
 * a join never waits for the background thread.
 */
public final class Readback<R extends @Nullable Object> extends CompletableFuture<R> {
  /** The pieces that are still to come. Only the lock's holder changes it. */
  volatile int pieces;

  private final LogicalDevice device;
  private final Downloads downloads;
  private final Lineage sources;
  private Caller reader;

  /** The last dispatch whose failure it takes on; negative for none. */
  private long after = -1;

  private @Nullable Supplier<R> result;
  private @Nullable Throwable failure;

  Readback(LogicalDevice device, Downloads downloads) {
    this.device = device;
    this.downloads = downloads;
    sources = new Lineage(device.failures);
    reader = device.failures.caller();
  }

  /** Says where the result will be, once every piece has arrived. */
  public Readback<R> yielding(Supplier<R> value) {
    result = value;
    return this;
  }

  /** Notes a source; the read fails if a failure had a part in its present contents. */
  public void from(Allocation source) {
    sources.add(source.lineage);
    if (pieces == 0) {
      var _ = hasFailed();
    }
  }

  /** Throws the failure, as it is. */
  public void check() {
    if (failure != null) {
      throw Calls.unchecked(failure);
    }
  }

  /** Makes it throw the failure of any work that its thread has asked for so far. */
  void followEarlierWork() {
    after = device.failures.lastDispatch();
    var _ = hasFailed();
  }

  /** Takes on any failure that concerns it and is known by now. */
  boolean hasFailed() {
    if (failure == null) {
      failure = device.failures.verdict(reader, after, sources);
    }
    return failure != null;
  }

  /** Ends it: no piece that is still to come will touch the host's data. */
  void fail(Throwable cause) {
    if (failure == null) {
      failure = cause;
    }
  }

  /** Ends it because its wait has thrown, which takes along a failure that it had already. */
  void abandon(RuntimeException thrown) {
    if (failure != null && !failure.equals(thrown)) {
      thrown.addSuppressed(failure);
    }
    fail(thrown);
  }

  /** Readies a read that is never handed out for another use. */
  void reset() {
    failure = null;
    reader = device.failures.caller();
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // The lock is held.
  void addPieces(int count) {
    pieces += count;
  }

  /** The result, once no piece is missing. */
  R take() {
    check();
    return requireNonNull(result).get();
  }

  /** Completes the future. Callbacks of the user's run here, so the lock should not be held. */
  void deliver() {
    if (failure != null) {
      completeExceptionally(failure);
    } else {
      complete(take());
    }
  }

  @Override
  public R join() {
    drive();
    return super.join();
  }

  @Override
  public R get() throws InterruptedException, ExecutionException {
    drive();
    return super.get();
  }

  /**
   * An interrupt leaves the rest to the superclass, so that it means what it does for any future.
   */
  private void drive() {
    if (!isDone() && device.mutex.acquire()) {
      try (var _ = device.mutex) {
        downloads.awaitUnlessInterrupted(this);
      }
      if (pieces == 0) {
        deliver();
      }
    }
  }
}
