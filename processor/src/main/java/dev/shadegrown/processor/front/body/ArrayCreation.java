package dev.shadegrown.processor.front.body;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** {@code new T[n]}, array initialisers and variable arguments. */
final class ArrayCreation {
  private ArrayCreation() {}

  /** Reads one; {@code annotated} is the variable that it initialises, if any. */
  static Value read(Frame f, NewArrayTree tree, @Nullable Element annotated) {
    ArrayType mirror = (ArrayType) f.mirror(tree);
    if (tree.getInitializers() != null) {
      return of(f, mirror, annotated, EvaluationOrder.of(f, tree.getInitializers()), tree);
    }
    TypeMirror component = mirror;
    List<Expr> lengths = new ArrayList<>();
    for (ExpressionTree dimension : tree.getDimensions()) {
      lengths.add(length(f, Expressions.data(f, dimension), dimension));
      component = ((ArrayType) component).getComponentType();
    }
    Type type = declaredElement(f, component, annotated);
    if (type == null
        && component.getKind() != TypeKind.ARRAY
        && f.context.classes.isData(component)) {
      // Lets the reader say what is wrong with the class.
      f.context.typeReader.read(component, null, f.span(tree));
      throw new AbandonedStatement();
    }
    if (type == null) {
      throw f.refuse(
          BodyTag.ARRAY_SIZE,
          tree,
          "a shader's arrays hold their elements in place, so these need one class and constant"
              + " lengths; give every length, or list the elements");
    }
    return zeros(f, type, lengths, tree);
  }

  /** A new array whose dimensions, outermost first, have these {@link #length}s. */
  static Value.Fresh zeros(Frame f, Type element, List<Expr> lengths, Tree at) {
    int open = Lists.filter(lengths, length -> Exprs.intValue(length) == null).size();
    double fixed = elements(f, element, at);
    for (Expr length : lengths) {
      fixed *= Math.max(1, Objects.requireNonNullElse(Exprs.intValue(length), 1));
    }
    Type type = element;
    for (int i = lengths.size() - 1; i >= 0; i--) {
      Expr length = lengths.get(i);
      Integer constant = Exprs.intValue(length);
      if (constant != null) {
        type = new Type.Array(type, constant);
        continue;
      }
      // The open dimensions share what the fixed ones leave.
      int limit = share(TranslationLimits.ARRAY_ELEMENTS / fixed, open);
      int room =
          Math.min(
              TranslationLimits.PORTABLE_LENGTH,
              share(TranslationLimits.QUICK_ARRAY_ELEMENTS / fixed, open));
      type = new Type.Array(type, room, new Type.Size(length, limit));
      Reports.failIf(
          f,
          Exprs.binary(Operator.LESS, length, Exprs.of(0)),
          NegativeArraySizeException.class,
          at,
          "%d",
          length);
      Reports.failIf(
          f,
          Exprs.binary(Operator.GREATER, length, Exprs.of(limit)),
          IllegalArgumentException.class,
          at,
          "the length %d passes the limit of "
              + limit
              + " for this local array; make it a component",
          length);
    }
    return new Value.Fresh(Exprs.zero(admit(f, type, at)));
  }

  private static int share(double elements, int dimensions) {
    return Math.max(1, (int) Math.pow(elements, 1.0 / dimensions));
  }

  /** A literal, or arithmetic on {@code @Constant}s. */
  static Expr length(Frame f, Expr given, Tree tree) {
    Expr length = f.context.pipelineValues.of(given);
    if (length == null) {
      throw new NeedsConstant(
              BodyTag.ARRAY_SIZE,
              f.span(tree),
              "a shader cannot allocate, so an array's length must be known before it runs; use a"
                  + " static final or a @Constant component, or make the array a component")
          .from(f);
    }
    return length;
  }

  /** The element type, if the Java type alone decides it. */
  private static @Nullable Type declaredElement(
      Frame f, TypeMirror component, @Nullable Element annotated) {

    Type type =
        component.getKind() == TypeKind.ARRAY ? null : f.context.typeReader.peek(component, null);
    // A field's annotations make its elements halves or unsigned words.
    Type whole =
        annotated != null && annotated.getKind().isField()
            ? f.context.typeReader.peek(annotated.asType(), annotated)
            : null;
    while (type != null && whole instanceof Type.Array array) {
      whole = array.element();
    }
    return type != null && whole != null ? whole : type;
  }

  static Value of(
      Frame f, ArrayType mirror, @Nullable Element annotated, List<Value> values, Tree at) {
    Type type =
        mirror.getComponentType().getKind().isPrimitive()
            ? declaredElement(f, mirror.getComponentType(), annotated)
            : null;
    List<Expr> elements = new ArrayList<>();

    for (Value value : values) {
      Expr element =
          Places.stored(f, Conversions.assign(f, value, mirror.getComponentType(), at), type, at);
      type = element.type();
      elements.add(element);
    }
    return new Value.Fresh(
        new Expr.Construct(
            admit(f, new Type.Array(type == null ? Type.Scalar.INT : type, elements.size()), at),
            elements));
  }

  private static Type admit(Frame f, Type type, Tree at) {
    long elements = elements(f, type, at);
    if (elements > TranslationLimits.QUICK_ARRAY_ELEMENTS
        && elements <= TranslationLimits.ARRAY_ELEMENTS) {
      f.context.diagnostics.warning(
          BodyTag.TOO_COMPLEX,
          f.span(at),
          "a driver can take a minute to compile a local or static array of more than "
              + TranslationLimits.QUICK_ARRAY_ELEMENTS
              + " elements; make it a component, which is a storage buffer");
    }
    if (elements > TranslationLimits.ARRAY_ELEMENTS) {
      throw f.refuse(
          BodyTag.TOO_COMPLEX,
          at,
          "this array passes the limit of "
              + TranslationLimits.ARRAY_ELEMENTS
              + " elements for locals and statics; make it a component, which is a storage buffer");
    }
    return type;
  }

  /** Counts the innermost elements, and refuses what a local cannot hold. */
  private static long elements(Frame f, Type type, Tree at) {

    if (type.opaque() || type instanceof Type.Atomic) {
      throw f.refuse(
          BodyTag.UNSUPPORTED,
          at,
          "atomics, textures and samplers live only in the shader's components; make it a"
              + " component, or a @Workgroup parameter");
    }
    if (type instanceof Type.Array array) {
      if (array.length() < 1) {
        throw f.refuse(
            BodyTag.ARRAY_SIZE,
            at,
            "a shader's arrays need a constant length of at least 1; give this one a positive"
                + " length, and each array field a @Length");
      }
      return Math.min(Integer.MAX_VALUE, array.length() * elements(f, array.element(), at));
    }
    return type instanceof Type.Struct struct && struct.mutable()
        ? struct.members().stream()
            .mapToLong(member -> elements(f, member.type(), at))
            .max()
            .orElse(1)
        : 1;
  }
}
