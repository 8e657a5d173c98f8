package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.distance;
import static dev.shadegrown.processor.lower.schedule.Emit.loop;
import static dev.shadegrown.processor.lower.schedule.Emit.plus;
import static dev.shadegrown.processor.lower.schedule.Emit.set;
import static dev.shadegrown.processor.lower.schedule.Emit.var;

import dev.shadegrown.internal.Placeholders;
import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.lower.optimise.CodeSize;
import dev.shadegrown.processor.lower.optimise.PlaceholderLoops;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes counted loops in the form that the runtime writes out; see {@link Placeholders}. */
final class LoopWriter {

  private final ItemCode code;
  private final Conditions conditions;
  private final CodeSize sizes;

  LoopWriter(ItemCode code, Conditions conditions, CodeSize sizes) {
    this.code = code;
    this.conditions = conditions;
    this.sizes = sizes;
  }

  /** Writes all of a loop, whose bounds are given as the writer has them. */
  void whole(
      CountedLoop loop,
      Expr start,
      Expr end,
      java.util.function.Function<Expr, List<Stmt>> body,
      List<Stmt> out) {
    Expr counter = var(loop.counter().name(), start, out);
    List<Stmt> turn = Rewrites.concat(body.apply(counter), List.of(set(counter, plus(counter, 1))));
    repeat(distance(counter, end), turn, 0, conditions.key(loop), 0, out);
  }

  /** Writes one invocation's turns at a split loop. */
  void share(CountedLoop loop, Expr turns, List<Stmt> turn, List<Stmt> out) {
    repeat(turns, turn, 0, conditions.key(loop), -1, out);
  }

  /** Writes a loop of as many turns as the number with some key. */
  void counted(Expr turns, int key, List<Stmt> turn, List<Stmt> out) {
    repeat(turns, turn, 0, key, 0, out);
  }

  /** Writes a part of a loop, which mostly has the {@code most} iterations that it can have. */
  void part(Expr turns, List<Stmt> turn, int most, boolean perLane, List<Stmt> out) {
    repeat(turns, turn, most, Placeholders.NO_KEY, perLane ? 1 : 0, out);
  }

  /** The same statements of the item's code, with their counted loops in this form. */
  List<Stmt> within(List<Stmt> statements) {
    return Stmts.flatMap(
        statements,
        statement -> {
          CountedLoop loop = code.counted(statement);
          if (loop == null) {
            return List.of(statement);
          }
          List<Stmt> body = ((Stmt.Loop) statement).body();
          List<Stmt> out = new ArrayList<>();
          whole(
              loop,
              loop.start(),
              loop.end(),
              counter -> new Rewriter(Map.of(loop.counter(), counter)).statements(body),
              out);
          return out;
        });
  }

  private void repeat(Expr turns, List<Stmt> turn, int most, int key, int scale, List<Stmt> out) {
    out.addAll(PlaceholderLoops.repeat(turns, turn, most, key, scale, sizes));
  }
}
