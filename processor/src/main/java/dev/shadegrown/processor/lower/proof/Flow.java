package dev.shadegrown.processor.lower.proof;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.lower.proof.Value.Plain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the statements of one call. A null state is a point that nothing reaches. */
final class Flow {
  private final Prover prover;
  private final Values values;
  private final Map<Label, State> breaks = new HashMap<>();
  private final Map<Label, State> continues = new HashMap<>();

  /** The local under which returns hand over their value. */
  private final Variable result;

  private @Nullable State returned;

  Flow(Prover prover, Type resultType) {
    this.prover = prover;
    values = prover.values;
    result = new Variable("result", resultType, Variable.Kind.VAR);
  }

  /**
   * Follows a body, and returns its value; the caller goes on by the route that all exits share.
   */
  Value call(List<Stmt> body, State entry, State caller) {
    State end = block(body, entry);
    State exit = join(returned, end == null ? null : new State(end.route, Map.of()));
    caller.route = exit == null ? caller.route.assume(Plain.FALSE, true) : exit.route;
    Value value = exit == null ? null : exit.locals.get(result);
    return value == null ? values.unknown(result.type()) : value;
  }

  private @Nullable State block(List<Stmt> statements, @Nullable State start) {
    State state = start;
    for (int i = 0; i < statements.size() && state != null; i++) {
      state = statement(statements.get(i), state);
    }
    return state;
  }

  private @Nullable State statement(Stmt statement, State state) {
    Reader reader = new Reader(prover, state);
    if (statement instanceof Stmt.Declare declare) {
      state.set(declare.variable(), reader.value(declare.value()));
    } else if (statement instanceof Stmt.Assign assign) {
      assign(assign, state);
    } else if (statement instanceof Stmt.Evaluate evaluate) {
      reader.value(evaluate.call());
    } else if (statement instanceof Stmt.Report report) {
      report(report, state);
    } else if (statement instanceof Stmt.If branch) {
      Value condition = reader.value(branch.condition());
      State then = block(branch.then(), where(state, condition, true));
      return State.join(
          condition, then, block(branch.otherwise(), where(state, condition, false)), values);
    } else if (statement instanceof Stmt.Loop loop) {
      return loop(loop, state);
    } else if (statement instanceof Stmt.Switch choice) {
      return choose(choice, state);
    } else if (statement instanceof Stmt.Block block) {
      State end = block(block.body(), state);
      return join(end, breaks.remove(block.label()));
    } else {
      jump(statement, state);
      return null;
    }
    return state;
  }

  private void assign(Stmt.Assign assign, State state) {
    Reader reader = new Reader(prover, state);
    Value value;
    if (assign.place() instanceof Expr.Index access) {
      // The order of the checks, in which each may rely on those before.
      reader.value(access.base());
      Value index = reader.value(access.index());
      value = reader.value(assign.value());
      reader.index(access, index);
    } else {
      reader.value(assign.place());
      value = reader.value(assign.value());
    }
    Variable root = requireNonNull(Exprs.root(assign.place()));
    state.set(root, assign.place() instanceof Expr.Read ? value : values.unknown(root.type()));
  }

  private void report(Stmt.Report report, State state) {
    Reader reader = new Reader(prover, state);
    report.values().forEach(reader::value);
    Value condition = reader.value(report.condition());
    if (!report.site().prints()) {
      int thrown = state.route.assume(condition, true).reached;
      prover.claim(Claim.Kind.THROW, report.site().span(), thrown, state.route);
      state.route = state.route.assume(condition, false);
    }
  }

  private void jump(Stmt jump, State state) {
    if (jump instanceof Stmt.Break exit) {
      breaks.merge(exit.target(), state, this::join);
    } else if (jump instanceof Stmt.Continue next) {
      continues.merge(next.target(), state, this::join);
    } else {
      Expr returns = ((Stmt.Return) jump).value();
      Value value = returns == null ? Plain.OPAQUE : new Reader(prover, state).value(returns);
      returned = join(returned, new State(state.route, Map.of(result, value)));
    }
  }

  private @Nullable State choose(Stmt.Switch choice, State state) {
    Value.Word selector = values.word(new Reader(prover, state).value(choice.selector()));
    State end = null;
    for (Stmt.Case arm : choice.cases()) {
      Value taken = arm.isDefault() ? Plain.TRUE : Plain.FALSE;
      for (int i = 0; i < arm.values().size() && !arm.isDefault(); i++) {
        Value.Word label = values.of((Integer) arm.values().get(i).value());
        taken = Values.choose(taken, Plain.TRUE, new Value.Test(RangeOp.EQUAL, selector, label));
      }
      end = join(end, block(arm.body(), where(state, taken, true)));
    }
    return join(end, breaks.remove(choice.label()));
  }

  /**
   * Follows one turn that stands for all: what the loop changes is unknown, but for its counters.
   */
  private @Nullable State loop(Stmt.Loop loop, State before) {
    State state = block(loop.init(), before);
    if (state == null) {
      return null;
    }
    Counters counters = new Counters(prover, loop, state);
    State turn = block(loop.body(), counters.enter());
    State end = block(loop.update(), join(turn, continues.remove(loop.label())));
    if (end != null) {
      new Reader(prover, end).value(loop.repeat());
    }
    breaks.remove(loop.label());
    counters.forget(state);
    return state;
  }

  private State where(State state, Value condition, boolean holds) {
    return state.where(condition, holds, values.formula);
  }

  private @Nullable State join(@Nullable State first, @Nullable State second) {
    return State.join(Plain.OPAQUE, first, second, values);
  }
}
