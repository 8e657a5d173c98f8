package dev.shadegrown.processor.front.recursion;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the parameters of a recursive group that every call hands on unchanged. */
final class Parameters {
  /** The origin of a parameter that takes more than one value. */
  private static final Variable MANY = new Variable("many", Scalar.VOID, Variable.Kind.LET);

  /** For each parameter, the one of the first function that it always is. */
  private final Map<Variable, Variable> origins = new HashMap<>();

  Parameters(Signature first, Collection<ControlFlow.CallSite> sites) {
    first.parameters().forEach(parameter -> origins.put(parameter, parameter));
    Map<Variable, Variable> before;
    do {
      before = Map.copyOf(origins);
      sites.forEach(site -> pass(site.call()));
    } while (!before.equals(origins));
  }

  private void pass(Expr.Call call) {
    for (int i = 0; i < call.operands().size(); i++) {
      Variable origin =
          call.operands().get(i) instanceof Expr.Read read && isParameter(read.variable())
              ? origins.get(read.variable())
              : MANY;
      if (origin != null) {
        origins.merge(call.callee().parameters().get(i), origin, (a, b) -> a.equals(b) ? a : MANY);
      }
    }
  }

  private static boolean isParameter(Variable variable) {
    return variable.kind() == Variable.Kind.PARAMETER || variable.kind() == Variable.Kind.POINTER;
  }

  /** The parameter of the first function that a variable always is, else null. */
  @Nullable Variable origin(Variable variable) {
    Variable origin = origins.get(variable);
    return MANY.equals(origin) ? null : origin;
  }

  /**
   * The pointers that point to different things in different calls. What they point to is copied in
   * and out again, which nothing can notice: a callee has no other way to a caller's local.
   */
  List<Variable> copied(Signature function) {
    return Lists.filter(
        function.parameters(),
        parameter -> parameter.kind() == Variable.Kind.POINTER && origin(parameter) == null);
  }
}
