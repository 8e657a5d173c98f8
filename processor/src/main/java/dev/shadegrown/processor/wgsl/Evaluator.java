package dev.shadegrown.processor.wgsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.wgsl.Expression.Name;
import dev.shadegrown.processor.wgsl.Value.Single;
import dev.shadegrown.processor.wgsl.WgslType.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Evaluates constant expressions. An override has its default value, or else 1. */
final class Evaluator {
  private final WgslSource source;
  private final Map<String, Declaration> declared;
  private final TypeResolver types;
  private final Map<String, Value> values = new HashMap<>();

  /** Most constants are only for function bodies, so these count only when one is needed. */
  private final Map<String, WgslException> failures = new HashMap<>();

  Evaluator(WgslSource source, Map<String, Declaration> declared, TypeResolver types) {
    this.source = source;
    this.declared = declared;
    this.types = types;
  }

  /** Defines a constant, once all that it uses is defined. */
  void defineConstant(Declaration constant) {
    WgslType type = constant.type == null ? null : types.of(constant.type);
    try {
      Expression written = requireNonNull(constant.value);
      values.put(constant.name(), type == null ? of(written) : stored(written, type));
    } catch (WgslException e) {
      failures.put(constant.name(), e);
    }
  }

  /** Defines an override, once all that it uses is defined, and returns its type. */
  Scalar defineOverride(Declaration override) {
    Expression written = override.value;
    WgslType stated = override.type == null ? null : types.of(override.type);
    Value value = written == null ? null : stated == null ? of(written) : attempt(written);
    WgslType type =
        stated == null && value instanceof Single one ? Arithmetic.concrete(one.type()) : stated;
    if (!(type instanceof Scalar scalar)) {
      throw source.error(override.name.start(), "an override is one number or a bool");
    }
    values.put(
        override.name(),
        written == null || value == null
            ? Arithmetic.convert(Single.of(true), scalar)
            : stored(written, scalar));
    return scalar;
  }

  /** The value of an expression, or null if it cannot be worked out. */
  @Nullable Value attempt(Expression expression) {
    try {
      return of(expression);
    } catch (WgslException e) {
      return null;
    }
  }

  /** The value of a constant integer, which {@code what} needs to be at least {@code least}. */
  int integer(Expression expression, int least, String what) {
    if (readsOverride(expression)) {
      throw source.error(expression.start(), what + " cannot depend on an override");
    }
    if (!(of(expression) instanceof Single value)
        || value.type().isFloat()
        || value.type() == Scalar.BOOL) {
      throw source.error(expression.start(), what + " must be an integer");
    }
    if (value.whole() < least || value.whole() > Integer.MAX_VALUE) {
      throw source.error(
          expression.start(),
          what
              + (value.whole() < least ? " must be at least " + least : " must be under 2^31")
              + ", not "
              + value.whole());
    }
    return (int) value.whole();
  }

  /** The size that an expression of overrides gives if none is set, or else 1. */
  int byDefault(Expression expression) {
    return attempt(expression) instanceof Single value
        ? (int) Math.max(1, Math.min(Integer.MAX_VALUE, value.whole()))
        : 1;
  }

  boolean readsOverride(Expression expression) {
    if (expression instanceof Name name) {
      Declaration named = declared.get(name.text());
      return named != null && named.kind == Declaration.Kind.OVERRIDE;
    } else if (expression instanceof Expression.Call call) {
      return Lists.any(call.arguments(), this::readsOverride);
    } else if (expression instanceof Expression.Unary unary) {
      return readsOverride(unary.operand());
    } else if (expression instanceof Expression.Binary binary) {
      return Lists.any(binary.operands(), this::readsOverride);
    }
    return expression instanceof Expression.Access access
        && (readsOverride(access.base())
            || Lists.any(
                access.steps(), step -> step.index() != null && readsOverride(step.index())));
  }

  private Value stored(Expression expression, WgslType type) {
    Value value = of(expression);
    try {
      return assign(value, type);
    } catch (ArithmeticException e) {
      throw source.error(expression.start(), String.valueOf(e.getMessage()));
    }
  }

