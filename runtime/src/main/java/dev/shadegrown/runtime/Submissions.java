package dev.shadegrown.runtime;

import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.Memory;
import dev.shadegrown.runtime.wgpu.StagingBuffer;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.ByteBuffer;

/** The batches that the device has been given, and the waits for them. */
final class Submissions {
  private static final int MAX_IN_FLIGHT = 4;

  /** A thread that sleeps on the device wakes 25 to 50 µs late, so it first polls for this long. */
  private static final long SPIN_NANOS = 2_000_000;

  private final Device device;
  private final long spinNanos;
  private final ByteBuffer word = Memory.allocate(8);
  private final long wordAddress = Memory.address(word);
  private final long[] inFlight = new long[MAX_IN_FLIGHT];
  private int slot;
  private long last;
  private long completed;

  Submissions(Device device, Adapter adapter) {
    this.device = device;
    // A software device needs the core for itself.
    spinNanos = adapter.isSoftware() ? 0 : SPIN_NANOS;
  }

  /** Waits, if so many are in flight that the host would run too far ahead. */
  void makeRoom() {
    if (inFlight[slot] > completed) {
      await(inFlight[slot]);
    }
  }

  void submit(long commands) {
    word.putLong(0, commands);
    last = Wgpu.QUEUE_SUBMIT_FOR_INDEX.call(device.queue, 1, wordAddress);
    inFlight[slot] = last;
    slot = (slot + 1) % MAX_IN_FLIGHT;
  }

  /** The number of the latest. */
  long last() {
    return last;
  }

  /** Whether all are known to have ended. */
  boolean idle() {
    return completed == last;
  }

  /** Waits until the mapping of a buffer that was submitted has been answered. */
  void await(StagingBuffer buffer) {
    for (long start = System.nanoTime(); !buffer.settled(); poll()) {
      if (System.nanoTime() - start >= spinNanos) {
        await(buffer.submission);
        return;
      }
    }
    completed = Math.max(completed, buffer.submission);
  }

  /** Waits for the work that was submitted ahead of a submission. */
  void awaitBefore(long submission) {
    long before = 0;
    for (long candidate : inFlight) {
      before = candidate < submission ? Math.max(before, candidate) : before;
    }
    if (before > completed) {
      await(before);
    }
  }

  /** Waits for a submission, or with 0 for all of them, and grants the mappings that waited. */
  private void await(long submission) {
    if (!device.lost()) {
      word.putLong(0, submission);
      Wgpu.DEVICE_POLL.call(device.handle, 1, submission == 0 ? 0 : wordAddress);
      completed = Math.max(completed, submission == 0 ? last : submission);
    }
  }

  void awaitAll() {
    for (long start = System.nanoTime(); System.nanoTime() - start < spinNanos && !poll(); ) {
      Thread.onSpinWait();
    }
    await(0);
  }

  /** Grants the mappings whose work is done, without waiting; returns whether none is left. */
  boolean poll() {
    // It returns a Rust bool, which leaves the other bytes of the register undefined.
    return device.lost() || (byte) Wgpu.DEVICE_POLL.call(device.handle, 0, 0) != 0;
  }
}
