package dev.shadegrown.tests.fuzz;

import dev.shadegrown.tests.fuzz.Scope.Local;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The methods of a random program that ends, never throws, and gives an int. */
final class RandomProgram {
  private static final String BUFFERS = "int[] in, int at, int[] out, int to";
  private static final Pattern HOLE = Pattern.compile("\\$([a-zA-Z])");
  private static final int EXPRESSION_DEPTH = 2;

  static final List<Integer> EDGES =
      List.of(
          0,
          1,
          -1,
          2,
          3,
          -7,
          31,
          32,
          33,
          63,
          127,
          -128,
          255,
          768,
          32767,
          65535,
          46341,
          16777217,
          Integer.MAX_VALUE,
          Integer.MIN_VALUE);

  private static final List<String> REALS =
      List.of(
          "0.0",
          "-0.0",
          "1.0",
          "0.1",
          "-2.5",
          "1e300",
          "3e-308",
          "0x1p53",
          "Double.NaN",
          "Double.NEGATIVE_INFINITY");

  private static final List<String> SIMPLE =
      List.of(
          "$I = $i;",
          "$I += $i;",
          "$I -= $l;",
          "$I /= ($i | 1);",
          "$I %= ($i | 1);",
          "$I++;",
          "$L *= $l;",
          "$L = $i;",
          "$D += $d;",
          "$D = $d;",
          "$B -= $i;",
          "$S = $b;",
          "$C += $i;",
          "$Z &= $z;",
          "$P = $p;",
          "$K = $k;",
          "$T = $t;",
          "$O.term = $t;",
          "$V = $v;",
          "$W = $w;",
          "$A[$i & 3] = $i;",
          "$A[$i & 3] <<= $i;",
          "$A[$I++ & 3] += $i;",
          "swap($A, $i & 3, $i & 3);",
          "$O.next();",
          "$O.count = $i;",
          "$O.last = $p;",
          "$O.seen[$i & 1] |= $i;",
          "$I = $I = $i;",
          "out[to + 1 + ($i & 1)] ^= $i;",
          "out[to + 3] = out[to + 3] * 31 + $i;",
          "out[to + 3] = out[to + 3] * 31 + $i;");

  /** Further forms for programs with aliases. */
  private static final Map<Kind, List<String>> ALIASING =
      Map.of(
          Kind.INT,
          List.of(
              "$O.next()",
              "$O.count",
              "($O.count += $i)",
              "$O.add($i).count",
              "($A[$i & 3] += $i)",
              "sum($A)",
              "both($O, $O)",
              "both($A, $A)",
              "renew($Q, $i)",
              "($G[$i & 1] = filled($i))[1]",
              "($Q[$i & 1] = new Counter($i)).count",
              "twice($O::skip, $i)",
              "first($Q).next()",
              "$O.seen[1]++"),
          Kind.COUNTER,
          List.of("$O", "$O", "$O.add($i)", "first($Q)", "new Counter($i)"),
          Kind.ARRAY,
          List.of("$A", "$A", "$A.clone()", "filled($i)"));

  private final Dice root;
  private final boolean literalsOnly;
  private final boolean aliases;
  private final StringBuilder text = new StringBuilder();
  private int names;

  RandomProgram(Genome genome) {
    root = new Dice(genome);
    aliases = genome.aliases();
    literalsOnly = root.below(4) == 0;
    List<String> helpers = new ArrayList<>();
    for (int i = root.below(3); i > 0; i--) {
      helpers.add(helper(root.part(), "help" + i, List.copyOf(helpers)));
    }
    Scope scope = new Scope(List.of(), List.of(), helpers);
    text.append("static int run(" + BUFFERS + ") ").append(body(root.part(), scope, 4, 5));
  }

  String text() {
    return text.toString();
  }

  List<Long> parts() {
    return root.parts();
  }

