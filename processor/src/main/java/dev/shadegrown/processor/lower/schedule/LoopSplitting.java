package dev.shadegrown.processor.lower.schedule;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Schedule;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.analyse.item.Access;
import dev.shadegrown.processor.analyse.item.CountedLoop;
import dev.shadegrown.processor.analyse.item.Footprint;
import dev.shadegrown.processor.analyse.item.ItemCode;
import dev.shadegrown.processor.analyse.item.Variance;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses loops whose iterations several invocations share. That suits items that each walk a row,
 * whose loads then coalesce, and dispatches with too few items to fill a GPU.
 */
final class LoopSplitting {
  /** Of the workgroup memory through which invocations merge their results. */
  private static final int MAX_WORDS = 16384 / 4 - 4;

  /** In expression nodes. A longer loop does not wait for memory. */
  private static final int MAX_UNROLLED = 60;

  private static final int MIN_ROW = 32;
  private static final int MIN_TRIPS = 128;

  private final ItemCode code;
  private final Map<Label, List<Reduction>> split = new HashMap<>();
  private final List<CountedLoop> loops = new ArrayList<>();

  private LoopSplitting(ItemCode code) {
    this.code = code;
  }

  static Plan of(Candidate entry, Conditions conditions) {
    ItemCode code = SlotPromotion.promote(entry.code(), conditions);
    LoopSplitting pass = new LoopSplitting(code);
    pass.choose(code.body());
    if (pass.loops.isEmpty()) {
      throw new Obstacle(entry.span(), "it has no loop to split");
    }
    Variance variance = new Variance(code, entry.looping(), pass.split.keySet());
    int words = 0;
    for (CountedLoop loop : pass.loops) {
      if (!variance.isStep(loop.loop())) {
        throw new Obstacle(loop.loop().span(), "items reach this loop at different times");
      } else if (!conditions.measure(code, loop)) {
        throw new Obstacle(loop.loop().span(), "a dispatch does not show how long this loop is");
      }
      for (Reduction reduction : requireNonNull(pass.split.get(loop.loop().label()))) {
        words += 1 + reduction.variables().stream().mapToInt(it -> Emit.words(it.type())).sum();
      }
    }
    if (words * entry.invocations() > MAX_WORDS) {
      throw new Obstacle(entry.span(), "its loops carry more values than workgroup memory holds");
    }
    code.written().forEach(array -> pass.requireOneLane(array, conditions));

    boolean rows = pass.walksRows();
    if (!rows && code.axes().size() > 1 && Lists.any(pass.loops, it -> nests(it.loop()))) {
      throw new Obstacle(pass.loops.get(0).loop().span(), "the sides of a window are seldom long");
    }
    VariantFlag flag = rows ? VariantFlag.SPLIT_ROWS : VariantFlag.SPLIT_LOOPS;
    int minTrips = rows ? MIN_ROW : MIN_TRIPS;
    return new Plan(
        new Schedule(flag, entry.invocations(), 1, 1, minTrips, conditions.build()),
        inputs ->
            new SplitWriter(code, variance, pass.split, entry.invocations(), rows, inputs).write(),
        MAX_UNROLLED,
        rows
            ? "several invocations for each item's row"
            : "several invocations for each item's loop, where items are few",
        pass.loops.get(0).loop().span());
  }

  /** Every loop is split or lies around a split one, since all invocations repeat the rest. */
  private void choose(List<Stmt> statements) {
    for (Stmt statement : statements) {
      if (!(statement instanceof Stmt.Loop loop)) {
        statement.blocks().forEach(this::choose);
        continue;
      }
      CountedLoop counted = code.counted(loop);
      if (counted == null) {
        throw new Obstacle(loop.span(), "this loop does not count up by one to a fixed end");
      }

      try {
        List<Reduction> reductions = Reductions.of(loop);
        split.put(loop.label(), reductions);
        loops.add(counted);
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
   * an array is either only stored to there, or touched only inside them, at the counter.
   */
  private void requireOneLane(Variable array, Conditions conditions) {
    List<Access> accesses = code.accessesTo(array);
    if (Lists.all(accesses, access -> around(access) == null)) {
      // A promoted element is loaded before any barrier and stored after the last.
      Footprint own = Footprint.of(code, array);
      if (Lists.all(accesses, Access::stores) || (own != null && own.counters() == 0)) {
        return;
      }
    }
    Footprint footprint = Footprint.of(code, array);
    for (Access access : accesses) {
      CountedLoop loop = around(access);
      if (footprint == null
          || footprint.counters() != 1
          || loop == null
          || !access.dependsOn(loop.counter())) {
        throw new Obstacle(access.span(), "iterations may share an element of " + array.name());
      }
    }
    conditions.disjoint(requireNonNull(footprint));
  }

  /** Whether more accesses gain than lose if neighbouring invocations take the same item. */
  private boolean walksRows() {
    int gain = 0;
    Variable item = code.axes().get(0);
    for (Access access : code.accesses()) {
      CountedLoop loop = around(access);
      if (loop != null && access.walksAlong(loop.counter()) && access.jumpsWith(item)) {
        gain++;
      } else if (loop != null && access.jumpsWith(loop.counter()) && access.walksAlong(item)) {
        gain--;
      }
    }
    return gain > 0;
  }

  private static boolean nests(Stmt.Loop loop) {
    return Stmts.any(loop.body(), Stmt.Loop.class::isInstance);
  }

  private @Nullable CountedLoop around(Access access) {
    List<CountedLoop> found = Lists.filter(loops, loop -> access.isIn(loop.loop()));
    return found.isEmpty() ? null : found.get(0);
  }
}
