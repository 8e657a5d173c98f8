package dev.shadegrown.processor.lower.proof;

import dev.shadegrown.processor.ir.Variable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known at one point of a function: the route there, and the values of its locals. */
final class State {
  Route route;
  final Map<Variable, Value> locals;

  State(Route route, Map<Variable, Value> locals) {
    this.route = route;
    this.locals = new LinkedHashMap<>(locals);
  }

  /** A copy, for the code that runs where a condition is as given. */
  State where(Value condition, boolean holds, Formula formula) {
    formula.spend(locals.size());
    return new State(route.assume(condition, holds), locals);
  }

  void set(Variable variable, Value value) {
    // A callee may change what a pointer shows through another name.
    if (variable.local()
        && variable.kind() != Variable.Kind.POINTER
        && (Values.followed(variable.type()) || value instanceof Value.Word)) {
      locals.put(variable, value);
    } else {
      locals.remove(variable);
    }
  }

  /** Where two flows meet; null is one that never arrives. */
  static @Nullable State join(
      Value condition, @Nullable State first, @Nullable State second, Values values) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    State joined = new State(first.route.common(second.route), Map.of());
    values.formula.spend(first.locals.size());
    first.locals.forEach(
        (variable, a) -> {
          Value b = second.locals.get(variable);
          if (b != null) {
            joined.locals.put(
                variable, values.join(variable.type(), condition, a, first.route, b, second.route));
          }
        });
    return joined;
  }
}