  private String helper(Dice dice, String name, List<String> earlier) {
    Scope scope = new Scope(List.of(), List.of(), List.of());
    String parameters = BUFFERS + ", int fuel";
    String arguments = "";
    for (int i = 1 + dice.below(3); i > 0; i--) {
      Kind kind = variableKind(dice);
      scope = scope.with(new Local("p" + i, kind, !kind.mutable(), kind.mutable()));
      parameters += ", " + kind.type + " p" + i;
      arguments += ", $" + (kind.mutable() ? Character.toUpperCase(kind.letter) : kind.letter);
    }
    String call = name + "(in, at, out, to, %s" + arguments + ")";
    List<String> callable = new ArrayList<>(earlier);
    String start = "";
    if (dice.below(2) == 0) {
      // It calls itself from anywhere, lambdas included, and perhaps as its last step.
      String again = call.formatted("fuel - 1");
      callable.addAll(List.of(again, again));
      start = "if (fuel <= 0) return in[at];\n";
      scope = new Scope(scope.locals(), List.of("return " + again + ";"), callable);
      start += fill(dice.part(), scope, "if ($z) out[to + 3] += " + again + ";\n", 1);
    } else {
      scope = new Scope(scope.locals(), List.of(), callable);
    }
    text.append("static int " + name + "(" + parameters + ") {\n" + start)
        .append(body(dice, scope, 0, 2).substring(2));
    return call.formatted("2");
  }

  private String body(Dice dice, Scope outer, int variables, int statements) {
    StringBuilder out = new StringBuilder("{\n");
    Scope scope = outer.withJumps("return $i;");
    for (int i = 0; i < variables; i++) {
      scope = declare(dice.part(), scope, i == 0 ? Kind.INT : variableKind(dice), out);
    }
    scope = statements(dice, scope, statements, 2, out);
    String result = "1";
    for (Local local : scope.locals()) {
      if (!dice.part().pruned()) {
        result = "(" + result + " * 31 + " + local.kind().digest.replace("$_", local.name()) + ")";
      }
    }
    return out + "return " + result + ";\n}\n";
  }

  private Kind variableKind(Dice dice) {
    String letters = aliases ? "iaaoooqqg" : "iiiilddzbscpwkvaaoott";
    return Kind.of(letters.charAt(dice.below(letters.length())));
  }

  private Scope declare(Dice dice, Scope scope, Kind kind, StringBuilder out) {
    String name = "v" + names++;
    int style = kind.mutable() ? (aliases && dice.below(3) == 0 ? 2 : 0) : dice.below(8);
    if (style == 1) {
      out.append(kind.type + " " + name + ";\n");
      String store = name + " = $" + kind.letter + ";";
      out.append(fill(dice, scope, "if ($z) " + store + " else " + store, EXPRESSION_DEPTH));
    } else {
      String value = expression(dice.part(), scope, kind, EXPRESSION_DEPTH);
      out.append((style == 0 ? "final " : "") + kind.type + " " + name + " = " + value + ";");
    }
    out.append('\n');
    return scope.with(new Local(name, kind, style != 0, style == 0));
  }

  private Scope statements(Dice parent, Scope outer, int count, int depth, StringBuilder out) {
    Scope scope = outer;
    for (int i = 0; i < count; i++) {
      Dice dice = parent.part();
      if (dice.pruned()) {
        continue;
      }
      if (dice.below(6) == 0) {
        scope = declare(dice, scope, variableKind(dice), out);
      } else if (depth > 0 && dice.below(2) == 0) {
        out.append(compound(dice, scope, depth - 1));
      } else if (!scope.jumps().isEmpty() && depth < 2 && dice.below(4) == 0) {
        out.append(fill(dice, scope, "if ($z) " + dice.pick(scope.jumps()), 1)).append('\n');
      } else if (aliases && !scope.locals().isEmpty() && dice.below(5) == 0) {
        Local local = dice.pick(scope.locals());
        out.append(
            local.assignable()
                ? fill(dice, scope, local.name() + " = $" + local.kind().letter + ";\n", 1)
                : "");
      } else {
        out.append(fill(dice, scope, usable(dice, scope, SIMPLE), EXPRESSION_DEPTH)).append('\n');
      }
    }
    return scope;
  }

  /** A block that can complete normally, unless it {@code mayJump}. */
  private String block(Dice parent, Scope scope, int depth, boolean mayJump) {
    Dice dice = parent.part();
    StringBuilder out = new StringBuilder("{\n");
    Scope end = statements(dice, scope, 1 + dice.below(2), depth, out);
    if (mayJump && !end.jumps().isEmpty() && dice.below(3) == 0 && !dice.pruned()) {
      out.append(fill(dice, end, dice.pick(end.jumps()), 1)).append('\n');
    }
    return out + "}\n";
  }

