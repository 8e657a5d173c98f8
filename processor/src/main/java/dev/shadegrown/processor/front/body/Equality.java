package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** {@code equals} on records, vectors and boxes, which compares floats by their bits. */
final class Equality {
  private Equality() {}

  static Expr of(Frame f, Value left, Value right, Tree at) {
    if (SealedValues.isUnion(left) || SealedValues.isUnion(right)) {
      Value first = EvaluationOrder.settle(f, left, "left");
      Value second = EvaluationOrder.settle(f, right, "right");
      return SealedValues.isUnion(first)
          ? ofUnion(f, first, second, at)
          : ofUnion(f, second, first, at);
    }
    if (isEmptyRecord(left) || isEmptyRecord(right)) {
      return Exprs.of(left.equals(right));
    }
    if (!(left instanceof Value.Data a && right instanceof Value.Data b)) {
      throw f.refuse(
          BodyTag.IDENTITY,
          at,
          "equals on arrays and mutable objects compares their identity, which a shader does not"
              + " keep; compare their members or their indices");
    }
    if (!Objects.equals(f.context.classes.of(f, a), f.context.classes.of(f, b))) {
      return Exprs.FALSE;
    }
    return equal(
        f,
        EvaluationOrder.share(f, a.expr(), "left"),
        EvaluationOrder.share(f, b.expr(), "right"),
        at);
  }

  private static boolean isEmptyRecord(Value value) {
    return value instanceof Value.Composite object
        && object.parts().isEmpty()
        && object.identity() instanceof TypeElement type
        && type.getKind() == ElementKind.RECORD;
  }

  private static Expr ofUnion(Frame f, Value union, Value other, Tree at) {
    List<TypeElement> classes = SealedValues.classes(f, union);
    Expr any = Exprs.FALSE;
    for (int tag = 0; tag < classes.size(); tag++) {
      if (SealedValues.isUnion(other) || classes.get(tag).equals(f.context.classes.of(f, other))) {
        Expr held = of(f, SealedValues.unwrap(f, union, tag), other, at);
        any = Exprs.or(any, Exprs.and(SealedValues.hasTag(union, tag), held));
      }
    }
    return any;
  }

  private static Expr equal(Frame f, Expr a, Expr b, Tree at) {
    Type type = Conversions.computed(a.type());
    if (type.isUnion() || !type.equals(Conversions.computed(b.type()))) {
      // The members of one generic record may be of different classes.
      Value left = Places.load(a, 0);
      Value right = Places.load(b, 0);
      if (type.isUnion()
          || !Objects.equals(f.context.classes.of(f, left), f.context.classes.of(f, right))) {
        return of(f, left, right, at);
      }
    }
    if (type == Type.Scalar.FLOAT || type == Type.Scalar.DOUBLE) {
      return Operations.compute(f, Operator.EQUAL, bits(f, a, at), bits(f, b, at), at);
    }
    if (type instanceof Type.Scalar || type instanceof Type.Enumeration) {
      return Operations.compute(
          f, Operator.EQUAL, Exprs.convert(type, a), Exprs.convert(type, b), at);
    }
    if (type instanceof Type.Struct struct && struct.java() != null && overridesEquals(f, a)) {
      throw f.refuse(
          BodyTag.UNSUPPORTED,
          at,
          "this compares a " + struct + " that is no plain record; compare the members yourself");
    }
    int size =
        type instanceof Type.Struct struct
            ? struct.members().size()
            : type instanceof Type.Matrix matrix ? matrix.columns() : ((Type.Vector) type).size();
    Expr all = equal(f, part(a, 0), part(b, 0), at);
    for (int i = 1; i < size; i++) {
      all = f.fold(Exprs.binary(Operator.AND, all, equal(f, part(a, i), part(b, i), at)));
    }
    return all;
  }

  private static boolean overridesEquals(Frame f, Expr value) {
    TypeElement type = requireNonNull(f.context.classes.of(f, new Value.Data(value)));
    return type.getKind() != ElementKind.RECORD
        || Lists.any(
            ElementFilter.methodsIn(type.getEnclosedElements()),
            method ->
                method.getSimpleName().contentEquals("equals") && f.context.source(method) != null);
  }

  private static Expr bits(Frame f, Expr value, Tree at) {
    if (value.type() == Type.Scalar.DOUBLE) {
      return JdkCalls.prelude(f, "JavaDouble", "doubleToLongBits", at, value);
    }
    return JdkCalls.prelude(
        f, "JavaFloat", "floatToIntBits", at, Exprs.convert(Type.Scalar.FLOAT, value));
  }

  private static Expr part(Expr whole, int index) {
    if (whole.type() instanceof Type.Struct) {
      return new Expr.Field(whole, index);
    }
    return whole.type() instanceof Type.Matrix
        ? new Expr.Index(whole, Exprs.of(index), Span.NONE)
        : Exprs.component(whole, index);
  }
}
