package dev.shadegrown.tests.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.Cpu;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * Random kernels change, replace and swap objects at every depth, in arrays that hold nulls. Every
 * object that the host had before must end as it does on the JVM, and in the same place.
 */
final class RandomObjectsTest {
  private static final int BATCH = 25;
  private static final int ITEMS = 3;

  private static final String SUPPORT =
      """
      package fuzz;
      import dev.shadegrown.*;
      import java.lang.reflect.*;
      import java.util.*;
      import java.util.function.Supplier;

      public final class World implements Supplier<String> {
        enum Mode { A, B, C }
        record Pair(int a, long b) {}
        record Bag(int size, @Length(2) int[] items) {}
        static final class Part { int v; Part() {} Part(int v) { this.v = v; } }
        static final class Thing {
          int x;
          Part part = new Part();
          final Part fixed = new Part();
          @Length(2) Part[] parts = {new Part(), new Part()};
          @Length(2) short[] row = new short[2];
          void grow(int by) { x += by; part.v -= by; }
        }
        static final class State { int turn; Part[] all = new Part[12]; }

        static Thing thing(int x) { Thing made = new Thing(); made.x = x; return made; }
        static void renew(Thing[] all, int at) { all[at] = thing(all[at].x); }
        static <T> void swap(T[] all, int i, int j) { T t = all[i]; all[i] = all[j]; all[j] = t; }

        final Thing[] a = new Thing[12], b = new Thing[12];
        final Pair[] pairs = new Pair[12], given = new Pair[12];
        final IVec2[] points = new IVec2[12];
        final Mode[] modes = new Mode[12];
        final Bag[] bags = new Bag[12];
        final int[][] rows = new int[12][];
        final State state = new State();
        private final List<Object> held = new ArrayList<>();

        /** One slot in {@code rare} is null. */
        public World(long seed, int rare) {
          Random r = new Random(seed);
          for (int i = 0; i < 12; i++) {
            a[i] = r.nextInt(rare) == 0 ? null : thing(i);
            b[i] = r.nextInt(rare) == 0 ? null : thing(-i);
            pairs[i] = r.nextInt(rare) == 0 ? null : new Pair(i, -i);
            given[i] = r.nextInt(rare) == 0 ? null : new Pair(50 + i, 3);
            points[i] = r.nextInt(rare) == 0 ? null : new IVec2(i, 1);
            modes[i] = r.nextInt(rare) == 0 ? null : Mode.values()[i % 3];
            bags[i] = r.nextInt(rare) == 0 ? null : new Bag(i, new int[] {i, 2});
            rows[i] = r.nextInt(rare) == 0 ? null : new int[] {i, 7};
            state.all[i] = new Part(i);
          }
          for (Object root : parts()) hold(root);
        }

        public Object[] parts() { return new Object[] {a, b, pairs, given, points, modes, bags, rows, state}; }

        private void hold(Object o) {
          if (o != null && !(o instanceof Number || o instanceof Enum)) {
            held.add(o);
            inside(o).forEach(this::hold);
          }
        }

        private static List<Object> inside(Object o) {
          List<Object> all = new ArrayList<>();
          for (int i = 0; o.getClass().isArray() && i < Array.getLength(o); i++) all.add(Array.get(o, i));
          for (Field f : o.getClass().getDeclaredFields()) {
            try {
              f.setAccessible(true);
              if (!Modifier.isStatic(f.getModifiers())) all.add(f.get(o));
            } catch (IllegalAccessException e) { throw new AssertionError(e); }
          }
          return all;
        }

        private String show(Object o) {
          if (o == null || o instanceof Number || o instanceof Enum) return "" + o;
          // Only the array that it holds gives a bag an identity.
          for (int i = 0; i < held.size() && !(o instanceof Bag); i++) if (held.get(i) == o) return "#" + i;
          return inside(o).stream().map(this::show).toList().toString();
        }

        public String get() {
          StringBuilder text = new StringBuilder();
          for (int i = 0; i < held.size(); i++) {
            text.append("#" + i + " " + inside(held.get(i)).stream().map(this::show).toList() + "\\n");
          }
          return text.toString();
        }
      }
      """;

  /** T is an array of things, @ one of an item's four slots, # a number, and ? a condition. */
  private static final List<String> STATEMENTS =
      List.of(
          "T[@].x++;",
          "T[@].grow(#);",
          "T[@].fixed.v += #;",
          "T[@].parts[# & 1].v = #;",
          "T[@].row[# & 1]++;",
          "{ Thing p = T[@]; if (?) p.part.v += p.x; }",
          "T[@] = new Thing();",
          "T[@] = thing(#);",
          "renew(T, @);",
          "{ int k = @; a[k].x++; a[k] = new Thing(); a[k].x = 50; }",
          "T[@].part = new Part(#);",
          "T[@].parts[# & 1] = new Part(#);",
          "T[@].parts = new Part[] {new Part(#), new Part()};",
          "T[@].row = new short[] {1, (short) #};",
          "swap(T, @, @);",
          "{ int j = @, k = @; Thing t = a[j]; a[j] = b[k]; b[k] = t; }",
          "{ int j = @, k = @; Part t = a[j].part; a[j].part = b[k].parts[1]; b[k].parts[1] = t; }",
          "{ int j = @, k = @; Part t = state.all[j]; state.all[j] = a[k].part; a[k].part = t; }",
          "state.all[@].v += #;",
          "state.all[@] = new Part(#);",
          "pairs[@] = new Pair(#, #);",
          "pairs[@] = given[@];",
          "{ int j = @, k = @; Pair t = pairs[j]; pairs[j] = pairs[k]; pairs[k] = t; }",
          "{ Pair p = given[@]; if (?) n += p.a(); }",
          "points[@] = new IVec2(#, #);",
          "{ int k = @; points[k] = points[k].add(1); }",
          "System.arraycopy(given, base, pairs, base + 1, 2);",
          "modes[@] = ? ¿ Mode.A : Mode.C;",
          "bags[@].items()[# & 1] += #;",
          "bags[@] = new Bag(#, new int[] {#, 1});",
          "swap(bags, @, @);",
          "rows[@][# & 1] = #;",
          "rows[@] = new int[] {#, #};",
          "swap(rows, @, @);",
          "n = n * 3 + #;");

