package dev.shadegrown.tests.language;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.Cpu;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Scratch;
import dev.shadegrown.testkit.gl.Gl;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Local arrays whose length comes from a {@code @Constant}. */
class ConstantLengthTest {
  static final class Pile {
    final int[] items;
    int size;

    Pile(int capacity) {
      items = new int[capacity];
    }
  }

  @Shader
  record Windows(@Constant int radius, int[] in, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      int width = 2 * radius + 1;
      int[] window = new int[width];
      for (int k = 0; k < window.length; k++) {
        window[k] = in[(i + k) % in.length];
      }
      Pile pile = new Pile(radius / 2);
      while (pile.size < pile.items.length) {
        pile.items[pile.size] = window[pile.size++];
      }
      int[] sorted = Arrays.copyOf(window, width + 1);
      Arrays.sort(sorted);
      out[i] =
          sorted[radius] * 31
              + sum(pile.items)
              + sum(window.clone())
              + (radius > 2 ? window[5] : 0);
    }

    static int sum(int[] all) {
      int sum = all.length;
      for (int x : all) {
        sum = sum * 3 + x;
      }
      return sum;
    }
  }

  @Shader
  record Square(@Constant int n, int at, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      int[][] cells = new int[n][1 << n];
      cells[at][at] = 7;
      out[i] = cells[n - 1][at] + cells[0].length;
    }
  }

  @Shader
  record Last(@Constant int n, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      int[] all = new int[n];
      all[n - 1 - i] = n - 1;
      out[i] = all[all.length - 1];
    }
  }

  private static int[] windows(int radius, Consumer<Windows> device) {
    int[] out = new int[5];
    device.accept(new Windows(radius, new Random(1).ints(50, -99, 99).toArray(), out));
    return out;
  }

  @Test
  void eachValueGivesItsOwnLength() {
    try (Gpu gpu = Gpu.open()) {
      for (int radius : new int[] {0, 3}) {
        assertThat(windows(radius, shader -> gpu.run(shader, 5)))
            .isEqualTo(windows(radius, shader -> Cpu.run(shader, 5)));
      }
    }
    assertThat(windows(3, shader -> Gl.run(shader, 5)))
        .isEqualTo(windows(3, shader -> Cpu.run(shader, 5)));
    assertThat(assertThrows(Throwable.class, () -> windows(140, shader -> Gl.run(shader, 5))))
        .hasMessageThat()
        .contains("has room for 256");
  }

  @Test
  void theChecksKnowTheLength() {
    try (Gpu gpu = Gpu.open()) {
      int[] out = new int[1];
      gpu.run(new Square(3, 2, out), 1);
      assertThat(out[0]).isEqualTo(15);
      gpu.run(new Last(300, out), 1);
      assertThat(out[0]).isEqualTo(299);
      assertThat(
              assertThrows(
                  ArrayIndexOutOfBoundsException.class, () -> gpu.run(new Square(3, 3, out), 1)))
          .hasMessageThat()
          .contains("Index 3 out of bounds for length 3");
      assertThrows(NegativeArraySizeException.class, () -> gpu.run(new Last(-1, out), 1));
      assertThat(
              assertThrows(IllegalArgumentException.class, () -> gpu.run(new Last(40_000, out), 1)))
          .hasMessageThat()
          .contains("limit of 32767");
    }
  }

  @Test
  void aBrowserRunsWhatFitsAndRefusesTheRest() {
    Path folder = Scratch.folder();
    new Javac()
        .options("-Ashadegrown.export=" + folder)
        .source(
            Javac.IMPORTS
                + """
                @Shader public record Last(@Constant int n, int[] out) {
                  @ComputeEntry void run(@Index int i) {
                    int[] squares = new int[n];
                    for (int k = 0; k < squares.length; k++) squares[k] = k * k;
                    out[i] = squares[n - 1];
                  }
                }
                """)
        .run()
        .succeeded();
    String script =
        """
        const Last = await import(input);
        const gpu = await Last.requestDevice();
        const out = Last.buffers.out.zeroBuffer(gpu, 1);
        Last.bind(gpu, {n: 256, out}).run(1);
        const [fitting] = await out.read();
        gpu.pushErrorScope('validation');
        Last.bind(gpu, {n: 257, out}).run(1);
        return fitting + ' ' + (await gpu.popErrorScope())?.message;
        """;
    String module = Browser.shared().serve(folder).resolve("Last.js").toString();
    assertThat(Browser.shared().evaluate(script, module).getAsString())
        .matches("(?s)65025 .*has room for 256.*");
  }
}