  private Value of(Expression expression) {
    try {
      return evaluate(expression);
    } catch (ArithmeticException e) {
      throw source.error(expression.start(), String.valueOf(e.getMessage()));
    }
  }

  private Value evaluate(Expression expression) {
    if (expression instanceof Expression.Literal literal) {
      return Arithmetic.literal(literal.token().text());
    } else if (expression instanceof Name name) {
      Value value = values.get(name.text());
      if (value == null) {
        throw failures.getOrDefault(
            name.text(), source.error(name.start(), name.text() + " is not a constant"));
      }
      return value;
    } else if (expression instanceof Expression.Call call) {
      return call(call.callee(), Lists.map(call.arguments(), this::of));
    } else if (expression instanceof Expression.Unary unary) {
      Value operand = of(unary.operand());
      return unary.operator().isEmpty()
          ? operand
          : Arithmetic.each(List.of(operand), x -> Arithmetic.unary(unary.operator(), x.get(0)));
    } else if (expression instanceof Expression.Binary binary) {
      return binary(binary);
    }
    var access = (Expression.Access) expression;
    Value value = of(access.base());
    for (Expression.Step step : access.steps()) {
      value =
          step.index() == null
              ? member(value, step.token().text())
              : part(value, Arithmetic.components(of(step.index())).get(0).whole());
    }
    return value;
  }

  private Value binary(Expression.Binary binary) {
    Value value = of(binary.operands().get(0));
    for (int i = 0; i < binary.operators().size(); i++) {
      String operator = binary.operators().get(i).text();
      if (value instanceof Single left && operator.equals(left.isTrue() ? "||" : "&&")) {
        break;
      }
      value = ConstantFunctions.apply(operator, value, of(binary.operands().get(i + 1)));
    }
    return value;
  }

  private static Value member(Value value, String name) {
    WgslType type =
        value instanceof Value.Zeros zeros
            ? zeros.type()
            : value instanceof Value.Composite composite ? composite.struct() : null;
    if (type instanceof WgslType.Struct struct) {
      return part(value, Lists.map(struct.members(), WgslType.Member::name).indexOf(name));
    }
    if (!(value instanceof Value.Vector) || !name.matches("[xyzw]{1,4}|[rgba]{1,4}")) {
      throw new ArithmeticException("this has no member " + name);
    }
    List<Single> picked =
        name.chars().mapToObj(c -> (Single) part(value, "xyzwrgba".indexOf(c) % 4)).toList();
    return picked.size() == 1 ? picked.get(0) : new Value.Vector(picked);
  }

  private static Value part(Value value, long index) {
    List<? extends Value> parts = List.of();
    if (value instanceof Value.Vector vector) {
      parts = vector.components();
    } else if (value instanceof Value.Composite composite) {
      parts = composite.parts();
    } else if (value instanceof Value.Zeros zeros && index >= 0) {
      List<WgslType> types = partsOf(zeros.type());
      if (index < types.size()) {
        return zero(types.get((int) index));
      }
    }
    if (index < 0 || index >= parts.size()) {
      throw new ArithmeticException("this has no such element or member");
    }
    return parts.get((int) index);
  }

  private static List<WgslType> partsOf(WgslType type) {
    if (type instanceof WgslType.Struct struct) {
      return Lists.map(struct.members(), WgslType.Member::type);
    }
    if (type instanceof WgslType.Array array) {
      return Collections.nCopies(array.length(), array.element());
    }
    return type instanceof WgslType.Matrix matrix
        ? Collections.nCopies(matrix.columns(), matrix.column())
        : List.of();
  }

  private static Value zero(WgslType type) {
    if (type instanceof WgslType.Vector vector) {
      return new Value.Vector(Collections.nCopies(vector.count(), (Single) zero(vector.scalar())));
    }
    return type instanceof Scalar scalar ? new Single(scalar, 0, 0) : new Value.Zeros(type);
  }

