package dev.shadegrown.processor.print;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.lower.target.Target;
import dev.shadegrown.processor.lower.target.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Spells expressions. Both languages get WGSL's parentheses, which are the stricter: shifts, the
 * bitwise operators and the two logical ones never mix without them.
 */
final class ExpressionPrinter {
  /** The longest sum, test or call that stays on one line. */
  private static final int WIDTH = 88;

  private static final Pattern UNSIGNED = Pattern.compile("\\b(?:u32|uint)\\(\\$(\\d+)\\)");

  /** How tightly an expression holds together, tightest first. */
  private enum Level {
    PRIMARY,
    UNARY,
    PRODUCT,
    SUM,
    COMPARISON,
    LOOSE
  }

  private record Code(String text, Level level, @Nullable Operator op) {
    Code(String text, Level level) {
      this(text, level, null);
    }

    String atMost(Level limit) {
      return level.compareTo(limit) <= 0 ? text : "(" + text + ")";
    }
  }

  private final Syntax syntax;
  private final ModuleNames names;

  ExpressionPrinter(Syntax syntax, ModuleNames names) {
    this.syntax = syntax;
    this.names = names;
  }

  String of(Expr expr) {
    return code(expr, false).text();
  }

  /** Spells the target of {@code ++} or {@code --}. */
  String primary(Expr expr) {
    return code(expr, false).atMost(Level.PRIMARY);
  }

  /** With {@code typed}, a literal that gives the expression its type states that type. */
  private Code code(Expr expr, boolean typed) {
    if (expr instanceof Expr.Literal literal) {
      String name = names.of(literal);
      String text = name != null ? name : syntax.literal(literal, typed);
      return new Code(text, text.startsWith("-") ? Level.UNARY : Level.PRIMARY);
    }
    if (expr instanceof Expr.Read read) {
      String name = names.of(read.variable());
      return isPointer(read.variable()) ? new Code("*" + name, Level.UNARY) : whole(name);
    }
    if (expr instanceof Expr.Field field) {
      Type.Struct struct = (Type.Struct) field.base().type();
      return whole(primary(field.base()) + "." + names.member(struct, field.index()));
    }
    if (expr instanceof Expr.Index index) {
      return whole(primary(index.base()) + "[" + of(index.index()) + "]");
    }
    if (expr instanceof Expr.Swizzle swizzle) {
      return whole(primary(swizzle.base()) + "." + swizzle.components());
    }
    if (expr instanceof Expr.Unary unary) {
      return new Code(
          unary.symbol() + code(unary.operand(), typed).atMost(Level.PRIMARY), Level.UNARY);
    }
    if (expr instanceof Expr.Binary binary) {
      return binary(binary);
    }
    if (expr instanceof Expr.Select select) {
      List<String> parts =
          Lists.map(select.operands(), e -> code(e, false).atMost(Level.COMPARISON));
      return new Code(parts.get(0) + " ? " + parts.get(1) + " : " + parts.get(2), Level.LOOSE);
    }
    if (expr instanceof Expr.Convert convert) {
      String type = syntax.type(convert.type());
      return type.equals(syntax.type(convert.operand().type()))
          ? code(convert.operand(), typed)
          : whole(type + "(" + code(convert.operand(), true).text() + ")");
    }
    if (expr instanceof Expr.Construct construct) {
      return construct(construct);
    }
    return expr instanceof Expr.Call call
        ? call(call)
        : apply((Expr.Apply) expr, typed && constant(expr));
  }

  private Code binary(Expr.Binary binary) {
    Operator op = binary.op();
    Level level =
        switch (op) {
          case MULTIPLY, DIVIDE, REMAINDER -> Level.PRODUCT;
          case ADD, SUBTRACT -> Level.SUM;
          default -> op.comparison() ? Level.COMPARISON : Level.LOOSE;
        };
    Level operands =
        op.logical()
            ? Level.COMPARISON
            : switch (level) {
              case COMPARISON -> Level.SUM;
              case SUM -> Level.PRODUCT;
              default -> Level.UNARY;
            };
    // WGSL would compute on two untyped numbers without wrapping or rounding.
    boolean untyped = constant(binary) && (op.shift() || !(binary.right() instanceof Expr.Read));
    Code left = code(binary.left(), untyped);
    boolean chains =
        level.compareTo(Level.SUM) <= 0
            ? left.level() == level
            : left.op() == op && (op.bitwise() || op.logical());
    String first = chains ? left.text() : left.atMost(operands);
    String second =
        op.bitwise() && isMask(binary.right())
            ? mask(binary.right())
            : code(binary.right(), false).atMost(operands);
    boolean overflows = first.length() - first.lastIndexOf('\n') + second.length() > WIDTH;
    boolean wraps = overflows && (level == Level.SUM || op.logical()) && !second.contains("\n");
    return new Code(first + (wraps ? "\n  " : " ") + op.symbol() + " " + second, level, op);
  }

  private static boolean isMask(Expr operand) {
    Integer value = Exprs.intValue(operand);
    return value != null && value >= 0xff && operand.type() == Type.Scalar.INT;
  }

  private static String mask(Expr literal) {
    return "0x" + Integer.toHexString((Integer) ((Expr.Literal) literal).value());
  }

  private Code construct(Expr.Construct construct) {
    List<Code> operands = Lists.map(construct.operands(), e -> code(e, false));
    return invocation(
        syntax.type(construct.type()), operands, construct.type() instanceof Type.Array);
  }

