package dev.shadegrown.processor.ir.rewrite;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Substitutes variables and labels. It remembers the locals that it has replaced, so one copy of
 * some code may be made a statement at a time.
 */
public final class Rewriter {
  private final Map<Variable, Expr> values;
  private final Map<Variable, Variable> locals = new HashMap<>();
  private final Map<Label, Label> labels = new HashMap<>();
  private java.util.function.Function<Stmt.Declare, Variable> chooseLocal = Stmt.Declare::variable;
  private UnaryOperator<Expr> simplify = UnaryOperator.identity();
  private boolean copiesLabels;
  // Made once, since a new JVM is slow to make one for each node.
  private final UnaryOperator<Expr> expressions = this::expression;
  private final UnaryOperator<Stmt> statements = this::statement;
  private final UnaryOperator<List<Stmt>> blocks = this::statements;

  /** Changes nothing until it is told what to. */
  public Rewriter() {
    this(Map.of());
  }

  /** Replaces each read of these variables by its value. */
  public Rewriter(Map<Variable, Expr> values) {
    this.values = values;
  }

  /** Gives each declared local the variable that {@code choose} picks, which may be its own. */
  public Rewriter declaring(java.util.function.Function<Stmt.Declare, Variable> choose) {
    chooseLocal = choose;
    return this;
  }

  /**
   * Makes every declared local and label anew, so that the result can stand beside the original.
   */
  public Rewriter copying() {
    copiesLabels = true;
    return declaring(declare -> declare.variable().copy());
  }

  /** Passes each operation through a function, once its operands are rewritten. */
  public Rewriter simplifying(UnaryOperator<Expr> function) {
    simplify = function;
    return this;
  }

  /**
   * Takes members straight from their constructors. Only for code whose checks are in place, since
   * the other operands are dropped.
   */
  public Rewriter foldingMembers() {
    return simplifying(
        expr ->
            expr instanceof Expr.Field field && field.base() instanceof Expr.Construct
                ? Rewrites.member(field.base(), field.index())
                : expr);
  }

  public Expr expression(Expr expr) {
    if (expr instanceof Expr.Read read) {
      Variable local = locals.get(read.variable());
      return local != null ? local.read() : values.getOrDefault(read.variable(), expr);
    }
    return simplify.apply(Exprs.mapOperands(expr, expressions));
  }

  public List<Stmt> statements(List<Stmt> statements) {
    return Lists.replace(statements, this.statements);
  }

  @SuppressWarnings("ReferenceEquality") // A deep comparison would walk the value again.
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.Declare declare) {
      Expr value = expression(declare.value());
      Variable local = locals.getOrDefault(declare.variable(), chooseLocal.apply(declare));
      if (!local.equals(declare.variable())) {
        locals.put(declare.variable(), local);
      } else if (value == declare.value()) {
        return declare;
      }
      return new Stmt.Declare(local, value, declare.span());
    }
    Stmt labelled = copiesLabels ? relabel(statement) : statement;
    // Blocks first, since a loop's tests read what they declare.
    return Stmts.mapOwn(Stmts.mapBlocks(labelled, blocks), expressions);
  }

  private Stmt relabel(Stmt statement) {
    if (statement instanceof Stmt.Loop loop) {
      return new Stmt.Loop(
          copy(loop.label()),
          loop.init(),
          loop.condition(),
          loop.body(),
          loop.update(),
          loop.repeat(),
          loop.span());
    } else if (statement instanceof Stmt.Switch choice) {
      return new Stmt.Switch(
          copy(choice.label()), choice.selector(), choice.cases(), choice.span());
    } else if (statement instanceof Stmt.Block block) {
      return new Stmt.Block(copy(block.label()), block.body());
    } else if (statement instanceof Stmt.Break jump) {
      return new Stmt.Break(labels.getOrDefault(jump.target(), jump.target()), jump.span());
    } else if (statement instanceof Stmt.Continue jump) {
      return new Stmt.Continue(labels.getOrDefault(jump.target(), jump.target()), jump.span());
    }
    // Analyses tell statements apart as objects.
    return statement.with(statement.expressions(), statement.blocks());
  }

  private Label copy(Label label) {
    Label copy = new Label(label.name());
    labels.put(label, copy);
    return copy;
  }
}
