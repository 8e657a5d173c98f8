package dev.shadegrown.processor.analyse.range;

import dev.shadegrown.internal.Operation;
import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is known of integers at one point of a function. Values are numbered, so a fact about a
 * value outlives any assignment to a variable that held it.
 */
public final class RangeFacts {
  /** Several times what any device allows. The size of a level that is not there may be 0. */
  static final Interval TEXTURE_SIDE = Interval.of(0, 1 << 20);

  private record Less(int smaller, int larger) {}

  private final Map<List<Object>, Integer> numbers = new HashMap<>();
  private final Map<Variable, Integer> held = new HashMap<>();
  private final Map<Integer, Interval> ranges = new HashMap<>();
  private final Map<Integer, FloatInterval> floats = new HashMap<>();
  private final Map<Less, Boolean> less = new HashMap<>();
  private final Deque<Runnable> undo = new ArrayDeque<>();
  private final Map<Variable, Expr> constants;
  private final boolean learns;
  private int next;

  public RangeFacts(Map<Variable, Expr> constants) {
    this(constants, true);
  }

  /** Unless it {@code learns}, it knows only what an expression's own form shows. */
  public RangeFacts(Map<Variable, Expr> constants, boolean learns) {
    this.constants = constants;
    this.learns = learns;
  }

  /** Reads a branch or a loop, and forgets what it learns there. */
  public <T> T scoped(Supplier<T> reader) {
    int mark = undo.size();
    T result = reader.get();
    while (undo.size() > mark) {
      undo.pop().run();
    }
    return result;
  }

  /** Reads code that runs only where a condition is as given. */
  public <T> T assuming(Expr condition, boolean holds, Supplier<T> reader) {
    return scoped(
        () -> {
          assume(condition, holds);
          return reader.get();
        });
  }

  private <K, V> void put(Map<K, V> map, K key, V value) {
    V old = map.put(key, value);
    undo.push(() -> map.compute(key, (unused, current) -> old));
  }

  public void assign(Variable variable, Expr value) {
    if (!learns) {
      return;
    }
    int axes = value.type() instanceof Type.Vector vector ? vector.size() : 1;
    if (value.type() == Scalar.FLOAT || (axes > 1 && value.type().scalar() == Scalar.FLOAT)) {
      assignFloats(variable, value, axes);
      return;
    }
    List<Interval> parts = Lists.generate(axes, axis -> range(Exprs.component(value, axis)));
    put(held, variable, number(value));
    for (int axis = 0; axis < axes; axis++) {
      narrow(Exprs.component(variable.read(), axis), parts.get(axis));
    }
  }

  private void assignFloats(Variable variable, Expr value, int axes) {
    @Nullable FloatInterval[] parts = new FloatInterval[axes];
    for (int axis = 0; axis < axes; axis++) {
      parts[axis] = floatRange(Exprs.component(value, axis));
    }
    put(held, variable, number(value));
    for (int axis = 0; axis < axes; axis++) {
      FloatInterval part = parts[axis];
      if (part != null) {
        narrow(Exprs.component(variable.read(), axis), part);
      }
    }
  }

  void narrow(Expr real, FloatInterval range) {
    if (learns) {
      put(floats, number(real), range);
    }
  }

  /** The range of a float, or null if it may be anything or NaN. */
  public @Nullable FloatInterval floatRange(Expr given) {
    Expr expr = scalarised(given);
    if (expr.type() != Scalar.FLOAT) {
      return null;
    } else if (expr instanceof Expr.Literal literal) {
      float value = ((Number) literal.value()).floatValue();
      return Float.isFinite(value) ? new FloatInterval(value, value) : null;
    } else if (expr instanceof Expr.Convert convert && convert.operand().type() == Scalar.INT) {
      return FloatInterval.of(range(convert.operand()));
    } else if (expr instanceof Expr.Binary binary) {
      FloatInterval left = floatRange(binary.left());
      FloatInterval right = left == null ? null : floatRange(binary.right());
      return left == null || right == null ? null : left.apply(binary.op(), right);
    } else if (expr instanceof Expr.Apply apply) {
      return FloatInterval.of(apply, this::floatRange);
    } else if (expr instanceof Expr.Read read && constants.containsKey(read.variable())) {
      return floatRange(constants.get(read.variable()));
    }
    return floats.isEmpty() ? null : floats.get(number(expr));
  }

