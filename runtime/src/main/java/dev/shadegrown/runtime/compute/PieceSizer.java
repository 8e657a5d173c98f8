package dev.shadegrown.runtime.compute;

import dev.shadegrown.runtime.device.DeviceTraits;

/** Chooses the size of each piece of a dispatch from the times of those before it. */
final class PieceSizer {
  /** Later items may be slower than the first ones, so pieces grow by no more than this. */
  private static final int MAX_GROWTH = 16;

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final long smallest;
  private long next;
  private long latency = Long.MAX_VALUE;
  private long nanos;
  private double workgroups;

  /** Sizes are in workgroups. */
  PieceSizer(long smallest) {
    this.smallest = smallest;
    next = smallest;
  }

  /**
   * The workgroups that keep a device of this kind busy. Fewer would take as long, since a piece
   * cannot end before its slowest item.
   */
  static long smallest(DeviceTraits traits, int invocationsPerWorkgroup) {
    return traits.isSoftware()
        ? CORES
        : Math.ceilDiv(traits.isDiscrete() ? 64 << 10 : 8 << 10, invocationsPerWorkgroup);
  }

  /** Starts from what an earlier dispatch took, and not from the smallest piece. */
  void assume(double nanosPerWorkgroup, long earlierLatency) {
    latency = earlierLatency;
    next = Math.max(smallest, (long) (DispatchTimes.pieceNanos(latency) / nanosPerWorkgroup));
  }

  /** Whether {@link #next} comes from a measurement. */
  boolean isInformed() {
    return latency != Long.MAX_VALUE;
  }

  long next() {
    return next;
  }

  void completed(long size, long elapsed) {
    nanos += elapsed;
    workgroups += (double) size;
    latency = Math.min(latency, elapsed);
    long target = DispatchTimes.pieceNanos(latency);
    double fitting = Math.min(MAX_GROWTH, (double) target / Math.max(1, elapsed)) * (double) size;
    // The end of a row makes a small piece, whose being quick is no reason to shrink.
    next = Math.max(elapsed > target / 2 ? smallest : next, (long) fitting);
  }

  /** What the pieces so far have shown. */
  DispatchTimes.Sample sample(int[] magnitudes, double itemsPerWorkgroup) {
    return new DispatchTimes.Sample(magnitudes, workgroups * itemsPerWorkgroup, nanos, latency);
  }
}
