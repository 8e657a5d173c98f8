package dev.shadegrown.processor.front.body;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Java's numeric conversions. */
final class Conversions {
  private Conversions() {}

  /** The type that code computes in, for a type that memory holds. */
  static Type computed(Type stored) {
    if (stored.scalar() == Scalar.HALF) {
      return stored.withScalar(Scalar.FLOAT);
    }
    return stored instanceof Scalar && Exprs.word(stored) ? Scalar.INT : stored;
  }

  /** Whether two types differ at most in how memory holds their numbers. */
  static boolean fits(Type a, Type b) {
    return (a instanceof Type.Array x && b instanceof Type.Array y)
        ? x.length() == y.length()
            && Objects.equals(x.size(), y.size())
            && fits(x.element(), y.element())
        : computed(a).equals(computed(b));
  }

  /** Converts a value to a type that it {@link #fits}. */
  static Expr retype(Frame f, Expr value, Type type) {
    if (value.type().equals(type) || !(type instanceof Type.Array array)) {
      return Exprs.convert(type, value);
    }
    Expr whole =
        value instanceof Expr.Construct ? value : EvaluationOrder.share(f, value, "elements");
    Stream<Expr> elements =
        whole instanceof Expr.Construct
            ? whole.operands().stream()
            : IntStream.range(0, array.length())
                .mapToObj(i -> new Expr.Index(whole, Exprs.of(i), Span.NONE));
    return new Expr.Construct(
        type, elements.map(element -> retype(f, element, array.element())).toList());
  }

  /** The scalar for a primitive type or its box; else null. */
  static @Nullable Scalar primitive(Frame f, TypeMirror type) {
    String name =
        type instanceof DeclaredType declared
            ? ((TypeElement) declared.asElement()).getQualifiedName().toString()
            : type.getKind().name();
    return switch (name) {
      case "BOOLEAN", "java.lang.Boolean" -> Scalar.BOOL;
      case "BYTE", "java.lang.Byte" -> Scalar.BYTE;
      case "SHORT", "java.lang.Short" -> Scalar.SHORT;
      case "CHAR", "java.lang.Character" -> Scalar.CHAR;
      case "INT", "java.lang.Integer" -> Scalar.INT;
      case "LONG", "java.lang.Long" -> Scalar.LONG;
      case "FLOAT", "java.lang.Float" -> Scalar.FLOAT;
      case "DOUBLE", "java.lang.Double" -> Scalar.DOUBLE;
      default -> null;
    };
  }

  /** The conversion that an assignment, an argument or a return makes. */
  static Value assign(Frame f, Value value, TypeMirror target, Tree at) {
    Scalar scalar = primitive(f, target);
    if (scalar == null || !(value instanceof Value.Data data)) {
      return SealedValues.adapt(f, value, target, at);
    }
    return to(f, data, (Scalar) computed(scalar), at);
  }

  static Value cast(Frame f, Value value, TypeMirror target, Tree at) {
    Scalar scalar = primitive(f, target);
    if (scalar == null) {
      if (SealedValues.isUnion(value)) {
        return SealedValues.cast(f, value, target, at);
      }
      boolean knownWrong =
          target.getKind() == TypeKind.DECLARED
              && f.context.classes.of(f, value) != null
              && !f.context.classes.isInstance(f, value, target);
      if (knownWrong) {
        throw f.refuse(
            BodyTag.ALWAYS_FAILS,
            at,
            "the value is a "
                + f.context.classes.of(f, value)
                + " here, so this cast always throws; test it with instanceof first");
      }
      return value;
    }
    return narrow(f, to(f, Expressions.data(f, value, at), (Scalar) computed(scalar), at), scalar);
  }

  /** Brings an int into the range of a byte, a short or a char. */
  static Value.Data narrow(Frame f, Value.Data data, Scalar type) {
    Expr expr = data.expr();
    if (expr instanceof Expr.Convert loaded && loaded.operand().type() == type) {
      return data;
    }
    return Exprs.narrow(type) ? new Value.Data(f.fold(Exprs.truncate(type, expr))) : data;
  }

  /** Converts between int, long, float and double. */
  static Value.Data to(Frame f, Value.Data data, Scalar target, Tree at) {
    Expr expr = data.expr();
    Type source = expr.type();
    if (source == target) {
      return data;
    }
    if (!(source instanceof Scalar) || source == Scalar.BOOL || target == Scalar.BOOL) {
      throw f.refuse(
          BodyTag.ALWAYS_FAILS,
          at,
          "the value is of another type here, so this cast always throws; test it with instanceof"
              + " first");
    }
    if (data.mark() == Value.Mark.UNSIGNED) {
      warnUnsigned(f, at, "conversion", "Integer.toUnsignedLong, or shift it right with >>> first");
    }
    Expr converted = f.fold(new Expr.Convert(target, expr));
    if (f.isStatic || converted instanceof Expr.Literal) {
      return new Value.Data(converted);
    }
    Expr word = source == Scalar.LONG && target != Scalar.DOUBLE ? UnsignedWords.of(expr) : null;
    if (word != null) {
      return new Value.Data(
          target == Scalar.INT ? word : JdkCalls.prelude(f, "Words", "unsignedToFloat", at, word));
    }
    Expr narrowed =
        source == Scalar.DOUBLE ? Narrowing.of(f, expr, target == Scalar.FLOAT, at) : null;
    if (narrowed != null) {
      return to(f, new Value.Data(narrowed), target, at);
    }
    if (source == Scalar.INT
        && target == Scalar.FLOAT
        && expr instanceof Expr.Call call
        && call.callee().builtIn()
        && call.callee().name().equals("round")) {
      return new Value.Data(
          JdkCalls.prelude(f, "JavaMath", "roundToFloat", at, call.operands().get(0)));
    }
    return new Value.Data(
        source == Scalar.FLOAT && target == Scalar.INT
            ? JdkCalls.prelude(f, "Operators", "toInt", at, expr)
            : converted);
  }

  static void warnUnsigned(Frame f, Tree at, String operation, String fix) {
    Span span = f.span(at);
    if (span.caller() == null) {
      f.context.diagnostics.warning(
          BodyTag.UNSIGNED,
          span,
          "this "
              + operation
              + " takes an unsigned value as signed, as Java does, so from 2^31 up it counts as"
              + " negative; use "
              + fix);
    }
  }
}
