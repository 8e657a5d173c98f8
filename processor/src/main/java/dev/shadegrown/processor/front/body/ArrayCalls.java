package dev.shadegrown.processor.front.body;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JDK's methods that fill and copy, on arrays of values. */
final class ArrayCalls {
  private static final String OUT_OF_RANGE = "Array index out of range: %d";
  private static final String NEGATIVE_LENGTH = "arraycopy: length %d is negative";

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
                f, type.element(), List.of(ArrayCreation.length(f, length, at)), at),
            "copy");
    Expr end = Places.length(Places.place(f, arguments.get(0), at));
    if (arguments.size() == 3) {
      Expr left = f.fold(Exprs.binary(Operator.SUBTRACT, end, from));
      outOfBounds(f, negative(from), at, "arraycopy: source" + position(type), from, end);
      outOfBounds(f, negative(left), at, NEGATIVE_LENGTH, left);
    }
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
    if (!whole) {
      Expr from = number(arguments.get(1));
      Expr to = number(arguments.get(2));
      Reports.failIf(
          f,
          Exprs.binary(Operator.GREATER, from, to),
          IllegalArgumentException.class,
          at,
          "fromIndex(%d) > toIndex(%d)",
          from,
          to);
      outOfBounds(f, negative(from), at, OUT_OF_RANGE, from);
      outOfBounds(
          f, Exprs.binary(Operator.GREATER, to, Places.length(place)), at, OUT_OF_RANGE, to);
    }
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
    checkCopy(f, Places.place(f, source, at), from, Places.place(f, target, at), to, count, at);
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

  /** The JVM's tests, in its order. They all come before the first element is copied. */
  private static void checkCopy(
      Frame f, Expr source, Expr from, Expr target, Expr to, Expr count, Tree at) {
    List<String> sides = List.of("source", "destination");
    List<Expr> starts = List.of(from, to);
    List<Expr> lengths = List.of(Places.length(source), Places.length(target));
    String position = position((Type.Array) source.type());
    for (int i = 0; i < 2; i++) {
      String message = "arraycopy: " + sides.get(i) + position;
      outOfBounds(f, negative(starts.get(i)), at, message, starts.get(i), lengths.get(i));
    }
    outOfBounds(f, negative(count), at, NEGATIVE_LENGTH, count);
    for (int i = 0; i < 2; i++) {
      Expr room = f.fold(Exprs.binary(Operator.SUBTRACT, lengths.get(i), starts.get(i)));
      Expr last = f.fold(Exprs.binary(Operator.ADD, starts.get(i), count));
      String message = "arraycopy: last " + sides.get(i) + position;
      outOfBounds(
          f, Exprs.binary(Operator.GREATER, count, room), at, message, last, lengths.get(i));
    }
  }

  private static String position(Type.Array array) {
    Type.Scalar scalar = array.element() instanceof Type.Scalar own ? own : Type.Scalar.VOID;
    String name =
        switch (scalar) {
          case VOID -> "object array";
          case BOOL -> "boolean";
          case UINT -> "int";
          case HALF -> "float";
          default -> scalar.name().toLowerCase(Locale.ROOT);
        };
    return " index %d out of bounds for " + name + "[%d]";
  }

  private static Expr negative(Expr number) {
    return Exprs.binary(Operator.LESS, number, Exprs.of(0));
  }

  private static void outOfBounds(
      Frame f, Expr condition, Tree at, String message, Expr... operands) {
    Reports.failIf(f, condition, ArrayIndexOutOfBoundsException.class, at, message, operands);
  }

  private static Expr element(Frame f, Value array, Expr index, Tree at) {
    return Places.element(f, array, new Value.Data(index), at);
  }

  private static Expr number(Value value) {
    return ((Value.Data) value).expr();
  }
}