  /** Whether a call is Java's cast of a float to an int. */
  public static boolean isCast(Expr.Call call) {
    return call.callee().builtIn()
        && call.callee().name().equals("toInt")
        && call.operands().get(0).type() == Scalar.FLOAT;
  }

  public void forget(Variable variable) {
    if (learns) {
      put(held, variable, next++);
    }
  }

  /** Forgets all that some blocks may change. */
  public void forgetChanges(List<List<Stmt>> blocks) {
    for (int i = 0; learns && i < blocks.size(); i++) {
      Stmts.changed(blocks.get(i)).forEach(this::forget);
    }
  }

  public void narrow(Expr expr, Interval range) {
    if (learns && expr.type() instanceof Scalar && Exprs.word(expr.type()) && !range.any()) {
      put(ranges, number(expr), range(expr).meet(range));
    }
  }

  /** A vector's component as the same operation on scalars, where that is plain. */
  private static Expr scalarised(Expr expr) {
    if (!(expr instanceof Expr.Swizzle swizzle) || swizzle.components().length() != 1) {
      return expr;
    }
    int axis = "xyzw".indexOf(swizzle.components());
    if (swizzle.base() instanceof Expr.Convert convert) {
      return Exprs.convert(expr.type(), Exprs.component(convert.operand(), axis));
    } else if (swizzle.base() instanceof Expr.Swizzle inner) {
      return new Expr.Swizzle(inner.base(), inner.components().substring(axis, axis + 1));
    }
    return swizzle.base() instanceof Expr.Binary binary && Exprs.word(binary.type())
        ? Exprs.binary(
            binary.op(),
            Exprs.component(binary.left(), axis),
            Exprs.component(binary.right(), axis))
        : expr;
  }

  private int number(Expr expr) {
    if (expr instanceof Expr.Read read) {
      Variable.Kind kind = read.variable().kind();
      // Other invocations and callees write these, so no two reads are known to agree.
      boolean shared =
          kind == Variable.Kind.BINDING
              || kind == Variable.Kind.WORKGROUP
              || kind == Variable.Kind.PRIVATE;
      return shared ? next++ : numbered(held, read.variable());
    } else if (expr instanceof Expr.Convert convert
        && Exprs.word(convert.type())
        && Exprs.word(convert.operand().type())) {
      return number(convert.operand());
    }
    List<Object> key = new ArrayList<>(4);
    if (expr instanceof Expr.Literal literal) {
      key.add(literal.value());
    } else if (expr instanceof Expr.Length length) {
      key.add(Objects.requireNonNullElse(Exprs.root(length.array()), length));
      Exprs.indices(length.array()).forEach(index -> key.add(number(index)));
      return numbered(numbers, key);
    } else if (expr instanceof Expr.Binary binary) {
      key.add(binary.op());
      key.add(binary.left().type());
    } else if (expr instanceof Expr.Swizzle swizzle) {
      key.add(swizzle.components());
    } else if (expr instanceof Expr.Field field) {
      key.add(field.member());
    } else {
      return next++;
    }
    for (Expr operand : expr.operands()) {
      key.add(number(operand));
    }
    return numbered(numbers, key);
  }

  private <K> int numbered(Map<K, Integer> known, K key) {
    Integer number = known.putIfAbsent(key, next);
    return number != null ? number : next++;
  }

  public Interval range(Expr expr) {
    if (!Exprs.word(expr.type()) || expr.type() instanceof Type.Vector) {
      return Interval.ANY;
    }
    return shape(scalarised(expr)).meet(ranges.getOrDefault(number(expr), Interval.ANY));
  }

