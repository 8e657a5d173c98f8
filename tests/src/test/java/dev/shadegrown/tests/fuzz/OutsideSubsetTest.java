package dev.shadegrown.tests.fuzz;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Valid Java that has no shader form, in random surroundings, always gets an error at its line. */
class OutsideSubsetTest {
  private static final int SHADERS = Integer.getInteger("shadegrown.fuzz.refusals", 240);
  private static final long SEED = Long.getLong("shadegrown.fuzz.seed", 1);

  /** Ints that cannot be translated; {@code n} is known only at run time. */
  private static final String EXPRESSIONS =
      """
      ("a" + n).length()
      String.valueOf(n).charAt(0)
      Integer.toString(n).hashCode()
      Integer.parseInt("" + n)
      new StringBuilder().append(n).length()
      (int) Math.random()
      (int) System.nanoTime()
      new Random(n).nextInt()
      new ArrayList<Integer>(List.of(n)).get(0)
      new HashMap<Integer, Integer>().getOrDefault(n, 1)
      Optional.of(n).orElse(0)
      java.util.stream.IntStream.range(0, n).sum()
      java.math.BigInteger.valueOf(n).intValue()
      new Object().hashCode()
      System.identityHashCode(new Cell())
      new Cell().getClass().getName().length()
      Thread.currentThread().getPriority()
      new int[n].length
      (new int[n][2])[0][0]
      (n > 0 ? null : new Cell()).value
      (n > 0 ? new int[2] : new int[3])[0]
      (new Cell() == new Cell() ? n : 1)
      (new Point(n) != new Point(1) ? n : 1)
      (n > 0 ? (java.util.function.IntSupplier) () -> 1 : (java.util.function.IntSupplier) () -> 2).getAsInt()
      ((Object) n instanceof String s ? s.length() : String.valueOf(n).length())
      switch (String.valueOf(n)) { case "1" -> 1; default -> 2; }
      (int) java.time.Instant.now().getEpochSecond()
      java.nio.ByteBuffer.allocate(n).capacity()
      Cell.counter
      Cell.counter++
      Cell.NOW
      Cell.outside(n)
      new Link(n, null).next().value()
      """;

  private static final String STATEMENTS =
      """
      try { out[n] = 1; } catch (RuntimeException e) { out[0] = 2; }
      try (var in = new java.io.StringReader("")) { out[n] = 1; }
      synchronized (Cell.class) { out[n] = 1; }
      Cell c = null; if (n > 0) c = new Cell(); out[0] = c.value;
      Cell c = new Cell(); for (int k = 0; k < n; k++) c = new Cell[] {c, c}[k]; out[0] = c.value;
      int[] a = new int[2]; int[][] both = {a, a}; both[n][0] = 1; out[0] = a[0];
      for (int k : List.of(n, 2)) out[0] += k;
      Cell.TABLE[n] = 1;
      Cell.counter = n;
      Runnable r = () -> out[0] = 1; new Thread(r).start();
      System.exit(n);
      Object o = n; if (n > 0) o = 1f; out[0] = o.hashCode();
      String s = n > 0 ? "a" : "b"; out[0] = s.length();
      """;

  private static final List<String> AROUND_EXPRESSION =
      List.of(
          "1 + #",
          "n > 2 ? # : 0",
          "Math.max(#, n)",
          "out[# & 1]",
          "new Point(#).x()",
          "(byte) (int) #",
          "switch (n) { case 1 -> #; default -> 0; }",
          "((java.util.function.IntSupplier) () -> #).getAsInt()");

  private static final List<String> AROUND_STATEMENT =
      List.of(
          "if (n > 1) { # }",
          "if (n > 1) out[1] = 0; else { # }",
          "for (int i@ = 0; i@ < n; i@++) { # }",
          "do { # } while (out[2]-- > 0);",
          "switch (n) { case 1: out[1]++; case 2: { # } }",
          "l@: { if (n == 3) break l@; # }",
          "((Runnable) () -> { # }).run();",
          "new Runnable() { public void run() { # } }.run();");

  private static final String SUPPORT =
      """
      package outside;
      record Point(int x) {}
      record Link(int value, Link next) {}
      final class Cell {
        static int counter;
        static final int NOW = (int) System.nanoTime();
        static final int[] TABLE = {1, 2};
        int value;
        static native int outside(int n);
      }
      """;

  @Test
  void everyShaderGetsALocatedError() {
    Random random = new Random(SEED);
    List<String> faults = Stream.concat(EXPRESSIONS.lines(), STATEMENTS.lines()).toList();
    List<String> sources = new ArrayList<>();
    // Errors in shared code are printed once, so each shader has its own package.
    Javac javac = new Javac().options("-Xmaxerrs", "1000000");
    for (int i = 0; i < SHADERS; i++) {
      String source = shader(random, faults.get(i % faults.size()));
      sources.add(source);
      javac.source(
          "p" + i + "/S" + i + ".java", source.replace("package outside", "package p" + i));
    }
    List<Compiled.Message> errors = javac.run().errors();
    List<String> wrong = new ArrayList<>();
    for (int i = 0; i < SHADERS; i++) {
      String file = "S" + i + ".java";
      List<Compiled.Message> own =
          errors.stream().filter(error -> error.file().equals(file)).toList();
      if (own.isEmpty() || !own.stream().allMatch(OutsideSubsetTest::teaches)) {
        wrong.add(
            sources.get(i).lines().skip(2).findFirst().orElseThrow() + "\n  -> " + own + "\n");
      }
    }
    assertWithMessage("shaders without a located error").that(wrong).isEmpty();
  }

  /** At the fault, on line 3, or in the support code that it names. */
  private static boolean teaches(Compiled.Message error) {
    return (error.line() == 3 || error.line() > 5)
        && error.text().matches("(?s)\\[(?!internal|javac)[a-z-]+] .*");
  }

  private static String shader(Random random, String fault) {
    String code = "\n" + fault + "\n";
    if (EXPRESSIONS.lines().anyMatch(fault::equals)) {
      code = "out[0] = " + surround(random, "(" + code + ")", AROUND_EXPRESSION) + ";";
    }
    code = surround(random, code, AROUND_STATEMENT);
    String entry =
        random.nextBoolean()
            ? "@ComputeEntry void run(@Index int n) { %s }"
            : "@ComputeEntry void run(@Index int n) { help(n); } void help(int n) { %s }";
    return "package outside; "
        + Javac.IMPORTS
        + "\n@Shader record Refused(int[] out) { "
        + entry.formatted(code)
        + "\n}"
        + SUPPORT.replace("package outside;", "");
  }

  private static String surround(Random random, String inner, List<String> contexts) {
    String code = inner;
    for (int depth = random.nextInt(3); depth > 0; depth--) {
      String context = contexts.get(random.nextInt(contexts.size())).replace("@", "" + depth);
      code =
          context.replace(
              "#",
              context.endsWith(";") || context.contains("{ #") || context.startsWith("l")
                  ? code
                  : "(" + code + ")");
    }
    return code;
  }
}
