package dev.shadegrown.processor.front.recursion;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.front.constant.Evaluator;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds how deep a call can go when its constant arguments decide that, as in {@code trace(ray, 0)}
 * with a test of the depth. Every invocation clears its stack, so a short one is much faster.
 */
public final class DepthBound {
  /** Past this many different calls, it gives up. */
  private static final int MAX_CALLS = 2_000;

  /** A function with the values of those parameters that are known. */
  private record Call(Signature callee, Map<Variable, Expr> known) {}

  private final Map<Signature, Function> group = new HashMap<>();
  private final Map<Call, Integer> depths = new HashMap<>();
  private final Evaluator evaluator;
  private final int limit;

  private DepthBound(List<Function> functions, Evaluator evaluator, int limit) {
    functions.forEach(function -> group.put(function.signature(), function));
    this.evaluator = evaluator;
    this.limit = Math.min(limit, MAX_CALLS);
  }

  /**
   * The most recursive calls that can be unfinished under a call of the group's first function, up
   * to {@code limit}.
   */
  public static int of(List<Function> group, List<Expr> arguments, Evaluator evaluator, int limit) {
    DepthBound search = new DepthBound(group, evaluator, limit);
    int depth = search.depth(group.get(0).signature(), arguments, Map.of(), 0);
    return depth >= search.limit ? limit : depth;
  }

  private int depth(Signature callee, List<Expr> arguments, Map<Variable, Expr> caller, int above) {
    Map<Variable, Expr> known = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      define(callee.parameters().get(i), value(arguments.get(i), caller), known);
    }
    Call call = new Call(callee, Map.copyOf(known));
    // A call that meets itself again finds the limit here.
    Integer found = depths.putIfAbsent(call, limit);
    if (found != null || above >= limit || depths.size() > MAX_CALLS) {
      return found != null ? found : limit;
    }
    List<Expr.Call> calls = new ArrayList<>();
    follow(requireNonNull(group.get(callee)).body(), known, calls);
    int deepest = 0;
    for (int i = 0; i < calls.size() && deepest < limit; i++) {
      deepest =
          Math.max(
              deepest, 1 + depth(calls.get(i).callee(), calls.get(i).operands(), known, above + 1));
    }
    depths.put(call, deepest);
    return deepest;
  }

  /** Collects the recursive calls that may run, and tells whether the statements may complete. */
  private boolean follow(List<Stmt> statements, Map<Variable, Expr> known, List<Expr.Call> calls) {
    for (Stmt statement : statements) {
      for (Expr expr : statement.expressions()) {
        if (expr instanceof Expr.Call call && group.containsKey(call.callee())) {
          calls.add(call);
        }
      }
      if (statement instanceof Stmt.Declare declare
          && declare.variable().kind() == Variable.Kind.LET) {
        define(declare.variable(), value(declare.value(), known), known);
      } else if (statement instanceof Stmt.If branch) {
        Expr condition = value(branch.condition(), known);
        boolean then = !Exprs.FALSE.equals(condition) && follow(branch.then(), known, calls);
        boolean otherwise =
            !Exprs.TRUE.equals(condition) && follow(branch.otherwise(), known, calls);
        if (!then && !otherwise) {
          return false;
        }
      } else {
        statement.blocks().forEach(block -> follow(block, known, calls));
      }
    }
    return !Stmts.endsInJump(statements);
  }

  private static void define(Variable variable, @Nullable Expr value, Map<Variable, Expr> known) {
    if (value != null) {
      known.put(variable, value);
    }
  }

  /** Only ints and booleans count, since a GPU may round floats differently. */
  private @Nullable Expr value(Expr expr, Map<Variable, Expr> known) {
    if (expr instanceof Expr.Binary binary && binary.op().logical()) {
      Expr deciding = Exprs.of(binary.op() == Operator.LOGICAL_OR);
      Expr left = value(binary.left(), known);
      Expr right = value(binary.right(), known);
      return deciding.equals(left) || deciding.equals(right)
          ? deciding
          : left == null ? null : right;
    } else if (expr instanceof Expr.Unary unary && unary.type() == Scalar.BOOL) {
      Expr operand = value(unary.operand(), known);
      return operand == null ? null : Exprs.not(operand);
    }
    boolean exact =
        !Exprs.any(
            expr,
            part ->
                part.type() != Scalar.BOOL
                    && !(part.type() instanceof Scalar && Exprs.word(part.type())));
    return exact ? evaluator.valueOf(new Rewriter(known).expression(expr)) : null;
  }
}
