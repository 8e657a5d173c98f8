package dev.shadegrown.processor.lower.workaround;

import dev.shadegrown.internal.Operation;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/**
 * Keeps WGSL from refusing code because an operand happens to be known early. WGSL evaluates what
 * it can when a shader or a pipeline is made, even under a branch that is never taken, and an
 * overflow, a zero divisor or an argument out of range is then an error. Such an operand goes
 * through an identity function, which drivers inline.
 */
public final class ConstExpressionErrors {
  /**
   * An expression, and what WGSL knows of it.
   *
   * @param fixed whether it is known before the shader runs
   * @param values its components if they are known already, else empty
   */
  private record Known(Expr expr, boolean fixed, List<Number> values) {
    Known(Expr expr, boolean fixed) {
      this(expr, fixed, List.of());
    }

    boolean all(DoublePredicate test) {
      return !values.isEmpty() && Lists.all(values, value -> test.test(value.doubleValue()));
    }

    double at(int component) {
      return values.get(Math.min(component, values.size() - 1)).doubleValue();
    }
  }

  private final Helpers helpers = new Helpers();
  private final Map<Variable, Expr> constants;

  /** naga checks an index that it can see through a {@code let}. */
  private final Map<Variable, Known> lets = new HashMap<>();

  private ConstExpressionErrors(Map<Variable, Expr> constants) {
    this.constants = constants;
  }

  public static Program avoid(Program program) {
    ConstExpressionErrors pass = new ConstExpressionErrors(program.constants());
    // Constants can hold no infinity, so those that would are built where they are used.
    Map<Variable, Expr> inlined = new HashMap<>(program.constants());
    inlined
        .values()
        .removeIf(
            value -> !isNegativeZero(value) && !Exprs.any(value, ConstExpressionErrors::nonFinite));
    return pass.helpers.addTo(
        program.mapBodies(
            f -> pass.statements(new Rewriter(inlined).foldingMembers().statements(f.body()))));
  }

  private List<Stmt> statements(List<Stmt> statements) {
    return Lists.replace(statements, this::statement);
  }

  private Stmt statement(Stmt statement) {
    Variable let =
        statement instanceof Stmt.Declare declare && declare.variable().kind() != Variable.Kind.VAR
            ? declare.variable()
            : null;
    // A loop's tests see what its blocks declare.
    return Stmts.mapOwn(
        Stmts.mapBlocks(statement, this::statements),
        expr -> {
          Known known = visit(expr);
          if (let != null) {
            lets.put(let, known);
          }
          return known.expr();
        });
  }

  private Known visit(Expr expr) {
    if (nonFinite(expr) || isNegativeZero(expr)) {
      int bits = Float.floatToIntBits((Float) ((Expr.Literal) expr).value());
      Expr value =
          Rewrites.spell("bitcast<f32>($0)", Type.Scalar.FLOAT, atRunTime(Exprs.unsigned(bits)));
      return new Known(Exprs.convert(expr.type(), value), false);
    }
    if (expr instanceof Expr.Literal literal) {
      return new Known(expr, true, literal.value() instanceof Number n ? List.of(n) : List.of());
    }
    if (expr instanceof Expr.Read read) {
      return read(read);
    }
    List<Known> operands = new ArrayList<>(2);
    Expr whole =
        Exprs.mapOperands(
            expr,
            operand -> {
              Known known = part(operand, expr);
              operands.add(known);
              return known.expr();
            });
    boolean fixed =
        !(expr instanceof Expr.Call) && !(expr instanceof Expr.Apply && operands.isEmpty());
    for (int i = 0; fixed && i < operands.size(); i++) {
      fixed = operands.get(i).fixed();
    }
    List<Number> values = fixed ? values(expr, operands) : List.of();
    int hidden = operandToHide(expr, operands, fixed && values.isEmpty());
    if (hidden < 0) {
      return new Known(whole, fixed, values);
    }
    List<Expr> parts = new ArrayList<>(whole.operands());
    parts.set(hidden, atRunTime(parts.get(hidden)));
    return new Known(whole.withOperands(parts), false);
  }

  /** Folding leaves negative zeros all over vectors and matrices, where no one means the sign. */
  private Known part(Expr operand, Expr whole) {
    return whole instanceof Expr.Construct && isNegativeZero(operand)
        ? new Known(operand, true, List.of(0f))
        : visit(operand);
  }

  private Known read(Expr.Read read) {
    Variable variable = read.variable();
    Expr constant = constants.get(variable);
    if (constant != null) {
      boolean small = variable.type().scalar() != Type.Scalar.VOID;
      return new Known(read, true, small ? visit(constant).values() : List.of());
    }
    Known let = lets.get(variable);
    if (let != null) {
      return new Known(read, false, let.values());
    }
    return new Known(read, variable.kind() == Variable.Kind.OVERRIDE);
  }

