package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import dev.shadegrown.internal.Intrinsic;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.VariantFlags;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Calls of methods that say what they are on the GPU. */
final class Intrinsics {
  private static final String ELEMENT = "$0[$1]";

  private Intrinsics() {}

  /** Translates the call, or returns null if the method is no built-in. */
  static @Nullable Value invoke(Frame f, ExecutableElement method, List<Value> arguments, Tree at) {
    Intrinsic intrinsic = f.context.workspace.intrinsic(method);
    if (intrinsic == null) {
      return null;
    }
    if (intrinsic.flag().length > 0) {
      // What the compiler evaluates is the same on every device.
      return new Value.Data(f.isStatic ? Exprs.FALSE : VariantFlags.read(intrinsic.flag()[0]));
    }
    if (!intrinsic.op().isEmpty()) {
      List<Expr> operands =
          Lists.map(arguments, argument -> Expressions.data(f, argument, at).expr());
      Expr result = VectorOperations.apply(f, intrinsic.op(), method, operands, at);
      boolean unsigned =
          result.type() == Scalar.UINT && !f.context.ids.contains(Exprs.root(result));
      return new Value.Data(
          Exprs.convert(Conversions.computed(result.type()), result),
          unsigned ? Value.Mark.UNSIGNED : Value.Mark.NONE);
    }
    if (!intrinsic.java().isEmpty()) {
      Value known = onJvm(f, method, arguments, at);
      return known != null ? known : redirect(f, intrinsic.java(), method, arguments, at);
    }
    int[] constant = intrinsic.constant();
    Builtin builtin =
        new Builtin(
            method.getSimpleName().toString(),
            intrinsic.operation(),
            intrinsic.wgsl(),
            intrinsic.glsl(),
            Set.of(intrinsic.traits()),
            Lists.generate(constant.length, i -> constant[i]));
    Value known = builtin.pure() ? onJvm(f, method, arguments, at) : null;
    if (known != null) {
      return known;
    }
    for (int i = 0; i < intrinsic.least().length; i++) {
      limit(
          f,
          builtin.name(),
          arguments.get(intrinsic.constant()[i]),
          intrinsic.least()[i],
          intrinsic.greatest()[i],
          at);
    }
    Type type = result(f, method, arguments);
    if (!builtin.wgsl().contains(ELEMENT)) {
      return apply(f, builtin, arguments, type, at);
    }
    // An index in a template would escape the run-time check, so the element becomes the operand.
    List<Value> indexed = new ArrayList<>(arguments);
    indexed.set(
        0,
        new Value.Ref(Places.element(f, arguments.get(0), arguments.get(1), at), f.aliases.now()));
    indexed.set(1, new Value.Data(Exprs.of(0)));
    return apply(
        f,
        new Builtin(
            builtin.name(),
            builtin.operation(),
            builtin.wgsl().replace(ELEMENT, "$0"),
            builtin.glsl().replace(ELEMENT, "$0"),
            builtin.traits(),
            builtin.constant()),
        indexed,
        type,
        at);
  }

  /** Refuses a constant argument with a component outside the range that GPUs take. */
  private static void limit(
      Frame f, String name, Value argument, int least, int greatest, Tree at) {
    Expr known = f.context.evaluator.valueOf(Expressions.data(f, argument, at).expr());
    Exprs.walk(
        Objects.requireNonNullElse(known, Exprs.TRUE),
        part -> {
          Integer value = Exprs.intValue(part);
          if (value != null && (value < least || value > greatest)) {
            throw f.refuse(
                BodyTag.ALWAYS_FAILS,
                at,
                "GPUs take from "
                    + least
                    + " to "
                    + greatest
                    + " for this argument of "
                    + name
                    + ", and it is "
                    + value
                    + "; pass a value in that range");
          }
        });
  }

  private static Value redirect(
      Frame f, String target, ExecutableElement method, List<Value> arguments, Tree at) {
    int dot = target.lastIndexOf('.');
    List<String> types =
        new ArrayList<>(
            Classes.isStatic(method)
                ? List.of()
                : List.of(Classes.owner(method).getQualifiedName().toString()));
    Calls.parameters(method)
        .forEach(parameter -> types.add(f.context.classes.erased(parameter.asType())));
    ExecutableElement body =
        requireNonNull(
            f.context.classes.staticMethod(
                target.substring(0, dot), target.substring(dot + 1), types),
            target);
    return Calls.invoke(f, body, Value.Absent.VOID, arguments, false, at);
  }

  private static Value apply(Frame f, Builtin builtin, List<Value> arguments, Type type, Tree at) {
    List<Expr> operands = new ArrayList<>();
    for (Value argument : arguments) {
      Expr operand = Places.place(f, argument, at);
      if (builtin.constant().contains(operands.size())) {
        operand = f.context.evaluator.valueOf(operand);
        if (operand == null) {
          throw new NeedsConstant(
                  BodyTag.NOT_CONSTANT,
                  f.span(at),
                  "GPUs build this argument of "
                      + builtin.name()
                      + " into the instruction, and it is no constant here; pass a literal or a"
                      + " static final")
              .from(f);
        }
      }
      operands.add(operand);
    }
    Expr call = new Expr.Apply(builtin, operands, type, f.span(at));
    if (builtin.has(Intrinsic.Trait.WRITES)) {
      Places.write(f, operands.get(0), at);
    } else if (builtin.effects()) {
      f.wrote(Frame.WORLD);
    }
    if (type == Scalar.VOID) {
      f.emit(new Stmt.Evaluate(call, f.span(at)));
      return Value.Absent.VOID;
    }
    return new Value.Data(
        builtin.effects() ? f.temporary(builtin.name() + "Result", call, Variable.Kind.LET) : call);
  }

  /** The result type; a type variable is the texture's texel, or the type of an argument. */
  private static Type result(Frame f, ExecutableElement method, List<Value> arguments) {
    TypeMirror declared = method.getReturnType();
    if (declared.getKind() == TypeKind.TYPEVAR) {
      Type first = Places.typeOf(arguments.get(0));
      return first instanceof Type.Texture texture ? new Type.Vector(texture.element(), 4) : first;
    }
    Scalar primitive =
        declared.getKind() == TypeKind.VOID ? Scalar.VOID : Conversions.primitive(f, declared);
    return Conversions.computed(
        primitive != null ? primitive : requireNonNull(f.context.typeReader.peek(declared, null)));
  }

  /**
   * Runs a pure method's JVM body if all arguments are constants; in static code, leaves that to
   * the interpreter. Returns null where the call must be translated.
   */
  static @Nullable Value onJvm(Frame f, ExecutableElement method, List<Value> arguments, Tree at) {
    List<Expr> operands = new ArrayList<>();
    for (Value argument : arguments) {
      if (!(argument instanceof Value.Data data
          && (f.isStatic || f.context.evaluator.isConstant(data.expr())))) {
        return null;
      }
      operands.add(data.expr());
    }
    Method body =
        method.getReturnType().getKind() == TypeKind.VOID ? null : f.context.classes.loaded(method);
    if (body == null) {
      return null;
    }
    Builtin builtin = Builtin.of(body.getName(), "", "");
    f.context.evaluator.define(builtin, body);
    Expr result =
        f.fold(new Expr.Apply(builtin, operands, result(f, method, arguments), f.span(at)));
    return result instanceof Expr.Apply && !f.isStatic ? null : new Value.Data(result);
  }
}
