package dev.shadegrown.processor.ir;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.Operation;
import dev.shadegrown.internal.Placeholders;
import dev.shadegrown.processor.diagnostic.Span;
import java.util.List;

/** The built-ins that passes add to a program. */
public final class Builtins {
  /** Of a cell and a value. */
  public static final Builtin ATOMIC_ADD =
      Builtin.of(
              "atomicAdd",
              "atomicAdd(&$0, $1)",
              "atomicAdd($0, $1)",
              Trait.EFFECT,
              Trait.WRITES,
              Trait.GLSL_310)
          .as(Operation.ATOMIC);

  private static final Builtin MIN = same("min", "min($0, $1)", Operation.MIN);
  private static final Builtin MAX = same("max", "max($0, $1)", Operation.MAX);
  private static final Builtin ABS = same("abs", "abs($0)", Operation.ABS);
  private static final Builtin ANY = same("any", "any($0)", Operation.ANY);
  private static final Builtin SELECT =
      Builtin.of("select", "select($0, $1, $2)", "").as(Operation.SELECT);

  private static final Builtin BITS_OF =
      Builtin.of("floatToRawIntBits", "bitcast<i32>($0)", "floatBitsToInt($0)");
  private static final Builtin FLOAT_OF =
      Builtin.of("intBitsToFloat", "bitcast<f32>($0)", "intBitsToFloat($0)");

  private static final Builtin NATURAL_QUOTIENT =
      Builtin.of("naturalQuotient", "(($0) / ($1))", "(($0) / ($1))");

  private Builtins() {}

  /** {@code a / b} where neither is negative, so that every target rounds it as Java does. */
  public static Expr naturalQuotient(Expr a, Expr b) {
    return new Expr.Apply(NATURAL_QUOTIENT, List.of(a, b), Type.Scalar.INT, Span.NONE);
  }

  /** A {@link #naturalQuotient} as the plain operator, which prints with fewer parentheses. */
  public static Expr withOperator(Expr expr) {
    return expr instanceof Expr.Apply apply && apply.builtin().equals(NATURAL_QUOTIENT)
        ? Exprs.binary(Operator.DIVIDE, apply.operands().get(0), apply.operands().get(1))
        : expr;
  }

  public static Expr bitsOf(Expr real) {
    return real instanceof Expr.Apply apply && apply.builtin().equals(FLOAT_OF)
        ? apply.operands().get(0)
        : new Expr.Apply(BITS_OF, List.of(real), Type.Scalar.INT, Span.NONE);
  }

  public static Expr floatOf(Expr bits) {
    return new Expr.Apply(FLOAT_OF, List.of(bits), Type.Scalar.FLOAT, Span.NONE);
  }

  public static Expr min(Expr a, Expr b) {
    return new Expr.Apply(
        a.type().wide() ? Builtin.fromLibrary("min") : MIN, List.of(a, b), a.type(), Span.NONE);
  }

  public static Expr max(Expr a, Expr b) {
    return new Expr.Apply(
        a.type().wide() ? Builtin.fromLibrary("max") : MAX, List.of(a, b), a.type(), Span.NONE);
  }

  /** The {@code INT} that the runtime gives for a key; see {@link Placeholders}. */
  public static Expr placeholder(int key) {
    Builtin builtin = Builtin.of("placeholder" + key, Placeholders.number(key), "");
    return new Expr.Apply(builtin, List.of(), Type.Scalar.INT, Span.NONE);
  }

  public static Expr abs(Expr value) {
    return new Expr.Apply(ABS, List.of(value), value.type(), Span.NONE);
  }

  /** Whether any component holds; a scalar is its own only component. */
  public static Expr any(Expr conditions) {
    return conditions.type() instanceof Type.Vector
        ? new Expr.Apply(ANY, List.of(conditions), Type.Scalar.BOOL, Span.NONE)
        : conditions;
  }

  /** WGSL's form of a selection. */
  public static Expr select(Expr.Select select) {
    List<Expr> operands = List.of(select.ifFalse(), select.ifTrue(), select.condition());
    return new Expr.Apply(SELECT, operands, select.type(), Span.NONE);
  }

  private static Builtin same(String name, String template, Operation operation) {
    return Builtin.of(name, template, template).as(operation);
  }
}
