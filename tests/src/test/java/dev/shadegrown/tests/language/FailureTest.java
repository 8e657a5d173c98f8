package dev.shadegrown.tests.language;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.*;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Where the JVM throws or prints, so does the GPU. */
class FailureTest {
  @AutoClose private static final Gpu gpu = Gpu.open();

  @Shader
  record Faulty(int kind, int[] data, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      int x = data[i];
      int[] local = {1, 2, 3};
      switch (kind) {
        case 0 -> out[i] = data[x];
        case 1 -> out[x] = 1;
        case 2 -> out[i] = local[x];
        case 3 -> out[i] = 7 / (x - 9);
        case 4 -> out[i] = (int) (7L % (x - 9));
        case 5 -> out[i] = Math.floorMod(1, x + 1);
        case 6 -> out[i] = Math.floorMod(1, x - 9);
        case 7 -> out[i] = small(x);
        case 8 -> out[i] = data[x] + 1 / (x - 9);
        case 9 -> out[i] = Math.addExact(Integer.MAX_VALUE, x);
        case 10 -> {
          while (data[x] != 9) {
            x++;
          }
        }
        default -> {
          assert x < 5 : "x is " + x;
        }
      }
    }

    static int small(int x) {
      if (x > 5) {
        throw new IllegalArgumentException("too large: " + x);
      }
      return x;
    }
  }

  @TestFactory
  Stream<DynamicTest> theHostGetsTheExceptionOfTheJvm() {
    return IntStream.of(0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 11)
        .mapToObj(
            kind ->
                DynamicTest.dynamicTest(
                    "kind " + kind,
                    () -> {
                      Faulty shader = new Faulty(kind, new int[] {0, 0, 9, 0}, new int[4]);
                      Throwable expected = assertThrows(Throwable.class, () -> shader.run(2));
                      Throwable actual =
                          assertThrows(expected.getClass(), () -> gpu.run(shader, 4));
                      int line =
                          Arrays.stream(expected.getStackTrace())
                              .filter(frame -> "FailureTest.java".equals(frame.getFileName()))
                              .findFirst()
                              .orElseThrow()
                              .getLineNumber();
                      assertThat(actual).hasMessageThat().contains(expected.getMessage());
                      assertThat(actual).hasMessageThat().contains("FailureTest.java:" + line);
                      assertThat(actual).hasMessageThat().containsMatch("invocation \\(?2");
                      assertThat(shader.out()).isEqualTo(new int[4]);
                    }));
  }

  @Shader
  record Shift(int by, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i + by] = i + 1;
    }
  }

  @Test
  void theFailedWriteIsSkipped() {
    try (GpuBuffer<int[]> out = gpu.buffer(new int[4])) {
      FailureTest_ShiftGpu.bind(gpu, 4, out).run(3);
      assertThrows(ArrayIndexOutOfBoundsException.class, out::read);
      out.write(new int[4]);
      FailureTest_ShiftGpu.bind(gpu, 1, out).run(3);
      assertThat(out.read()).isEqualTo(new int[] {0, 1, 2, 3});
    }
  }

  @Shader
  record Copy(float[] from, float[] to) {
    @ComputeEntry
    void run(@Index int i) {
      to[i] += from[i];
    }
  }

  @Test
  void aStreamingKernelRunsEachItemOnceAndIsStillChecked() {
    for (int count : new int[] {1, 42, 1023, 1024, 1025, 5000}) {
      float[] from = new float[5000];
      Arrays.fill(from, 1);
      float[] to = new float[5000];
      gpu.run(new Copy(from, to), count);
      Arrays.fill(from, count, from.length, 0);
      assertThat(to).isEqualTo(from);
    }
    Throwable failure =
        assertThrows(
            ArrayIndexOutOfBoundsException.class,
            () -> gpu.run(new Copy(new float[2047], new float[2048]), 2048));
    assertThat(failure).hasMessageThat().contains("Index 2047 out of bounds for length 2047");
    assertThat(failure).hasMessageThat().containsMatch("invocation \\(?2047");
  }

  @Shader
  record Sums(int n, int[] terms, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      int sum = 0;
      for (int j = 0; j < n; j++) {
        sum += terms[j] + 100 / terms[(j + i) % terms.length];
      }
      out[i] += sum;
    }
  }

  @Test
  void aLoopThatIsCheckedAheadFailsWhereTheJvmDoes() {
    Sums sound = new Sums(2, new int[] {1, 2, 4}, new int[] {1000, 2000});
    gpu.run(sound, 2);
    assertThat(sound.out()).isEqualTo(new int[] {1153, 2078});
    assertThat(
            assertThrows(
                ArrayIndexOutOfBoundsException.class,
                () -> gpu.run(new Sums(5, new int[] {1, 2, 4}, new int[1]), 1)))
        .hasMessageThat()
        .contains("Index 3 out of bounds for length 3");
    assertThrows(
        ArithmeticException.class, () -> gpu.run(new Sums(5, new int[] {1, 0, 4}, new int[1]), 1));
  }

  enum Side {
    LEFT,
    RIGHT
  }

  record Hit(Vec2 at, Side side) {}

  @Shader
  record Talk(int[] data) {
    @ComputeEntry
    void run(@Index int i) {
      int x = data[i];
      System.out.println(
          "100% of "
              + x
              + ' '
              + (x > 0)
              + " "
              + (char) ('a' + x)
              + " "
              + x * 3000000000L
              + " "
              + new Hit(new Vec2(x, 0.5f), Side.RIGHT));
      System.out.printf("%5d|%.2f|%x%n", x, x / 3f, (byte) -x);
    }
  }

  @Test
  void printsAreThoseOfTheJvm() {
    Talk talk = new Talk(new int[] {2});
    assertThat(printed(() -> gpu.run(talk, 1))).isEqualTo(printed(() -> talk.run(0)));
  }

  private static String printed(Runnable action) {
    PrintStream saved = System.out;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    System.setOut(new PrintStream(bytes, true, UTF_8));
    try {
      action.run();
    } finally {
      System.setOut(saved);
    }
    return bytes.toString(UTF_8);
  }
}
