package dev.shadegrown.tests.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.Cpu;
import dev.shadegrown.IVec3;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.ShaderCode;
import dev.shadegrown.runtime.jvm.HostInputs;
import dev.shadegrown.runtime.shader.CompiledShader;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Random reads, writes and updates of one array. Each program also runs on the JVM with every
 * access traced: what the compiler refuses must race there, and what does not race must give the
 * JVM's answer. What races must never be shared among the JVM's threads.
 */
final class RandomRacesTest {
  private static final int BATCH = 40;
  private static final int ITEMS = 12;
  private static final int LENGTH = 400;

  private static final List<String> INDICES =
      List.of(
          "0",
          "1",
          "n",
          "i",
          "i",
          "i + 1",
          "i + 2",
          "i + n",
          "2 * i",
          "2 * i + 1",
          "i / 2",
          "i ^ 1",
          "i * n + k",
          "3 * i + k",
          "i + k",
          "k",
          "n - i",
          "x[i]",
          "i % 3",
          "i + 100",
          "Math.max(i - 1, 0)");
  private static final List<String> GUARDS =
      List.of(
          "true",
          "true",
          "true",
          "i == 0",
          "i > 0",
          "i < n",
          "i % 2 == 0",
          "x[i] > 5",
          "i == n - 1",
          "n > 3",
          "n == 1",
          "i < 2",
          "i != 1",
          "k == 0");
  private static final List<String> VALUES = List.of("7", "n", "i", "x[i]", "i / 2", "k", "i + k");

  /** Notes what each item does with each slot. */
  private static final String TRACER =
      """
      package fuzz;
      import java.util.*;
      public class Tracer {
        record Event(int item, char kind, int value) {}
        final Map<Integer, List<Event>> events = new HashMap<>();
        int item;
        int note(char kind, int slot, int value) {
          events.computeIfAbsent(slot, s -> new ArrayList<>()).add(new Event(item, kind, value));
          return 1000 + slot;
        }
        boolean races() {
          for (List<Event> all : events.values())
            for (Event a : all)
              for (Event b : all)
                if (a.item != b.item && (a.kind != b.kind || (a.kind == 'w' && a.value != b.value))) return true;
          return false;
        }
      }
      """;

  /** The loop body, with each access spelled by a function of its kind and its operands. */
  private static String body(long seed, BiFunction<Character, List<String>, String> access) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    StringBuilder body = new StringBuilder();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      char kind = "rww+m".charAt(random.nextInt(5));
      String step = access.apply(kind, List.of(pick(random, INDICES), pick(random, VALUES)));
      body.append(
          "for (int k = 0; k < %s; k++) if (%s) %s;\n"
              .formatted(pick(random, List.of("1", "1", "3", "n")), pick(random, GUARDS), step));
    }
    return body.toString();
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String shader(long seed) {
    String body =
        body(
            seed,
            (kind, operands) ->
                switch (kind) {
                  case 'r' -> "seen[i] += a[%s]".formatted(operands.get(0));
                  case 'w' -> "a[%s] = %s".formatted(operands.toArray());
                  case '+' -> "a[%s] += %s".formatted(operands.toArray());
                  default -> "a[%1$s] = Math.max(a[%1$s], %2$s)".formatted(operands.toArray());
                });
    return """
    package fuzz;
    import dev.shadegrown.*;
    @Shader public record S%s(int n, int[] x, int[] a, int[] seen) {
      @ComputeEntry public void run(@Index int i) { seen[i]++; %s }
    }
    """
        .formatted(seed, body);
  }

  private static String traced(long seed) {
    String body =
        body(
            seed,
            (kind, operands) -> "t.note('%s', %s)".formatted(kind, String.join(", ", operands)));
    return """
    package fuzz;
    public class T%s {
      public static boolean races(int n, int[] x) {
        Tracer t = new Tracer();
        for (int i = 0; i < x.length; i++) { t.item = i; %s }
        return t.races();
      }
    }
    """
        .formatted(seed, body);
  }

  @Test
  void everyRefusalIsARaceAndAllThatDoesNotRaceIsRight() {
    long first = Long.getLong("shadegrown.fuzz.seed", 1);
    int count = Integer.getInteger("shadegrown.fuzz.races", 40);
    int[] tally = new int[3];
    try (Gpu gpu = Gpu.open()) {
      for (long from = first; from < first + count; from += BATCH) {
        check(gpu, from, tally);
      }
    }
    System.out.printf(
        "%d refused, %d right, %d racy and not decided%n", tally[0], tally[1], tally[2]);
    assertThat(tally[0]).isGreaterThan(count / 8);
    assertThat(tally[1]).isGreaterThan(count / 8);
  }

  /** Asks the proofs, since so short a run is over before a second thread starts. */
  private static boolean mayShareThreads(Object shader) {
    try {
      Method find = ShaderCode.class.getDeclaredMethod("of", Object.class);
      find.setAccessible(true);
      CompiledShader code = (CompiledShader) find.invoke(null, shader);
      return new HostInputs(code, shader, new IVec3(ITEMS, 1, 1)).accumulated(0) != null;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot find the shader's code", e);
    }
  }

  private static void check(Gpu gpu, long from, int[] tally) {
    List<Long> seeds = LongStream.range(from, from + BATCH).boxed().toList();
    Set<String> refused = new HashSet<>();
    for (Compiled.Message error :
        Javac.compile(seeds.stream().map(RandomRacesTest::shader).toArray(String[]::new))
            .errors()) {
      assertThat(error.text()).startsWith("[race]");
      refused.add(error.file().replaceAll("\\D", ""));
    }
    Javac javac = new Javac().source(TRACER);
    for (long seed : seeds) {
      javac.source(traced(seed));
      if (!refused.contains(Long.toString(seed))) {
        javac.source(shader(seed));
      }
    }
    Compiled compiled = javac.run().succeeded();
    int[] x = IntStream.range(0, ITEMS).map(i -> (i * 5 + 3) % ITEMS).toArray();
    for (long seed : seeds) {
      int n = ITEMS + (int) (seed % 9);
      boolean races = (Boolean) compiled.call("fuzz.T" + seed, "races", n, x);
      if (refused.contains(Long.toString(seed))) {
        assertWithMessage(shader(seed)).that(races).isTrue();
        tally[0]++;
      } else if (races) {
        Object racy = compiled.create("fuzz.S" + seed, n, x, new int[LENGTH], new int[ITEMS]);
        assertWithMessage(shader(seed)).that(mayShareThreads(racy)).isFalse();
        tally[2]++;
      } else {
        int[][] expected = {new int[LENGTH], new int[ITEMS]};
        int[][] actual = {new int[LENGTH], new int[ITEMS]};
        Cpu.run(compiled.create("fuzz.S" + seed, n, x, expected[0], expected[1]), ITEMS);
        gpu.run(compiled.create("fuzz.S" + seed, n, x, actual[0], actual[1]), ITEMS);
        assertWithMessage(shader(seed)).that(actual).isEqualTo(expected);
        tally[1]++;
      }
    }
  }
}
