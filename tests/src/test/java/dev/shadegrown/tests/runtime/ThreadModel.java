package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * One of several threads that make random calls on one device, while others interrupt it. It knows
 * what each of its reads must return, and which exception each call may or must throw.
 */
final class ThreadModel {
  private static final int LENGTH = 64;

  /** What a buffer holds. */
  enum State {
    /** The model's values. */
    SOUND,
    /** Computed after a failure of this thread, and so either the values or a refusal. */
    SUSPECT,
    /** Computed from a failure. */
    SPOILED
  }

  static final class Ints {
    final GpuBuffer<int[]> buffer;
    final ThreadModel maker;
    int[] values;
    State state = State.SOUND;

    /** How often its maker had been cancelled when it was last replaced whole. */
    int cancellations;

    Ints(ThreadModel maker, int[] values) {
      this.maker = maker;
      this.values = values;
      buffer = maker.gpu.buffer(values);
      cancellations = maker.cancellations.get();
    }
  }

  private record Pending(CompletableFuture<int[]> future, int[] expected) {}

  final AtomicInteger cancellations = new AtomicInteger();
  int reads;
  int failures;
  volatile Thread thread;

  private final Gpu gpu;
  private final Random random;
  private final int id;
  private final Queue<Ints> handedOver;
  private final List<Ints> buffers = new ArrayList<>();
  private final List<Pending> pending = new ArrayList<>();

  /** The index that the first failure which it has not heard of will name; else 0. */
  private int owed;

  private int serial;

  ThreadModel(Gpu gpu, int id, long seed, Queue<Ints> handedOver) {
    this.gpu = gpu;
    this.id = id;
    this.handedOver = handedOver;
    random = new Random(seed * 31 + id);
  }

  void step() {
    try {
      while (buffers.size() < 4) {
        buffers.add(new Ints(this, values()));
      }
      switch (random.nextInt(20)) {
        case 0, 1, 2 -> write(any());
        case 3, 4, 5, 6 -> read(any());
        case 7, 8, 9 -> mix();
        case 10, 11 -> gather(false);
        case 12 -> gather(random.nextInt(3) == 0);
        case 13 -> copy();
        case 14 -> readLater();
        case 15 -> runOnce();
        case 16 -> churn();
        case 17 -> part();
        case 18 -> receive();
        default -> hearing(gpu::finish);
      }
    } catch (CancellationException interrupted) {
      recover(interrupted);
    }
  }

  /** Hears of its last failure, so that closing the device throws none. */
  void end() {
    recover(null);
  }

  private void write(Ints ints) {
    ints.values = values();
    ints.buffer.write(ints.values);
    ints.state = State.SOUND;
    ints.cancellations = cancellations.get();
  }

  private void read(Ints ints) {
    hearing(
        () -> {
          try {
            int[] actual = ints.buffer.read();
            assertThat(ints.state).isNotEqualTo(State.SPOILED);
            assertThat(actual).isEqualTo(ints.values);
            reads++;
          } catch (CancellationException e) {
            throw e;
          } catch (IllegalStateException refusal) {
            assertThat(refusal).hasMessageThat().contains("no result");
            assertThat(ints.state != State.SOUND || mayBeStopped(ints)).isTrue();
          } catch (ArrayIndexOutOfBoundsException failure) {
            if (owed != 0) {
              throw failure;
            }
            // Only another thread's data brings that thread's failure.
            assertThat(ints.maker).isNotEqualTo(this);
            assertThat(indexOf(failure) / 1_000_000).isEqualTo(ints.maker.id);
            assertThat(ints.state != State.SOUND || mayBeStopped(ints)).isTrue();
          }
        });
  }

  private boolean mayBeStopped(Ints ints) {
    return !ints.maker.equals(this)
        && (ints.maker.thread.isInterrupted()
            || ints.maker.cancellations.get() != ints.cancellations);
  }

  private void mix() {
    Ints from = any();
    Ints to = any();
    if (!from.equals(to) && to.state == State.SOUND) {
      int k = random.nextInt();
      MixGpu.bind(gpu, k, from.buffer, to.buffer).run(LENGTH);
      int[] old = to.values;
      to.values = IntStream.range(0, LENGTH).map(i -> old[i] * 31 + from.values[i] + k).toArray();
      to.state = computedFrom(from);
    }
  }

