package dev.shadegrown.processor.lower.optimise;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.reflect.BindEntry;
import java.util.Set;

/** Tells what stays the same while a loop runs. */
final class LoopInvariance {
  private LoopInvariance() {}

  /** Whether an expression may change, given the variables that the loop assigns. */
  static boolean varies(Expr expr, Set<Variable> changed, ShaderInterface shader) {
    if (expr instanceof Expr.Read read) {
      return switch (read.variable().kind()) {
        case BINDING -> !isReadOnly(read.variable(), shader);
        case WORKGROUP, PRIVATE, POINTER -> true;
        default -> changed.contains(read.variable());
      };
    }
    if (expr instanceof Expr.Length length) {
      return Lists.any(Exprs.indices(length.array()), index -> varies(index, changed, shader));
    }
    return expr instanceof Expr.Call
        || Lists.any(expr.operands(), operand -> varies(operand, changed, shader));
  }

  static boolean isReadOnly(Variable variable, ShaderInterface shader) {
    return variable.kind() == Variable.Kind.BINDING
        && !variable.type().opaque()
        && shader.slot(variable).entry().access() != BindEntry.BufferAccess.READ_WRITE;
  }
}
