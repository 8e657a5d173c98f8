package dev.shadegrown.processor.lower.accumulate;

import static dev.shadegrown.processor.ir.Exprs.binary;
import static dev.shadegrown.processor.ir.Operator.ADD;
import static dev.shadegrown.processor.ir.Operator.AND;
import static dev.shadegrown.processor.ir.Operator.EQUAL;
import static dev.shadegrown.processor.ir.Operator.OR;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.ScratchBuffer;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Atomics.Update;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Code;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.Collection;
import java.util.List;

/**
 * Moves the one-slot tables of all {@link PersistentWorkgroups} into those of the last to finish.
 * They all finish at about the same time, and a {@link CombiningLock} would merge their values in
 * pairs, with several trips to memory for each round.
 */
final class LastWorkgroup {
  /** Of workgroup memory. */
  static final int BYTES = 16;

  /** So few seldom find the lock held. */
  private static final int FEW = 3;

  private final List<WorkgroupTable> tables;
  private final Variable scratch;
  private final Expr lane;
  private final Expr groups = input(SystemValue.NUM_WORKGROUPS);

  private LastWorkgroup(List<WorkgroupTable> tables, Expr lane, ShaderInterface shader) {
    this.tables = tables;
    this.lane = lane;
    scratch = requireNonNull(shader.generated().scratch());
  }

  /** Runs with all the invocations. A barrier must come before, and one comes last. */
  static void gather(
      Code code,
      Collection<WorkgroupTable> all,
      Expr lane,
      Expr invocations,
      ShaderInterface shader) {
    List<WorkgroupTable> locked = Lists.filter(all, it -> it.oneSlot() && it.monoid.needsLock());
    if (!locked.isEmpty()) {
      new LastWorkgroup(locked, lane, shader).gather(code, invocations);
    }
  }

  private void gather(Code code, Expr invocations) {
    Expr last = new Variable("last", Scalar.INT, Variable.Kind.WORKGROUP).read();
    Expr pays =
        binary(
            AND,
            binary(Operator.GREATER, groups, Exprs.of(FEW)),
            binary(Operator.LESS_EQUAL, groups, Exprs.of(ScratchBuffer.WORKGROUPS)));
    Expr zero = CombiningLock.unknownZero(code, scratch);
    code.when(binary(AND, pays, binary(EQUAL, lane, Exprs.of(0))), then -> post(then, last, zero));
    code.add(Atomics.barrier());
    code.when(
        binary(AND, pays, binary(EQUAL, last, groups)),
        then -> tables.forEach(table -> collect(then, table, invocations, last, zero)));
    code.add(Atomics.barrier());
  }

  /** Empties the tables into the scratch buffer, and counts the workgroups that have done so. */
  private void post(Code code, Expr arrived, Expr zero) {
    Expr stored = Exprs.of(0);
    for (WorkgroupTable table : tables) {
      List<Expr> words = table.monoid.words(table.total(code, Exprs.of(0)));
      for (int i = 0; i < words.size(); i++) {
        Expr word = word(table, input(SystemValue.WORKGROUP_ID), i);
        stored = binary(OR, stored, code.let("stored", Update.EXCHANGE.apply(word, words.get(i))));
      }
      table.clear(code, Exprs.of(1));
    }
    Expr count = new Expr.Index(scratch.read(), Exprs.of(ScratchBuffer.ARRIVALS), Span.NONE);
    Expr one = binary(OR, Exprs.of(1), CombiningLock.after(stored, zero));
    code.assign(
        arrived, binary(ADD, code.let("before", Update.ADD.apply(count, one)), Exprs.of(1)));
    code.when(binary(EQUAL, arrived, groups), then -> then.add(Atomics.store(count, Exprs.of(0))));
  }

  private void collect(Code code, WorkgroupTable table, Expr invocations, Expr arrived, Expr zero) {
    Monoid monoid = table.monoid;
    Expr total = code.variable("total", monoid.identity());
    code.count(
        "group",
        lane,
        groups,
        invocations,
        (turn, group) -> {
          Expr low = CombiningLock.read(turn, "low", word(table, group, 0), arrived, zero);
          Expr high = CombiningLock.read(turn, "high", word(table, group, 1), arrived, zero);
          Expr part = turn.let("part", monoid.fromWords(List.of(low, high)));
          turn.assign(total, monoid.combine(total, part));
        });
    code.call(table.add.signature(), List.of(Exprs.of(0), total));
  }

  private Expr word(WorkgroupTable table, Expr group, int which) {
    int first =
        ScratchBuffer.TOTALS + (2 * tables.indexOf(table) + which) * ScratchBuffer.WORKGROUPS;
    return new Expr.Index(scratch.read(), binary(ADD, group, Exprs.of(first)), Span.NONE);
  }

  private static Expr input(SystemValue value) {
    return Exprs.convert(Scalar.INT, Exprs.component(SystemInputs.of(value).read(), 0));
  }
}
