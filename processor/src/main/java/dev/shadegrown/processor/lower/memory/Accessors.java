package dev.shadegrown.processor.lower.memory;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Loads and stores places, converting between stored and Java types. What is more than one
 * expression becomes a function of the path's indices, since no target passes pointers into
 * buffers.
 */
final class Accessors {
  private final Map<List<Object>, Signature> loaders = new HashMap<>();
  private final Map<List<Object>, Signature> storers = new HashMap<>();
  private final List<Function> functions = new ArrayList<>();

  /** The functions made so far, each after those that it calls. */
  List<Function> functions() {
    return functions;
  }

  Expr load(BufferPlace place) {
    if (place.subword() == null && place.storedType().plain()) {
      return place.stored();
    }
    if (isSmall(place)) {
      return fromStored(place.type(), place.stored());
    }
    Expr aligned = place.subword() != null ? new SubwordAccess(place).loadAligned() : null;
    if (aligned != null) {
      return aligned;
    }
    Signature loader = loaders.get(place.shape());
    if (loader == null) {
      List<Variable> parameters = new ArrayList<>();
      List<Stmt> body = loadBody(parameterise(place, parameters));
      loader = define("load_" + place.name(), parameters, place.type(), body);
      loaders.put(place.shape(), loader);
    }
    return new Expr.Call(loader, arguments(place), Span.NONE);
  }

  Stmt store(BufferPlace place, Expr value, Span span) {
    if (place.subword() == null && (place.storedType().plain() || isSmall(place))) {
      return new Stmt.Assign(place.stored(), Exprs.convert(place.stored().type(), value), span);
    }
    Signature storer = storers.get(place.shape());
    if (storer == null) {
      List<Variable> parameters = new ArrayList<>();
      BufferPlace inner = parameterise(place, parameters);
      Variable stored = new Variable("value", place.type(), Variable.Kind.PARAMETER);
      parameters.add(stored);
      storer =
          define("store_" + place.name(), parameters, Scalar.VOID, storeBody(inner, stored.read()));
      storers.put(place.shape(), storer);
    }
    List<Expr> arguments = arguments(place);
    arguments.add(value);
    return new Stmt.Evaluate(new Expr.Call(storer, arguments, span), span);
  }

  private static boolean isSmall(BufferPlace place) {
    Type type = place.type();
    return place.subword() == null
        && !AtomicSlots.holds(place)
        && !(type instanceof Type.Struct
            || type instanceof Type.Array
            || type instanceof Type.Matrix);
  }

  /** Takes a scalar or a vector out of what it was widened to, and gives it its Java type. */
  private static Expr fromStored(Type type, Expr stored) {
    if (stored.type() instanceof Type.Struct) {
      return new Expr.Field(stored, 0);
    }
    int size = type instanceof Type.Vector vector ? vector.size() : 1;
    boolean wider = stored.type() instanceof Type.Vector vector && vector.size() > size;
    return Exprs.convert(
        type, wider ? new Expr.Swizzle(stored, "xyzw".substring(0, size)) : stored);
  }

  private List<Stmt> loadBody(BufferPlace place) {
    if (AtomicSlots.holds(place)) {
      return Helpers.returning(AtomicSlots.load(place));
    }
    if (place.subword() != null) {
      return new SubwordAccess(place).load();
    }
    if (place.type().isUnion()) {
      return UnionAccess.load(place);
    }
    Type type = place.type();
    if (type instanceof Type.Array array) {
      Variable result = new Variable("result", type, Variable.Kind.VAR);
      Stmt copy =
          forEach(
              array,
              i ->
                  new Stmt.Assign(
                      new Expr.Index(result.read(), i, Span.NONE),
                      load(place.element(i, Span.NONE)),
                      Span.NONE));
      return List.of(
          new Stmt.Declare(result, Exprs.zero(type), Span.NONE),
          copy,
          new Stmt.Return(result.read(), Span.NONE));
    }
    List<Expr> parts = new ArrayList<>();
    if (type instanceof Type.Matrix matrix) {
      for (int i = 0; i < matrix.columns(); i++) {
        parts.add(
            fromStored(matrix.column(), new Expr.Index(place.stored(), Exprs.of(i), Span.NONE)));
      }
    } else {
      for (int i = 0; i < place.storedType().parts().size(); i++) {
        parts.add(load(place.member(i)));
      }
    }
    return List.of(new Stmt.Return(new Expr.Construct(type, parts), Span.NONE));
  }

  private List<Stmt> storeBody(BufferPlace place, Expr value) {
    if (AtomicSlots.holds(place)) {
      return AtomicSlots.store(place, value);
    }
    if (place.subword() != null) {
      return new SubwordAccess(place).store(value);
    }
    if (place.type().isUnion()) {
      return UnionAccess.store(place, value);
    }
    if (place.type() instanceof Type.Array array) {
      // Some drivers index only variables dynamically.
      Variable copy = new Variable("elements", array, Variable.Kind.VAR);
      return List.of(
          new Stmt.Declare(copy, value, Span.NONE),
          forEach(
              array,
              i ->
                  store(
                      place.element(i, Span.NONE),
                      new Expr.Index(copy.read(), i, Span.NONE),
                      Span.NONE)));
    }
    return Lists.generate(
        place.storedType().parts().size(),
        i -> store(place.member(i), new Expr.Field(value, i), Span.NONE));
  }

  private static Stmt forEach(Type.Array array, java.util.function.Function<Expr, Stmt> body) {
    Variable counter = new Variable("at", Scalar.INT, Variable.Kind.VAR);
    Expr i = counter.read();
    return new Stmt.Loop(
        new Label("copy"),
        List.of(new Stmt.Declare(counter, Exprs.of(0), Span.NONE)),
        Exprs.binary(Operator.LESS, i, Exprs.of(array.length())),
        List.of(body.apply(i)),
        List.of(new Stmt.Assign(i, Exprs.binary(Operator.ADD, i, Exprs.of(1)), Span.NONE)),
        Exprs.TRUE,
        Span.NONE);
  }

  private static BufferPlace parameterise(BufferPlace place, List<Variable> parameters) {
    return place.withIndices(
        index -> {
          Variable parameter = new Variable("i", Scalar.INT, Variable.Kind.PARAMETER);
          parameters.add(parameter);
          return parameter.read();
        });
  }

  private static List<Expr> arguments(BufferPlace place) {
    List<Expr> arguments = place.indices();
    arguments.replaceAll(index -> Exprs.convert(Scalar.INT, index));
    return arguments;
  }

  Signature define(String name, List<Variable> parameters, Type result, List<Stmt> body) {
    Signature signature =
        new Signature(name, parameters, result, result == Scalar.VOID, "", Span.NONE);
    functions.add(new Function(signature, body));
    return signature;
  }
}
