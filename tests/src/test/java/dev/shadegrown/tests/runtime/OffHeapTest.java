package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import dev.shadegrown.*;
import dev.shadegrown.runtime.Compute;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.runtime.OffHeap;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Memory outside the heap, on a device, on one that cannot bind it whole, and on the JVM. */
final class OffHeapTest extends OnGpu {
  private static final int N = 700_003;
  private static final int[] VALUES = new Random(1).ints(N, 1, 1000).toArray();

  private static final Compute SMALL =
      Compute.on(Gpu.open(GpuOptions.DEFAULT.limit("maxStorageBufferBindingSize", 1 << 20)));

  private static final List<Compute> ALL = List.of(Compute.on(gpu), SMALL, Compute.onJvm());

  @AfterAll
  static void close() {
    SMALL.close();
  }

  @Shader
  record Work(int[] table, int[] in, int[] out, long[] total) {
    Work {
      if (in.length != out.length) {
        throw new IllegalArgumentException("lengths differ");
      }
    }

    @ComputeEntry
    void run(@Index int i) {
      out[i] = 7000 / in[i] + table[in[i] & 1];
      total[0] += in[i];
    }

    @ComputeEntry
    void reverse(@Index int i) {
      out[i] = in[in.length - 1 - i];
    }
  }

  @Shader
  record Twice(int[] in, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = 2 * in[i];
    }
  }

  private static MemorySegment filled(Arena arena, int[] values) {
    return arena.allocate(4L * values.length, 4).copyFrom(MemorySegment.ofArray(values));
  }

  private static OffHeap work(MemorySegment in, MemorySegment out, long[] total) {
    MemorySegment table = filled(Arena.ofAuto(), new int[] {10, 20}).asReadOnly();
    return OffHeap.shader(
        memory ->
            new Work(
                memory.array(int[].class, table),
                memory.array(int[].class, in),
                memory.array(int[].class, out),
                total));
  }

  private static OffHeap twice(MemorySegment in, MemorySegment out) {
    return OffHeap.shader(
        memory -> new Twice(memory.array(int[].class, in), memory.array(int[].class, out)));
  }

  private static void assertHolds(MemorySegment actual, IntStream expected) {
    assertThat(Arrays.mismatch(actual.toArray(JAVA_INT), expected.toArray())).isEqualTo(-1);
  }

  private static void everywhere(Consumer<Compute> test) {
    ALL.forEach(test);
  }

  @Test
  void anElementwiseEntryMayAccumulateAndLeavesTheRestAlone() {
    everywhere(
        compute -> {
          try (Arena shared = Arena.ofShared();
              Arena confined = Arena.ofConfined()) {
            for (Arena arena : List.of(shared, confined)) {
              MemorySegment out = filled(arena, VALUES);
              long[] total = {1};
              compute.run(work(filled(arena, VALUES), out, total), N - 2);
              assertHolds(
                  out,
                  IntStream.range(0, N)
                      .map(
                          i -> i < N - 2 ? 7000 / VALUES[i] + 10 + VALUES[i] % 2 * 10 : VALUES[i]));
              assertThat(total[0]).isEqualTo(1 + IntStream.of(VALUES).limit(N - 2).sum());
            }
          }
        });
  }

  @Test
  void anyOtherEntrySeesTheWholeMemoryAndItsLength() {
    MemorySegment in = filled(Arena.ofAuto(), VALUES);
    for (Compute compute : List.of(ALL.getFirst(), ALL.getLast())) {
      MemorySegment out = Arena.ofAuto().allocate(4L * N, 4);
      compute.run(work(in, out, new long[1]), "reverse", N);
      assertHolds(out, IntStream.range(0, N).map(i -> VALUES[N - 1 - i]));
      refused(
          ArrayIndexOutOfBoundsException.class,
          () -> compute.run(twice(in, out), N + 1),
          "Index " + N + " out of bounds for length " + N);
    }
    invalid(
        () -> SMALL.run(work(in, filled(Arena.ofAuto(), VALUES), new long[1]), "reverse", N),
        "over this device's");
  }

  @Test
  void aRunSeesNothingOfTheMemoryThatTheLastOneCopied() {
    for (int[] values : List.of(VALUES, new int[N], new int[] {4, 5, 6}, new int[] {7, 8, 9})) {
      int n = values.length;
      MemorySegment out = Arena.ofAuto().allocate(4L * n, 4);
      ALL.getLast().run(work(filled(Arena.ofAuto(), values), out, new long[1]), "reverse", n - 1);
      assertHolds(out, IntStream.range(0, n).map(i -> i < n - 1 ? values[n - 1 - i] : 0));
    }
  }

  @Test
  void memoryMixesWithArraysAndMayBeInputAndOutput() {
    everywhere(
        compute -> {
          MemorySegment both = Arena.ofAuto().allocate(4L * N + 1, 4).asSlice(1);
          compute.run(
              OffHeap.shader(memory -> new Twice(VALUES, memory.array(int[].class, both))), N);
          compute.run(twice(both, both), N);
          int[] out = new int[N];
          compute.run(OffHeap.shader(memory -> new Twice(memory.array(int[].class, both), out)), N);
          assertHolds(MemorySegment.ofArray(out), IntStream.of(VALUES).map(value -> 8 * value));
        });
  }

  @Test
  void nothingIsCopiedToTheHeap() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    OffHeap shader = twice(filled(Arena.ofAuto(), VALUES), filled(Arena.ofAuto(), VALUES));
    everywhere(
        compute -> {
          compute.run(shader, 1);
          long before = threads.getCurrentThreadAllocatedBytes();
          compute.run(shader, compute.gpu().isPresent() ? N : 1000);
          assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(2L * N);
        });
  }

  @Test
  void aBufferIsReadInTheOrderThatIsStatedAndNeverGuessed() {
    ByteBuffer big = ByteBuffer.allocateDirect(8).putInt(0, 1).putInt(4, 300);
    // As Arrow gives it: little-endian bytes in a buffer that claims to be big-endian.
    ByteBuffer claimed = ByteBuffer.allocateDirect(8);
    everywhere(
        compute -> {
          compute.run(
              OffHeap.shader(
                  memory ->
                      new Twice(
                          memory.array(int[].class, big, BIG_ENDIAN),
                          memory.array(int[].class, claimed.putLong(0, 0), LITTLE_ENDIAN))),
              2);
          assertThat(claimed.duplicate().order(LITTLE_ENDIAN).getInt(4)).isEqualTo(600);
        });
    assertThat(gpu.buffer(int[].class, big, BIG_ENDIAN).read()).isEqualTo(new int[] {1, 300});
    assertThat(gpu.buffer(int[].class, claimed, LITTLE_ENDIAN).read())
        .isEqualTo(new int[] {2, 600});
    invalid(() -> OffHeap.shader(memory -> memory.array(int[].class, big)), "big-endian", "Arrow");
    invalid(() -> gpu.buffer(Vec2[].class, big, BIG_ENDIAN), "no array of numbers");
  }

  @Test
  void aFailureInALaterSliceSaysWhereThatStarts() {
    MemorySegment in = filled(Arena.ofAuto(), VALUES);
    in.setAtIndex(JAVA_INT, 200_000, 0);
    MemorySegment out = Arena.ofAuto().allocate(4L * N, 4);
    Throwable thrown =
        assertThrows(ArithmeticException.class, () -> SMALL.run(work(in, out, new long[1]), N));
    assertThat(thrown).hasMessageThat().contains("invocation " + (200_000 - 131_072));
    assertThat(thrown.getSuppressed()[0]).hasMessageThat().contains("from item 131072");
    assertThrows(ArithmeticException.class, () -> ALL.getLast().run(work(in, out, new long[1]), N));
    assertThat(out.getAtIndex(JAVA_INT, 199_999)).isGreaterThan(0);
  }

  @Shader
  record Fixed(@Length(2) int[] pair, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = pair[i];
    }
  }

  @Test
  void unusableMemoryIsRefusedBeforeAnythingRuns() {
    MemorySegment open = filled(Arena.ofAuto(), new int[] {1, 2, 3});
    MemorySegment closed;
    try (Arena arena = Arena.ofConfined()) {
      closed = arena.allocate(12, 4);
    }
    everywhere(
        compute -> {
          refused(
              IllegalStateException.class,
              () -> compute.run(twice(closed, open), 3),
              "Twice.in",
              "closed");
          invalid(
              () -> compute.run(twice(MemorySegment.ofArray(new int[3]), open.asReadOnly()), 3),
              "Twice.out",
              "read-only");
          invalid(() -> compute.run(twice(open, open.asReadOnly()), 3), "read-only");
          invalid(() -> compute.run(twice(open.asSlice(0, 8), open.asSlice(4)), 2), "overlap");
          invalid(
              () ->
                  compute.run(
                      OffHeap.shader(
                          memory -> new Twice(memory.array(int[].class, open).clone(), new int[3])),
                      3),
              "no component of");
          invalid(
              () ->
                  compute.run(
                      OffHeap.shader(
                          memory -> new Fixed(memory.array(int[].class, open), new int[2])),
                      2),
              "Fixed.pair",
              "@Length");
        });
    invalid(() -> twice(open.asSlice(1), open), "11 bytes are no whole int[]");
    assertHolds(open, IntStream.of(1, 2, 3));
  }

  @Shader
  record Noisy(int[] in, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      if (in[i] == 0) {
        System.out.println("zero");
      }
      out[i] = 1;
    }
  }

  @Test
  void memoryThatIsClosedMidwayEndsOnlyThatRun() {
    PrintStream console = System.out;
    everywhere(
        compute -> {
          Arena arena = Arena.ofShared();
          MemorySegment in = filled(Arena.ofAuto(), VALUES);
          in.setAtIndex(JAVA_INT, 5, 0);
          MemorySegment out = arena.allocate(4L * N, 4);
          OffHeap shader =
              OffHeap.shader(
                  memory ->
                      new Noisy(memory.array(int[].class, in), memory.array(int[].class, out)));
          System.setOut(
              new PrintStream(
                  new OutputStream() {
                    @Override
                    public void write(int unused) {
                      if (arena.scope().isAlive()) {
                        arena.close();
                      }
                    }
                  }));
          try {
            refused(
                IllegalStateException.class, () -> compute.run(shader, N), "closed during the run");
          } finally {
            System.setOut(console);
          }
          compute.gpu().ifPresent(OnGpu::assertWorks);
        });
  }
}
