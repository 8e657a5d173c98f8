package dev.shadegrown.processor.front.body;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JDK's methods that fill and copy, on arrays of values. */
final class ArrayCalls {
  private ArrayCalls() {}

  /** Translates the call, or returns null if it is none of these. */
  static @Nullable Value invoke(
      Frame f, String name, Value receiver, List<Value> arguments, Tree at) {
    Value subject = arguments.isEmpty() ? receiver : arguments.get(0);
    if (!Set.of("clone", "fill", "arraycopy", "copyOf", "copyOfRange").contains(name)
        || !(Places.typeOf(subject) instanceof Type.Array type)) {
      return null;
    }
    if (type.element().mutable()) {
      throw f.refuse(
          BodyTag.SECOND_HOME,
          at,
          name
              + " would put one mutable object in two places, and a shader would store copies;"
              + " write a loop that makes a new one for each element");
    }
    if (name.equals("clone")) {
      if (type.runtimeSized()) {
        throw f.refuse(
            BodyTag.ARRAY_SIZE,
            at,
            "a shader cannot allocate, so it can only clone an array of constant length; give it a"
                + " @Length, or copy a part into a new array");
      }
      return new Value.Fresh(f.temporary("copy", Places.place(f, subject, at), Variable.Kind.VAR));
    }
    List<Value> kept =
        Lists.map(arguments, argument -> EvaluationOrder.settle(f, argument, "argument"));
    if (name.startsWith("copyOf")) {
      return part(f, type, kept, at);
    } else if (name.equals("fill")) {
      fill(f, kept, at);
    } else {
      copy(f, kept, at);
    }
    return Value.Absent.VOID;
  }

  /** A new array of constant length, with zeros past the source's end. */
  private static Value part(Frame f, Type.Array type, List<Value> arguments, Tree at) {
    Expr from = arguments.size() == 2 ? Exprs.of(0) : number(arguments.get(1));
    Expr length =
        Exprs.binary(Operator.SUBTRACT, number(arguments.get(arguments.size() - 1)), from);
    Value.Ref copy =
        Places.house(
            f,
            ArrayCreation.zeros(
                f, new Type.Array(type.element(), ArrayCreation.length(f, length, at)), at),
            "copy");
    Expr end = Places.length(Places.place(f, arguments.get(0), at));
    Loops.counted(
        f,
        Exprs.of(0),
        Places.length(copy.place()),
        at,
        index -> {
          Expr source = Exprs.binary(Operator.ADD, from, index);
          Conditionals.branch(
              f,
              Exprs.binary(Operator.LESS, source, end),
              at,
              () ->
                  Places.store(
                      f,
                      element(f, copy, index, at),
                      Places.load(element(f, arguments.get(0), source, at), 0),
                      at),
              () -> {});
        });
    return new Value.Fresh(copy.place());
  }

  private static void fill(Frame f, List<Value> arguments, Tree at) {
    Value array = arguments.get(0);
    Expr place = Places.place(f, array, at);
    Value given = arguments.get(arguments.size() - 1);
    Value value =
        Conversions.computed(place.type().indexed()) instanceof Type.Scalar scalar
            ? Conversions.to(f, Expressions.data(f, given, at), scalar, at)
            : given;
    boolean whole = arguments.size() == 2;
    Loops.counted(
        f,
        whole ? Exprs.of(0) : number(arguments.get(1)),
        whole ? Places.length(place) : number(arguments.get(2)),
        at,
        index -> Places.store(f, element(f, array, index, at), value, at));
  }

  private static void copy(Frame f, List<Value> arguments, Tree at) {
    Value source = arguments.get(0);
    Value target = arguments.get(2);
    Expr from = number(arguments.get(1));
    Expr to = number(arguments.get(3));
    Expr count = number(arguments.get(4));
    boolean mayOverlap =
        Objects.equals(
            Exprs.root(Places.place(f, source, at)), Exprs.root(Places.place(f, target, at)));
    Loops.counted(
        f,
        Exprs.of(0),
        count,
        at,
        index -> {
          Expr mirrored =
              Exprs.binary(
                  Operator.SUBTRACT,
                  f.fold(Exprs.binary(Operator.SUBTRACT, count, Exprs.of(1))),
                  index);
          Expr step =
              mayOverlap
                  ? EvaluationOrder.share(
                      f,
                      new Expr.Select(
                          f.fold(Exprs.binary(Operator.LESS, from, to)), mirrored, index),
                      "step")
                  : index;
          Value element =
              Places.load(element(f, source, Exprs.binary(Operator.ADD, from, step), at), 0);
          Places.store(
              f, element(f, target, Exprs.binary(Operator.ADD, to, step), at), element, at);
        });
  }

  private static Expr element(Frame f, Value array, Expr index, Tree at) {
    return Places.element(f, array, new Value.Data(index), at);
  }

  private static Expr number(Value value) {
    return ((Value.Data) value).expr();
  }
}
