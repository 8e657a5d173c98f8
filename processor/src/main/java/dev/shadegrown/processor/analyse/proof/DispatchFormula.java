package dev.shadegrown.processor.analyse.proof;

import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.Range;
import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.LinkedHashMap;
import java.util.Map;

/** Builds a formula that the host evaluates on a dispatch's numbers. A value is a step's number. */
public final class DispatchFormula {
  private final Prover prover;
  private final SymbolicState state;
  private final Map<Integer, Integer> steps = new LinkedHashMap<>();

  public DispatchFormula(Program program, ShaderInterface shader, ShaderDecl.Entry entry) {
    prover = new Prover(program, program.index(), shader, entry);
    state = new SymbolicState(prover.start, Map.of());
  }

  /** The values of an expression. A local that is not {@linkplain #bound bound} may have any. */
  public int of(Expr expr) {
    try {
      return prover.start.range(prover.values.word(prover.supposing(expr, state)));
    } catch (Formula.TooLarge e) {
      return prover.formula.any;
    }
  }

  /** Says that a variable lies from zero to just below a value. */
  public void bound(Variable variable, int end) {
    int below = apply(RangeOp.LESS, prover.formula.range(Range.NATURAL), end);
    state.set(variable, new Symbolic.Word(below, false));
  }

  /** The items on an axis. */
  public int extent(int axis) {
    return prover.formula.input(Proof.Input.EXTENT, axis);
  }

  public int apply(RangeOp op, int left, int right) {
    return prover.formula.apply(op, left, right);
  }

  /** Whether nothing is known of a value. */
  public boolean unknown(int value) {
    return value == prover.formula.any;
  }

  /** Makes {@link ProofEvaluator#range} of this bit hold a value, and all given for it before. */
  public void give(int bit, int value) {
    steps.merge(bit, value, (a, b) -> apply(RangeOp.JOIN, a, b));
  }

  public Proof build() {
    Map<Integer, Integer> bitsByStep = new LinkedHashMap<>();
    steps.forEach((bit, step) -> bitsByStep.merge(step, bit, (a, b) -> a | b));
    return prover.formula.proof(bitsByStep);
  }
}
