package dev.shadegrown.processor.analyse.proof;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.processor.ir.Check;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Follows one entry, through each of its calls, and gathers what would fail each check. */
final class Prover {
  /** Calls nested deeper than this are too large to follow. */
  private static final int MAX_CALL_DEPTH = 48;

  final Program program;
  final Formula formula = new Formula();
  final ValueNumbering values = new ValueNumbering(formula);
  final DispatchInputs given;

  /** The ranges of the static tables. */
  final Map<Variable, Long> tables = new HashMap<>();

  /** For each check that the entry reaches, the step that is empty if it holds. */
  final Map<Obligation, Integer> violations = new HashMap<>();

  private final Map<Signature, Function> functions;
  final PathCondition start = new PathCondition(formula);
  private boolean supposing;
  private int depth;

  Prover(
      Program program,
      Map<Signature, Function> functions,
      ShaderInterface shader,
      ShaderDecl.Entry entry) {
    this.program = program;
    this.functions = functions;
    given = new DispatchInputs(shader, entry, values, start);
  }

  /** Null if the entry is too large. */
  static @Nullable Prover of(
      Program program,
      Map<Signature, Function> functions,
      ShaderInterface shader,
      Program.Entry entry) {
    Prover prover = new Prover(program, functions, shader, entry.decl());
    try {
      SymbolicState state = new SymbolicState(prover.start, Map.of());
      for (ShaderDecl.Parameter parameter : entry.decl().parameters()) {
        state.set(parameter.variable(), prover.given.input(parameter));
      }
      prover.follow(entry.signature(), state, state);
      return prover;
    } catch (Formula.TooLarge e) {
      return null;
    }
  }

  /** See {@link Proofs#unless}. */
  static Proof unless(
      Expr test,
      int bits,
      List<Variable> counts,
      Program program,
      Program.Entry entry,
      ShaderInterface shader) {
    Prover prover = new Prover(program, Map.of(), shader, entry.decl());
    SymbolicState state = new SymbolicState(prover.start, Map.of());
    IntFunction<Symbolic> extent =
        axis -> new Symbolic.Word(prover.formula.input(Proof.Input.EXTENT, axis), true);
    state.set(SystemInputs.of(SystemValue.NUM_WORKGROUPS), new Symbolic.Parts(extent));
    for (int axis = 0; axis < counts.size(); axis++) {
      state.set(counts.get(axis), extent.apply(axis));
    }
    int fails = prover.start.assume(prover.supposing(test, state), false).reached;
    return prover.formula.proof(Map.of(fails, bits));
  }

  /** Notes that a check fails where a path is taken and a step has values. */
  void check(Obligation.Kind kind, Check check, int violation, PathCondition pathCondition) {
    if (!supposing) {
      violations.merge(
          new Obligation(kind, check),
          formula.neverEmpty(violation) ? formula.any : pathCondition.ifReached(violation),
          (a, b) -> formula.apply(RangeOp.JOIN, a, b));
    }
  }

  /** Evaluates an expression out of its place, and so records no check. */
  Symbolic supposing(Expr expr, SymbolicState state) {
    boolean was = supposing;
    supposing = true;
    Symbolic value = new ExpressionEvaluator(this, state).value(expr);
    supposing = was;
    return value;
  }

  Symbolic call(Expr.Call call, List<Symbolic> arguments, SymbolicState caller) {
    SymbolicState entry = new SymbolicState(caller.pathCondition, Map.of());
    for (int i = 0; i < arguments.size(); i++) {
      Variable parameter = call.callee().parameters().get(i);
      entry.set(parameter, arguments.get(i));
      if (parameter.kind() == Variable.Kind.POINTER) {
        Variable target = requireNonNull(Exprs.root(call.operands().get(i)));
        caller.set(target, values.unknown(target.type()));
      }
    }
    return follow(call.callee(), entry, caller);
  }

  private Symbolic follow(Signature signature, SymbolicState entry, SymbolicState caller) {
    if (++depth > MAX_CALL_DEPTH) {
      throw new Formula.TooLarge();
    }
    List<Stmt> body = requireNonNull(functions.get(signature)).body();
    Symbolic value = new StatementEvaluator(this, signature.result()).call(body, entry, caller);
    depth--;
    return value;
  }
}
