package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.both;
import static dev.shadegrown.processor.lower.schedule.Emit.declare;
import static dev.shadegrown.processor.lower.schedule.Emit.element;
import static dev.shadegrown.processor.lower.schedule.Emit.isZero;
import static dev.shadegrown.processor.lower.schedule.Emit.less;
import static dev.shadegrown.processor.lower.schedule.Emit.set;
import static dev.shadegrown.processor.lower.schedule.Emit.stores;
import static dev.shadegrown.processor.lower.schedule.Emit.unsigned;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.analyse.Spans;
import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.proof.Obligation;
import dev.shadegrown.processor.analyse.range.LoopCounter;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Check;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The checks that no dispatch can rule out, as when an index comes from memory. They set a local,
 * and an item that has failed runs again as plain code, which finds its first failure.
 */
final class KeptChecks {
  private final Predicate<Obligation> kept;
  private final Variable failed = new Variable("failed", Scalar.BOOL, Variable.Kind.VAR);

  /** The plain code of one item, which takes its index. */
  final Signature replay;

  KeptChecks(Predicate<Obligation> kept, Program.Entry entry) {
    this.kept = kept;
    Variable index = requireNonNull(entry.decl().index());
    Variable item = new Variable(index.name(), index.type(), Variable.Kind.PARAMETER);
    String name = entry.signature().name() + "_again";
    replay = new Signature(name, List.of(item), Scalar.VOID, true, "", entry.signature().span());
  }

  /** Adds the tests to a function's body, after {@link LoopForms}. */
  List<Stmt> insert(List<Stmt> body) {
    List<Stmt> out = new ArrayList<>();
    for (Stmt statement : body) {
      if (statement instanceof Stmt.Loop loop) {
        out.add(loop(loop, out));
      } else {
        failures(statement).forEach(failure -> out.add(fail(failure)));
        out.add(Stmts.mapBlocks(statement, this::insert));
      }
    }
    return out;
  }

  /** Whether statements have such a check. */
  boolean occurIn(List<Stmt> body) {
    return Stmts.any(body, statement -> !failures(statement).isEmpty());
  }

  /** Makes an item's code store nothing once it has failed, and then run again. */
  List<Stmt> finish(List<Stmt> body, Expr item) {
    List<Stmt> out = new ArrayList<>();
    declare(failed, Exprs.FALSE, out);
    boolean[] stored = {false};
    Stmts.walk(
        body,
        statement -> {
          if (statement instanceof Stmt.Loop loop && Stmts.any(loop.body(), Emit::stores)) {
            throw new Obstacle(loop.span(), "this loop stores, and a check may fail");
          } else if (stored[0] && Stmts.changedBy(statement).contains(failed)) {
            throw new Obstacle(Spans.of(statement, Span.NONE), "a check may fail after a store");
          }
          stored[0] |= stores(statement);
        });
    Expr passed = Exprs.not(failed.read());
    out.addAll(Stmts.flatMap(body, it -> List.of(stores(it) ? Rewrites.when(passed, it) : it)));
    Expr again = new Expr.Call(replay, List.of(item), Span.NONE);
    out.add(Rewrites.when(failed.read(), new Stmt.Evaluate(again, Span.NONE)));
    return out;
  }

  /** Tests the indices that are its counter once, and keeps the counter within their arrays. */
  private Stmt loop(Stmt.Loop loop, List<Stmt> out) {
    CountedLoop counted = CountedLoop.of(loop, Set.of());
    if (counted == null || !failures(loop).isEmpty() || occurIn(loop.init())) {
      throw new Obstacle(loop.span(), "a check may fail, and this loop has no fixed end");
    }
    Expr start = counted.start();
    Expr end = counted.end();
    Expr runs = less(start, end);
    Set<Check> ahead = new HashSet<>();
    for (Expr.Index access : LoopCounter.indexedByCounter(loop)) {
      if (kept.test(new Obligation(Obligation.Kind.INDEX, access.check()))) {
        Expr length = Exprs.bound(access);
        Expr outside = Exprs.or(less(counted.start(), Exprs.of(0)), less(length, counted.end()));
        out.add(fail(both(runs, outside)));
        start = ahead.isEmpty() ? Builtins.max(start, Exprs.of(0)) : start;
        end = Builtins.min(end, length);
        ahead.add(access.check());
      }
    }
    List<Stmt> body =
        Rewrites.bottomUp(
            loop.body(),
            expr ->
                expr instanceof Expr.Index it && ahead.contains(it.check())
                    ? element(it.base(), it.index())
                    : expr);
    return CountedLoop.write(loop, counted.counter(), start, end, insert(body));
  }

  private Stmt fail(Expr condition) {
    return set(failed.read(), Exprs.binary(Operator.OR, failed.read(), condition));
  }

  /** The conditions under which a statement's own expressions fail. */
  private List<Expr> failures(Stmt statement) {
    List<Expr> found = new ArrayList<>();
    statement.expressions().forEach(expr -> gather(expr, Exprs.TRUE, found));
    if (statement instanceof Stmt.Report report
        && kept.test(new Obligation(Obligation.Kind.THROW, report.check()))) {
      found.add(report.condition());
    }
    return found;
  }

  private void gather(Expr expr, Expr reached, List<Expr> found) {
    List<Expr> operands = expr.operands();
    Operator op = expr instanceof Expr.Binary binary ? binary.op() : Operator.ADD;
    for (int i = 0; i < operands.size(); i++) {
      Expr own = reached;
      if (i > 0 && (op.logical() || expr instanceof Expr.Select)) {
        boolean unless = op == Operator.LOGICAL_OR || i == 2;
        own = both(reached, unless ? Exprs.not(operands.get(0)) : operands.get(0));
      }
      gather(operands.get(i), own, found);
    }
    if (expr instanceof Expr.Index access
        && kept.test(new Obligation(Obligation.Kind.INDEX, access.check()))) {
      Expr inside = less(unsigned(access.index()), unsigned(Exprs.bound(access)));
      found.add(both(reached, Exprs.not(inside)));
    } else if (expr instanceof Expr.Binary binary
        && op.divides()
        && kept.test(new Obligation(Obligation.Kind.DIVISOR, binary.check()))) {
      found.add(both(reached, Builtins.any(isZero(binary.right()))));
    }
  }
}
