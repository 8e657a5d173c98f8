package dev.shadegrown.processor.front.recursion;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The arrays that hold what unfinished calls still need. They are globals, because a target clears
 * a local array on every call, and a global once for each invocation.
 */
final class CallStack {
  /** How many calls are unfinished. */
  final Variable depth = new Variable("depth", Scalar.INT, Variable.Kind.VAR);

  private record Slot(Type type, int position) {}

  private final Map<Slot, Variable> arrays = new HashMap<>();
  private final String name;
  private final int capacity;

  CallStack(String name, int capacity) {
    this.name = name;
    this.capacity = capacity;
  }

  /** A place in the top frame for each of one call's values. Calls share the places of a type. */
  List<Expr> frame(List<Expr> values) {
    Map<Type, Integer> counts = new HashMap<>();
    return Lists.map(
        values,
        value -> {
          Variable array =
              arrays.computeIfAbsent(
                  new Slot(value.type(), counts.merge(value.type(), 1, Integer::sum)),
                  slot ->
                      new Variable(
                          name
                              + "_"
                              + (value instanceof Expr.Field field
                                  ? field.member().name()
                                  : Exprs.root(value)),
                          new Type.Array(slot.type(), capacity),
                          Variable.Kind.PRIVATE));
          return new Expr.Index(array.read(), depth.read(), Span.NONE);
        });
  }

  Stmt move(int by) {
    return new Stmt.Assign(
        depth.read(),
        Exprs.binary(
            by > 0 ? Operator.ADD : Operator.SUBTRACT, depth.read(), Exprs.of(Math.abs(by))),
        Span.NONE);
  }

  /** The size of a frame, without padding. */
  long frameBytes() {
    return arrays.keySet().stream().mapToLong(slot -> bytes(slot.type())).sum();
  }

  private static long bytes(Type type) {
    if (type instanceof Type.Struct struct) {
      return struct.members().stream().mapToLong(member -> bytes(member.type())).sum();
    } else if (type instanceof Type.Array array) {
      return array.length() * bytes(array.element());
    } else if (type instanceof Type.Matrix matrix) {
      return matrix.columns() * bytes(matrix.column());
    }
    return type instanceof Type.Vector vector ? 4L * vector.size() : type.wide() ? 8 : 4;
  }
}
