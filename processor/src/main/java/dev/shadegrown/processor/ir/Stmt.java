package dev.shadegrown.processor.ir;

import dev.shadegrown.processor.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. A variable is in scope from its declaration to the end of that list. */
public sealed interface Stmt {
  /** Where it is in the source. */
  default Span span() {
    return Span.NONE;
  }

  /** The statement's own expressions, without those of nested statements. */
  default List<Expr> expressions() {
    return List.of();
  }

  /** The statement lists nested directly in this one. */
  default List<List<Stmt>> blocks() {
    return List.of();
  }

  /** The same statement with other parts, in the order that the two accessors give. */
  default Stmt with(List<Expr> expressions, List<List<Stmt>> blocks) {
    return this;
  }

  /** Declares a {@code LET} or a {@code VAR}. */
  record Declare(Variable variable, Expr value, Span span) implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(value);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> blocks) {
      return new Declare(variable, expressions.get(0), span);
    }
  }

  /**
   * Stores into a place. An array stored into an element that shares its word fills whole words.
   */
  record Assign(Expr place, Expr value, Span span) implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(place, value);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> blocks) {
      return new Assign(expressions.get(0), expressions.get(1), span);
    }
  }

  /** Evaluates a call for its effects or its failures, and drops any result. */
  record Evaluate(Expr call, Span span) implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(call);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> blocks) {
      return new Evaluate(expressions.get(0), span);
    }
  }

  /** A two-way branch. */
  record If(Expr condition, List<Stmt> then, List<Stmt> otherwise, Span span) implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(condition);
    }

    @Override
    public List<List<Stmt>> blocks() {
      return List.of(then, otherwise);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> blocks) {
      return new If(expressions.get(0), blocks.get(0), blocks.get(1), span);
    }
  }

  /**
   * The one loop: {@code init; while (condition) { body; update; if (!repeat) break; }}. A {@code
   * Continue} goes to {@code update}, which has no jump out of it and sees nothing that {@code
   * body} declares; {@code repeat} sees what {@code update} declares. An absent test is the literal
   * true.
   */
  record Loop(
      Label label,
      List<Stmt> init,
      Expr condition,
      List<Stmt> body,
      List<Stmt> update,
      Expr repeat,
      Span span)
      implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(condition, repeat);
    }

    @Override
    public List<List<Stmt>> blocks() {
      return List.of(init, body, update);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> blocks) {
      return new Loop(
          label,
          blocks.get(0),
          expressions.get(0),
          blocks.get(1),
          blocks.get(2),
          expressions.get(1),
          span);
    }
  }

  /** One arm of a switch; it never falls through. */
  record Case(List<Expr.Literal> values, boolean isDefault, List<Stmt> body) {}

  /** A branch on an {@code INT} or an enum, with exactly one default arm. */
  record Switch(Label label, Expr selector, List<Case> cases, Span span) implements Stmt {
    @Override
    public List<Expr> expressions() {
      return List.of(selector);
    }

    @Override
    public List<List<Stmt>> blocks() {
      return Lists.map(cases, Case::body);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> blocks) {
      List<Case> arms = new ArrayList<>();
      for (Case arm : cases) {
        arms.add(new Case(arm.values(), arm.isDefault(), blocks.get(arms.size())));
      }
      return new Switch(label, expressions.get(0), arms, span);
    }
  }

  /** Statements that a {@code Break} may leave. */
  record Block(Label label, List<Stmt> body) implements Stmt {
    @Override
    public List<List<Stmt>> blocks() {
      return List.of(body);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> blocks) {
      return new Block(label, blocks.get(0));
    }
  }

  /** Leaves any enclosing loop, switch or block. */
  record Break(Label target, Span span) implements Stmt {}

  /** Goes on with any enclosing loop. */
  record Continue(Label target, Span span) implements Stmt {}

  /** Leaves the function. */
  record Return(@Nullable Expr value, Span span) implements Stmt {
    @Override
    public List<Expr> expressions() {
      return value == null ? List.of() : List.of(value);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> blocks) {
      return value == null ? this : new Return(expressions.get(0), span);
    }
  }

  /**
   * Where the JVM would throw or print: if {@code condition} holds, the host is told, and execution
   * goes on. Lowering turns it into plain code or drops it, so printers never see one.
   *
   * @param values the site's arguments
   */
  record Report(Site site, Expr condition, List<Expr> values, Check check) implements Stmt {
    /** A report with a check of its own. */
    public Report(Site site, Expr condition, List<Expr> values) {
      this(site, condition, values, Check.at(site.span()));
    }

    @Override
    public List<Expr> expressions() {
      return Lists.concat(List.of(condition), values);
    }

    @Override
    public Stmt with(List<Expr> expressions, List<List<Stmt>> blocks) {
      return new Report(
          site, expressions.get(0), List.copyOf(expressions.subList(1, expressions.size())), check);
    }
  }
}
