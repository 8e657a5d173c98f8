package dev.shadegrown.runtime.device;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides who hears of a failure: the thread whose work it was, at its next read, and any thread
 * that reads data which that work had a part in.
 */
public final class FailureTracker {
  /** Of the failures that no thread has heard of, closing the device reports this many. */
  private static final int MAX_UNHEARD = 16;

  @SuppressWarnings("ThreadLocalUsage") // A thread is a caller of each device that it uses.
  private final ThreadLocal<Caller> callers = new ThreadLocal<>();

  private final List<Lineage> unverified = new ArrayList<>();
  private final List<Failure> unheard = new ArrayList<>();
  private long lastDispatch;
  private long verified;

  /** The current thread. Needs no lock. */
  public Caller caller() {
    Caller caller = callers.get();
    if (caller == null) {
      caller = new Caller();
      callers.set(caller);
    }
    return caller;
  }

  /** Numbers a dispatch that may fail. */
  public long nextDispatch() {
    return ++lastDispatch;
  }

  public long lastDispatch() {
    return lastDispatch;
  }

  /** The number of the last dispatch whose outcome is known. */
  public long verified() {
    return verified;
  }

  /** Notes that the dispatches up to a number have ended, and that their failures are noted. */
  public void verify(long dispatch) {
    verified = dispatch;
    for (int i = unverified.size() - 1; i >= 0; i--) {
      Lineage lineage = unverified.get(i);
      if (!lineage.forgetThrough(dispatch)) {
        lineage.tracked = false;
        unverified.set(i, unverified.getLast());
        unverified.removeLast();
      }
    }
  }

  /** Notes a failed check. A thread hears only of the first before each of its reads. */
  public void failed(Caller owner, long dispatch, Supplier<Throwable> exception) {
    Failure heard = dispatch <= owner.heardThrough ? owner.heard : null;
    spoil(owner, dispatch, heard != null ? heard : post(owner, new Failure(dispatch, exception)));
  }

  /** Notes a dispatch that was stopped because of an exception which its caller has got already. */
  public void cancelled(Caller owner, long dispatch, Throwable thrown) {
    Failure failure =
        new Failure(
            dispatch,
            () ->
                new IllegalStateException(
                    "this data was being computed by work that was stopped, so it is no result;"
                        + " write it again first",
                    thrown));
    var _ = failure.reportTo(owner);
    spoil(owner, dispatch, failure);
  }

  /** Notes a batch that never ran, with whose commands it held and what they would have changed. */
  void refused(Throwable exception, List<Caller> owners, List<Lineage> changed) {
    Failure failure = new Failure(0, () -> exception);
    changed.forEach(lineage -> lineage.failure = failure);
    owners.forEach(owner -> post(owner, failure));
  }

  /**
   * What a read must throw, as far as is known yet.
   *
   * @param after the last dispatch before the read; negative to leave the reader's own failure
   */
  public @Nullable Throwable verdict(Caller reader, long after, Lineage sources) {
    Failure own = reader.unreported;
    if (own != null && own.dispatch <= after) {
      reader.unreported = null;
      reader.heard = own;
      reader.heardThrough = after;
      if (!own.isReportedTo(reader)) {
        return own.reportTo(reader);
      }
    }
    return sources.failure == null ? null : sources.failure.reportTo(reader);
  }

  /** The failures that would be lost with the device, the later ones suppressed by the first. */
  public @Nullable Throwable takeUnheard() {
    Caller caller = caller();
    Throwable first = verdict(caller, lastDispatch, new Lineage(this));
    for (Failure failure : unheard) {
      if (!failure.isReported()) {
        Throwable next = failure.reportTo(caller);
        if (first == null) {
          first = next;
        } else {
          first.addSuppressed(next);
        }
      }
    }
    return first;
  }

  void track(Lineage lineage) {
    if (!lineage.tracked) {
      lineage.tracked = true;
      unverified.add(lineage);
    }
  }

  private void spoil(Caller owner, long dispatch, Failure failure) {
    for (Lineage lineage : unverified) {
      if (lineage.follows(owner, dispatch)) {
        lineage.failure = failure;
      }
    }
  }

  /** Returns the failure that the thread will hear of next. */
  private Failure post(Caller owner, Failure failure) {
    if (owner.unreported != null && !owner.unreported.isReportedTo(owner)) {
      return owner.unreported;
    }
    owner.unreported = failure;
    unheard.removeIf(Failure::isReported);
    if (unheard.size() < MAX_UNHEARD) {
      unheard.add(failure);
    }
    return failure;
  }
}
