package dev.shadegrown.tests.fuzz;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.Cpu;
import dev.shadegrown.IVec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.runtime.Compute;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.gl.Gl;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Random accumulations of every type, spelling and pattern of slots give the JVM's answer on each
 * target. The floating amounts are small halves, so that their sums are exact in any order.
 */
final class RandomAccumulationsTest {
  private static final int BATCH = 20;

  /** Where to run, of {@code wgpu}, {@code jvm}, {@code glsl} and {@code chromium}. */
  private static final String DEVICES =
      System.getProperty("shadegrown.fuzz.devices", "wgpu,jvm,glsl,chromium");

  private static final int MOST_ITEMS = Integer.getInteger("shadegrown.fuzz.items", 6000);

  private static final List<String> SLOTS =
      List.of(
          "0",
          "2",
          "i",
          "i / 3",
          "i % 7",
          "in[i] & 3",
          "in[i] & 127",
          "in[i] & 4095",
          "i + k",
          "3 * i + k",
          "k",
          "i * (in.length % 3)",
          "i * (in.length % 4) + k",
          "(in[i] & 1) * i");

  /**
   * An element type.
   *
   * @param amount of the type, from the int {@code v}
   * @param updates by combiner, spellings with {@code S} for the slot and {@code V} for the amount
   */
  private record Element(Class<?> type, String amount, List<List<String>> updates) {}

  private static final List<String> SUMS =
      List.of(
          "S += V",
          "S -= V",
          "S++",
          "--S",
          "S = V + S",
          "S = S - V + 2 + V * 3",
          "{ var old = S; S = old + V; }");
  private static final List<String> MINIMA =
      List.of("S = Math.min(S, V)", "S = Math.min(V, Math.min(S, V + 1))", "if (V < S) S = V");
  private static final List<String> MAXIMA =
      List.of(
          "S = Math.max(V, S)", "S = S < V ? V : S", "{ var most = Math.max(S, V); S = most; }");
  private static final List<List<String>> BITS =
      List.of(List.of("S &= V | V"), List.of("S |= V", "S = V | S"), List.of("S ^= V"));
  private static final List<List<String>> REALS = List.of(SUMS, SUMS, MINIMA, MAXIMA);
  private static final List<List<String>> INTEGERS =
      Stream.concat(REALS.stream(), BITS.stream()).toList();
  private static final List<List<String>> VECTORS =
      List.of(
          List.of("S = S.add(V)", "S = S.sub(V)", "S = V.add(S).add(V)"),
          List.of("S = Builtins.min(S, V)"),
          List.of("S = Builtins.max(V, S)"));

  private static final List<Element> ELEMENTS =
      List.of(
          new Element(int.class, "v", INTEGERS),
          new Element(long.class, "(v * 0x123456789L)", INTEGERS),
          new Element(float.class, "((v >> 29) + 0.5f)", REALS),
          new Element(double.class, "((v >> 3) + 0.5)", REALS),
          new Element(byte.class, "(byte) v", narrow("byte")),
          new Element(short.class, "(short) v", narrow("short")),
          new Element(char.class, "(char) v", narrow("char")),
          new Element(boolean.class, "(v % 61 == 0)", BITS),
          new Element(IVec2.class, "ivec2(v, i)", VECTORS),
          new Element(Vec3.class, "vec3(v >> 29, 0.5f, i & 1).add(0.25f)", VECTORS));

  /** The updates of a byte, a short or a char, most of which need a cast. */
  private static List<List<String>> narrow(String type) {
    String cast = "S = (" + type + ") ";
    return List.of(
        List.of("S += V", "S -= V + 5L", "S++", "--S", cast + "(S - V + 2)"),
        List.of(cast + "Math.min(S, V)", "if (V < S) S = V"),
        List.of(cast + "Math.max(V, S)", "S = S < V ? V : S"),
        List.of("S &= V | V"),
        List.of("S |= V"),
        List.of("S ^= V", cast + "(V ^ S)"));
  }

