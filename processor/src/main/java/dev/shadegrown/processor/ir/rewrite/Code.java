package dev.shadegrown.processor.ir.rewrite;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Writes the statements of a function that a pass adds, in the order in which they run. */
public final class Code {
  private final List<Stmt> statements = new ArrayList<>();

  /** The statements that {@code writer} adds. */
  public static List<Stmt> of(Consumer<Code> writer) {
    Code code = new Code();
    writer.accept(code);
    return code.statements;
  }

  public void add(Stmt statement) {
    statements.add(statement);
  }

  public void addAll(List<Stmt> more) {
    statements.addAll(more);
  }

  public Expr let(String name, Expr value) {
    return declare(new Variable(name, value.type(), Variable.Kind.LET), value);
  }

  public Expr variable(String name, Expr value) {
    return declare(new Variable(name, value.type(), Variable.Kind.VAR), value);
  }

  private Expr declare(Variable variable, Expr value) {
    add(new Stmt.Declare(variable, value, Span.NONE));
    return variable.read();
  }

  public void assign(Expr place, Expr value) {
    add(new Stmt.Assign(place, value, Span.NONE));
  }

  public void evaluate(Expr call) {
    add(new Stmt.Evaluate(call, Span.NONE));
  }

  public void call(Signature callee, List<Expr> arguments) {
    evaluate(new Expr.Call(callee, arguments, Span.NONE));
  }

  public void when(Expr condition, Consumer<Code> then) {
    add(Rewrites.when(condition, of(then)));
  }

  public void choose(Expr condition, Consumer<Code> then, Consumer<Code> otherwise) {
    add(new Stmt.If(condition, of(then), of(otherwise), Span.NONE));
  }

  public void returnIf(Expr condition) {
    add(Rewrites.when(condition, new Stmt.Return(null, Span.NONE)));
  }

  /** A {@code while} loop. */
  public void loop(Expr condition, Consumer<Code> body) {
    add(
        new Stmt.Loop(
            new Label("loop"), List.of(), condition, of(body), List.of(), Exprs.TRUE, Span.NONE));
  }

  /** A loop whose body gets a counter that goes up in steps while it is less than {@code end}. */
  public void count(String name, Expr from, Expr end, Expr step, BiConsumer<Code, Expr> body) {
    Variable counter = new Variable(name, from.type(), Variable.Kind.VAR);
    Expr at = counter.read();
    add(
        new Stmt.Loop(
            new Label("loop"),
            List.of(new Stmt.Declare(counter, from, Span.NONE)),
            Exprs.binary(Operator.LESS, at, end),
            of(code -> body.accept(code, at)),
            List.of(new Stmt.Assign(at, Exprs.binary(Operator.ADD, at, step), Span.NONE)),
            Exprs.TRUE,
            Span.NONE));
  }

  /** A function that has effects and no result; {@code body} gets the reads of its parameters. */
  public static Function procedure(
      String name, List<Variable> parameters, BiConsumer<Code, List<Expr>> body) {
    return new Function(
        new Signature(name, parameters, Type.Scalar.VOID, true, "", Span.NONE),
        of(code -> body.accept(code, Lists.map(parameters, Variable::read))));
  }
}
