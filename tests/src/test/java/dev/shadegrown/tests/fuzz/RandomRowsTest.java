package dev.shadegrown.tests.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.Cpu;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.transfer.RowShape;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Random kernels on arrays of arrays give the JVM's result or its exception, on rows of one length
 * and of many. Those that only read rows also run as portable code, in Chromium.
 */
final class RandomRowsTest {
  private static final int BATCH = 12;
  private static final int ITEMS = 3;

  /** # is a small number that is seldom out of range, and ~ a plain index. */
  private static final List<String> READS =
      List.of(
          "s += in[~][~][~];",
          "s += in[i][#].length * 7 + in[#].length;",
          "for (int v : in[i][#]) s = s * 3 + v;",
          "for (int[] row : in[#]) s += sum(row);",
          "for (int k = 0; k < in[i][0].length; k++) s += in[~][~][k];",
          "for (int k = 0, r = 0; k < in[i][r].length; k++) { s += in[i][r][k]; r ^= 1; }",
          "{ int r = 0; int last = in[i][r].length - 1; r++; s += in[i][r][last]; }",
          "{ int[] row = s > 9 ? in[i][0] : in[#][1]; n = row.length; s += row[#]; }",
          "if (n >= 0 && n < in[i][1].length && in[i][1][n] > 4) s++;",
          "n = in[i][#][in[#][0][0] & 1] % 3;");

  private static final List<String> WRITES =
      List.of(
          "own[i][#] += s;",
          "own[i][~] = own[i].length * 0.5;",
          "for (int k = 0; k < own[i].length; k++) own[i][k] = k + in[i][0][k];",
          "java.util.Arrays.fill(own[i], s);",
          "System.arraycopy(own[i], 0, own[i], 1, #);",
          "for (int k = 0; k < 3; k++) shared[#][k & 1] += s;",
          "shared[~][~]++;");

  @Test
  void resultsAndExceptionsAreTheJvms() {
    long first = Long.getLong("shadegrown.fuzz.seed", 1);
    int count = Integer.getInteger("shadegrown.fuzz.nested", BATCH);
    int ran = 0;
    for (long from = first; from < first + count; from += BATCH) {
      String[] sources =
          LongStream.range(from, from + BATCH)
              .mapToObj(RandomRowsTest::source)
              .toArray(String[]::new);
      Compiled compiled = Javac.compile(sources).succeeded();
      try (Gpu gpu = Gpu.open()) {
        for (long seed = from; seed < from + BATCH; seed++) {
          for (int shape = 0; shape < 4; shape++) {
            String expected = outcome(compiled, seed, shape, shader -> Cpu.run(shader, ITEMS));
            assertWithMessage("%s on shape %s", source(seed), shape)
                .that(outcome(compiled, seed, shape, shader -> gpu.run(shader, ITEMS)))
                .isEqualTo(expected);
            if (!expected.equals("throws")) {
              ran++;
              if (onlyReads(seed) && shape % 2 == 1) {
                inChromium(compiled, seed, shape, expected);
              }
            }
          }
        }
      }
    }
    assertThat(ran).isGreaterThan(count);
    assertThat(ran).isLessThan(4 * count);
  }

  private static boolean onlyReads(long seed) {
    return seed % 4 == 0;
  }

  private static void inChromium(Compiled compiled, long seed, int shape, String expected) {
    Object[] data = data(seed, shape);
    int[] elements =
        Arrays.stream((int[][][]) data[0])
            .flatMap(Arrays::stream)
            .flatMapToInt(Arrays::stream)
            .toArray();
    int[] table = RowShape.of(data[0], 3).table();
    data[1] = Device.inChromium(compiled, "fuzz.K" + seed, elements, (int[]) data[1], ITEMS, table);
    assertWithMessage("%s in Chromium", source(seed))
        .that(Arrays.deepToString(data))
        .isEqualTo(expected);
  }

  private static String outcome(Compiled compiled, long seed, int shape, Consumer<Object> run) {
    Object[] data = data(seed, shape);
    try {
      run.accept(compiled.create("fuzz.K" + seed, data));
    } catch (ArrayIndexOutOfBoundsException e) {
      return "throws";
    }
    return Arrays.deepToString(data);
  }

  /** Odd shapes are jagged, and the last two have rows that are often too short. */
  private static Object[] data(long seed, int shape) {
    SplittableRandom random = new SplittableRandom(seed);
    int least = shape < 2 ? 3 : 2;
    int spread = shape % 2 == 0 ? 1 : 3;
    Object[] all = {
      fill(int[][][].class, ITEMS, least, spread, random),
      new int[ITEMS],
      fill(double[][].class, ITEMS, least, spread, random),
      fill(long[][].class, ITEMS, least, spread, random)
    };
    return Arrays.copyOf(all, onlyReads(seed) ? 2 : 4);
  }

  private static Object fill(
      Class<?> type, int length, int least, int spread, SplittableRandom random) {
    Class<?> item = type.componentType();
    Object array = Array.newInstance(item, length);
    for (int i = 0; i < length; i++) {
      Array.set(
          array,
          i,
          item.isArray()
              ? fill(item, least + random.nextInt(spread), least, spread, random)
              : random.nextInt(10));
    }
    return array;
  }

  private static String source(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    StringBuilder body = new StringBuilder();
    for (int left = 1 + random.nextInt(5); left > 0; left--) {
      String line = pick(random, onlyReads(seed) || random.nextBoolean() ? READS : WRITES);
      for (int at = 0; at < line.length(); at++) {
        char c = line.charAt(at);
        body.append(
            switch (c) {
              case '#' -> pick(random, List.of("0", "1", "i", "(n & 3)", "(s & 1)"));
              case '~' -> pick(random, List.of("0", "1", "i", "i"));
              default -> String.valueOf(c);
            });
      }
      body.append('\n');
    }
    return """
    package fuzz;
    import dev.shadegrown.*;
    @Shader
    public record K%s(int[][][] in, int[] out%s) {
      static int sum(int[] row) { int s = 0; for (int k = 0; k < row.length; k++) s += row[k]; return s; }
      @ComputeEntry
      public void run(@Index int i) {
        int s = in.length, n = i;
    %s    out[i] = s + n;
      }
    }
    """
        .formatted(seed, onlyReads(seed) ? "" : ", double[][] own, long[][] shared", body);
  }

  private static String pick(SplittableRandom random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
