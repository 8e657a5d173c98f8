package dev.shadegrown.processor.analyse.proof;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.processor.analyse.proof.Symbolic.Plain;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the statements of one call. A null state is a point that nothing reaches. */
final class StatementEvaluator {
  private final Prover prover;
  private final ValueNumbering values;
  private final Map<Label, SymbolicState> breaks = new HashMap<>();
  private final Map<Label, SymbolicState> continues = new HashMap<>();

  /** The local under which returns hand over their value. */
  private final Variable result;

  private @Nullable SymbolicState returned;

  StatementEvaluator(Prover prover, Type resultType) {
    this.prover = prover;
    values = prover.values;
    result = new Variable("result", resultType, Variable.Kind.VAR);
  }

  /** Follows a body, and returns its value; the caller goes on by the path that all exits share. */
  Symbolic call(List<Stmt> body, SymbolicState entry, SymbolicState caller) {
    SymbolicState end = block(body, entry);
    SymbolicState exit =
        join(returned, end == null ? null : new SymbolicState(end.pathCondition, Map.of()));
    caller.pathCondition =
        exit == null ? caller.pathCondition.assume(Plain.FALSE, true) : exit.pathCondition;
    Symbolic value = exit == null ? null : exit.locals.get(result);
    return value == null ? values.unknown(result.type()) : value;
  }

  private @Nullable SymbolicState block(List<Stmt> statements, @Nullable SymbolicState start) {
    SymbolicState state = start;
    for (int i = 0; i < statements.size() && state != null; i++) {
      state = statement(statements.get(i), state);
    }
    return state;
  }

  private @Nullable SymbolicState statement(Stmt statement, SymbolicState state) {
    ExpressionEvaluator reader = new ExpressionEvaluator(prover, state);
    if (statement instanceof Stmt.Declare declare) {
      state.set(declare.variable(), reader.value(declare.value()));
    } else if (statement instanceof Stmt.Assign assign) {
      assign(assign, state);
    } else if (statement instanceof Stmt.Evaluate evaluate) {
      reader.value(evaluate.call());
    } else if (statement instanceof Stmt.Report report) {
      report(report, state);
    } else if (statement instanceof Stmt.If branch) {
      Symbolic condition = reader.value(branch.condition());
      SymbolicState then = block(branch.then(), where(state, condition, true));
      return SymbolicState.join(
          condition, then, block(branch.otherwise(), where(state, condition, false)), values);
    } else if (statement instanceof Stmt.Loop loop) {
      return loop(loop, state);
    } else if (statement instanceof Stmt.Switch choice) {
      return choose(choice, state);
    } else if (statement instanceof Stmt.Block block) {
      SymbolicState end = block(block.body(), state);
      return join(end, breaks.remove(block.label()));
    } else {
      jump(statement, state);
      return null;
    }
    return state;
  }

  private void assign(Stmt.Assign assign, SymbolicState state) {
    ExpressionEvaluator reader = new ExpressionEvaluator(prover, state);
    Symbolic value;
    if (assign.place() instanceof Expr.Index access) {
      // The order of the checks, in which each may rely on those before.
      reader.value(access.base());
      Symbolic index = reader.value(access.index());
      value = reader.value(assign.value());
      reader.index(access, index);
    } else {
      reader.value(assign.place());
      value = reader.value(assign.value());
    }
    Variable root = requireNonNull(Exprs.root(assign.place()));
    state.set(root, assign.place() instanceof Expr.Read ? value : values.unknown(root.type()));
  }

  private void report(Stmt.Report report, SymbolicState state) {
    ExpressionEvaluator reader = new ExpressionEvaluator(prover, state);
    report.values().forEach(reader::value);
    Symbolic condition = reader.value(report.condition());
    if (!report.site().prints()) {
      int thrown = state.pathCondition.assume(condition, true).reached;
      prover.check(Obligation.Kind.THROW, report.check(), thrown, state.pathCondition);
      state.pathCondition = state.pathCondition.assume(condition, false);
    }
  }

  private void jump(Stmt jump, SymbolicState state) {
    if (jump instanceof Stmt.Break exit) {
      breaks.merge(exit.target(), state, this::join);
    } else if (jump instanceof Stmt.Continue next) {
      continues.merge(next.target(), state, this::join);
    } else {
      Expr returns = ((Stmt.Return) jump).value();
      Symbolic value =
          returns == null ? Plain.OPAQUE : new ExpressionEvaluator(prover, state).value(returns);
      returned = join(returned, new SymbolicState(state.pathCondition, Map.of(result, value)));
    }
  }

  private @Nullable SymbolicState choose(Stmt.Switch choice, SymbolicState state) {
    Symbolic.Word selector =
        values.word(new ExpressionEvaluator(prover, state).value(choice.selector()));
    SymbolicState end = null;
    for (Stmt.Case arm : choice.cases()) {
      Symbolic taken = arm.isDefault() ? Plain.TRUE : Plain.FALSE;
      for (int i = 0; i < arm.values().size() && !arm.isDefault(); i++) {
        Symbolic.Word label = values.of((Integer) arm.values().get(i).value());
        taken =
            ValueNumbering.choose(
                taken, Plain.TRUE, new Symbolic.Test(RangeOp.EQUAL, selector, label));
      }
      end = join(end, block(arm.body(), where(state, taken, true)));
    }
    return join(end, breaks.remove(choice.label()));
  }

  /**
   * Follows one iteration that stands for all: what the loop changes is unknown, but for its
   * counters.
   */
  private @Nullable SymbolicState loop(Stmt.Loop loop, SymbolicState before) {
    SymbolicState state = block(loop.init(), before);
    if (state == null) {
      return null;
    }
    LoopInduction counters = new LoopInduction(prover, loop, state);
    SymbolicState iteration = block(loop.body(), counters.enter());
    SymbolicState end = block(loop.update(), join(iteration, continues.remove(loop.label())));
    if (end != null) {
      new ExpressionEvaluator(prover, end).value(loop.repeat());
    }
    breaks.remove(loop.label());
    counters.forget(state);
    return state;
  }

  private SymbolicState where(SymbolicState state, Symbolic condition, boolean holds) {
    return state.where(condition, holds, values.formula);
  }

  private @Nullable SymbolicState join(
      @Nullable SymbolicState first, @Nullable SymbolicState second) {
    return SymbolicState.join(Plain.OPAQUE, first, second, values);
  }
}
