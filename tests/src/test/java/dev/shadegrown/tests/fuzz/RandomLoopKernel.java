package dev.shadegrown.tests.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A random kernel of the kinds that schedules work on, and of their near misses. Its floats are
 * small integers, so that every grouping of a sum gives the same bits.
 */
final class RandomLoopKernel {
  /** How the entry gets its column {@code x} and row {@code y}. */
  enum Indexing {
    LINE,
    FLAT,
    FLAT_VOLUME,
    PLANE,
    VOLUME
  }

  final Indexing indexing;

  /** Which components of a {@code VOLUME} index are x, y and z. */
  final String axes;

  private final Random random;
  private final StringBuilder body = new StringBuilder();
  private final StringBuilder helpers = new StringBuilder();
  private final List<String> results = new ArrayList<>();

  /** How {@code out} is used: one element an item, or a row of {@code d}. */
  private final boolean writesRows;

  /** Whether it is short and its loads differ along one axis each, as large tiles need. */
  private final boolean product;

  /** Whether some indices and bounds come from memory, so that their checks stay. */
  private final boolean sparse;

  /** The item's own element. */
  private final String own;

  private final String slot;
  private int names;

  RandomLoopKernel(long seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
    indexing =
        pick(
            Indexing.LINE,
            Indexing.LINE,
            Indexing.FLAT,
            Indexing.FLAT_VOLUME,
            Indexing.PLANE,
            Indexing.PLANE,
            Indexing.VOLUME);
    product = indexing != Indexing.LINE && random.nextBoolean();
    writesRows = !product && random.nextInt(4) == 0;
    sparse = !product && !writesRows && random.nextInt(3) == 0;
    axes = pick("xyz", "xzy", "yzx", "zyx");
    String item = pick("y * w + x", "y * w + x", "x * h + y");
    slot =
        switch (indexing) {
          case LINE -> "x";
          case VOLUME, FLAT_VOLUME -> "(z * w * h + " + item + ")";
          default -> "(" + item + ")";
        };
    own = random.nextInt(4) == 0 ? "grid[z * h + y][x]" : "out[" + slot + "]";
  }

  String source(String name) {
    body.append(
        switch (indexing) {
          case LINE -> "void run(@Index int x) { int y = 0, z = 0;\n";
          case FLAT ->
              "void run(@Index int i) { int z = 0; int y = i / w; int x = "
                  + pick("i % w", "i - y * w")
                  + ";\n";
          case FLAT_VOLUME ->
              "void run(@Index int i) { "
                  + pick(
                      "int z = i / (w * h); int y = i / w % h; int x = i % w;",
                      "int z = i / (h * w); int rest = i % (h * w); int y = rest / w; int x = rest"
                          + " % w;",
                      "int x = i % w; int rows = i / w; int z = rows / h; int y = rows - z * h;")
                  + "\n";
          case PLANE -> "void run(@Index IVec2 p) { int x = p.x(); int y = p.y(); int z = 0;\n";
          case VOLUME ->
              "void run(@Index IVec3 p) { int x = p.%c(); int y = p.%c(); int z = p.%c();\n"
                  .formatted(axes.charAt(0), axes.charAt(1), axes.charAt(2));
        });
    if (random.nextInt(4) == 0) {
      body.append("if (" + condition() + ") return;\n");
    }
    boolean branches = random.nextInt(5) == 0;
    body.append("int total = " + load("0") + ";\n");
    body.append(branches ? "if (" + condition() + ") {\n" : "");
    for (int left = product ? 1 : pick(0, 1, 1, 1, 1, 2, 2); left > 0; left--) {
      phase();
    }
    body.append(branches ? "} else { total -= " + load("0") + "; }\n" : "");
    if (writesRows) {
      body.append(
          "for (int k = 0; k < d; k++) "
              + rowElement()
              + pick(" = ", " += ")
              + "total + "
              + load("k")
              + ";\n");
    } else {
      body.append(own + pick(" = ", " = ", " += ", " ^= ") + "total;\n");
    }
    return "package fuzz;\nimport dev.shadegrown.*;\n@Shader public record "
        + name
        + "(int w, int h, int d, int[] a, int[] b, float[] f, byte[] s, long[] l, int[][] m, int[]"
        + " starts, int[][] grid, int[] out) {\n"
        + "@ComputeEntry public "
        + body
        + "}\n"
        + helpers
        + "}\n";
  }

