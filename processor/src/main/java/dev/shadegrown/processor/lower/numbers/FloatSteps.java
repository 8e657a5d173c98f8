package dev.shadegrown.processor.lower.numbers;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import java.util.ArrayList;
import java.util.List;

/** What the passes that keep a driver from simplifying floats have in common. */
final class FloatSteps {
  private FloatSteps() {}

  /** Hides how a float or a vector was made, by an integer operation that changes only one NaN. */
  static Expr barrier(Helpers helpers, Expr value) {
    int size = value.type() instanceof Type.Vector vector ? vector.size() : 1;
    String wgsl =
        size == 1
            ? "bitcast<f32>(min(bitcast<u32>($0), 0xfffffffeu))"
            : "bitcast<vecNf>(min(bitcast<vecNu>($0), vecNu(0xfffffffeu)))"
                .replace("N", Integer.toString(size));
    Builtin builtin =
        Builtin.of("asWritten", wgsl, "uintBitsToFloat(min(floatBitsToUint($0), 0xfffffffeu))");
    return helpers.call(
        "asWritten",
        "Keeps the driver from simplifying the arithmetic around a value.",
        value.type(),
        List.of(value),
        operands -> Helpers.returning(new Expr.Apply(builtin, operands, value.type(), Span.NONE)));
  }

  /** Equal for expressions that are written alike, wherever they stand. */
  static Object key(Expr expr) {
    if (expr.operands().isEmpty()) {
      return expr;
    }
    List<Object> key = new ArrayList<>(Lists.map(expr.operands(), FloatSteps::key));
    key.add(
        expr instanceof Expr.Binary binary
            ? binary.op()
            : expr instanceof Expr.Field field
                ? field.index()
                : expr instanceof Expr.Swizzle swizzle
                    ? swizzle.components()
                    : expr instanceof Expr.Call call
                        ? call.callee()
                        : expr instanceof Expr.Apply apply ? apply.builtin() : expr.getClass());
    return key;
  }
}