  /**
   * The operand to hide, or -1.
   *
   * @param evaluated whether WGSL will evaluate the whole operation, to a value not known here
   */
  private static int operandToHide(Expr expr, List<Known> operands, boolean evaluated) {
    if (expr instanceof Expr.Apply apply) {
      return argument(apply.builtin(), operands, evaluated);
    }
    if (expr instanceof Expr.Index) {
      Known index = operands.get(1);
      int length = length(operands.get(0).expr().type());
      boolean known = index.fixed() || !index.values().isEmpty();
      // naga picks the wrong part of a matrix that it evaluates itself.
      boolean column = evaluated && operands.get(0).expr().type() instanceof Type.Matrix;
      return column || (known && !index.all(i -> i >= 0 && i < length)) ? 1 : -1;
    }
    if (expr instanceof Expr.Convert convert) {
      boolean narrows =
          convert.type().scalar() == Type.Scalar.HALF
              || convert.operand().type().scalar() == Type.Scalar.FLOAT;
      return evaluated && narrows ? 0 : -1;
    }
    if (!(expr instanceof Expr.Binary binary)) {
      return -1;
    }
    Known right = operands.get(1);
    if (binary.op().shift()) {
      boolean wide = right.fixed() && !right.all(n -> n >= 0 && n < 32);
      return wide || (evaluated && binary.op() == Operator.SHIFT_LEFT) ? 1 : -1;
    }
    if (Exprs.word(binary.type()) && binary.op().divides()) {
      return right.fixed() && !right.all(n -> n != 0 && (n != -1 || !evaluated)) ? 1 : -1;
    }
    // naga wraps signed integers, as WGSL says, but refuses to wrap unsigned ones.
    Type.Scalar scalar = binary.type().scalar();
    boolean overflows =
        evaluated
            && !binary.op().bitwise()
            && scalar != Type.Scalar.BOOL
            && scalar != Type.Scalar.INT;
    return !overflows ? -1 : binary.left() instanceof Expr.Literal ? 1 : 0;
  }

  private static int argument(Builtin builtin, List<Known> operands, boolean evaluated) {
    int last = operands.size() - 1;

    if (evaluated && builtin.operation() != Operation.SELECT) {
      return IntStream.rangeClosed(0, last)
          .filter(i -> !builtin.constant().contains(i))
          .findFirst()
          .orElse(-1);
    }
    if (last < 1) {
      return -1;
    }
    Known before = operands.get(last - 1);
    Known end = operands.get(last);
    if (builtin.operation() == Operation.SMOOTHSTEP) {
      return violates(operands.get(0), operands.get(1), (low, high) -> low < high || low > high)
          ? 0
          : -1;
    }
    boolean unsigned = operands.get(0).expr().type().scalar() == Type.Scalar.UINT;
    boolean refused =
        switch (builtin.operation()) {
          case CLAMP ->
              violates(before, end, (low, high) -> low <= high && (low >= 0 || !unsigned));
          case EXTRACT_BITS, INSERT_BITS ->
              violates(before, end, (at, count) -> at >= 0 && count >= 0 && at + count <= 32);
          case LDEXP -> end.fixed() && !end.all(exponent -> exponent <= 128);
          case SUBGROUP_SHUFFLE, SUBGROUP_SHUFFLE_RELATIVE ->
              end.fixed() && !end.all(id -> id >= 0 && id < 128);
          default -> false;
        };
    return refused ? last : -1;
  }

  private static boolean violates(Known a, Known b, BiPredicate<Double, Double> rule) {
    return a.fixed()
        && b.fixed()
        && (a.values().isEmpty()
            || b.values().isEmpty()
            || IntStream.range(0, 4).anyMatch(i -> !rule.test(a.at(i), b.at(i))));
  }

  /** The components of an operation on known operands, where they are easy to tell and finite. */
  private static List<Number> values(Expr expr, List<Known> operands) {
    if (Lists.any(operands, o -> o.values().isEmpty() || o.expr().type() instanceof Type.Matrix)) {
      return List.of();
    }
    if (expr instanceof Expr.Construct && expr.type() instanceof Type.Vector vector) {
      List<Number> all = new ArrayList<>();
      operands.forEach(operand -> all.addAll(operand.values()));
      return all.size() == 1 ? Collections.nCopies(vector.size(), all.get(0)) : all;
    }
    if (expr instanceof Expr.Convert
        && Exprs.word(expr.type())
        && Exprs.word(operands.get(0).expr().type())) {
      return operands.get(0).values();
    }
    if (!(expr instanceof Expr.Binary binary) || expr.type().scalar() != Type.Scalar.FLOAT) {
      return List.of();
    }
    List<Number> values = new ArrayList<>();
    for (int i = 0; i < (expr.type() instanceof Type.Vector vector ? vector.size() : 1); i++) {
      double a = operands.get(0).at(i);
      double b = operands.get(1).at(i);
      double value =
          switch (binary.op()) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            default -> Double.NaN;
          };
      if (!(Math.abs(value) <= Float.MAX_VALUE)) {
        return List.of();
      }
      values.add((float) value);
    }
    return values;
  }

  private static int length(Type type) {
    if (type instanceof Type.Array array) {
      // A length that the pipeline sets may be too short for any constant index.
      return array.size() != null ? 0 : array.runtimeSized() ? Integer.MAX_VALUE : array.length();
    }
    return type instanceof Type.Matrix matrix ? matrix.columns() : ((Type.Vector) type).size();
  }

  private static boolean nonFinite(Expr expr) {
    return expr instanceof Expr.Literal literal
        && literal.value() instanceof Float value
        && !Float.isFinite(value);
  }

  /** WGSL may drop the sign of a constant zero, and Chromium does. */
  private static boolean isNegativeZero(Expr expr) {
    return expr instanceof Expr.Literal literal
        && literal.type() == Type.Scalar.FLOAT
        && literal.value() instanceof Float value
        && value.equals(-0f);
  }

  private Expr atRunTime(Expr value) {
    return helpers.call(
        "atRunTime",
        "Hides a value from constant evaluation, which could refuse the shader.",
        value.type(),
        List.of(value),
        parameters -> Helpers.returning(parameters.get(0)));
  }
}
