package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec2;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.Range;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuOptions;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a compute entry throws and prints. */
final class FaultTest extends OnGpu {
  enum Side {
    LEFT,
    RIGHT
  }

  record Pair(Side side, Vec2 at) {}

  @Shader
  record Divide(int[] values) {
    @ComputeEntry
    void run(@Index IVec2 at) {
      values[at.x()] = 100 / values[at.x()];
    }

    @ComputeEntry
    void insist(@Index int i) {
      if (values[i] == 0) {
        throw new IllegalStateException("zero");
      }
    }
  }

  @Shader
  record Talk(long big) {
    @ComputeEntry
    void run(@Index int i) {
      System.out.println(
          "item "
              + i
              + " "
              + big
              + " "
              + (i > 0)
              + " 100% "
              + new Pair(Side.RIGHT, vec2(1.5f, (float) i)));
    }
  }

  @Shader
  record Guarded(int[] picks, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = (picks[i] >= 0 && sure(picks[i]) == 1) || (picks[i] == 2 && say(i)) ? 1 : 0;
    }

    int sure(int pick) {
      assert pick >= 0;
      return 6 / (pick + 1) / 3;
    }

    boolean say(int i) {
      System.out.println(i);
      return true;
    }
  }

  private static String printed(Runnable work) {
    PrintStream original = System.out;
    var bytes = new ByteArrayOutputStream();
    System.setOut(new PrintStream(bytes, true, StandardCharsets.UTF_8));
    try {
      work.run();
    } finally {
      System.setOut(original);
    }
    return bytes.toString(StandardCharsets.UTF_8);
  }

  @Test
  void theJvmsExceptionComesWithItsLineAndInvocation() {
    float[] y = {1, 1, 1};
    Saxpy shader = new Saxpy(2, new float[] {1, 1}, y);
    Throwable onJvm = assertThrows(ArrayIndexOutOfBoundsException.class, () -> shader.run(2));
    Throwable onGpu = assertThrows(ArrayIndexOutOfBoundsException.class, () -> gpu.run(shader, 3));
    int line = onJvm.getStackTrace()[0].getLineNumber();
    assertThat(onGpu)
        .hasMessageThat()
        .isEqualTo("Index 2 out of bounds for length 2 (at Saxpy.java:" + line + ", invocation 2)");
    assertThat(onGpu.getStackTrace()[0].toString()).endsWith("Saxpy.run(Saxpy.java:" + line + ")");
    assertThat(y).isEqualTo(new float[] {1, 1, 1});
    refused(
        ArithmeticException.class,
        () -> gpu.run(new Divide(new int[] {1, 0}), 2, 1),
        "/ by zero",
        "invocation (1, 0)");
    refused(
        IllegalStateException.class,
        () -> gpu.run(new Divide(new int[] {1, 0}), "insist", 2),
        "zero");
  }

  @Test
  void theRightSideOfATestNeitherFailsNorPrintsUnlessJavaRunsIt() {
    try (Gpu unchecked = Gpu.open(GpuOptions.DEFAULT.unchecked())) {
      for (Gpu device : List.of(gpu, unchecked)) {
        Guarded shader = new Guarded(new int[] {-1, 1, 2, 5}, new int[4]);
        assertThat(printed(() -> device.run(shader, 4)).strip()).isEqualTo("2");
        assertThat(shader.out()).isEqualTo(new int[] {0, 1, 1, 0});
      }
    }
  }

  @Test
  void whatFailedWorkWroteIsNoResultUntilItIsWrittenAgain() {
    GpuBuffer<int[]> untouched = gpu.buffer(new int[] {7});
    GpuBuffer<int[]> values = gpu.buffer(new int[] {5, 0});
    GpuBuffer<int[]> copy = gpu.buffer(int[].class, 2);
    var divide = FaultTest_DivideGpu.bind(gpu, values);
    CompletableFuture<int[]> before = values.readAsync();
    divide.run(2, 1);
    values.copyTo(copy);
    CompletableFuture<int[]> after = values.readAsync();
    assertThat(before.join()).isEqualTo(new int[] {5, 0});
    assertThat(assertThrows(CompletionException.class, after::join))
        .hasCauseThat()
        .isInstanceOf(ArithmeticException.class);
    refused(IllegalStateException.class, values::read, "work that failed");
    refused(IllegalStateException.class, copy::read, "work that failed");
    assertThat(untouched.read()).isEqualTo(new int[] {7});
    values.write(new int[] {5, 10});
    divide.run(2, 1);
    assertThat(values.read()).isEqualTo(new int[] {20, 10});
  }

  @Test
  void finishAndCloseThrowWhatNoReadDid() {
    FaultTest_DivideGpu.bind(gpu, gpu.buffer(new int[1])).run(1, 1);
    assertThrows(ArithmeticException.class, gpu::finish);
    Gpu other = Gpu.open();
    GpuBuffer<int[]> values = other.buffer(new int[1]);
    FaultTest_DivideGpu.bind(other, values).run(1, 1);
    assertThrows(ArithmeticException.class, other::close);
    assertThat(values.isClosed()).isTrue();
    other.close();
  }

  @Test
  void checksCanBeTurnedOff() {
    try (Gpu unchecked = Gpu.open(GpuOptions.DEFAULT.unchecked())) {
      int[] values = {4, 0};
      unchecked.run(new Divide(values), 2, 1);
      assertThat(values[0]).isEqualTo(25);
    }
  }

  @Test
  void printsWhatTheJvmPrints() {
    Talk talk = new Talk(-5_000_000_000L);
    List<String> expected =
        printed(() -> IntStream.range(0, 3).forEach(talk::run)).lines().toList();
    assertThat(printed(() -> gpu.run(talk, 3)).lines().toList())
        .containsExactlyElementsIn(expected);
    List<String> flood = printed(() -> gpu.run(talk, 40_000)).lines().toList();
    assertThat(flood.size()).isIn(Range.open(20_000, 40_000));
    assertThat(flood.stream().filter(line -> !line.contains("-5000000000")).toList()).isEmpty();
    assertThat(printed(() -> gpu.run(talk, 1)).lines().toList())
        .containsExactly(expected.getFirst());
  }
}