  private String compound(Dice dice, Scope scope, int depth) {
    String n = "n" + names++;
    String label = "to" + n;
    Scope counted = scope.with(new Local(n, Kind.INT, false, false));
    Scope loop =
        counted.withJumps("break;", "continue;", "break " + label + ";", "continue " + label + ";");
    String test = expression(dice.part(), scope, Kind.BOOLEAN, EXPRESSION_DEPTH);
    return switch (dice.below(14)) {
      case 0 -> "if (" + test + ") " + block(dice, scope, depth, true);
      case 1 ->
          "if ("
              + test
              + ") "
              + block(dice, scope, depth, true)
              + "else "
              + block(dice, scope, depth, false);
      case 2 ->
          fill(dice, scope, label + ": for (int # = 0; # < ($i & 3); #++) ".replace("#", n), 1)
              + block(dice, loop, depth, true);
      case 3 ->
          fill(
                  dice,
                  scope,
                  label + ": for (int # = 3; # > 0; #--, out[to + 1] += $i) ".replace("#", n),
                  1)
              + block(dice, loop, depth, true);
      case 4 ->
          "int %s = 0;\n%s: while (%s++ < 3 && (%s || %s < 2)) ".formatted(n, label, n, test, n)
              + block(dice, loop, depth, true);
      case 5 ->
          "int %s = 0;\n%s: do %s while (++%s < 3 && %s);\n"
              .formatted(n, label, block(dice, loop, depth, false), n, test);
      case 6 ->
          "int %s = 0;\n%s: for (;;) {\nif (%s++ > 2) break;\n%s}\n"
              .formatted(n, label, n, block(dice, loop, depth, true));
      case 7 ->
          label
              + ": for (int "
              + n
              + " : "
              + fill(dice, scope, usable(dice, scope, List.of("$A", "$A", "TABLE")), 0)
              + ") "
              + block(dice, loop, depth, true);
      case 8 ->
          label
              + ": "
              + block(dice, scope.withJumps("break " + label + ";"), depth, true)
                  .replaceFirst("\\{", "{ if (" + test + ") break " + label + ";");
      case 9 ->
          fill(
                  dice,
                  scope,
                  "if ($p instanceof Pair(int #, var unused#) && # > $i) ".replace("#", n),
                  1)
              + block(dice, counted, depth, true);
      case 10 ->
          fill(
                  dice,
                  scope,
                  "if ($t instanceof Scaled(var by#, Pair(int #, var b#), var c#) && # != $i) "
                      .replace("#", n),
                  1)
              + block(dice, counted, depth, true);
      case 11 -> {
        Scope arm = counted.withJumps("break;");
        yield fill(dice, scope, "switch ($t) {\ncase Lit(int #) when # > 0 -> ".replace("#", n), 1)
            + block(dice, arm, depth, false)
            + "case Sign.PLUS -> "
            + block(dice, scope, depth, false)
            + "case Term.Atom a# -> ".replace("#", n)
            + block(dice, scope.withJumps("break;"), depth, false)
            + "default -> "
            + block(dice, scope, depth, false)
            + "}\n";
      }
      default -> switchStatement(dice, scope.withJumps("break;"), depth);
    };
  }

  private String switchStatement(Dice dice, Scope scope, int depth) {
    List<String> shape =
        dice.pick(
            List.of(
                List.of("$i & 3", "case 0", "case 1, 3", "default"),
                List.of("$i % 3", "case -1", "default", "case 0", "case 2"),
                List.of("(char) ($c & 3)", "case 1", "case 2", "case 'a'"),
                List.of("$k", "case GREEN", "case RED")));
    boolean arrows = dice.below(3) == 0;
    StringBuilder out =
        new StringBuilder(fill(dice, scope, "switch (" + shape.get(0) + ") {\n", 1));
    for (String arm : shape.subList(1, shape.size())) {
      out.append(arm).append(arrows ? " -> " : ": ").append(block(dice, scope, depth, false));
      out.append(!arrows && dice.below(2) == 0 ? "break;\n" : "");
    }
    return out + "}\n";
  }

