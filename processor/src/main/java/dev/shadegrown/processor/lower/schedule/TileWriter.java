package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.isZero;
import static dev.shadegrown.processor.lower.schedule.Emit.let;
import static dev.shadegrown.processor.lower.schedule.Emit.minus;
import static dev.shadegrown.processor.lower.schedule.Emit.plus;
import static dev.shadegrown.processor.lower.schedule.Emit.set;
import static dev.shadegrown.processor.lower.schedule.Emit.signed;
import static dev.shadegrown.processor.lower.schedule.Emit.unsigned;
import static dev.shadegrown.processor.lower.schedule.Emit.var;

import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.access.ElementAccess;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.analyse.access.Variance;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Writes the code of a workgroup that takes a tile of items, several for each invocation. */
final class TileWriter implements Lockstep.Hooks {

  private static final int MAX_DEPTH = 32;
  private static final int MIN_DEPTH = 4;

  private final ItemCode code;
  private final Variance variance;
  private final TileShape shape;
  private final Inputs inputs;
  private final LoopWriter writer;
  private final Map<Label, SharedLoads> loops = new HashMap<>();
  private final Map<Label, List<StagedOperand>> operands = new HashMap<>();
  private final List<Expr> lanes = new ArrayList<>();
  private final List<Expr> corner = new ArrayList<>();
  private int depth;

  TileWriter(
      ItemCode code,
      Variance variance,
      List<SharedLoads> shared,
      TileShape shape,
      Inputs inputs,
      LoopWriter writer) {
    this.writer = writer;
    this.code = code;
    this.variance = variance;
    this.shape = shape;
    this.inputs = inputs;
    shared.forEach(loads -> loops.put(loads.loop().loop().label(), loads));
    for (depth = MAX_DEPTH; depth >= MIN_DEPTH && !stage(shared); depth /= 2) {
      operands.clear();
    }
  }

  /** Makes room for the staged loads, and returns whether they fit. */
  private boolean stage(List<SharedLoads> shared) {
    int words = 0;
    for (SharedLoads loads : Lists.filter(shared, it -> !it.staged().isEmpty())) {
      List<StagedOperand> own = new ArrayList<>();
      for (ElementAccess load : loads.staged()) {
        int axis = variance.of(load.resolved()) == Variance.X ? 0 : 1;
        own.add(new StagedOperand(load, axis, loads.loop().counter(), shape, depth));
        words += own.get(own.size() - 1).words();
      }
      operands.put(loads.loop().loop().label(), own);
    }
    return words <= WorkgroupArrays.MAX_WORDS;
  }

  List<Stmt> write(UniformBounds bounds) {
    List<Stmt> out = new ArrayList<>();
    List<Expr> size = List.of(Exprs.unsigned(shape.size(0)), Exprs.unsigned(shape.size(1)));
    Placement placement = Placement.of(code, inputs.count(), inputs.group(), size, out);
    corner.addAll(placement.corner());
    Lockstep lockstep =
        new Lockstep(
            variance,
            this,
            writer,
            shape.block().get(0),
            shape.block().get(1),
            inputs.lane(),
            placement.exists());
    for (Variable variable : code.axes()) {
      int axis = lanes.size();
      if (axis == 2) {
        lockstep.bind(variable, 0, item -> signed(corner.get(2)));
        break;
      }
      Expr past = plus(corner.get(axis), shape.size(axis));
      Expr last = minus(Builtins.min(past, placement.extents().get(axis)), Exprs.unsigned(1));
      lockstep.bind(bounds.first.get(axis), 0, item -> signed(corner.get(axis)));
      lockstep.bind(bounds.last.get(axis), 0, item -> signed(last));
      lanes.add(let("lane", shape.lane(axis, inputs.lane()), out));
      // With constants added last, a driver sees which items' indices are the same.
      Expr own = shape.offset(axis, lanes.get(axis), Exprs.unsigned(0));
      Expr first = let("first", signed(plus(corner.get(axis), own)), out);
      int step = axis == shape.fast() ? shape.lanes().get(axis) : 1;
      lockstep.bind(
          variable,
          1 << axis,
          item -> let(variable.name(), plus(first, step * nth(item, axis)), out));
    }
    out.addAll(lockstep.write(code.body()));
    return out;
  }

  @Override
  public boolean hasBarriers() {
    return !operands.isEmpty();
  }

