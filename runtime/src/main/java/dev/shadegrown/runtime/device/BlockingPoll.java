package dev.shadegrown.runtime.device;

import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Waits for a software device inside wgpu, on a thread of its own, so that the caller can still be
 * interrupted. Polling at intervals would take a twelfth of such a device's speed, since each
 * wake-up displaces one of its threads.
 */
final class BlockingPoll implements Runnable {
  /** Starting a thread costs as much as a small read, so it stays for the next wait. */
  private static final long LINGER_NANOS = 2_000_000_000L;

  private final Device wgpu;
  private @Nullable Thread thread;

  /** The last to ask; null unless a wait is under way. */
  private volatile @Nullable Thread caller;

  BlockingPoll(Device wgpu) {
    this.wgpu = wgpu;
  }

  /** Whether wgpu may be calling back on that thread, so that no other must poll. */
  boolean isUnderWay() {
    return caller != null;
  }

  /** Returns when the device is idle, the time is up, or the thread is interrupted. */
  void await(long nanos) {
    synchronized (this) {
      caller = Thread.currentThread();
      if (thread == null) {
        thread =
            Thread.ofPlatform()
                .daemon()
                .inheritInheritableThreadLocals(false)
                .name("shadegrown-wait")
                .start(this);
      } else {
        LockSupport.unpark(thread);
      }
    }
    LockSupport.parkNanos(nanos);
  }

  @Override
  public void run() {
    while (awaitCaller()) {
      Wgpu.DEVICE_POLL.call(wgpu.handle, 1, 0);
      synchronized (this) {
        Thread woken = caller;
        caller = null;
        LockSupport.unpark(woken);
      }
    }
  }

  /** Returns false if none came, and this thread is to end. */
  private boolean awaitCaller() {
    long start = System.nanoTime();
    while (caller == null && System.nanoTime() - start < LINGER_NANOS) {
      LockSupport.parkNanos(LINGER_NANOS);
    }
    synchronized (this) {
      thread = caller == null ? null : thread;
      return caller != null;
    }
  }
}
