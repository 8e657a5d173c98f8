package dev.shadegrown.processor.lower.exact;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Signed remainders, which NVIDIA's Vulkan driver computes as if they were unsigned. */
final class Remainders {
  private final Map<Type, Function> functions = new LinkedHashMap<>();

  Expr of(Expr left, Expr right) {
    return new Expr.Call(functions.computeIfAbsent(left.type(), Remainders::function).signature(), List.of(left, right), Span.NONE);
  }

  Collection<Function> functions() {
    return functions.values();
  }

  private static Function function(Type type) {
    Variable a = new Variable("a", type, Variable.Kind.PARAMETER);
    Variable b = new Variable("b", type, Variable.Kind.PARAMETER);
    Expr whole = Exprs.binary(Operator.MULTIPLY, Exprs.binary(Operator.DIVIDE, a.read(), b.read()), b.read());
    return new Function(new Signature("remainder", List.of(a, b), type, false, "a % b, which some drivers get wrong for negative operands.", Span.NONE),
        List.of(new Stmt.Return(Exprs.binary(Operator.SUBTRACT, a.read(), whole), Span.NONE)));
  }
}
