package dev.shadegrown.processor.analyse.item;

import dev.shadegrown.processor.analyse.Spans;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The code of one item, with its accesses to buffers. Its expressions carry no positions, so two
 * that are written alike are equal.
 */
public final class ItemCode {
  /** In expression nodes. A longer definition is not substituted, which bounds their growth. */
  private static final int MAX_DEFINITION = 64;

  private final List<Stmt> body;
  private final List<Variable> axes;
  private final @Nullable Expr width;
  private final Set<Variable> written = new LinkedHashSet<>();

  /** What may have another value later in the same iteration. */
  private final Set<Variable> unstable = new HashSet<>();

  private final Map<Variable, Expr> definitions = new HashMap<>();
  private final Map<Label, CountedLoop> counted = new LinkedHashMap<>();
  private final List<Access> accesses = new ArrayList<>();

  /**
   * Analyses a body.
   *
   * @param axes the item's coordinates, which the body reads and does not declare
   * @param width if the entry has one index and divides it into a row and a column, the divisor
   */
  public ItemCode(List<Stmt> body, List<Variable> axes, @Nullable Expr width) {
    this.body = body;
    this.axes = axes;
    this.width = width;
    unstable.addAll(Stmts.changed(body));
    for (Variable variable : Stmts.changed(body)) {
      if (!variable.local()) {
        written.add(variable);
      }
    }
    read(body, List.of());
  }

  public ItemCode withBody(List<Stmt> other) {
    return new ItemCode(other, axes, width);
  }

  public List<Stmt> body() {
    return body;
  }

  public List<Variable> axes() {
    return axes;
  }

  public @Nullable Expr width() {
    return width;
  }

  /** The buffers that it stores to. */
  public Set<Variable> written() {
    return written;
  }

  public List<Access> accesses() {
    return accesses;
  }

  public List<Access> accessesTo(Variable array) {
    return Lists.filter(accesses, access -> access.array().equals(array));
  }

  public @Nullable CountedLoop counted(Stmt statement) {
    return statement instanceof Stmt.Loop loop ? counted.get(loop.label()) : null;
  }

  /** An expression in which each local that only names a formula is replaced by that formula. */
  public Expr resolve(Expr expr) {
    return new Rewriter(definitions).expression(expr);
  }

  /** Whether the host can compute a resolved expression from a dispatch's numbers. */
  public static boolean knownToHost(Expr expr) {
    if (expr instanceof Expr.Read read) {
      Variable.Kind kind = read.variable().kind();
      return kind == Variable.Kind.PARAM
          || kind == Variable.Kind.OVERRIDE
          || kind == Variable.Kind.CONSTANT;
    }
    return expr instanceof Expr.Length || Lists.all(expr.operands(), ItemCode::knownToHost);
  }

  /** In expression nodes. */
  public static int size(List<Stmt> statements) {
    int[] size = {0};
    Stmts.walkExpressions(statements, expr -> size[0]++);
    return size[0];
  }

  private void read(List<Stmt> statements, List<Stmt.Loop> loops) {
    for (Stmt statement : statements) {
      List<Stmt.Loop> inner = loops;
      if (statement instanceof Stmt.Loop loop) {
        inner = Rewrites.concat(loops, List.of(loop));
        CountedLoop count = CountedLoop.of(loop, written);
        if (count != null) {
          counted.put(loop.label(), count);
          unstable.remove(count.counter());
        }
      } else if (statement instanceof Stmt.Declare declare) {
        define(declare);
      }
      for (List<Stmt> block : statement.blocks()) {
        read(block, inner);
      }
      Expr place = statement instanceof Stmt.Assign assign ? assign.place() : null;
      List<Expr> expressions = statement.expressions();
      for (int i = 0; i < expressions.size(); i++) {
        note(expressions.get(i), i == 0 && place != null, inner, Spans.of(statement, Span.NONE));
      }
    }
  }

  private void define(Stmt.Declare declare) {
    if (declare.variable().kind() != Variable.Kind.LET) {
      return;
    }
    Expr value = resolve(declare.value());
    if (!Exprs.dependsOn(value, unstable::contains)
        && !Exprs.any(value, Exprs::effects)
        && size(List.of(new Stmt.Evaluate(value, Span.NONE))) <= MAX_DEFINITION) {
      definitions.put(declare.variable(), value);
    }
  }

  private void note(Expr expr, boolean stores, List<Stmt.Loop> loops, Span span) {
    if (expr instanceof Expr.Index element
        && element.base() instanceof Expr.Read base
        && base.variable().kind() == Variable.Kind.BINDING) {
      Expr.Index resolved = (Expr.Index) resolve(element);
      Polynomial index = Polynomial.of(resolved.index());
      accesses.add(new Access(base.variable(), element, resolved, index, stores, loops, span));
    }
    for (Expr operand : expr.operands()) {
      note(operand, false, loops, span);
    }
  }
}