  private static final List<String> READS =
      List.of(
          "T[@].x",
          "T[@].part.v",
          "pairs[@].a()",
          "(int) given[@].b()",
          "points[@].x()",
          "modes[@].ordinal()",
          "bags[@].size()",
          "rows[@][1]",
          "(? ¿ T[@].x : 2)");

  @Test
  void theHostsObjectsEndAsOnTheJvm() {
    long first = Long.getLong("shadegrown.fuzz.seed", 1);
    int count = Integer.getInteger("shadegrown.fuzz.objects", 25);
    Map<String, Integer> outcomes = new HashMap<>();
    for (long from = first; from < first + count; from += BATCH) {
      Map<Long, String> sources = new LinkedHashMap<>();
      for (long seed = from; seed < from + BATCH; seed++) {
        sources.put(seed, source(seed));
      }
      List<String> files = new ArrayList<>(sources.values());
      files.add(SUPPORT);
      Compiled compiled = Javac.compile(files.toArray(String[]::new)).succeeded();
      try (Gpu gpu = Gpu.open()) {
        sources.forEach(
            (seed, source) -> {
              for (int rare : new int[] {Integer.MAX_VALUE, 40, 12, 3}) {
                String actual = outcome(compiled, seed, rare, gpu);
                String expected = outcome(compiled, seed, rare, null);
                outcomes.merge(actual.startsWith("#") ? "ran" : actual, 1, Integer::sum);
                if (!actual.equals("untraceable") || !source.contains("Part t =")) {
                  assertWithMessage("%s with one null in %s", source, rare)
                      .that(actual)
                      .isEqualTo(expected);
                }
              }
            });
      }
    }
    assertThat(outcomes.get("ran")).isGreaterThan(count);
    assertThat(outcomes.get("null")).isGreaterThan(count / 4);
  }

  private static String outcome(Compiled compiled, long seed, int rare, @Nullable Gpu gpu) {
    Supplier<?> world = (Supplier<?>) compiled.create("fuzz.World", seed, rare);
    try {
      Object[] parts = (Object[]) world.getClass().getMethod("parts").invoke(world);
      Object shader = compiled.create("fuzz.K" + seed, parts);
      if (gpu == null) {
        Cpu.run(shader, ITEMS);
      } else {
        gpu.run(shader, ITEMS);
      }
    } catch (NullPointerException e) {
      return "null";
    } catch (UnsupportedOperationException e) {
      assertThat(e).hasMessageThat().contains("belongs to a new object");
      return "untraceable";
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the support class has changed", e);
    }
    return String.valueOf(world.get());
  }

  private static String source(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    StringBuilder body = new StringBuilder();
    for (int left = 1 + random.nextInt(8); left > 0; left--) {
      String head =
          pick(random, List.of("", "", "", "if (?) ", "for (int r = 0; r < 2 + i; r++, n++) "));
      body.append(fill(head + pick(random, STATEMENTS), random, 2)).append('\n');
    }
    return """
    package fuzz;
    import dev.shadegrown.*;
    import static fuzz.World.*;
    @Shader @RaisedLimits
    public record K%s(Thing[] a, Thing[] b, Pair[] pairs, Pair[] given, IVec2[] points, Mode[] modes,
        Bag[] bags, @Length({0, 2}) int[][] rows, @Storage State state) {
      @ComputeEntry
      public void run(@Index int i) {
        int base = 4 * i, n = i;
    %s  }
    }
    """
        .formatted(seed, body);
  }

  private static String fill(String template, SplittableRandom random, int depth) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < template.length(); i++) {
      char c = template.charAt(i);
      boolean word = i + 1 < template.length() && Character.isLetter(template.charAt(i + 1));
      text.append(
          switch (c) {
            case 'T' -> word ? "T" : pick(random, List.of("a", "b"));
            case '@' -> pick(random, List.of("base", "base + 1", "base + 3", "base + (n & 3)"));
            case '#' ->
                depth > 0 && random.nextInt(3) == 0
                    ? fill(pick(random, READS), random, depth - 1)
                    : pick(random, List.of("0", "n", "i", "(n + 5)"));
            case '?' -> fill(pick(random, List.of("# > 1", "(i > 0 && # < 9)")), random, depth - 1);
            case '¿' -> "?";
            default -> String.valueOf(c);
          });
    }
    return text.toString();
  }

  private static String pick(SplittableRandom random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
