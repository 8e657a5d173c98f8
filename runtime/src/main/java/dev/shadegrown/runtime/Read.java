package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.wgpu.Calls;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A result on its way from the device, in one or more pieces. Whoever joins it drives the device,
 * so a join never waits for the background thread.
 */
final class Read<R extends @Nullable Object> extends CompletableFuture<R> {
  private final Context context;
  private @Nullable Supplier<R> result;

  /** The pieces that are still to come. */
  int pieces;

  /** The latest times at which its sources were changed and computed. */
  long changedAt;

  long computedAt;

  private @Nullable Throwable failure;

  Read(Context context) {
    this.context = context;
  }

  /** Says where the result will be, once every piece has arrived. */
  Read<R> yielding(Supplier<R> value) {
    result = value;
    return this;
  }

  /** Notes a source; the read fails if a failure has spoiled it, or does before it arrives. */
  void from(Allocation source) {
    changedAt = Math.max(changedAt, source.changedAt);
    computedAt = Math.max(computedAt, source.computedAt);
    if (source.spoiled != null) {
      spoil(source.spoiled);
    }
  }

  void spoil(Throwable cause) {
    fail(
        new IllegalStateException(
            "this data was written by work that failed, so it is no result; write it again first",
            cause));
  }

  void fail(Throwable cause) {
    if (failure == null) {
      failure = cause;
    }
  }

  /** Readies a read that is never handed out for another use. */
  void reset() {
    failure = null;
  }

  boolean failed() {
    return failure != null;
  }

  /** Throws the failure, as it is. */
  void check() {
    if (failure != null) {
      throw Calls.unchecked(failure);
    }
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

  private void drive() {
    if (!isDone()) {
      synchronized (context) {
        context.downloads.await(this);
      }
      deliver();
    }
  }
}
