package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.ivec3;

import dev.shadegrown.IVec3;
import dev.shadegrown.testkit.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples whose result is numbers, against plain Java loops. */
final class NumbersTest extends OnGpu {
  @Test
  void saxpyPrintsItsSums() {
    assertThat(Command.java(Saxpy.class.getName()).run().succeeded().out().lines().toList())
        .containsExactly(
            "once:       [12.0, 24.0, 36.0, 48.0]",
            "1000 steps: [499512.0, 999024.0, 1498536.0, 1998048.0]");
  }

  @Test
  void theOtherProgramsRunToo(@TempDir Path folder) throws IOException {
    Path text = Files.writeString(folder.resolve("a.txt"), "AAB");
    assertThat(Command.java(Histogram.class.getName(), text).run().succeeded().out())
        .containsMatch("40-4f +3 #{60}");
    assertThat(Command.java(MatrixProduct.class.getName(), 20).run().succeeded().out())
        .containsMatch("is (\\S+) on the GPU and \\1 on the JVM");
  }

  @Test
  void histogramCountsEveryByte() {
    for (int length : new int[] {0, 1, 255, 100_003}) {
      byte[] data = Histogram.bellCurve(length);
      int[] expected = new int[Histogram.BINS];
      for (byte value : data) {
        expected[value & 255]++;
      }
      assertThat(Histogram.count(gpu, data)).isEqualTo(expected);
    }
  }

  @Test
  void matrixProductHasAnyShape() {
    for (IVec3 shape :
        List.of(ivec3(1, 1, 1), ivec3(16, 32, 16), ivec3(37, 53, 19), ivec3(3, 0, 2))) {
      int rows = shape.x();
      int inner = shape.y();
      int columns = shape.z();
      float[] a = MatrixProduct.random(rows * inner, 1);
      float[] b = MatrixProduct.random(inner * columns, 2);
      float[] expected = new float[rows * columns];
      for (int i = 0; i < expected.length; i++) {
        for (int k = 0; k < inner; k++) {
          expected[i] += a[i / columns * inner + k] * b[k * columns + i % columns];
        }
      }
      assertThat(MatrixProduct.multiply(gpu, rows, inner, columns, a, b))
          .usingTolerance(1e-4)
          .containsExactly(expected)
          .inOrder();
    }
  }

  @Test
  void optionPricesAreTheTextbooks() {
    var call = new OptionPricing.Call(100, 100, 1, 0.05, 0.2);
    assertThat(OptionPricing.byFormula(gpu, call)[0]).isWithin(1e-12).of(10.450583572185566);
    assertThat(OptionPricing.bySimulation(gpu, call)).isWithin(0.05).of(10.4506);
  }
}