  private String expression(Dice dice, Scope scope, Kind kind, int depth) {
    if (!kind.mutable() && (depth <= 0 || dice.below(6) == 0 || dice.pruned())) {
      return leaf(dice, scope, kind);
    }
    List<String> forms = kind.forms;
    if (aliases && ALIASING.containsKey(kind) && dice.below(3) > 0) {
      forms = Stream.concat(ALIASING.get(kind).stream(), Stream.of(forms.get(0))).toList();
    }
    return fill(dice, scope, usable(dice, scope, forms), depth - 1);
  }

  /** One of the forms whose variables and helpers exist here. */
  private static String usable(Dice dice, Scope scope, List<String> forms) {
    while (true) {
      String form = dice.pick(forms);
      if (form.equals("$h") && !scope.helpers().isEmpty()) {
        form = dice.pick(scope.helpers());
      }
      if (HOLE.matcher(form)
          .results()
          .map(hole -> hole.group(1).charAt(0))
          .noneMatch(
              c ->
                  c == 'h'
                      || (Character.isUpperCase(c) && scope.names(Kind.of(c), true).isEmpty()))) {
        return form;
      }
    }
  }

  private String fill(Dice dice, Scope scope, String form, int depth) {
    return HOLE.matcher(form)
        .replaceAll(
            hole ->
                Matcher.quoteReplacement(hole(dice.part(), scope, hole.group(1).charAt(0), depth)));
  }

  private String hole(Dice dice, Scope scope, char letter, int depth) {
    if (letter == 'x') {
      String name = "x" + names++;
      Scope inner = scope.inLambda().with(new Local(name, Kind.INT, false, true));
      return "(" + name + " -> " + expression(dice.part(), inner, Kind.INT, 1) + ")";
    }
    if (letter == 'y') {
      StringBuilder out = new StringBuilder("{ ");
      Scope inner = depth > 0 ? statements(dice, scope.inExpression(), 1, 0, out) : scope;
      return out + fill(dice, inner, "if ($z) yield $i; yield $i; }", 0);
    }
    Kind kind = Kind.of(letter);
    if (aliases && (letter == 'O' || letter == 'A') && dice.below(2) == 0) {
      String element = letter == 'O' ? "$Q[$i & 1]" : "$G[$i & 1]";
      return fill(
          dice,
          scope,
          scope.names(Kind.of(element.charAt(1)), true).isEmpty()
              ? dice.pick(scope.names(kind, true))
              : element,
          depth - 1);
    }
    return Character.isUpperCase(letter)
        ? dice.pick(scope.names(kind, true))
        : expression(dice, scope, kind, depth);
  }

  private String leaf(Dice dice, Scope scope, Kind kind) {
    List<String> variables = scope.names(kind, false);
    if (!variables.isEmpty() && dice.below(3) > 0) {
      return dice.pick(variables);
    }
    return switch (kind) {
      case INT -> word(dice);
      case LONG ->
          dice.below(2) == 0
              ? "(" + dice.bits() + "L)"
              : "((long) " + word(dice) + " << 32 ^ " + word(dice) + ")";
      case BOOLEAN -> "(" + word(dice) + " < " + word(dice) + ")";
      case BYTE, SHORT, CHAR -> "((" + kind.type + ") " + word(dice) + ")";
      case FLOAT -> "((byte) " + word(dice) + " * 0.5f)";
      case DOUBLE ->
          switch (dice.below(4)) {
            case 0 -> "(" + dice.pick(REALS) + ")";
            case 1 ->
                "Double.longBitsToDouble((long) " + word(dice) + " << 32 ^ " + word(dice) + ")";
            default -> "(" + word(dice) + " / 7.0)";
          };
      case PAIR -> "new Pair(" + word(dice) + ", " + word(dice) + ")";
      case WIDE ->
          "new Wide((byte) " + word(dice) + ", " + word(dice) + ", new Pair(5), true, 0.5)";
      case COLOUR ->
          "("
              + word(dice)
              + " > 2 ? Colour.RED : Colour."
              + dice.pick(List.of("GREEN", "BLUE"))
              + ")";
      case TERM -> "term(" + word(dice) + ")";
      case VECTOR -> "ivec2(" + word(dice) + ", " + word(dice) + ")";
      case ARRAY, COUNTER, COUNTERS, GRID -> throw new AssertionError(kind);
    };
  }

  private String word(Dice dice) {
    return literalsOnly || dice.below(3) == 0
        ? "(" + dice.pick(EDGES) + ")"
        : "in[at + " + dice.below(Batch.INPUTS) + "]";
  }
}
