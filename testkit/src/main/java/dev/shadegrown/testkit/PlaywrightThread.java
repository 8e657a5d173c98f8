package dev.shadegrown.testkit;

import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Makes every call to one Playwright, which is not thread-safe and gives scripts no time limit. */
final class PlaywrightThread {
  static final int TIMEOUT_SECONDS = 180;

  private final ExecutorService executor =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("playwright").daemon().factory());

  /** Returns the result of some work, and fails the test if it throws or takes too long. */
  <T> T call(Callable<T> work) {
    try {
      return executor.submit(work).get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      throw new AssertionError(cause.getMessage(), cause);
    } catch (TimeoutException e) {
      executor.shutdownNow();
      throw new AssertionError("Chromium gave no answer in " + TIMEOUT_SECONDS + " seconds", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(e);
    }
  }

  void run(Runnable work) {
    call(Executors.callable(work));
  }

  /** Whether a call ran out of time, after which no other can be made. */
  boolean timedOut() {
    return executor.isShutdown();
  }
}