  /** One program, whose statements either share a combiner or keep to their own elements. */
  private record Program(long seed, Element element, String source, boolean locks, int items) {
    static Program of(long seed) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      Element element = ELEMENTS.get((int) (seed % ELEMENTS.size()));
      boolean apart = random.nextBoolean();
      boolean wide = element.type() == double.class || element.type() == long.class;
      boolean locks = false;
      List<String> spellings = pick(random, element.updates());
      StringBuilder body = new StringBuilder();
      StringBuilder helpers = new StringBuilder();
      for (int n = random.nextInt(3); n >= 0; n--) {
        spellings = apart ? pick(random, element.updates()) : spellings;
        locks |= wide && (spellings.equals(MINIMA) || spellings.equals(MAXIMA));
        String slot = pick(random, SLOTS);
        slot = apart ? "3 * (%s) + %s".formatted(slot, n) : slot;
        String update = pick(random, spellings).replace("V", element.amount());
        if (random.nextBoolean()) {
          helpers.append(
              "static void step%s(%s[] to, int at, int v, int i) { %s; }\n"
                  .formatted(n, element.type().getSimpleName(), update.replace("S", "to[at]")));
          update = "step%s(out, %s, v, i)".formatted(n, slot);
        } else {
          update = update.replace("S", "out[" + slot + "]");
        }
        body.append(
            "for (int k = 0; k < %s; k++) { int v = in[i] + k; %s %s; }\n"
                .formatted(
                    pick(random, List.of("1", "3", "(in[i] & 3)")),
                    pick(
                        random,
                        List.of("", "", "if (v % 3 == 0) continue;", "if (v % 11 == 0) return;")),
                    update));
      }
      String source =
          """
          package fuzz;
          import dev.shadegrown.*;
          import static dev.shadegrown.Builtins.*;
          @Shader public record A%s(int[] in, %s[] out) {
            @ComputeEntry public void run(@Index int i) { %s }
            %s
          }
          """
              .formatted(seed, element.type().getSimpleName(), body, helpers);
      return new Program(seed, element, source, locks, 1 + random.nextInt(MOST_ITEMS));
    }

    String name() {
      return "fuzz.A" + seed;
    }

    int[] in() {
      return new Random(seed).ints(items).toArray();
    }

    Object out() {
      Object out = Array.newInstance(element.type(), 12 * Math.max(items, 4096) + 12);
      Class<?> type = element.type();
      for (int i = 0; i < Array.getLength(out); i++) {
        int start = i % 5 * 2 - 3;
        Object value =
            type == IVec2.class
                ? new IVec2(start, -start)
                : type == Vec3.class
                    ? new Vec3(start, 1, -start)
                    : type == boolean.class
                        ? (Object) (start > 0)
                        : type == char.class ? (Object) (char) start : (Object) (byte) start;
        Array.set(out, i, value);
      }
      return out;
    }

    int[] run(Compiled compiled, Consumer<Object> device) {
      Object out = out();
      device.accept(compiled.create(name(), in(), out));
      return words(out);
    }
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** An array as a storage buffer holds it. */
  private static int[] words(Object array) {
    ByteBuffer bytes =
        ByteBuffer.allocate(16 * Array.getLength(array)).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < Array.getLength(array); i++) {
      switch (Array.get(array, i)) {
        case Integer value -> bytes.putInt(value);
        case Byte value -> bytes.put(value);
        case Short value -> bytes.putShort(value);
        case Character value -> bytes.putChar(value);
        case Long value -> bytes.putLong(value);
        case Float value -> bytes.putFloat(value + 0f);
        case Double value -> bytes.putDouble(value);
        case Boolean value -> bytes.putInt(value ? 1 : 0);
        case IVec2 value -> bytes.putInt(value.x()).putInt(value.y());
        case Vec3 value ->
            bytes.putFloat(value.x()).putFloat(value.y()).putFloat(value.z()).putInt(0);
        default -> throw new IllegalArgumentException(array.getClass().getName());
      }
    }
    int[] words = new int[bytes.position() / 4];
    bytes.rewind().asIntBuffer().get(words);
    return words;
  }

  @Test
  void everyTargetGivesTheJvmsAnswerOrRefuses() {
    long first = Long.getLong("shadegrown.fuzz.seed", 1);
    int count = Integer.getInteger("shadegrown.fuzz.accumulations", 20);
    try (Gpu gpu = Gpu.open()) {
      for (long from = first; from < first + count; from += BATCH) {
        List<Program> programs =
            LongStream.range(from, from + BATCH).mapToObj(Program::of).toList();
        Compiled compiled =
            Javac.compile(programs.stream().map(Program::source).toArray(String[]::new))
                .succeeded();
        programs.forEach(program -> check(gpu, compiled, program));
      }
    }
  }

  private static void check(Gpu gpu, Compiled compiled, Program program) {
    int items = program.items();
    int[] expected = program.run(compiled, shader -> Cpu.run(shader, items));
    compare(
        "wgpu", program, expected, () -> program.run(compiled, shader -> gpu.run(shader, items)));
    compare(
        "jvm",
        program,
        expected,
        () -> program.run(compiled, shader -> Compute.onJvm().run(shader, items)));
    if (compiled
        .text(program.name().replace('.', '/') + ".wgsl")
        .contains("needs_the_Java_runtime")) {
      assertWithMessage(program.source()).that(program.locks()).isTrue();
      return;
    }
    compare(
        "glsl", program, expected, () -> program.run(compiled, shader -> Gl.run(shader, items)));
    compare(
        "chromium",
        program,
        expected,
        () ->
            Device.inChromium(compiled, program.name(), program.in(), words(program.out()), items));
  }

  private static void compare(String device, Program program, int[] expected, Supplier<int[]> run) {
    if (DEVICES.contains(device)) {
      assertWithMessage(
              "the first wrong word on %s, of %s items of %s",
              device, program.items(), program.source())
          .that(Arrays.mismatch(run.get(), expected))
          .isEqualTo(-1);
    }
  }
}
