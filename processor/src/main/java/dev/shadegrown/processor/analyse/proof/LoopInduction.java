package dev.shadegrown.processor.analyse.proof;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.processor.analyse.proof.Symbolic.Word;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Bounds the variables of a loop, by induction: one that starts on one side of its first value, and
 * that an iteration which passed the test leaves there, is there in every iteration.
 */
final class LoopInduction {
  private final Prover prover;
  private final ValueNumbering values;
  private final Formula formula;
  private final Stmt.Loop loop;
  private final SymbolicState before;
  private final Set<Variable> changed = new LinkedHashSet<>();

  /** For an int that an iteration changes at most once, its next value. */
  private final Map<Variable, Expr.Binary> updates = new LinkedHashMap<>();

  LoopInduction(Prover prover, Stmt.Loop loop, SymbolicState before) {
    this.prover = prover;
    this.loop = loop;
    this.before = before;
    values = prover.values;
    formula = values.formula;
    scan(loop.body(), true);
    scan(loop.update(), true);
  }

  /** The state at the start of any iteration. */
  SymbolicState enter() {
    SymbolicState head = before.where(Symbolic.Plain.TRUE, true, formula);
    forget(head);
    Map<Variable, Integer> escapes = new LinkedHashMap<>();
    updates.forEach(
        (counter, update) -> {
          if (before.locals.get(counter) instanceof Word start) {
            boolean rises =
                update.op() == Operator.ADD
                    || update.op() == Operator.MULTIPLY
                    || update.op() == Operator.SHIFT_LEFT;
            int side =
                formula.apply(
                    rises ? RangeOp.GREATER_EQUAL : RangeOp.LESS_EQUAL,
                    formula.any,
                    before.pathCondition.range(start));
            int escape = formula.apply(RangeOp.ESCAPES, next(counter, side), side);
            escapes.put(counter, escape);
            head.set(counter, new Word(formula.apply(RangeOp.JOIN, side, escape), false));
          }
        });
    Symbolic test = new ExpressionEvaluator(prover, head).value(loop.condition());
    head.pathCondition = head.pathCondition.assume(test, true);
    escapes.forEach((counter, escape) -> align(counter, escape, head));
    return head;
  }

  /** Makes all that the loop changes unknown. */
  void forget(SymbolicState state) {
    formula.spend(changed.size());
    changed.forEach(variable -> state.set(variable, values.unknown(variable.type())));
  }

  private void scan(List<Stmt> statements, boolean once) {
    for (Stmt statement : statements) {
      formula.spend(1);
      for (Variable variable : Stmts.changedBy(statement)) {
        if (changed.add(variable)
            && once
            && statement instanceof Stmt.Assign assign
            && variable.type() == Type.Scalar.INT
            && assign.place().equals(variable.read())
            && assign.value() instanceof Expr.Binary update
            && Exprs.any(loop.condition(), variable.read()::equals)) {
          updates.put(variable, update);
        } else {
          updates.remove(variable);
        }
      }
      statement.blocks().forEach(block -> scan(block, once && !(statement instanceof Stmt.Loop)));
    }
  }

  /** The values that a counter has after an iteration that began with it in this range. */
  private int next(Variable counter, int range) {
    SymbolicState trial = before.where(Symbolic.Plain.TRUE, true, formula);
    forget(trial);
    Word word = new Word(range, false);
    trial.set(counter, word);
    Symbolic test = prover.supposing(loop.condition(), trial);
    trial.pathCondition = trial.pathCondition.assume(test, true);
    // The others may have changed since the test.
    forget(trial);
    trial.set(counter, word);
    PathCondition tested = trial.pathCondition;
    return tested.range(values.word(prover.supposing(requireNonNull(updates.get(counter)), trial)));
  }

  /** A counter that goes up from zero in even steps, as over tiles, is a multiple of the step. */
  private void align(Variable counter, int escape, SymbolicState head) {
    Expr.Binary update = requireNonNull(updates.get(counter));
    if (before.locals.get(counter) == values.of(0)
        && update.op() == Operator.ADD
        && update.left().equals(counter.read())
        && !update.right().equals(Exprs.of(1))
        && !Exprs.any(
            update.right(),
            part -> part instanceof Expr.Read read && changed.contains(read.variable()))
        && prover.supposing(update.right(), before.where(Symbolic.Plain.TRUE, true, formula))
            instanceof Word step
        && step.uniform) {
      Word word = values.word(requireNonNull(head.locals.get(counter)));
      int range = head.pathCondition.range(word);
      int size = head.pathCondition.range(step);
      int multiples =
          formula.apply(RangeOp.MULTIPLY, formula.apply(RangeOp.DIVIDE, range, size), size);
      int sure = formula.apply(RangeOp.JOIN, multiples, escape);
      head.pathCondition =
          head.pathCondition.narrow(word, formula.apply(RangeOp.EQUAL, range, sure));
    }
  }
}
