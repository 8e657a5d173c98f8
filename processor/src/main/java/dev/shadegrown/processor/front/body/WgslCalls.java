package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslType;
import dev.shadegrown.processor.wgsl.java.CallAdapter;
import dev.shadegrown.processor.wgsl.java.TypeMatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** Translates the calls of a library's WGSL functions, each through raw code that adapts it. */
final class WgslCalls {
  /** Each operand is a value's type, or the variable of a texture or a sampler. */
  private record Key(ExecutableElement method, List<Object> operands) {}

  private final Map<ExecutableElement, Optional<WgslFunctions.Found>> functions = new HashMap<>();
  private final Map<Key, Signature> adapters = new HashMap<>();

  /** Translates the call, or returns null if the method stands for no function. */
  @Nullable Value invoke(Frame f, ExecutableElement method, List<Value> arguments, Tree at) {
    WgslFunctions.Found found = f.isStatic ? null : find(f, method);
    if (found == null) {
      return null;
    }
    List<Expr> all = new ArrayList<>();
    List<Expr> pointed = new ArrayList<>();
    for (WgslFile.Parameter parameter : found.function().parameters()) {
      Expr operand = operand(f, arguments.get(all.size()), parameter, at);
      all.add(operand);
      if (parameter.type() instanceof WgslType.Pointer) {
        pointed.add(operand);
      }
    }
    List<Object> key =
        Lists.map(all, one -> one.type().opaque() ? requireNonNull(Exprs.root(one)) : one.type());
    Signature adapter =
        adapters.computeIfAbsent(new Key(method, key), unused -> adapter(f, method, found, all));
    Expr call = new Expr.Call(adapter, Lists.filter(all, one -> !one.type().opaque()), f.span(at));
    f.wrote(Frame.WORLD);
    if (adapter.result() == Type.Scalar.VOID) {
      f.emit(new Stmt.Evaluate(call, f.span(at)));
      return Value.Absent.VOID;
    }
    Expr result = f.temporary(EvaluationOrder.nameFor(call), call, Variable.Kind.LET);
    for (int i = 0; i < pointed.size(); i++) {
      Places.write(f, pointed.get(i), at);
      f.emit(new Stmt.Assign(pointed.get(i), new Expr.Field(result, i), f.span(at)));
    }
    if (found.result() == Type.Scalar.VOID) {
      return Value.Absent.VOID;
    }
    Expr value = pointed.isEmpty() ? result : new Expr.Field(result, pointed.size());
    return value.type().mutable() ? new Value.Fresh(value) : Places.load(value, 0);
  }

  private WgslFunctions.@Nullable Found find(Frame f, ExecutableElement method) {
    if (!WgslFunctions.isCandidate(method) || f.context.source(method) == null) {
      return null;
    }
    Context context = f.context;
    if (!functions.containsKey(method)) {
      int errors = context.diagnostics.errorCount();
      WgslFunctions.Found found =
          new WgslFunctions(context.workspace, context.typeReader, context.diagnostics)
              .find(method);
      if (context.diagnostics.errorCount() > errors) {
        throw new AbandonedStatement();
      }
      functions.put(method, Optional.ofNullable(found));
    }
    return requireNonNull(functions.get(method)).orElse(null);
  }

  private static Expr operand(Frame f, Value argument, WgslFile.Parameter parameter, Tree at) {
    Value value =
        argument instanceof Value.Composite
            ? new Value.Fresh(Places.stored(f, argument, null, at))
            : argument;
    Expr operand = EvaluationOrder.freezeIndices(f, Places.place(f, value, at));
    Type type = operand.type();
    if (type.holds(part -> part instanceof Type.Array array && array.size() != null)
        || TypeMatch.ofValues(type, WgslFunctions.counterpart(type, parameter.type())) != null) {
      throw f.refuse(
          BodyTag.ARRAY_SIZE,
          at,
          parameter.name()
              + " is "
              + parameter.type()
              + " in WGSL, and this passes "
              + TypeMatch.describe(type)
              + "; pass an array whose length is fixed and the same");
    }
    Variable root = Exprs.root(operand);
    if (parameter.type() instanceof WgslType.Pointer && (root == null || !root.local())) {
      throw f.refuse(
          BodyTag.UNSUPPORTED,
          at,
          parameter.name()
              + " points to a function's own variable; copy the value into a local, and pass that");
    }
    return operand;
  }

  private static Signature adapter(
      Frame f, ExecutableElement method, WgslFunctions.Found found, List<Expr> operands) {
    CallAdapter code = new CallAdapter(found.function(), found.text());
    for (Expr operand : operands) {
      if (operand.type().opaque()) {
        code.addResource(requireNonNull(Exprs.root(operand)));
      } else {
        code.addValue(operand.type());
      }
    }
    Span span = f.context.workspace.span(method);
    WgslFile.Reached reached = found.file().reach(List.of(found.function().name()));
    Signature signature =
        new Signature(
            Locals.name(method), code.parameters(), code.result(found.result()), true, "", span);
    var raw =
        new Function.RawCode(
            code.body(found.result()),
            "",
            span,
            found.text().declarations(found.function()),
            found.file().features(reached));
    f.context.specialiser.define(f, new Function(signature, List.of(), raw));
    return signature;
  }
}
