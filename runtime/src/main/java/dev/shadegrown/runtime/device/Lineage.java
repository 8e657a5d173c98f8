package dev.shadegrown.runtime.device;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What the contents of a resource or a read were computed from: a failure, if one is known, and
 * each thread's latest dispatch that has not yet been seen to succeed.
 *
 * <p>A device records only the first failed check between two looks, so a failure also stands for
 * that thread's later dispatches. That is why the latest of each thread is enough.
 */
public final class Lineage {
  private static final Caller[] NO_CALLERS = {};
  private static final long[] NO_DISPATCHES = {};

  @Nullable Failure failure;

  /** Whether the tracker has it among those that wait for a verdict. */
  boolean tracked;

  private final FailureTracker tracker;
  private Caller[] callers = NO_CALLERS;
  private long[] dispatches = NO_DISPATCHES;
  private int size;

  public Lineage(FailureTracker tracker) {
    this.tracker = tracker;
  }

  public boolean isEmpty() {
    return size == 0 && failure == null;
  }

  /** Notes that the contents have been replaced by data that no dispatch had a part in. */
  public void clear() {
    size = 0;
    failure = null;
  }

  /** Notes that the contents also depend on another's. */
  public void add(Lineage source) {
    failure = failure != null ? failure : source.failure;
    for (int i = 0; i < source.size; i++) {
      add(source.callers[i], source.dispatches[i]);
    }
  }

  /** Notes that the contents also depend on a dispatch that may fail. */
  public void add(Caller caller, long dispatch) {
    int at = 0;
    while (at < size && callers[at] != caller) {
      at++;
    }
    if (at == size) {
      if (size == callers.length) {
        callers = Arrays.copyOf(callers, 2 * size + 1);
        dispatches = Arrays.copyOf(dispatches, 2 * size + 1);
      }
      callers[size] = caller;
      dispatches[size++] = dispatch;
      tracker.track(this);
    }
    dispatches[at] = Math.max(dispatches[at], dispatch);
  }

  /** Notes that a shader writes it: a thread that knows of the failure is computing it again. */
  public void recompute() {
    if (failure != null && failure.isReportedTo(tracker.caller())) {
      failure = null;
    }
  }

  /** Whether it depends on this dispatch, or on a later one of the same caller. */
  boolean follows(Caller caller, long dispatch) {
    for (int i = 0; i < size; i++) {
      if (callers[i] == caller && dispatches[i] >= dispatch) {
        return true;
      }
    }
    return false;
  }

  /** Forgets the dispatches up to a number, and returns whether any is left. */
  boolean forgetThrough(long dispatch) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (dispatches[i] > dispatch) {
        callers[kept] = callers[i];
        dispatches[kept++] = dispatches[i];
      }
    }
    size = kept;
    return size > 0;
  }
}