  private String rowElement() {
    return "out[" + slot + " * d + k]";
  }

  /** One loop nest, whose results go into {@code total}. */
  private void phase() {
    if (!product && random.nextInt(6) == 0) {
      window();
      return;
    }
    boolean repeats = random.nextInt(6) == 0;
    body.append(repeats ? "for (int r = 0; r < d % 3 + 1; r++) {\n" : "{\n");
    List<String> steps = new ArrayList<>();
    results.clear();
    for (int left = product ? 1 : pick(1, 1, 2, 3); left > 0; left--) {
      steps.add(step(repeats ? " + r" : ""));
    }
    String header =
        sparse && random.nextBoolean()
            ? "starts[x]; k < starts[x + 1]; k++"
            : pick(
                "0; k < d; k++",
                "0; k < d; k++",
                "0; k < d; k++",
                "1; k <= d - 1; k++",
                "d / 2; k < d; k++",
                "d - 1; k >= 0; k--",
                pick("0; k < d; k += 3", "x; k < d; k += h"),
                "0; k < Math.min(m[y].length, d); k++",
                "y; k < d; k++",
                "0; k <= Math.min(y, d); k++",
                "x; k <= x + d % 4; k++",
                "Math.max(x - 2, 0); k < Math.min(x + d % 4, w); k++",
                "0; k < Math.min(x, d); k++");
    // The counter may outlive its loop.
    boolean outlives = random.nextInt(6) == 0;
    body.append((outlives ? "int k; for (k = " : "for (int k = ") + header + ") {\n");
    results.addAll(outlives ? List.of("k") : List.of());
    if (random.nextInt(6) == 0) {
      body.append("if (" + pick("k == x", "k % 3 == 1", load("k") + " > 5") + ") continue;\n");
    }
    steps.forEach(body::append);
    body.append("}\n");
    results.forEach(result -> body.append("total = total * 31 + " + result + ";\n"));
    body.append("}\n");
  }

  /** Two loops over the item's neighbours. */
  private void window() {
    String rows = pick("y - r; v <= y + r", "Math.max(y - r, 0); v <= Math.min(y + r, h - 1)");
    String columns = pick("x - r; u <= x + r", "Math.max(0, x - r); u < Math.min(w, x + r + 1)");
    body.append(
        """
        { int r = d %% 4;
        for (int v = %s; v++) {
          if (v < 0 || v >= h) continue;
          int row = v * w;
          for (int u = %s; u++) if (u >= 0 && u < w) total %s a[row + u] * (u - x + 3);
        } }
        """
            .formatted(rows, columns, pick("+=", "+=", "^=", "= total * 3 +")));
  }