  @Override
  public boolean write(Stmt statement, Lockstep lockstep, List<Stmt> out) {
    SharedLoads loads = statement instanceof Stmt.Loop loop ? loops.get(loop.label()) : null;
    if (loads == null) {
      return false;
    }
    List<StagedOperand> staged = operands.get(loads.loop().loop().label());
    if (staged == null) {
      lockstep.loop(loads.loop(), () -> iteration(loads, new HashMap<>(), lockstep), out);
    } else {
      inChunks(loads, staged, lockstep, out);
    }
    return true;
  }

  /** Each turn starts the loads of the next chunk, and runs the one before while they arrive. */
  private void inChunks(
      SharedLoads loads, List<StagedOperand> staged, Lockstep lockstep, List<Stmt> out) {
    CountedLoop loop = loads.loop();
    Expr end = let("end", lockstep.uniform(loop.end()), out);
    Expr next = var("next", lockstep.uniform(loop.start()), out);
    Expr ready = var("ready", Exprs.of(0), out);
    List<Stmt> turn = new ArrayList<>();
    List<Stmt> stores = new ArrayList<>();
    for (StagedOperand operand : staged) {
      BinaryOperator<Expr> at =
          (offset, step) -> {
            Expr item = signed(plus(corner.get(operand.axis()), offset));
            Map<Variable, Expr> place =
                Map.of(
                    code.axes().get(operand.axis()),
                    item,
                    loop.counter(),
                    plus(next, signed(step)));
            return lockstep.uniform(new Rewriter(place).expression(operand.load().resolved()));
          };
      stores.addAll(operand.fetch(inputs.lane(), at, turn));
    }

    Expr step = var("step", Exprs.of(0), turn);
    List<Stmt> body = new ArrayList<>();
    Expr counter = let(loop.counter().name(), plus(minus(next, ready), step), body);
    lockstep.bind(loop.counter(), 0, item -> counter);
    Map<Expr, Expr> held = new HashMap<>();
    for (StagedOperand operand : staged) {
      int axis = operand.axis();
      List<Expr> values = operand.read(lanes.get(axis), unsigned(step), body);
      hold(operand.load(), item -> values.get(nth(item, axis)), lockstep, held);
    }
    body.addAll(iteration(loads, held, lockstep));
    body.add(set(step, plus(step, 1)));
    writer.part(unsigned(ready), body, depth, false, turn);

    Label label = new Label("chunks");
    turn.add(set(ready, signed(Builtins.min(Emit.distance(next, end), Exprs.unsigned(depth)))));
    turn.add(Rewrites.when(isZero(ready), new Stmt.Break(label, Span.NONE)));
    turn.add(set(next, plus(next, ready)));
    turn.add(Atomics.barrier());
    turn.addAll(stores);
    turn.add(Atomics.barrier());
    out.add(Emit.loop(label, Exprs.TRUE, turn, List.of()));
  }

  /** The loop's body, given the variables that hold some loads, by their resolved forms. */
  private List<Stmt> iteration(SharedLoads loads, Map<Expr, Expr> held, Lockstep lockstep) {
    List<Stmt> out = new ArrayList<>();
    for (ElementAccess load : Rewrites.concat(loads.staged(), loads.direct())) {
      if (!held.containsKey(load.resolved())) {
        hold(
            load,
            item -> let(load.array().name(), lockstep.of(item).expression(load.resolved()), out),
            lockstep,
            held);
      }
    }
    Map<Expr, Expr> asWritten = new HashMap<>();
    for (ElementAccess access : code.accesses()) {
      Expr variable = held.get(access.resolved());
      if (variable != null) {
        asWritten.put(access.element(), variable);
      }
    }
    out.addAll(lockstep.write(loads.loop().loop().body(), asWritten));
    return out;
  }

  private void hold(
      ElementAccess load,
      java.util.function.Function<Lockstep.Item, Expr> value,
      Lockstep lockstep,
      Map<Expr, Expr> held) {
    Variable variable = new Variable("held", load.element().type(), Variable.Kind.LET);
    lockstep.bind(variable, variance.of(load.resolved()), value);
    held.put(load.resolved(), variable.read());
  }

  private static int nth(Lockstep.Item item, int axis) {
    return axis == 0 ? item.column() : item.row();
  }
}