  /** A name and its arguments; long ones get a line each, or with {@code fill} share lines. */
  private Code invocation(String name, List<Code> operands, boolean fill) {
    List<String> arguments = arguments(operands);
    String line = name + "(" + String.join(", ", arguments) + ")";
    if (line.length() <= WIDTH) {
      return whole(line);
    }
    List<String> rows = new ArrayList<>();
    for (String argument : arguments) {
      int last = rows.size() - 1;
      if (fill && last >= 0 && rows.get(last).length() + argument.length() < WIDTH) {
        rows.set(last, rows.get(last) + ", " + argument);
      } else {
        rows.add(argument);
      }
    }
    return whole(name + "(" + ("\n" + String.join(",\n", rows)).replace("\n", "\n  ") + "\n)");
  }

  private Code call(Expr.Call call) {
    List<Code> arguments = new ArrayList<>();
    for (Expr operand : call.operands()) {
      if (!isPointer(call.callee().parameters().get(arguments.size()))) {
        arguments.add(code(operand, false));
      } else if (operand instanceof Expr.Read read && isPointer(read.variable())) {
        arguments.add(whole(names.of(read.variable())));
      } else {
        arguments.add(new Code("&" + primary(operand), Level.UNARY));
      }
    }
    return invocation(names.of(call.callee()), arguments, false);
  }

  private Code apply(Expr.Apply apply, boolean allTyped) {
    Template template = syntax.target().template(apply.builtin());
    Template written = tidy(template, apply);
    boolean wrapped = wrapped(written.text());
    Template inner =
        wrapped ? Template.of(written.text().substring(1, written.text().length() - 1)) : written;
    String text = inner.text();
    List<Code> operands = new ArrayList<>();
    for (Expr operand : apply.operands()) {
      int i = operands.size();
      boolean typed = allTyped || (!(operand instanceof Expr.Read) && converts(text, i));
      operands.add(template.uses(i) == 0 ? whole("") : code(operand, typed));
    }
    List<Code> ordered = Lists.map(inner.placeholders(), operands::get);
    if (ordered.size() == 1 && inner.between().equals(List.of("", ""))) {
      return ordered.get(0);
    }
    String function = inner.plainCall();
    if (function != null) {
      return ordered.size() == 1
          ? whole(function + "(" + ordered.get(0).text() + ")")
          : invocation(function, ordered, false);
    }

    List<String> bare = arguments(operands);
    StringBuilder filled = new StringBuilder(inner.between().get(0));
    for (int at = 0; at < ordered.size(); at++) {
      String after = inner.between().get(at + 1);
      boolean alone = standsAlone(inner.between().get(at), after);
      filled
          .append(
              alone
                  ? bare.get(inner.placeholders().get(at))
                  : ordered.get(at).atMost(Level.PRIMARY))
          .append(after);
    }
    return new Code(filled.toString(), wrapped ? Level.LOOSE : Level.PRIMARY);
  }

  /** Whether a template only converts an operand, and so does not give it a type. */
  private static boolean converts(String template, int operand) {
    return template.contains("32($" + operand + ")") || template.contains(">($" + operand + ")");
  }

  /** Parentheses around a placeholder are put back only if they are needed. */
  private static Template tidy(Template template, Expr.Apply apply) {
    String function = template.plainCall();
    if (function != null && !function.equals("u32") && !function.equals("uint")) {
      return template;
    }
    boolean literals = Lists.any(apply.operands(), operand -> Exprs.intValue(operand) != null);
    return (literals ? Template.of(unsignedLiterals(template.text(), apply)) : template)
        .unguarded();
  }

  /** Writes {@code 3u} where a template would convert a literal. */
  private static String unsignedLiterals(String template, Expr.Apply apply) {
    return UNSIGNED
        .matcher(template)
        .replaceAll(
            found -> {
              Integer value =
                  Exprs.intValue(apply.operands().get(Integer.parseInt(found.group(1))));
              return value == null ? "$0" : Syntax.unsigned(value);
            });
  }

  /** Keeps WGSL from reading {@code a < b, c > d} as a template list. */
  private List<String> arguments(List<Code> arguments) {
    boolean closable =
        syntax.target() == Target.WGSL
            && arguments.size() > 1
            && Lists.any(arguments, a -> a.level() != Level.PRIMARY && a.text().contains(" >"));
    return Lists.map(
        arguments,
        closable ? a -> a.text().contains(" < ") ? a.atMost(Level.SUM) : a.text() : Code::text);
  }

  /** Whether a placeholder is a whole argument or index. */
  private static boolean standsAlone(String before, String after) {
    String start = before.stripTrailing();
    return !start.isEmpty()
        && !after.isEmpty()
        && "([,".indexOf(start.charAt(start.length() - 1)) >= 0
        && ")],".indexOf(after.charAt(0)) >= 0;
  }

  /** Whether one pair of parentheses holds the whole text. */
  private static boolean wrapped(String text) {
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      depth += text.charAt(i) == '(' ? 1 : text.charAt(i) == ')' ? -1 : 0;
      if (depth == 0) {
        return i > 0 && i == text.length() - 1;
      }
    }
    return false;
  }

  private static boolean constant(Expr expr) {
    return !Exprs.any(
        expr,
        part ->
            part instanceof Expr.Call
                || (part instanceof Expr.Read read
                    && read.variable().kind() != Variable.Kind.CONSTANT));
  }

  private boolean isPointer(Variable variable) {
    return syntax.target() == Target.WGSL && variable.kind() == Variable.Kind.POINTER;
  }

  private static Code whole(String text) {
    return new Code(text, Level.PRIMARY);
  }
}
