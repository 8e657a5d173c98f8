package dev.shadegrown.tests.numbers;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.Cpu;
import dev.shadegrown.Index;
import dev.shadegrown.Length;
import dev.shadegrown.Shader;
import dev.shadegrown.Uniform;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.gl.Gl;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A double keeps its bits on every way into and out of a shader. */
class DoubleDataTest {
  record Scale(float gain, double factor, @Length(2) double[] offsets) {}

  static final class Account {
    int id;
    double balance;
  }

  @Shader
  record Everywhere(
      double plain,
      @Constant double fixed,
      int fixed_low,
      @Uniform Scale scale,
      Account[] accounts,
      double[] out) {
    @ComputeEntry
    void run(@Index int i) {
      accounts[i].balance += plain / scale.factor() + scale.offsets()[i & 1];
      out[i] = accounts[i].balance / fixed + fixed_low;
    }
  }

  @Shader
  record Reports(double[] in) {
    @ComputeEntry
    void run(@Index int i) {
      System.out.println("half of " + in[i] + " is " + in[i] / 2);
      if (in[i] < 0) {
        throw new IllegalArgumentException("negative: " + in[i]);
      }
    }
  }

  private static Everywhere everywhere() {
    Account[] accounts = new Account[3];
    Arrays.setAll(accounts, i -> new Account());
    accounts[1].balance = 1e-9;
    return new Everywhere(
        0.1, -Math.PI, 1, new Scale(2, 7, new double[] {1e-7, 1e300}), accounts, new double[3]);
  }

  private static void assertAgrees(Consumer<Everywhere> device) {
    Everywhere expected = everywhere();
    Cpu.run(expected, 3);
    Everywhere actual = everywhere();
    device.accept(actual);
    assertThat(actual.out()).isEqualTo(expected.out());
    assertThat(actual.accounts()[2].balance).isEqualTo(expected.accounts()[2].balance);
  }

  @Test
  void componentsOnWgpu() {
    try (Gpu gpu = Gpu.open()) {
      assertAgrees(shader -> gpu.run(shader, 3));
    }
  }

  @Test
  void componentsOnOpenGl() {
    assertAgrees(shader -> Gl.run(shader, 3));
  }

  @Test
  void longArraysAreCopiedWhole() {
    double[] values = new SplittableRandom(1).doubles(5000).toArray();
    try (Gpu gpu = Gpu.open()) {
      assertThat(gpu.buffer(values).read()).isEqualTo(values);
    }
  }

  @Test
  void printsAndMessagesShowEveryDigit() {
    PrintStream original = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try (Gpu gpu = Gpu.open()) {
      assertThat(
              assertThrows(
                  IllegalArgumentException.class,
                  () -> gpu.run(new Reports(new double[] {-1 / 3.0}), 1)))
          .hasMessageThat()
          .startsWith("negative: -0.3333333333333333 ");
    } finally {
      System.setOut(original);
    }
    assertThat(printed.toString(UTF_8))
        .contains("half of -0.3333333333333333 is -0.16666666666666666");
  }

  @Test
  void aVaryingIsRefusedWithItsFix() {
    Compiled compiled =
        Javac.compile(
            Javac.IMPORTS
                + """
                @Shader record Deep() {
                  record Out(@ClipPosition Vec4 position, double depth) {}
                  @VertexEntry Out vertex() { return new Out(Vec4.ZERO, 1); }
                }
                """);
    assertThat(compiled.errors().getFirst().text()).contains("depth is a double");
    assertThat(compiled.errors().getFirst().text()).contains("declare it float");
  }
}
