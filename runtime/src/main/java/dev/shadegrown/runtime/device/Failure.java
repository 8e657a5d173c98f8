package dev.shadegrown.runtime.device;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A dispatch or a batch that failed, and the threads that have been told. */
final class Failure {
  /** The number of the dispatch; later reads by its caller throw it. */
  final long dispatch;

  private final Supplier<Throwable> exception;
  private final Set<Caller> told = Collections.newSetFromMap(new WeakHashMap<>());
  private @Nullable Throwable first;

  Failure(long dispatch, Supplier<Throwable> exception) {
    this.dispatch = dispatch;
    this.exception = exception;
  }

  boolean isReported() {
    return first != null;
  }

  boolean isReportedTo(Caller caller) {
    return told.contains(caller);
  }

  /** The failure itself the first time that a caller meets it, and after that a reminder. */
  Throwable reportTo(Caller caller) {
    if (!told.add(caller)) {
      return new IllegalStateException(
          "this data was written by work that failed, so it is no result; write it again first",
          first);
    }
    Throwable thrown = exception.get();
    first = first == null ? thrown : first;
    return thrown;
  }
}
