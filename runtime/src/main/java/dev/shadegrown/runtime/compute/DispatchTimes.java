package dev.shadegrown.runtime.compute;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How long recent dispatches of one pipeline took, from which the next one's time is foreseen. */
final class DispatchTimes {
  /** A piece may take this long, however quick its items are. Cutting finer would cost speed. */
  private static final long SHORTEST_PIECE_NANOS = 25_000_000;

  /** A fifth of the 2 s after which a desktop resets its GPU. */
  private static final long LONGEST_PIECE_NANOS = 400_000_000;

  /** A piece ends with the device half idle for one item's time, so it lasts this many of those. */
  private static final int LATENCIES_IN_A_PIECE = 32;

  /** Data changes, and a first run includes the driver's compiling, so times are taken again. */
  private static final long FIRST_VALIDITY_NANOS = 100_000_000;

  private static final long LONGEST_VALIDITY_NANOS = 10_000_000_000L;
  private static final int MAX_SAMPLES = 8;

  /**
   * New data may take any time. Trying a piece first costs a few round trips, so a program that
   * sends new data without pause gets a burst of such trials, and then one in each interval.
   */
  private static final long TRIAL_INTERVAL_NANOS = 100_000_000;

  private static final int TRIALS_IN_A_BURST = 32;

  /**
   * One timed dispatch.
   *
   * @param magnitudes of its {@link LoopInputs}
   * @param latency the time of its quickest piece: no dispatch like it is much quicker
   */
  record Sample(int[] magnitudes, double items, long nanos, long latency) {
    double nanosFor(double otherItems) {
      return Math.max((double) latency, (double) nanos * otherItems / items);
    }
  }

  private final List<Sample> samples = new ArrayList<>();
  private long validity = FIRST_VALIDITY_NANOS;
  private long spent;
  private long dataVersion;

  /** When the trials so far will have been paid for, at one in each interval. */
  private long trialsDue = System.nanoTime();

  /** How long each piece of a dispatch should take. */
  static long pieceNanos(long latency) {
    return Math.clamp(LATENCIES_IN_A_PIECE * latency, SHORTEST_PIECE_NANOS, LONGEST_PIECE_NANOS);
  }

  /**
   * The time to expect of a dispatch that goes out whole, or -1 if it must be timed, in pieces.
   *
   * @param divisible whether it has more than the smallest piece
   */
  long expect(LoopInputs inputs, ByteBuffer params, double items, boolean divisible) {
    Sample sample = nearest(inputs, params, items);
    if (sample == null) {
      return -1;
    }
    double growth = 1 << inputs.doublings(sample.magnitudes, params);
    double expected = sample.nanosFor(items) * growth;
    // Loops may be nested, so the worst is taken to be the square.
    if ((divisible && expected * growth > pieceNanos(sample.latency))
        || spent + expected > validity) {
      return -1;
    }
    spent += (long) expected;
    return (long) expected;
  }

  /** Forgets all times if the loops' data has changed since, unless that happens too often. */
  void noteData(long version) {
    if (version != dataVersion) {
      long now = System.nanoTime();
      long debt = Math.max(0, trialsDue - now);
      if (debt < TRIALS_IN_A_BURST * TRIAL_INTERVAL_NANOS) {
        trialsDue = now + debt + TRIAL_INTERVAL_NANOS;
        dataVersion = version;
        samples.clear();
      }
    }
  }

  /** A sample whose loops had inputs of the same magnitudes, if there is one. */
  @Nullable Sample alike(int[] magnitudes, double items) {
    for (Sample sample : samples) {
      if (Arrays.equals(sample.magnitudes, magnitudes) && distance(sample, items) <= 1) {
        return sample;
      }
    }
    return null;
  }

  void add(Sample sample) {
    Sample outdated = alike(sample.magnitudes, sample.items);
    if (outdated != null) {
      samples.remove(outdated);
    } else if (samples.size() == MAX_SAMPLES) {
      samples.removeLast();
    }
    samples.addFirst(sample);
    if (samples.size() > 1 || outdated != null) {
      validity = Math.min(4 * validity, LONGEST_VALIDITY_NANOS);
    }
    spent = 0;
  }

  private @Nullable Sample nearest(LoopInputs inputs, ByteBuffer params, double items) {
    Sample nearest = null;
    int least = Integer.MAX_VALUE;
    for (int i = 0; i < samples.size() && least > 0; i++) {
      Sample sample = samples.get(i);
      int distance = 2 * inputs.doublings(sample.magnitudes, params) + distance(sample, items);
      if (distance < least) {
        least = distance;
        nearest = sample;
      }
    }
    return nearest;
  }

  private static int distance(Sample sample, double items) {
    return Math.abs(Math.getExponent(sample.items) - Math.getExponent(items));
  }
}