  /** The range that follows from the expression's form. */
  private Interval shape(Expr expr) {
    Integer literal =
        Exprs.intValue(
            expr instanceof Expr.Read read ? constants.getOrDefault(read.variable(), expr) : expr);
    if (literal != null) {
      return Interval.of(literal);
    } else if (expr.type() instanceof Type.Enumeration enumeration) {
      return Interval.of(0, enumeration.constants().size() - 1);
    } else if (expr.type() == Scalar.BYTE) {
      return Interval.of(Byte.MIN_VALUE, Byte.MAX_VALUE);
    } else if (expr instanceof Expr.Length) {
      return Interval.NATURAL;
    } else if ((expr instanceof Expr.Swizzle part ? part.base() : expr) instanceof Expr.Apply size
        && size.builtin().operation() == Operation.TEXTURE_SIZE) {
      return TEXTURE_SIDE;
    } else if ((expr instanceof Expr.Call call && isCast(call))
        || (expr instanceof Expr.Convert
            && expr.type() == Scalar.INT
            && expr.operands().get(0).type() == Scalar.FLOAT)) {
      FloatInterval real = floatRange(expr.operands().get(0));
      return real == null || !real.fitsInt() ? Interval.ANY : real.truncated();
    } else if (expr instanceof Expr.Convert convert) {
      return range(convert.operand());
    } else if (expr instanceof Expr.Select select) {
      return range(select.ifTrue()).join(range(select.ifFalse()));
    } else if (expr instanceof Expr.Binary binary) {
      return range(binary.left())
          .apply(binary.op().onRanges(binary.type() == Scalar.UINT), range(binary.right()));
    } else if (expr instanceof Expr.Apply apply
        && apply.operands().size() == 2
        && apply.type() == Scalar.INT) {
      Interval a = range(apply.operands().get(0));
      Interval b = range(apply.operands().get(1));
      return switch (apply.builtin().operation()) {
        case MIN -> a.apply(RangeOp.MIN, b);
        case MAX -> a.apply(RangeOp.MAX, b);
        default -> Interval.ANY;
      };
    }
    return Interval.ANY;
  }

  /** Whether {@code 0 <= index < length} is certain. */
  public boolean within(Expr index, Expr length) {
    Interval range = range(index);
    return range.natural()
        && (range.max() < range(length).min()
            || less.containsKey(new Less(number(index), number(length))));
  }

  /** Whether {@code a <= b} is certain. */
  public boolean atMost(Expr a, Expr b) {
    return range(a).max() <= range(b).min() || number(a) == number(b);
  }

  public void assume(Expr condition, boolean holds) {
    if (!learns) {
      return;
    } else if (condition instanceof Expr.Unary negation) {
      assume(negation.operand(), !holds);
    } else if (condition instanceof Expr.Binary binary) {
      if (binary.op() == (holds ? Operator.LOGICAL_AND : Operator.LOGICAL_OR)) {
        assume(binary.left(), holds);
        assume(binary.right(), holds);
      } else if (binary.op().comparison() && binary.left().type() == Scalar.INT) {
        compare((Expr.Binary) (holds ? binary : Exprs.not(binary)));
      }
    }
  }

  private void compare(Expr.Binary comparison) {
    Expr a = comparison.left();
    Expr b = comparison.right();
    switch (comparison.op()) {
      case LESS -> order(a, b, 1);
      case LESS_EQUAL -> order(a, b, 0);
      case GREATER -> order(b, a, 1);
      case GREATER_EQUAL -> order(b, a, 0);
      case EQUAL -> {
        order(a, b, 0);
        order(b, a, 0);
      }
      default -> {}
    }
  }

  /** Learns that {@code smaller + gap <= larger}. */
  public void order(Expr smaller, Expr larger, int gap) {
    narrow(smaller, new Interval(Integer.MIN_VALUE, range(larger).max() - gap));
    narrow(larger, new Interval(range(smaller).min() + gap, Integer.MAX_VALUE));
    if (learns && gap > 0) {
      put(less, new Less(number(smaller), number(larger)), true);
    }
  }
}
