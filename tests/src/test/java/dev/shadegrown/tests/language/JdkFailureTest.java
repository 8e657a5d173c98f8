package dev.shadegrown.tests.language;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The JDK's methods throw on the GPU exactly where they do on the JVM, and change nothing then. */
class JdkFailureTest {
  private static final int LEAST = Integer.MIN_VALUE;
  private static final int MOST = Integer.MAX_VALUE;
  @AutoClose private static final Gpu gpu = Gpu.open();

  @Shader
  record Ranges(int kind, int x, int y, int z, int[] a, int[] out, AtomicIntegerArray cells) {
    static final int KINDS = 8;

    @ComputeEntry
    void run(@Index int i) {
      int[] local = {7, 8, 9};
      switch (kind) {
        case 0 -> Arrays.fill(out, x, y, 7);
        case 1 -> Arrays.fill(local, x, y, 1);
        case 2 -> System.arraycopy(a, x, out, y, z);
        case 3 -> System.arraycopy(a, x, local, y, z);
        case 4 -> out[0] = Arrays.copyOfRange(a, 4, 6)[1] + 1;
        case 5 -> out[0] = Arrays.copyOfRange(a, 5, 7)[0];
        case 6 -> out[0] = "abcd".charAt(x);
        default -> out[0] = cells.get(x);
      }
      out[i + 1] += local[0] + local[2];
    }
  }

  @TestFactory
  Stream<DynamicTest> rangesAreCheckedBeforeAnythingIsCopied() {
    int[] edges = {-1, 0, 1, 3, 4, 5};
    return each(
        Ranges.KINDS,
        kind -> {
          for (int x : edges) {
            for (int y : kind < 4 ? edges : new int[1]) {
              for (int z : kind == 2 || kind == 3 ? new int[] {-1, 0, 2, 4} : new int[1]) {
                Supplier<Ranges> make =
                    () ->
                        new Ranges(
                            kind,
                            x,
                            y,
                            z,
                            new int[] {1, 2, 3, 4},
                            new int[4],
                            new AtomicIntegerArray(4));
                compare(make, Ranges::out, kind + ": " + x + ", " + y + ", " + z);
              }
            }
          }
        });
  }

  @Shader
  record Numbers(int kind, int x, int y, int[] out) {
    static final int KINDS = 24;

    @ComputeEntry
    void run(@Index int i) {
      long a = (long) x << 32;
      long b = y;
      float low = x == LEAST ? Float.NaN : x;
      float high = y == MOST ? Float.NaN : y == -1 ? -0f : y;
      long result =
          switch (kind) {
            case 0 -> Math.addExact(x, y);
            case 1 -> Math.subtractExact(x, y);
            case 2 -> Math.multiplyExact(x, y);
            case 3 -> Math.multiplyExact(a, y);
            case 4 -> Math.addExact(a, b << 32) - Math.subtractExact(a, b);
            case 5 -> Math.incrementExact(x) + Math.decrementExact(y);
            case 6 -> Math.negateExact(x) + Math.negateExact(b << 32);
            case 7 -> Math.absExact(x) + Math.absExact(b << 32);
            case 8 -> Math.toIntExact(x * b);
            case 9 -> Math.divideExact(x, y);
            case 10 -> Math.divideExact(a, b);
            case 11 -> Math.floorDiv(x, y) + Math.floorDiv(a, y);
            case 12 -> Math.floorMod(a, b) + Math.floorMod(x, y);
            case 13 -> Math.ceilDiv(a, y) + Math.ceilDiv(x, y);
            case 14 -> Math.ceilMod(x, y) + Math.ceilMod(a, b);
            case 15 -> Math.floorDivExact(x, y);
            case 16 -> Math.ceilDivExact(a, b);
            case 17 -> Integer.divideUnsigned(x, y);
            case 18 -> Integer.remainderUnsigned(x, y);
            case 19 -> Long.remainderUnsigned(a, b) + Long.divideUnsigned(a, b);
            case 20 -> Math.clamp(1, x, y);
            case 21 -> (int) Math.clamp(1f, low, high);
            case 22 -> StrictMath.floorMod(x, y);
            default -> Math.clamp(1L, a, b);
          };
      out[i] = (int) (result ^ (result >> 32));
    }
  }

  @TestFactory
  Stream<DynamicTest> arithmeticThrowsWhereTheJvmDoes() {
    int[] edges = {LEAST, -1, 0, 2, MOST};
    return each(
        Numbers.KINDS,
        kind -> {
          for (int x : edges) {
            for (int y : edges) {
              // A failure has no room for the two longs of that message.
              compare(
                  () -> new Numbers(kind, x, y, new int[1]),
                  Numbers::out,
                  kind + ": " + x + ", " + y,
                  kind != Numbers.KINDS - 1);
            }
          }
        });
  }

  private static Stream<DynamicTest> each(int kinds, IntConsumer test) {
    return IntStream.range(0, kinds)
        .mapToObj(kind -> DynamicTest.dynamicTest("kind " + kind, () -> test.accept(kind)));
  }

  private static <S> void compare(Supplier<S> make, Function<S, int[]> out, String name) {
    compare(make, out, name, true);
  }

  private static <S> void compare(
      Supplier<S> make, Function<S, int[]> out, String name, boolean sameMessage) {
    S onJvm = make.get();
    S onGpu = make.get();
    try {
      Cpu.run(onJvm, 1);
    } catch (RuntimeException expected) {
      Throwable actual = assertThrows(RuntimeException.class, () -> gpu.run(onGpu, 1), name);
      assertWithMessage(name).that(actual.getClass()).isEqualTo(expected.getClass());
      if (sameMessage && expected.getMessage() != null) {
        assertWithMessage(name).that(actual).hasMessageThat().startsWith(expected.getMessage());
      }
      return;
    }
    gpu.run(onGpu, 1);
    assertWithMessage(name).that(out.apply(onGpu)).isEqualTo(out.apply(onJvm));
  }
}
