package dev.shadegrown.processor.ir.rewrite;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The small rewrites that several passes share. */
public final class Rewrites {
  private Rewrites() {}

  /** Rewrites every part of every expression, operands first. */
  public static List<Stmt> bottomUp(List<Stmt> body, UnaryOperator<Expr> rewrite) {
    return Stmts.mapExpressions(body, new BottomUp(rewrite));
  }

  /** Rewrites every part of an expression, operands first. */
  public static Expr bottomUp(Expr expr, UnaryOperator<Expr> rewrite) {
    return new BottomUp(rewrite).apply(expr);
  }

  private record BottomUp(UnaryOperator<Expr> rewrite) implements UnaryOperator<Expr> {
    @Override
    public Expr apply(Expr expr) {
      return rewrite.apply(Exprs.mapOperands(expr, this));
    }
  }

  /** A struct's member: the constructor's own operand where there is one. */
  public static Expr member(Expr struct, int index) {
    return struct instanceof Expr.Construct && !struct.operands().isEmpty()
        ? struct.operands().get(index)
        : new Expr.Field(struct, index);
  }

  /** Whether an expression is short and free, so that it may be repeated. */
  public static boolean trivial(Expr expr) {
    boolean step = expr instanceof Expr.Field || expr instanceof Expr.Swizzle;
    return step
        ? trivial(expr.operands().get(0))
        : expr instanceof Expr.Read || expr instanceof Expr.Literal;
  }

  /** Declares a temporary that holds a value, and returns its read. */
  public static Expr hold(String name, Expr value, List<Stmt> before) {
    Variable held = Variable.temporary(name, value.type(), Variable.Kind.LET);
    before.add(new Stmt.Declare(held, value, Span.NONE));
    return held.read();
  }

  /** The variables that statements read or write, in order of first use. */
  public static Set<Variable> variables(List<Stmt> body) {
    Set<Variable> found = new LinkedHashSet<>();
    Stmts.walkExpressions(
        body,
        expr -> {
          if (expr instanceof Expr.Read read) {
            found.add(read.variable());
          }
        });
    return found;
  }

  /** Applies a template that is the same in both targets, or that only one target sees. */
  public static Expr spell(String template, Type type, Expr... operands) {
    return new Expr.Apply(Builtin.of("", template, template), List.of(operands), type, Span.NONE);
  }

  /** {@code if (condition) { then }}. */
  public static Stmt when(Expr condition, Stmt... then) {
    return when(condition, List.of(then));
  }

  /** The same, for a list. */
  public static Stmt when(Expr condition, List<Stmt> then) {
    return new Stmt.If(condition, then, List.of(), Span.NONE);
  }

  /** Whether any of the statements leaves the loop, switch or block with this label. */
  public static boolean breaks(List<Stmt> body, Label label) {
    return Stmts.any(body, s -> s instanceof Stmt.Break jump && jump.target().equals(label));
  }

  /** One list after another. */
  public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
