package dev.shadegrown.processor.lower.numbers;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.VariantFlags;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Keeps NaN in the minima and maxima of floats, where a GPU's own give the other operand: in {@code
 * Math.min} and {@code max}, and in choices that a driver would turn into them. Only operands that
 * can be NaN cost anything.
 */
public final class FloatExtrema {
  private static final Builtin MAGNITUDE =
      Builtin.of(
          "magnitudeBits", "(bitcast<i32>($0) & 0x7fffffff)", "(floatBitsToInt($0) & 0x7fffffff)");

  private final Helpers helpers = new Helpers();
  private final Map<Variable, Expr> constants;
  private final boolean variants;
  private FloatBounds numbers = new FloatBounds(List.of(), Map.of());

  private FloatExtrema(Program program, boolean variants) {
    this.variants = variants;
    constants = program.constants();
  }

  /**
   * With {@code variants}, devices whose comparisons see NaN get a test that costs them nothing.
   */
  public static Program lower(Program program, boolean variants) {
    FloatExtrema pass = new FloatExtrema(program, variants);
    return pass.helpers.addTo(program.mapBodies(pass::lower));
  }

  private List<Stmt> lower(Function function) {
    List<Stmt> body = function.body();
    if (!Stmts.anyExpression(body, FloatExtrema::matters)) {
      return body;
    }
    numbers = new FloatBounds(body, constants);
    List<Stmt> branches =
        Stmts.flatMap(
            body,
            statement -> List.of(statement instanceof Stmt.If branch ? lower(branch) : statement));
    return Rewrites.bottomUp(branches, this::lower);
  }

  private static boolean matters(Expr expr) {
    return keepsNaN(expr) || FloatBounds.isOrdering(expr);
  }

  private Expr lower(Expr expr) {
    if (expr instanceof Expr.Select select) {
      return new Expr.Select(
          hide(select.condition(), List.of(select.ifTrue()), List.of(select.ifFalse())),
          select.ifTrue(),
          select.ifFalse());
    }
    return keepsNaN(expr) ? lower((Expr.Apply) expr) : expr;
  }

  private Stmt lower(Stmt.If branch) {
    Expr condition = hide(branch.condition(), results(branch.then()), results(branch.otherwise()));
    return branch.with(List.of(condition), branch.blocks());
  }

  private static List<Expr> results(List<Stmt> arm) {
    List<Expr> results = new ArrayList<>();
    for (Stmt statement : arm) {
      if (statement instanceof Stmt.Assign assign) {
        results.add(assign.value());
      } else if (statement instanceof Stmt.Return) {
        results.addAll(statement.expressions());
      }
    }
    return results;
  }

  /**
   * NVIDIA makes a minimum of {@code a < b ? a : b}, which gives {@code a} where {@code b} is NaN.
   * A barrier keeps it from seeing that the test and the choice have the same operands.
   */
  private Expr hide(Expr condition, List<Expr> ifTrue, List<Expr> ifFalse) {
    if (condition instanceof Expr.Unary not) {
      return not.withOperands(List.of(hide(not.operand(), ifFalse, ifTrue)));
    } else if (!FloatBounds.isOrdering(condition)) {
      return condition;
    }
    List<Expr> operands = new ArrayList<>(condition.operands());
    for (int i = 0; i < 2; i++) {
      Expr kept = operands.get(i);
      boolean chosen =
          contains(ifTrue, operands.get(1 - i)) || (contains(ifFalse, kept) && ifTrue.isEmpty());
      if (chosen && numbers.mayBeNaN(kept)) {
        operands.set(i, FloatSteps.barrier(helpers, kept));
        return condition.withOperands(operands);
      }
    }
    return condition;
  }

  private static boolean contains(List<Expr> values, Expr value) {
    return Lists.any(values, other -> FloatSteps.key(other).equals(FloatSteps.key(value)));
  }

  private static boolean keepsNaN(Expr expr) {
    return expr instanceof Expr.Apply apply && apply.builtin().has(Trait.KEEPS_NAN);
  }

  private Expr lower(Expr.Apply call) {
    Expr a = call.operands().get(0);
    Expr b = call.operands().get(1);
    if (!numbers.mayBeNaN(a) && !numbers.mayBeNaN(b)) {
      return call;
    }
    boolean one = !numbers.mayBeNaN(a) || !numbers.mayBeNaN(b);
    return helpers.call(
        call.builtin().name().concat(one ? "WithNumber" : "OrNaN"),
        one ? "As in Java, NaN if a is." : "As in Java, NaN if a or b is.",
        Scalar.FLOAT,
        !numbers.mayBeNaN(a) ? List.of(b, a) : List.of(a, b),
        operands -> {
          Expr size = magnitude(operands.get(0));
          Expr largest = one ? size : Builtins.max(size, magnitude(operands.get(1)));
          Expr undefined = Exprs.binary(Operator.GREATER, largest, Exprs.of(0x7F800000));
          Expr nan = one ? operands.get(0) : Exprs.of(Float.NaN);
          List<Stmt> byBits =
              Helpers.returning(new Expr.Select(undefined, nan, call.withOperands(operands)));
          return variants ? Rewrites.concat(List.of(byComparison(call, operands)), byBits) : byBits;
        });
  }

  /**
   * NVIDIA makes one instruction of this, where the test of bits slowed a ray march by a quarter.
   */
  private static Stmt byComparison(Expr.Apply call, List<Expr> operands) {
    Expr a = operands.get(0);
    Expr b = operands.get(1);
    Expr ordered =
        Exprs.binary(
            Operator.OR,
            Exprs.binary(Operator.LESS, a, b),
            Exprs.binary(Operator.GREATER_EQUAL, a, b));
    Expr result =
        new Expr.Select(ordered, call.withOperands(operands), Exprs.binary(Operator.ADD, a, b));
    return Rewrites.when(VariantFlags.read(VariantFlag.NAN_COMPARISONS), Helpers.returning(result));
  }

  private static Expr magnitude(Expr value) {
    return new Expr.Apply(MAGNITUDE, List.of(value), Scalar.INT, Span.NONE);
  }
}
