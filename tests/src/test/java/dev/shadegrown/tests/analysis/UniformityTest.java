package dev.shadegrown.tests.analysis;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.collect.Range;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Shaders;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Compares the compiler's verdict on random control flow with Chromium's on the emitted code. */
class UniformityTest {
  private static final int SHADERS = Integer.getInteger("shadegrown.fuzz.uniformity", 120);
  private static final long SEED = Long.getLong("shadegrown.fuzz.seed", 1);

  /** Stands where the barrier will be, so that there is WGSL for a refused shader too. */
  private static final String MARK = "out[0] = 777;";

  private static final List<String> VALUES =
      List.of(
          "n",
          "n",
          "group",
          "table[n]",
          "table.length",
          "out.length",
          "a",
          "a",
          "b",
          "b",
          "box.value",
          "same(a)",
          "first(n, b)",
          "lane",
          "tile[0]",
          "out[1]",
          "table[b]");

  private static final String SHADER =
      """
      @Shader record NAME(int n, int[] table, int[] out) {
        static final class Box { int value; }
        @ComputeEntry void run(@WorkgroupId int group, @LocalId int lane, @Workgroup(4) int[] tile) {
          int a = n, b = group;
          Box box = new Box();
          tile[lane & 3] = lane;
          BODY
          out[4 + 64 * group + lane] = a + b + box.value;
        }
        static int same(int x) { return x + 1; }
        static int first(int x, int y) { if (x > 3) return 1; return x; }
        static void put(Box box, int when, int x) { if (when > 0) box.value = x; }
        void sync(int when) { if (when > 0) { MARK } }
      }
      """;

  private final Random random = new Random(SEED);
  private int labels;

  @Test
  void agreesWithChromium() {
    List<String> sources = new ArrayList<>();
    Javac marked = new Javac().options("-Ashadegrown.glsl=none");
    Javac real = new Javac().options("-Ashadegrown.glsl=none", "-Xmaxerrs", "1000000");
    for (int i = 0; i < SHADERS; i++) {
      String body = block(2, List.of("return;"), 3, true);
      String source = Javac.IMPORTS + SHADER.replace("NAME", "S" + i).replace("BODY", body);
      sources.add(body);
      marked.source(source.replace("MARK", MARK));
      real.source(source.replace("MARK", "workgroupBarrier();"));
    }
    Compiled compiled = marked.run().succeeded();
    List<String> tint =
        Shaders.wgslErrors(
            IntStream.range(0, SHADERS)
                .mapToObj(
                    i ->
                        compiled
                            .text("S" + i + ".wgsl")
                            .replaceAll("out_?\\[0] = 777;", "workgroupBarrier();"))
                .toArray(String[]::new));
    List<Compiled.Message> errors = real.run().errors();
    errors.forEach(error -> assertThat(error.text()).startsWith("[uniformity]"));
    Set<String> refused = errors.stream().map(Compiled.Message::file).collect(Collectors.toSet());
    for (int i = 0; i < SHADERS; i++) {
      assertWithMessage(
              "refusing\n%s\nwhere Chromium says '%s' of\n%s",
              sources.get(i), tint.get(i), compiled.text("S" + i + ".wgsl"))
          .that(refused.contains("S" + i + ".java"))
          .isEqualTo(!tint.get(i).isEmpty());
    }
    assertThat(refused.size()).isIn(Range.open(SHADERS / 8, SHADERS * 7 / 8));
  }

  private String block(int depth, List<String> jumps, int length, boolean barrier) {
    StringBuilder out = new StringBuilder();
    int at = barrier ? Math.max(random.nextInt(length), random.nextInt(length)) : -1;
    for (int i = 0; i < length; i++) {
      if (depth > 0 && random.nextInt(3) > 0) {
        out.append(compound(depth - 1, jumps, i == at));
      } else if (i == at) {
        out.append(pick(List.of("MARK", "MARK", "sync(" + pick(VALUES) + ");")));
      } else {
        out.append(
            switch (random.nextInt(6)) {
              case 0 -> "a = " + pick(VALUES) + ";";
              case 1 -> "b += " + pick(VALUES) + ";";
              case 2 -> "put(box, " + pick(VALUES) + ", " + pick(VALUES) + ");";
              default -> "if (" + test() + ") " + pick(jumps);
            });
      }
      out.append('\n');
    }
    // A jump that skips nothing would be dropped, and the emitted code be more uniform than the
    // Java.
    return out + "out[3] = 1;\n";
  }

  private String compound(int depth, List<String> jumps, boolean barrier) {
    String label = "l" + labels++;
    int form = random.nextInt(6);
    List<String> inner = new ArrayList<>(jumps);
    if (form > 0) {
      inner.add("break " + label + ";");
    }
    if (form > 2) {
      inner.addAll(List.of("break;", "continue;", "continue " + label + ";"));
    }
    String body = block(depth, inner, 2, barrier);
    return label
        + ": "
        + switch (form) {
          case 0 ->
              "if (" + test() + ") {\n" + body + "} else {\n" + block(0, jumps, 1, false) + "}";
          case 1 -> "{\n" + body + "}";
          case 2 ->
              "switch ("
                  + pick(VALUES)
                  + ") { case 1: a++; case 2: {\n"
                  + body
                  + "} break; default: b--; }";
          case 3 ->
              "for (int i# = 0; i# < ".replace("#", label)
                  + pick(VALUES)
                  + "; i"
                  + label
                  + "++) {\n"
                  + body
                  + "}";
          case 4 -> "do {\n" + body + "} while (" + test() + ");";
          default -> "while (" + test() + ") {\n" + body + "}";
        };
  }

  private String test() {
    String first = pick(VALUES) + " > 1";
    return random.nextInt(5) > 0
        ? first
        : first + pick(List.of(" && ", " || ")) + pick(VALUES) + " < 5";
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
