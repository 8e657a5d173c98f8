package dev.shadegrown.processor.analyse.proof;

import dev.shadegrown.processor.ir.Variable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known at one point of a function: the path there, and the values of its locals. */
final class SymbolicState {
  PathCondition pathCondition;
  final Map<Variable, Symbolic> locals;

  SymbolicState(PathCondition pathCondition, Map<Variable, Symbolic> locals) {
    this.pathCondition = pathCondition;
    this.locals = new LinkedHashMap<>(locals);
  }

  /** A copy, for the code that runs where a condition is as given. */
  SymbolicState where(Symbolic condition, boolean holds, Formula formula) {
    formula.spend(locals.size());
    return new SymbolicState(pathCondition.assume(condition, holds), locals);
  }

  void set(Variable variable, Symbolic value) {
    // A callee may change what a pointer shows through another name.
    if (variable.local()
        && variable.kind() != Variable.Kind.POINTER
        && (ValueNumbering.followed(variable.type()) || value instanceof Symbolic.Word)) {
      locals.put(variable, value);
    } else {
      locals.remove(variable);
    }
  }

  /** Where two flows meet; null is one that never arrives. */
  static @Nullable SymbolicState join(
      Symbolic condition,
      @Nullable SymbolicState first,
      @Nullable SymbolicState second,
      ValueNumbering values) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    SymbolicState joined =
        new SymbolicState(first.pathCondition.common(second.pathCondition), Map.of());
    values.formula.spend(first.locals.size());
    first.locals.forEach(
        (variable, a) -> {
          Symbolic b = second.locals.get(variable);
          if (b != null) {
            joined.locals.put(
                variable,
                values.join(
                    variable.type(), condition, a, first.pathCondition, b, second.pathCondition));
          }
        });
    return joined;
  }
}
