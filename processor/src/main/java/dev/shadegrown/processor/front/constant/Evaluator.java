package dev.shadegrown.processor.front.constant;

import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known of a shader's constants, and the door to the interpreter. */
public final class Evaluator {
  private final Map<Variable, Object> known = new HashMap<>();
  private final IdentityHashMap<Builtin, Method> bodies = new IdentityHashMap<>();
  private final Map<Signature, Function> functions = new HashMap<>();

  /** Notes that a variable always has this constant value. */
  public void define(Variable variable, Expr value) {
    known.put(variable, new Activation(this).value(value));
  }

  /** Notes a built-in's JVM body. */
  public void define(Builtin builtin, Method body) {
    bodies.put(builtin, body);
  }

  /** Notes a function that evaluated code may call. */
  public void define(Function function) {
    functions.put(function.signature(), function);
  }

  /** Whether the targets would take this for a constant expression. */
  public boolean isConstant(Expr expr) {
    return !Exprs.any(
        expr,
        part ->
            part instanceof Expr.Read read
                ? read.variable().kind() != Variable.Kind.CONSTANT
                : opaque(part));
  }

  /** The value as literals and constructors, also through locals that hold constants; else null. */
  public @Nullable Expr valueOf(Expr expr) {
    if (Exprs.any(
        expr,
        part ->
            part instanceof Expr.Read read ? !known.containsKey(read.variable()) : opaque(part))) {
      return null;
    }
    try {
      return evaluate(expr);
    } catch (EvaluationFailure e) {
      return null;
    }
  }

  /**
   * Runs an expression, calls included.
   *
   * @throws EvaluationFailure if it throws, runs too long or reads what is no constant
   */
  public Expr evaluate(Expr expr) {
    return expr instanceof Expr.Literal
        ? expr
        : Composites.toExpr(expr.type(), new Activation(this).value(expr));
  }

  /** The value of a vector or matrix constant of the API. */
  public Expr staticField(String owner, String name, Type type) {
    return Composites.toExpr(type, JvmCalls.staticField(owner, name));
  }

  private boolean opaque(Expr part) {
    return part instanceof Expr.Call
        || (part instanceof Expr.Apply apply && !bodies.containsKey(apply.builtin()));
  }

  Object known(Variable variable) {
    return found(known.get(variable), variable.name());
  }

  Method body(Builtin builtin) {
    return found(bodies.get(builtin), builtin.name());
  }

  Function function(Signature signature) {
    Function function = functions.get(signature);
    return found(function != null && function.raw() == null ? function : null, signature.name());
  }

  private static <T> T found(@Nullable T thing, String name) {
    if (thing == null) {
      throw new EvaluationFailure("it needs " + name + ", which exists only while the shader runs");
    }
    return thing;
  }
}
