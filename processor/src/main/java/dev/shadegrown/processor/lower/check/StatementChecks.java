package dev.shadegrown.processor.lower.check;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.analyse.range.Interval;
import dev.shadegrown.processor.analyse.range.LoopCounter;
import dev.shadegrown.processor.analyse.range.RangeFacts;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.List;
import java.util.Set;

/**
 * Lowers one function's statements. Where they are checked, an invocation that has failed writes no
 * more storage.
 */
final class StatementChecks {
  private final RangeFacts facts;
  private final CheckMode mode;
  private final boolean checked;
  private final ExpressionChecks operands;

  StatementChecks(CheckInsertion program, RangeFacts facts, CheckMode mode, Span callSite) {
    this.facts = facts;
    this.mode = mode;
    checked = mode != CheckMode.UNCHECKED;
    operands = new ExpressionChecks(program, facts, mode, callSite);
  }

  /** Whether the statements read so far can record a failure. */
  boolean fails() {
    return operands.fails();
  }

  List<Stmt> block(List<Stmt> statements) {
    return operands.capture(() -> statements.forEach(this::statement));
  }

  private void statement(Stmt statement) {
    operands.origins.enter(statement);
    if (statement instanceof Stmt.Declare declare) {
      Expr value;
      if (operands.origins.copies(declare)) {
        value = operands.reference(declare.value());
        operands.origins.declare(declare.variable(), value);
      } else {
        value = whole(declare.value(), declare.span());
      }
      facts.assign(declare.variable(), declare.value());

      operands.emit(new Stmt.Declare(declare.variable(), value, declare.span()));
    } else if (statement instanceof Stmt.Assign assign) {
      assign(assign);
    } else if (statement instanceof Stmt.Evaluate evaluate) {
      Expr call =
          evaluate.call() instanceof Expr.Call || evaluate.call() instanceof Expr.Apply
              ? operands.operation(evaluate.call())
              : null;
      if (call == null) {
        operands.reference(evaluate.call());
      } else {
        store(call, new Stmt.Evaluate(call, evaluate.span()));
      }
    } else if (statement instanceof Stmt.Report report) {
      operands.report(report);
    } else if (statement instanceof Stmt.If branch) {
      branch(branch);
    } else if (statement instanceof Stmt.Loop loop) {
      loop(loop);
    } else {
      List<Expr> expressions =
          Lists.map(
              statement.expressions(),
              expr ->
                  statement instanceof Stmt.Return exit
                      ? whole(expr, exit.span())
                      : operands.expression(expr));
      operands.emit(
          statement.with(
              expressions,
              Lists.map(statement.blocks(), block -> facts.scoped(() -> block(block)))));
      facts.forgetChanges(statement.blocks());
    }
    for (Variable passed : Stmts.pointedTo(statement)) {
      facts.forget(passed);
    }
  }

  private void assign(Stmt.Assign assign) {
    // Java evaluates the indices, then the value, and only then checks the last index.
    Expr place =
        assign.place() instanceof Expr.Index index
            ? new Expr.Index(
                operands.expression(index.base()),
                operands.expression(index.index()),
                index.check())
            : operands.expression(assign.place());
    Expr value;
    if (operands.origins.copies(assign)) {
      value = operands.reference(assign.value());
    } else if (place instanceof Expr.Read read && read.variable().local()) {
      value = whole(assign.value(), assign.span());
    } else {
      value = operands.expression(assign.value());
    }
    if (place instanceof Expr.Index index) {
      place = operands.index(index, (Expr.Index) assign.place());
    }
    Variable root = requireNonNull(Exprs.root(place));
    if (place instanceof Expr.Read) {
      facts.assign(root, assign.value());
    } else {
      facts.forget(root);
    }
    operands.origins.assign(place, value, assign.span());
    store(place, new Stmt.Assign(place, value, assign.span()));
  }

  /** Emits a statement that may write storage, through a place or a built-in. */
  private void store(Expr subject, Stmt statement) {
    operands.emit(
        checked && writesStorage(subject)
            ? Rewrites.when(FailureReporting.notFailed(mode), statement)
            : statement);
  }

  private static boolean writesStorage(Expr subject) {
    Variable root =
        Exprs.root(
            subject instanceof Expr.Apply apply && apply.builtin().has(Trait.WRITES)
                ? apply.operands().get(0)
                : subject);
    return root != null && root.kind() == Variable.Kind.BINDING;
  }

  /** Lowers a statement's whole value, which may be a call with effects. */
  private Expr whole(Expr expr, Span span) {
    Expr value =
        expr instanceof Expr.Call || expr instanceof Expr.Apply
            ? operands.operation(expr)
            : operands.expression(expr);
    if (!checked || !(value instanceof Expr.Apply) || !writesStorage(value)) {
      return value;
    }
    Variable result = Variable.temporary("result", value.type(), Variable.Kind.VAR);
    operands.emit(new Stmt.Declare(result, Exprs.zero(value.type()), span));
    store(value, new Stmt.Assign(result.read(), value, span));
    return result.read();
  }

  private void branch(Stmt.If branch) {
    Expr condition = operands.expression(branch.condition());
    List<Stmt> then = facts.assuming(branch.condition(), true, () -> block(branch.then()));
    List<Stmt> otherwise =
        facts.assuming(branch.condition(), false, () -> block(branch.otherwise()));
    if (Stmts.endsInJump(then) != Stmts.endsInJump(otherwise)) {
      facts.assume(branch.condition(), Stmts.endsInJump(otherwise));
    }
    facts.forgetChanges(branch.blocks());
    if (!then.isEmpty() || !otherwise.isEmpty()) {
      operands.emit(new Stmt.If(condition, then, otherwise, branch.span()));
    }
  }

  private void loop(Stmt.Loop loop) {
    List<Stmt> init = block(loop.init());
    Set<Variable> changed = Stmts.changed(loop.body());
    LoopCounter counter = LoopCounter.of(loop, changed, facts);
    Interval start = counter == null ? Interval.ANY : facts.range(counter.variable().read());
    changed.addAll(Stmts.changed(loop.update()));
    changed.forEach(facts::forget);
    if (mode == CheckMode.QUICK && counter != null && (start.natural() || init.isEmpty())) {
      operands.checkAhead(loop, start.natural());
    }
    operands.emit(
        facts.scoped(
            () -> {
              if (counter != null) {
                facts.narrow(counter.variable().read(), counter.from(start));
              }
              return iteration(loop, init, changed);
            }));
  }

  private Stmt iteration(Stmt.Loop loop, List<Stmt> init, Set<Variable> changed) {
    Stmt exit = new Stmt.Break(loop.label(), loop.span());
    Expr[] tests = {Exprs.TRUE, Exprs.TRUE};
    List<Stmt> body = operands.capture(() -> tests[0] = operands.expression(loop.condition()));
    if (!body.isEmpty()) {
      body.add(new Stmt.If(Exprs.not(tests[0]), List.of(exit), List.of(), loop.span()));
      tests[0] = Exprs.TRUE;
    }
    body.addAll(facts.assuming(loop.condition(), true, () -> block(loop.body())));
    changed.forEach(facts::forget);
    List<Stmt> update = block(loop.update());
    update.addAll(operands.capture(() -> tests[1] = operands.expression(loop.repeat())));
    return new Stmt.Loop(loop.label(), init, tests[0], body, update, tests[1], loop.span());
  }
}