  /** Declares what a step carries, and returns the step. */
  private String step(String extra) {
    String v = "v" + names++;
    String term = load("k") + pick(" * ", " + ", " - ", " ^ ") + load("k") + extra;
    String order = pick(" < ", " <= ", " > ", " >= ");
    return switch (random.nextInt(17)) {
      case 0 ->
          carry(
              "float",
              v,
              "3",
              "(int) " + v,
              v + " += f[" + index("k") + "] * f[" + index("k") + "];");
      case 1 ->
          carry(
              "long", v, "total", "(int) (" + v + " >> 20)", v + " += l[" + index("k") + "] * k;");
      case 2 -> carry("double", v, "1", "(int) " + v, v + " += " + load("k") + ";");
      case 3 ->
          carry(
              "int", v, "total", v, v + " = Math." + pick("min(", "max(") + v + ", " + term + ");");
      case 4 -> {
        body.append("int " + v + "At = -1;\n");
        results.add(v + "At");
        String type = pick("int", "float");
        String test =
            "if (" + v + "Key" + order + v + ") { " + v + "At = k; " + v + " = " + v + "Key; }";
        yield carry(
            type, v, "1", "(int) " + v, type + " " + v + "Key = " + load("k") + "; " + test);
      }
      case 5 -> carry("int", v, "0", v, v + " = " + load("0") + order + v + " ? k : " + v + ";");
      case 6 -> carry("int", v, "-1", v, "if ((" + term + ") == 2) " + v + " = k;");
      case 7 -> carry("int", v, "total", v, v + " = " + v + " * 3 + (" + term + ");");
      case 8 ->
          carry("boolean", v, "false", "(" + v + " ? 1 : 0)", v + " |= " + load("k") + " > 6;");
      case 9 ->
          carry(
              "IVec2",
              v,
              "new IVec2(x, 2)",
              v + ".x() - " + v + ".y()",
              v + " = " + v + ".add(new IVec2(" + term + ", k));");
      case 10 -> writesRows ? rowElement() + " += " + term + ";\n" : own + " += " + term + ";\n";
      case 12 ->
          carry(
              "double",
              v,
              "0.5",
              "(int) (" + v + " * 1e6)",
              v + " = " + v + " / 3 + (" + term + ");");
      case 13 ->
          carry(
              "int",
              v,
              "0",
              v,
              v + " += " + term + "; " + (writesRows ? rowElement() : own) + " ^= " + v + ";");
      case 11 ->
          carry(
              "int",
              v,
              "0",
              v,
              "int " + v + "Key = " + term + "; " + v + " = " + v + "Key" + order + v + " ? " + v
                  + "Key : " + v + ";");
      default ->
          carry(
              "int",
              v,
              "total",
              v,
              v + pick(" += ", " += ", " -= ", " ^= ", " *= 1 | ") + "(" + term + ");");
    };
  }

  private String carry(String type, String name, String first, String result, String step) {
    body.append(type + " " + name + " = " + first + ";\n");
    results.add(result);
    return step + "\n";
  }

  private String condition() {
    return pick("x > y", "x % 3 == 1", "y >= h - 1", "d > 9", "x == 0", "a[x] > 0", "x < 70");
  }

  private String load(String k) {
    if (random.nextInt(8) == 0) {
      String helper = "at" + names++;
      helpers.append(
          "int "
              + helper
              + "(int[] m, int x, int y, int z, int k) { "
              + pick("", "", "if (k == x) return 2; ")
              + "return m["
              + index("k")
              + "]; }\n");
      return helper + "(" + pick("a", "b") + ", x, y, z, " + k + ")";
    }
    if (random.nextInt(6) == 0) {
      return pick("m[y][K]", "m[K][x]", "m[x][K]", "m[K][y]").replace("K", k);
    } else if (sparse && random.nextInt(3) == 0) {
      return pick("a[b[K] + 8]", "a[K]", "(s[K] > 0 ? a[s[K]] : 1)", "99 / (b[K] | x)")
          .replace("K", k);
    }
    return pick("a", "a", "b", "b", "s") + "[" + index(k) + "]" + pick("", "", "", "", " % 3");
  }

  private String index(String k) {
    if (product) {
      return pick("y * d + K", "K * w + x", "x * d + K", "K * h + y", "(z * h + y) * d + K")
          .replace("K", k);
    }
    return pick(
            "y * d + K",
            "K * w + x",
            "x * d + K",
            "x * d + K",
            "K * h + y",
            "K",
            "x + K",
            "(z * h + y) * d + K",
            "x * h + y",
            "y * w + x + K",
            "Math.max(x - K, 0)")
        .replace("K", k);
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
