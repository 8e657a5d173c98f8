package dev.shadegrown.runtime.device;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The lock of one device. A thread that waits for the device holds it, so the wait for the lock can
 * be interrupted too. What an interrupted thread must still get done is left for the next holder.
 */
public final class DeviceLock implements AutoCloseable {
  private final ReentrantLock lock = new ReentrantLock();
  private final Queue<Runnable> deferred = new ConcurrentLinkedQueue<>();

  /** Takes the lock; returns false if the thread is interrupted while another holds it. */
  public boolean acquire() {
    if (!lock.tryLock()) {
      try {
        lock.lockInterruptibly();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return false;
      }
    }
    runDeferred();
    return true;
  }

  /** Takes the lock if it is free. */
  public boolean tryAcquire() {
    if (!lock.tryLock()) {
      return false;
    }
    runDeferred();
    return true;
  }

  /** Has the next thread that takes the lock run an action, which must not throw. */
  public void defer(Runnable action) {
    deferred.add(action);
  }

  /** Gives the lock up. */
  @Override
  public void close() {
    lock.unlock();
  }

  private void runDeferred() {
    while (!deferred.isEmpty() && lock.getHoldCount() == 1) {
      deferred.remove().run();
    }
  }
}
