package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.times;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.access.ElementAccess;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.analyse.access.Polynomial;
import dev.shadegrown.processor.analyse.access.Variance;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses loops whose iterations several invocations share. That suits items that each walk a row,
 * whose loads then coalesce, and dispatches with too few items to fill a GPU.
 */
final class LoopSplitting {
  private static final int MIN_ROW = 32;
  private static final int MIN_TRIPS = 128;

  /** Each lane's, between two runs of ordered steps, if their operands fit. */
  private static final int MAX_TURNS = 8;

  private final Candidate entry;
  private final ItemCode code;
  private final Conditions conditions;
  private final Map<Label, SplitLoop> split = new LinkedHashMap<>();

  private LoopSplitting(Candidate entry) {
    this.entry = entry;
    code = entry.code();
    conditions = entry.conditions();
  }

  static List<Plan> of(Candidate entry) {
    return List.of(new LoopSplitting(entry).plan());
  }

  private Plan plan() {
    choose(code.body());
    if (split.isEmpty()) {
      throw new Obstacle(entry.span(), "it has no loop to split");
    }
    Variance variance = new Variance(code, entry.looping(), split.keySet());
    List<CountedLoop> loops = Lists.map(split.values(), SplitLoop::loop);
    for (CountedLoop loop : loops) {
      if (!variance.isStep(loop.loop())) {
        throw new Obstacle(loop.loop().span(), "items reach this loop at different times");
      }
      measure(loop);
    }
    if (entry.checks() != null) {
      // A loop that goes on after a failure must still end soon.
      Stmts.walk(code.body(), it -> measureIfLoop(it));
    }
    Lists.filter(code.written(), it -> !entry.promoted().contains(it))
        .forEach(this::requireOneLane);

    Span span = loops.get(0).loop().span();
    boolean rows = walksRows();
    if (!rows && code.axes().size() > 1 && Lists.any(loops, it -> nests(it.loop()))) {
      throw new Obstacle(span, "the sides of a window are seldom long");
    }
    boolean ordered = Lists.any(split.values(), it -> !it.ordered().isEmpty());
    for (int turns = MAX_TURNS; turns > 0; turns /= 2) {
      SplitWriter writer = new SplitWriter(entry, variance, split, rows, turns, conditions);
      List<Stmt> body = writer.write();
      if (writer.fits()) {
        VariantFlag flag = rows ? VariantFlag.SPLIT_ROWS : VariantFlag.SPLIT_LOOPS;
        int minTrips = rows ? MIN_ROW : MIN_TRIPS;
        return new Plan(
            conditions.schedule(flag, entry.invocations(), 1, 1, minTrips, ordered),
            writer.inputs,
            body,
            "several invocations for each item's "
                + (rows ? "row" : "loop, where items are few")
                + (ordered ? ", which keep the order of some steps" : ""),
            span);
      }
    }
    throw new Obstacle(span, "its loops carry more values than workgroup memory holds");
  }

  private void measureIfLoop(Stmt statement) {
    if (statement instanceof Stmt.Loop loop) {
      measure(counted(loop));
    }
  }

  private void measure(CountedLoop loop) {
    if (!conditions.measure(loop)) {
      throw new Obstacle(loop.loop().span(), "a dispatch does not show how long this loop is");
    }
  }

  private CountedLoop counted(Stmt.Loop loop) {
    CountedLoop counted = code.counted(loop);
    if (counted == null) {
      throw new Obstacle(loop.span(), "this loop does not count in even steps to a fixed end");
    }
    return counted;
  }

  /** Every loop is split or lies around a split one, since all invocations repeat the rest. */
  private void choose(List<Stmt> statements) {
    for (Stmt statement : statements) {
      if (!(statement instanceof Stmt.Loop loop)) {
        statement.blocks().forEach(this::choose);
        continue;
      }
      CountedLoop counted = counted(loop);
      try {
        split.put(loop.label(), SplitLoop.of(counted, code, entry.looping()));
      } catch (Obstacle obstacle) {
        if (!nests(loop)) {
          throw obstacle;
        }
        choose(loop.body());
      }
    }
  }

  /**
   * Each element must stay with one invocation. The first stores what lies outside split loops, so
   * an array is either only stored to there, or touched only inside them, at the same element in
   * the same turn.
   */
  private void requireOneLane(Variable array) {
    List<ElementAccess> accesses = code.accessesTo(array);
    if (Lists.all(accesses, access -> access.stores() && around(access) == null)) {
      return;
    }
    Set<List<Polynomial>> walks = new HashSet<>();
    for (ElementAccess access : accesses) {
      CountedLoop loop = around(access);
      Polynomial stride = loop == null ? null : access.index().stride(loop.counter());
      if (loop == null || stride == null || Objects.equals(stride.value(), 0)) {
        throw new Obstacle(access.span(), "iterations may share an element of " + array.name());
      }
      Polynomial start = code.polynomial(loop.start());
      List<Polynomial> walk = List.of(stride, start, access.index().without(loop.counter()));
      walks.add(walk);
      if (walks.size() > 1
          || !Lists.all(walk, it -> ItemCode.dependsOnlyOn(it.toExpr(), code.axes()))) {
        throw new Obstacle(access.span(), "iterations may share an element of " + array.name());
      }
      if (Math.abs(Objects.requireNonNullElse(stride.value(), 0)) != 1) {
        // A product that wraps may have any value.
        Expr trips = code.trips(loop);
        conditions.atLeast(stride.toExpr(), Exprs.of(1));
        conditions.atLeast(times(stride.toExpr(), Builtins.max(trips, Exprs.of(0))), Exprs.of(0));
      }
    }
  }

  /** Whether more accesses gain than lose if neighbouring invocations take the same item. */
  private boolean walksRows() {
    int gain = 0;
    Variable item = code.axes().get(0);
    for (ElementAccess access : code.accesses()) {
      CountedLoop loop = around(access);
      if (loop == null) {
        continue;
      }
      if (access.walksAlong(loop.counter())
          && (access.jumpsWith(item) || startsApart(loop, item))) {
        gain++;
      } else if (access.jumpsWith(loop.counter()) && access.walksAlong(item)) {
        gain--;
      }
    }
    return gain > 0;
  }

  /** Whether a loop is over a row whose start is a multiple of the item, or a number in memory. */
  private boolean startsApart(CountedLoop loop, Variable item) {
    Polynomial stride = code.polynomial(loop.start()).stride(item);
    return stride == null
        ? Exprs.any(code.resolve(loop.start()), ItemCode::isElement)
        : stride.value() == null || requireNonNull(stride.value()) >= MIN_ROW;
  }

  private static boolean nests(Stmt.Loop loop) {
    return Stmts.any(loop.body(), Stmt.Loop.class::isInstance);
  }

  private @Nullable CountedLoop around(ElementAccess access) {
    List<SplitLoop> found = Lists.filter(split.values(), it -> access.isIn(it.loop().loop()));
    return found.isEmpty() ? null : found.get(0).loop();
  }
}
