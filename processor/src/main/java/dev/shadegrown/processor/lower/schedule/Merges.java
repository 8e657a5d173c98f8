package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.both;
import static dev.shadegrown.processor.lower.schedule.Emit.isZero;
import static dev.shadegrown.processor.lower.schedule.Emit.less;
import static dev.shadegrown.processor.lower.schedule.Emit.plus;
import static dev.shadegrown.processor.lower.schedule.Emit.set;
import static dev.shadegrown.processor.lower.schedule.Emit.var;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How one lane of a split loop starts its {@link Reduction}s, and takes in another lane's. */
final class Merges {
  /** What a lane has of all the reductions. */
  final List<Expr> values = new ArrayList<>();

  private final List<java.util.function.Function<List<Expr>, Stmt>> steps = new ArrayList<>();

  /** By the first variable of a selection, one more than the iteration that set it. */
  private final Map<Expr, Expr> setAt = new HashMap<>();

  /** Writes what must come before the loop. */
  Merges(List<Reduction> reductions, Lockstep lockstep, Expr lane, List<Stmt> out) {
    for (Reduction reduction : reductions) {
      int from = values.size();
      List<Expr> mine = new ArrayList<>();
      reduction.variables().forEach(variable -> mine.add(lockstep.uniform(variable.read())));
      Expr head = mine.get(0);
      if (reduction instanceof Reduction.Fold fold) {
        if (fold.identity() != null) {
          out.add(Rewrites.when(Exprs.not(isZero(lane)), set(head, fold.identity())));
        }
        steps.add(all -> set(head, fold.operation().withOperands(List.of(head, all.get(from)))));
      } else {
        // That settles ties as the loop would.
        mine.add(setAt.computeIfAbsent(head, unused -> var("setAt", Exprs.unsigned(0), out)));
        Operator better = ((Reduction.Selection) reduction).better();
        steps.add(all -> select(better, mine, all.subList(from, from + mine.size())));
      }
      values.addAll(mine);
    }
  }

  /** Makes an iteration note its position in each selection that it sets. */
  List<Stmt> mark(List<Stmt> iteration, Expr position) {
    return Stmts.flatMap(
        iteration,
        statement -> {
          if (!(statement instanceof Stmt.Assign assign && setAt.containsKey(assign.place()))) {
            return List.of(statement);
          }
          Expr variable = assign.place();
          Stmt mark = set(requireNonNull(setAt.get(variable)), plus(position, 1));
          if (assign.value() instanceof Expr.Select select) {
            // The choice may be to keep the old value.
            if (select.ifFalse().equals(variable)) {
              return List.of(
                  Rewrites.when(select.condition(), set(variable, select.ifTrue()), mark));
            } else if (select.ifTrue().equals(variable)) {
              Expr changes = Exprs.not(select.condition());
              return List.of(Rewrites.when(changes, set(variable, select.ifFalse()), mark));
            }
          }
          return List.of(statement, mark);
        });
  }

  /** Takes in another lane's {@link #values}. */
  List<Stmt> with(List<Expr> others) {
    return Lists.map(steps, step -> step.apply(others));
  }

  /** Takes the other lane's values if the loop would have ended with them. */
  private static Stmt select(@Nullable Operator better, List<Expr> mine, List<Expr> other) {
    int last = mine.size() - 1;
    Expr wins = less(mine.get(last), other.get(last));
    if (better != null) {
      boolean strict = better == Operator.LESS || better == Operator.GREATER;
      boolean least = better == Operator.LESS || better == Operator.LESS_EQUAL;
      Expr ahead = least ? less(other.get(0), mine.get(0)) : less(mine.get(0), other.get(0));
      Expr tie = Exprs.binary(Operator.EQUAL, mine.get(0), other.get(0));
      Expr inOrder = strict ? less(other.get(last), mine.get(last)) : wins;
      wins = Exprs.binary(Operator.OR, ahead, both(tie, inOrder));
    }
    List<Stmt> copies = new ArrayList<>();
    for (int i = 0; i <= last; i++) {
      copies.add(set(mine.get(i), other.get(i)));
    }
    return Rewrites.when(wins, copies);
  }
}