  private void gather(boolean failing) {
    Ints from = any();
    Ints to = any();
    if (from.equals(to) || to.state != State.SOUND) {
      return;
    }
    int[] picks = random.ints(LENGTH, 0, LENGTH).toArray();
    to.values = Arrays.stream(picks).map(pick -> from.values[pick]).toArray();
    int index = id * 1_000_000 + ++serial % 1_000_000;
    if (failing) {
      picks[random.nextInt(LENGTH)] = index;
    }
    try (GpuBuffer<int[]> buffer = gpu.buffer(picks)) {
      GatherGpu.bind(gpu, buffer, from.buffer, to.buffer).run(LENGTH);
    }
    to.state = failing ? State.SPOILED : computedFrom(from);
    owed = failing && owed == 0 ? index : owed;
  }

  /** Now and then long enough to go out in pieces. */
  private void churn() {
    Ints to = any();
    if (to.state == State.SOUND) {
      boolean large = random.nextInt(20) == 0;
      int turns = 1 << random.nextInt(large ? 9 : 4);
      ChurnGpu.bind(gpu, turns, -1, to.buffer).run(large ? 1 << 17 : LENGTH);
      to.values = IntStream.range(0, LENGTH).map(i -> Churn.after(i, turns)).toArray();
      to.state = computedFrom(to);
    }
  }

  private State computedFrom(Ints input) {
    return input.state == State.SOUND && owed != 0 ? State.SUSPECT : input.state;
  }

  private void copy() {
    Ints from = any();
    Ints to = any();
    if (!from.equals(to)) {
      from.buffer.copyTo(to.buffer);
      to.values = from.values;
      to.state = from.state;
    }
  }

  private void readLater() {
    Ints from = any();
    if (owed == 0 && from.state == State.SOUND) {
      pending.add(new Pending(from.buffer.readAsync(), from.values));
    }
    if (pending.size() > 3) {
      Pending oldest = pending.removeFirst();
      assertThat(oldest.future.join()).isEqualTo(oldest.expected);
      reads++;
    }
  }

  private void runOnce() {
    int[] from = values();
    int[] to = new int[LENGTH];
    hearing(
        () -> {
          gpu.run(new Mix(0, from, to), LENGTH);
          assertThat(to).isEqualTo(from);
        });
  }

  /** Closes a buffer, leaves it to the collector, or hands it to any thread. */
  private void part() {
    Ints ints = buffers.remove(random.nextInt(buffers.size()));
    switch (random.nextInt(3)) {
      case 0 -> ints.buffer.close();
      case 1 -> handedOver.add(ints);
      default -> {}
    }
  }

  private void receive() {
    Ints ints = handedOver.poll();
    if (ints != null) {
      try (var _ = ints.buffer) {
        if (!ints.maker.equals(this) || ints.cancellations == cancellations.get()) {
          read(ints);
        }
      }
    }
  }

  /** Makes a call that must throw this thread's failure, exactly if it is owed one. */
  private void hearing(Runnable call) {
    if (owed == 0) {
      call.run();
      return;
    }
    try {
      call.run();
      throw new AssertionError("the failure at index " + owed + " was not thrown");
    } catch (ArrayIndexOutOfBoundsException failure) {
      assertThat(indexOf(failure)).isEqualTo(owed);
      owed = 0;
      failures++;
    }
  }

  /** Any of its work may have been stopped, so it starts afresh. */
  private void recover(CancellationException interrupted) {
    cancellations.incrementAndGet();
    assertWithMessage("%s", interrupted).that(Thread.interrupted() || interrupted == null).isTrue();
    buffers.clear();
    pending.clear();
    owed = 0;
    for (boolean quiet = false; !quiet; ) {
      try {
        gpu.finish();
        quiet = true;
      } catch (CancellationException again) {
        cancellations.incrementAndGet();
        assertThat(Thread.interrupted()).isTrue();
      } catch (ArrayIndexOutOfBoundsException failure) {
        assertThat(indexOf(failure) / 1_000_000).isEqualTo(id);
      }
    }
  }

  private static int indexOf(ArrayIndexOutOfBoundsException failure) {
    return Integer.parseInt(failure.getMessage().split(" ", -1)[1]);
  }

  private Ints any() {
    return buffers.get(random.nextInt(buffers.size()));
  }

  private int[] values() {
    return random.ints(LENGTH).toArray();
  }
}
