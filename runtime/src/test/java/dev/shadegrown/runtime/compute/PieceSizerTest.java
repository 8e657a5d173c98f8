package dev.shadegrown.runtime.compute;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.function.LongToDoubleFunction;
import org.junit.jupiter.api.Test;

/** Sizes pieces for imagined devices, which run a wave of workgroups in the time of one. */
final class PieceSizerTest {
  private static final long SUBMIT_NANOS = 100_000;

  private record Outcome(double longestPiece, double overhead) {}

  private static Outcome run(long total, long smallest, long wave, LongToDoubleFunction nanosAt) {
    PieceSizer sizer = new PieceSizer(smallest);
    double longest = 0;
    double spent = 0;
    double ideal = 0;
    for (long done = 0; done < total; ) {
      long size = Math.min(sizer.next(), total - done);
      double each = nanosAt.applyAsDouble(done + size / 2);
      double nanos = SUBMIT_NANOS + (double) Math.ceilDiv(size, wave) * each;
      sizer.completed(size, (long) nanos);
      longest = Math.max(longest, nanos);
      spent += nanos;
      ideal += each * (double) size / (double) wave;
      done += size;
    }
    return new Outcome(longest / 1e9, spent / ideal - 1);
  }

  @Test
  void aMinuteOfWorkCostsUnderTwoPercentInPiecesUnderHalfASecond() {
    for (long wave : new long[] {2, 100, 2000}) {
      for (double each : new double[] {5e3, 1e5, 5e6}) {
        Outcome outcome = run(Math.round(60e9 / each) * wave, Math.min(wave, 512), wave, _ -> each);
        assertWithMessage("%s of %s ns", wave, each).that(outcome.longestPiece).isLessThan(0.5);
        assertWithMessage("%s of %s ns", wave, each).that(outcome.overhead).isLessThan(0.02);
      }
    }
  }

  @Test
  void itemsThatGrowSlowerGetSmallerPieces() {
    assertThat(run(3_000_000, 512, 2000, at -> 1e3 + 10.0 * (double) at).longestPiece)
        .isLessThan(0.5);
  }
}