  /** A value as it is in a place of some type, which gives its literals their types. */
  private static Value assign(Value value, WgslType type) {
    Scalar scalar = type.scalar();
    if (scalar == null || type instanceof WgslType.Matrix) {
      return value;
    }
    return Arithmetic.each(
        List.of(value),
        x -> {
          Scalar own = x.get(0).type();
          if (!Arithmetic.widens(own, scalar)) {
            throw new ArithmeticException(
                "this is " + Arithmetic.concrete(own) + ", not " + scalar);
          }
          return Arithmetic.convert(x.get(0), scalar);
        });
  }

  private Value call(Name callee, List<Value> arguments) {
    String name = callee.text();
    if (types.isType(name)) {
      return construct(callee, arguments);
    }
    if (declared.containsKey(name)) {
      throw new ArithmeticException("a constant cannot call " + name);
    }
    if (name.equals("bitcast") && callee.arguments().size() == 1 && arguments.size() == 1) {
      Scalar to = types.of(callee.arguments().get(0)).scalar();
      if (to != null && to.size() == 4) {
        return Arithmetic.each(arguments, x -> ConstantFunctions.bitcast(x.get(0), to));
      }
    }
    return ConstantFunctions.call(name, arguments);
  }

  private Value construct(Name callee, List<Value> arguments) {
    boolean predeclared = !declared.containsKey(callee.text());
    Matcher shape = TypeResolver.VECTOR_OR_MATRIX.matcher(callee.text());
    WgslType type;
    if (predeclared && callee.arguments().isEmpty() && callee.text().equals("array")) {
      boolean scalars = !arguments.isEmpty() && Lists.all(arguments, Single.class::isInstance);
      return new Value.Composite(
          scalars ? List.copyOf(Arithmetic.unify(flattened(arguments))) : arguments, null);
    } else if (predeclared
        && callee.arguments().isEmpty()
        && shape.matches()
        && shape.group(3).isEmpty()) {
      Scalar scalar =
          arguments.isEmpty()
              ? Scalar.ABSTRACT_INT
              : Arithmetic.unify(flattened(arguments)).get(0).type();
      var vector = new WgslType.Vector(scalar, Integer.parseInt(shape.group(2)));
      type =
          shape.group(1) == null
              ? vector
              : new WgslType.Matrix(vector, Integer.parseInt(shape.group(1)));
    } else {
      type = types.of(callee);
    }
    return arguments.isEmpty() ? zero(type) : construct(type, arguments);
  }

  private static Value construct(WgslType type, List<Value> arguments) {
    Scalar scalar = type.scalar();
    List<Value> parts = new ArrayList<>();
    if (scalar == null) {
      List<WgslType> types = partsOf(type);
      requireCount(arguments.size() == types.size(), type);
      arguments.forEach(argument -> parts.add(assign(argument, types.get(parts.size()))));
      return new Value.Composite(parts, type instanceof WgslType.Struct struct ? struct : null);
    }
    List<Single> all = Lists.map(flattened(arguments), one -> Arithmetic.convert(one, scalar));
    if (type instanceof WgslType.Matrix matrix) {
      int rows = matrix.column().count();
      requireCount(all.size() == rows * matrix.columns(), type);
      for (int at = 0; at < all.size(); at += rows) {
        parts.add(new Value.Vector(all.subList(at, at + rows)));
      }
      return new Value.Composite(parts, null);
    }
    int count = type instanceof WgslType.Vector vector ? vector.count() : 1;
    requireCount(all.size() == count || all.size() == 1, type);
    return count == 1
        ? all.get(0)
        : new Value.Vector(all.size() == count ? all : Collections.nCopies(count, all.get(0)));
  }

  private static List<Single> flattened(List<Value> values) {
    return values.stream().flatMap(value -> Arithmetic.components(value).stream()).toList();
  }

  private static void requireCount(boolean fits, WgslType type) {
    if (!fits) {
      throw new ArithmeticException("these are too many or too few values for a " + type);
    }
  }
}
