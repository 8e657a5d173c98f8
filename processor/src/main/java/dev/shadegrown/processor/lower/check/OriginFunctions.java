package dev.shadegrown.processor.lower.check;

import dev.shadegrown.internal.TrackedBuffer;
import dev.shadegrown.processor.analyse.ObjectSlots;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The code that reads and writes the {@linkplain TrackedBuffer origins} of slots. */
final class OriginFunctions {
  private final ObjectSlots slots;
  private final Map<String, Function> made = new LinkedHashMap<>();

  OriginFunctions(ObjectSlots slots) {
    this.slots = slots;
  }

  List<Function> functions() {
    return List.copyOf(made.values());
  }

  /** The origin of the object in a slot. In a buffer with no origins, each counts as new. */
  Expr load(Expr slot) {
    return call(
        "originOf",
        Scalar.INT,
        List.of("start", "offset"),
        List.of(start(slot), slots.offset(slot)),
        in ->
            List.of(
                Rewrites.when(
                    Exprs.binary(Operator.EQUAL, in.get(0), Exprs.of(0)),
                    new Stmt.Return(Exprs.of(TrackedBuffer.NEW), Span.NONE)),
                new Stmt.Return(word(add(in.get(0), in.get(1))), Span.NONE)));
  }

  /** Gives a slot, and every slot inside it, one origin. */
  Stmt fill(Expr slot, Expr origin) {
    Expr call =
        call(
            "setOrigins",
            Scalar.VOID,
            List.of("first", "count", "origin"),
            List.of(position(slot), Exprs.of(slots.count(slot)), origin),
            in -> repeat(in.get(1), k -> List.of(assign(word(add(in.get(0), k)), in.get(2)))));
    return new Stmt.Evaluate(call, Span.NONE);
  }

  /** Exchanges the origins of two slots, and of the slots inside them. */
  Stmt swap(Expr a, Expr b) {
    Expr call =
        call(
            "swapOrigins",
            Scalar.VOID,
            List.of("a", "b", "count"),
            List.of(position(a), position(b), Exprs.of(slots.count(a))),
            in -> repeat(in.get(2), k -> exchange(add(in.get(0), k), add(in.get(1), k))));
    return new Stmt.Evaluate(call, Span.NONE);
  }

  private List<Stmt> exchange(Expr a, Expr b) {
    List<Stmt> steps = new ArrayList<>();
    Expr kept = Rewrites.hold("kept", word(a), steps);
    steps.add(assign(word(a), word(b)));
    steps.add(assign(word(b), kept));
    return steps;
  }

  private Expr start(Expr slot) {
    return word(Exprs.of(slots.bufferOf(slot)));
  }

  private Expr position(Expr slot) {
    return add(start(slot), slots.offset(slot));
  }

  private Expr word(Expr position) {
    return new Expr.Index(slots.origins().read(), position, Span.NONE);
  }

  private Expr call(
      String name,
      Scalar result,
      List<String> parameters,
      List<Expr> arguments,
      java.util.function.Function<List<Expr>, List<Stmt>> body) {
    Function function = made.get(name);
    if (function == null) {
      List<Variable> inputs =
          Lists.map(parameters, input -> new Variable(input, Scalar.INT, Variable.Kind.PARAMETER));
      function =
          new Function(
              new Signature(name, inputs, result, result == Scalar.VOID, "", Span.NONE),
              body.apply(Lists.map(inputs, Variable::read)));
      made.put(name, function);
    }
    return new Expr.Call(function.signature(), arguments, Span.NONE);
  }

  private static List<Stmt> repeat(Expr count, java.util.function.Function<Expr, List<Stmt>> body) {
    Variable k = new Variable("k", Scalar.INT, Variable.Kind.VAR);
    return List.of(
        new Stmt.Loop(
            new Label("loop"),
            List.of(new Stmt.Declare(k, Exprs.of(0), Span.NONE)),
            Exprs.binary(Operator.LESS, k.read(), count),
            body.apply(k.read()),
            List.of(assign(k.read(), add(k.read(), Exprs.of(1)))),
            Exprs.TRUE,
            Span.NONE));
  }

  private static Expr add(Expr a, Expr b) {
    return Exprs.binary(Operator.ADD, a, b);
  }

  private static Stmt assign(Expr place, Expr value) {
    return new Stmt.Assign(place, value, Span.NONE);
  }
}
