package dev.shadegrown.tests.fuzz;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Several random programs in one shader, each run on several rows of input. */
record Batch(String name, List<Genome> programs) {
  static final int INPUTS = 8;
  static final int OUTPUTS = 4;
  static final int ROWS = 8;

  /** What random programs call. */
  static final String SUPPORT =
      """
      package fuzz;
      import java.util.function.*;

      final class Support {
        static final int[] TABLE = {5, -3, Integer.MIN_VALUE, 1 << 20};
        static final double[] SCALES = {0.1, -0.0, Double.MIN_VALUE, Double.POSITIVE_INFINITY};

        enum Colour {
          RED(2), GREEN(-5), BLUE(11);
          final int weight;
          Colour(int weight) { this.weight = weight; }
          Colour next() { return this == RED ? GREEN : this == GREEN ? BLUE : RED; }
        }

        record Pair(int a, int b) {
          Pair { if (b == 3) b = 4; }
          Pair(int both) { this(both, ~both); }
          Pair swap() { return new Pair(b, a); }
          int mix(int by) { return a * by + b; }
        }

        record Wide(byte small, long big, Pair pair, boolean flag, double real) {}

        record Box<T>(T value) {}

        sealed interface Term {
          sealed interface Atom extends Term {}
          int size();
          default int twice() { return 2 * size(); }
          default Term next() { return term(size()); }
        }
        record Lit(int value) implements Term.Atom { public int size() { return value; } }
        record Zero() implements Term.Atom { public int size() { return 0; } public int twice() { return 9; } }
        record Scaled(long by, Pair pair, Colour colour) implements Term {
          public int size() { return (int) (by >> 30) + pair.b() + colour.weight; }
          public Lit next() { return new Lit(pair.a()); }
        }
        enum Sign implements Term { PLUS, MINUS; public int size() { return 1 - 2 * ordinal(); } }
        static final Term[] TERMS = {new Lit(7), Sign.MINUS, new Zero(), new Scaled(-1, new Pair(2), Colour.BLUE)};
        static Term term(int x) {
          return switch (x & 3) { case 0 -> new Lit(x + 1); case 1 -> new Zero(); case 2 -> Sign.PLUS; default -> new Scaled(x, new Pair(x), Colour.RED); };
        }
        static int weigh(Term term) {
          return switch (term) { case Lit(int value) when value < 0 -> ~value; case Term.Atom atom -> atom.twice(); case Scaled scaled -> scaled.size(); case Sign sign -> 5 + sign.size(); };
        }

        static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
        static int descend(int n, Step step) { return n == 0 ? 1 : step.apply(descend(n - 1, step) + n); }
        static int tree(int n, int x, Counter c) { return n == 0 ? c.next() : tree(n - 1, x + 1, c) * x + tree(n - 1, ~x, new Counter(x)); }
        static int shuffle(int n, int[] a, int[] b) { a[n] += b[0]; return n == 0 ? sum(a) : shuffle(n - 1, b, a) ^ b[n]; }

        static final class Counter {
          int count;
          Pair last = new Pair(1, 2);
          Term term = new Zero();
          final int[] seen = new int[2];
          Counter(int start) { count = start; }
          int next() { seen[count & 1]++; return count = count * 5 + 1; }
          int skip(int by) { return count += by; }
          Counter add(int by) { last = new Pair(count, by); count += by; return this; }
        }

        interface Step {
          int apply(int x);
          default Step then(Step after) { return x -> after.apply(apply(x)); }
        }

        static int both(Counter a, Counter b) { a.count += 3; b.next(); return a.count - b.seen[0]; }
        static int both(int[] a, int[] b) { a[0]++; b[0] *= 3; return a[0] + b[1]; }
        static int renew(Counter[] all, int at) { all[at & 1] = new Counter(at); return 1; }
        static Counter first(Counter[] all) { return all[0]; }
        static double times(double a, double b) { return a * b; }
        static int nonZero(int x) { return x == 0 ? 7 : x; }
        static int which(int x) { return x + 1; }
        static int which(long x) { return (int) (x >> 7) + 2; }
        static int which(short x) { return x + 3; }
        static int total(int... all) { return sum(all); }
        static int sum(int[] all) { int s = 0; for (int x : all) s = s * 3 + x; return s; }
        static int search(int[] all, int key) { java.util.Arrays.sort(all); return java.util.Arrays.binarySearch(all, key); }
        static int bump(int[] all, int at) { return ++all[at & 3]; }
        static void swap(int[] all, int i, int j) { int t = all[i]; all[i] = all[j]; all[j] = t; }
        static int[] filled(int x) { int[] all = new int[4]; for (int i = 0; i < 4; i++) all[i] = x + i; return all; }
        static int twice(Step step, int x) { return step.apply(step.apply(x)); }
        static int fold(int[] all, IntBinaryOperator op) { int s = all[0]; for (int i = 1; i < all.length; i++) s = op.applyAsInt(s, all[i]); return s; }
        static <T> T pick(boolean first, T a, T b) { return first ? a : b; }
        static <T> T repeat(UnaryOperator<T> op, T x) { return op.apply(op.apply(op.apply(x))); }
      }
      """;

  int items() {
    return programs.size() * ROWS;
  }

  /** The same rows for every program, so that a program's result does not depend on its batch. */
  static int[] inputs() {
    Random random = new Random(1);
    return IntStream.range(0, ROWS * INPUTS)
        .map(
            i ->
                switch (random.nextInt(3)) {
                  case 0 -> random.nextInt();
                  case 1 -> random.nextInt(-4, 9);
                  default -> RandomProgram.EDGES.get(random.nextInt(RandomProgram.EDGES.size()));
                })
        .toArray();
  }

  String source() {
    StringBuilder cases = new StringBuilder();
    StringBuilder classes = new StringBuilder();
    for (int i = 0; i < programs.size(); i++) {
      cases.append("case %s -> P%s.run(in, at, out, to);\n".formatted(i, i));
      classes.append(
          "static final class P%s {\n%s}\n"
              .formatted(i, new RandomProgram(programs.get(i)).text()));
    }
    return """
    package fuzz;
    import dev.shadegrown.*;
    import static dev.shadegrown.Builtins.ivec2;
    import static fuzz.Support.*;
    @Shader @RecursionDepth(8)
    public record %s(int[] in, int[] out) {
      @ComputeEntry(workgroupSize = %s)
      public void run(@Index int i) {
        int at = i %% %s * %s;
        int to = i * %s;
        out[to] = switch (i / %s) {
    %s default -> 0;
        };
      }
    %s}
    """
        .formatted(name, ROWS, ROWS, INPUTS, OUTPUTS, ROWS, cases, classes);
  }
}
