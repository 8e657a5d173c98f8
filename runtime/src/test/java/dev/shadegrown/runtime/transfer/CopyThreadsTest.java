package dev.shadegrown.runtime.transfer;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class CopyThreadsTest {
  private static final int UNIT_BYTES = 16 << 10;

  @Test
  void aJobThatRunsAgainCoversEachUnitOnce() {
    IntStream.range(0, 3)
        .parallel()
        .forEach(
            seed -> {
              AtomicIntegerArray visits = new AtomicIntegerArray(64);
              CopyThreads.Job job =
                  new CopyThreads.Job(
                      (from, count) ->
                          IntStream.range(from, from + count).forEach(visits::incrementAndGet));
              Random random = new Random(seed);
              for (int round = 0; round < 3000; round++) {
                int units = random.nextInt(1, visits.length());
                job.run(units, UNIT_BYTES);
                for (int i = 0; i < visits.length(); i++) {
                  assertThat(visits.getAndSet(i, 0)).isEqualTo(i < units ? 1 : 0);
                }
              }
            });
  }

  @Test
  void aFailureIsThrownOnceAndAnInterruptIsKept() {
    CopyThreads.Job job =
        new CopyThreads.Job((from, count) -> Objects.checkFromIndexSize(from, count, 40));
    assertThrows(IndexOutOfBoundsException.class, () -> job.run(41, UNIT_BYTES));
    Thread.currentThread().interrupt();
    job.run(40, UNIT_BYTES);
    assertThat(Thread.interrupted()).isTrue();
  }
}
