package dev.shadegrown.tests.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A random kernel that computes one or two indices as real ones do: in loops, behind tests. */
final class RandomIndices {
  private final SplittableRandom random;
  private final List<String> ints =
      new ArrayList<>(List.of("p.x()", "p.y()", "w", "h", "k", "u", "v"));
  private int names;

  RandomIndices(long seed) {
    random = new SplittableRandom(seed);
  }

  /** A tall kernel takes any number of rows. */
  String source(String name, boolean tall) {
    return """
    package fuzz;
    import dev.shadegrown.*;
    import static dev.shadegrown.Builtins.*;
    @Shader
    public record %s(@Constant int salt, boolean on, int w, int h, int k, int base, int[] picks, int[] a, int[] out) {
      static final int[] STEPS = {-1, 2, 0, 1};
      record Cell(int x, int y) {}
      static final class Cursor { int at; int next() { return at++; } }
      int pick(int x, int y) { if (x < 0 || x >= w) return y; if (y > h) return h; return y * w + x; }
      int find(int x) { for (int i = 0; i < h; i++) if (i * i > x) return i; return -1; }
      int sure(int x) { if (x > w * h + 20) throw new IllegalStateException("large"); return x; }
      @ComputeEntry
      public void run(@Index IVec2 item) {
        IVec2 p = %s;
        int sum = 0, u = p.x(), v = 1;
        Cursor cursor = new Cursor();
    %s
        out[item.y() * 8 + item.x()] = sum;
      }
    }
    """
        .formatted(name, tall ? "ivec2(item.x(), item.y() & 3)" : "item", block(3));
  }

  /** Statements, of which one, however deep, reads the array. */
  private String block(int depth) {
    int scope = ints.size();
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(3); i > 0; i--) {
      text.append(plain());
    }
    text.append(depth == 0 || random.nextInt(4) == 0 ? access() : nested(depth - 1));
    text.append(random.nextInt(3) == 0 ? plain() : random.nextInt(9) == 0 ? access() : "");
    ints.subList(scope, ints.size()).clear();
    return text.toString();
  }

  private String access() {
    return fill(
        one(
            "sum = sum * 31 + a[base + #];\n",
            "sum = sum * 31 + a[base + #];\n",
            "sum += ? ¿ a[base + #] : #;\n",
            "if (? && a[base + #] > 3) sum++;\n",
            "{ int at = base + picks[p.x()]; sum += picks[at & 7] + a[at] + a[at + #]; }\n"));
  }

  private String plain() {
    if (random.nextInt(3) == 0) {
      String value = fill("#");
      return "int " + declare() + " = " + value + ";\n";
    }
    return fill(
        one(
            "u = #;\n",
            "v += #;\n",
            "if (?) u = #;\n",
            "if (?) v = #; else v = #;\n",
            "if (?) return;\n",
            "if (u < 0) u += w;\n",
            "switch (#) { case 0, 2 -> u = #; case 1 -> v = #; default -> {} }\n",
            "sum += # / # + # % #;\n"));
  }

  private String nested(int depth) {
    String head =
        fill(
            one(
                "if (?) {",
                "if (?) { v++; } else {",
                "{ boolean b@ = ?; u++; if (b@)",
                "for (int @ = 0; @ < §; @++) {",
                "for (int @ = -§; @ <= §; @++) {",
                "for (int @ = 0; @ < w * h; @++) {",
                "for (int @ = picks[p.x()]; @ < picks[p.y() + 1 & 7]; @++) { sum += a[base + @];",
                "for (int @ = 0; @ < §; @ += 3) {",
                "for (int @ = 0; @ < §; @ += w) {",
                "for (int @ = §; @ > -3; @--) {",
                "for (int @ = 1; @ < §; @ *= 2) {",
                "for (int @ = §; @ > 0; @ >>= 1) {",
                "for (int @ = 0; @ < §; @++) { if (?) continue; if (?) break;",
                "for (int @ = 0; @ < §; @++) { if (?) @ += 2;",
                "for (int @ = 9; @ > 0 && @ < 20; @ += k == 0 ¿ 1 : k) {",
                "{ int @ = §; while (@ < 9 && ?) { @ += 2;"));
    int scope = ints.size();
    boolean flag = head.contains("b@");
    String name = flag || !head.contains("@") ? "n" + names++ : declare();
    String body = block(depth);
    ints.subList(scope, ints.size()).clear();
    return head.replace("@", name)
        + (flag ? "{\n" : "\n")
        + body
        + (head.startsWith("{") ? "}}\n" : "}\n");
  }

  private String declare() {
    ints.add("n" + names++);
    return ints.getLast();
  }

  /** Expands {@code #} to an int, {@code §} to a small one and {@code ?} to a condition. */
  private String fill(String template) {
    return fill(template, 2);
  }

  private String fill(String template, int depth) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < template.length(); i++) {
      char c = template.charAt(i);
      text.append(
          switch (c) {
            case '#' -> number(depth);
            case '§' -> one("w", "h", "k", "p.x()", "(w + k)", "7");
            case '?' -> condition(depth);
            case '¿' -> "?";
            default -> String.valueOf(c);
          });
    }
    return text.toString();
  }

  private String number(int depth) {
    if (depth <= 0 || random.nextInt(4) == 0) {
      // The latest names come up most, so that counters and tested values reach the index.
      int back = Math.min(random.nextInt(ints.size()), random.nextInt(ints.size() * 2));
      return random.nextInt(6) == 0 ? one("1", "2", "5") : ints.get(ints.size() - 1 - back);
    }
    return fill(
        one(
            "(# + #)",
            "(# + #)",
            "(# - #)",
            "(# - 1)",
            "(# * w + #)",
            "(# / w)",
            "(# % h)",
            "(# / k)",
            "(# % k)",
            "(# & 6)",
            "(# ^ #)",
            "(# | 1)",
            "(# << 1)",
            "(# >> 1)",
            "(# >>> 28)",
            "(-#)",
            "(~#)",
            "(? ¿ # : #)",
            "Math.min(#, #)",
            "Math.max(#, #)",
            "Math.abs(#)",
            "(int) Math.max(0, Math.min(# * 0.75f, w))",
            "(int) clamp(# * 1.5f, -1.5f, (float) h)",
            "(int) Math.min((float) #, 2.5f)",
            "clamp(#, 0, w - 1)",
            "Math.clamp(#, 0, h)",
            "Math.floorMod(#, w)",
            "Math.floorDiv(#, h)",
            "STEPS[# & 3]",
            "pick(#, #)",
            "find(#)",
            "sure(#)",
            "cursor.next()",
            "new Cell(#, #).y()",
            "select(#, #, ?)",
            "picks[p.y()]",
            "clamp(p.add(ivec2(#, #)), 0, h).yx().x()",
            "Integer.remainderUnsigned(#, w)"),
        depth - 1);
  }

  private String condition(int depth) {
    String compared = "# " + one("<", "<=", ">", ">=", "==", "!=") + " #";
    return fill(
        depth <= 0
            ? compared
            : one(
                compared,
                compared,
                compared,
                "on",
                "(? && ?)",
                "(? || ?)",
                "!(?)",
                "any(p.lessThan(ivec2(#, #)))",
                "all(p.lessThan(ivec2(#, #)))"),
        depth - 1);
  }

  private String one(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
