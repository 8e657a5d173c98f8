package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.ir.Lists;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Lambdas and method references. */
final class Closures {
  private Closures() {}

  static Value capture(Frame f, ExpressionTree tree) {
    f.context.closures.put(tree, f.path(tree));
    if (!(tree instanceof MemberReferenceTree reference)) {
      return new Value.Composite(tree, captures(f, tree, tree));
    }
    ExpressionTree qualifier = reference.getQualifierExpression();
    if (!Names.isType(f, qualifier)) {
      return new Value.Composite(
          tree,
          Map.of(
              Value.Role.FIRST,
              EvaluationOrder.settle(f, Expressions.value(f, qualifier), "receiver")));
    }
    if (qualifier instanceof ArrayTypeTree) {
      throw f.refuse(
          BodyTag.ARRAY_SIZE,
          tree,
          "a shader cannot allocate, so an array's length must be a constant; write new T[N] where"
              + " it is needed");
    }
    return new Value.Composite(tree, Map.of());
  }

  /** The locals, and the enclosing instance, that a lambda or a local class uses. */
  static Map<Object, Value> captures(Frame f, Tree code, Tree at) {
    Map<Object, Value> parts = new LinkedHashMap<>();
    boolean usesSelf = false;
    for (Element used : TreeQueries.mentions(f, code)) {
      Value local = Names.findLocal(f, used);
      if (local == Value.Absent.POISON) {
        throw new AbandonedStatement();
      }
      if (local != null && !used.getKind().isField()) {
        parts.put(used, EvaluationOrder.settle(f, Names.contents(f, local, at), Locals.name(used)));
      }
      boolean member =
          used.getKind().isField()
              || used.getKind() == ElementKind.METHOD
              || (used.getKind() == ElementKind.CLASS
                  && ((TypeElement) used).getNestingKind() == NestingKind.MEMBER);
      usesSelf |= member && !Classes.isStatic(used);
    }
    if (usesSelf && f.self != Value.Absent.VOID) {
      parts.put(Value.Role.OUTER, f.self());
    }
    return parts;
  }

  /** {@code andThen}, {@code compose} and {@code identity} of the JDK's functions; else null. */
  static @Nullable Value combine(
      Frame f, ExecutableElement method, Value receiver, List<Value> arguments) {
    String name = method.getSimpleName().toString();
    if (name.equals("identity")) {
      return new Value.Composite(Value.Role.IDENTITY, Map.of());
    }
    if (!(name.equals("andThen") || name.equals("compose"))
        || Classes.owner(method).getSimpleName().toString().endsWith("Consumer")) {
      return null;
    }
    Map<Object, Value> parts = new LinkedHashMap<>();
    parts.put(
        Value.Role.FIRST,
        EvaluationOrder.settle(f, name.equals("andThen") ? receiver : arguments.get(0), "first"));
    parts.put(
        Value.Role.SECOND,
        EvaluationOrder.settle(f, name.equals("andThen") ? arguments.get(0) : receiver, "second"));
    return new Value.Composite(Value.Role.CHAIN, parts);
  }

  static Value invoke(Frame f, Value.Composite closure, List<Value> arguments, Tree at) {
    if (closure.identity() == Value.Role.IDENTITY) {
      return arguments.get(0);
    }
    if (closure.identity() == Value.Role.CHAIN) {
      Value between =
          invokeAny(f, requireNonNull(closure.parts().get(Value.Role.FIRST)), arguments, at);
      return invokeAny(
          f, requireNonNull(closure.parts().get(Value.Role.SECOND)), List.of(between), at);
    }
    Tree tree = (Tree) closure.identity();
    TypeMirror result = f.context.classes.descriptor(f.mirror(tree)).getReturnType();
    if (tree instanceof LambdaExpressionTree lambda) {
      List<Value> all = new ArrayList<>(arguments);
      all.add(0, closure);
      TreePath path = requireNonNull(f.context.closures.get(tree));
      List<String> names =
          Methods.argumentNames("object", Lists.map(lambda.getParameters(), f::element));
      return f.context.specialiser.call(
          f,
          new Specialiser.Callee(
              path,
              f.context.closureNames.getOrDefault(tree, name(path)),
              "",
              names,
              (callee, values) -> read(callee, lambda, result, values)),
          all,
          at);
    }
    Value value =
        refer(f, (MemberReferenceTree) tree, closure.parts().get(Value.Role.FIRST), arguments, at);
    if (result.getKind() == TypeKind.VOID) {
      Expressions.drop(f, value, at);
      return Value.Absent.VOID;
    }
    return Conversions.assign(f, value, result, at);
  }

  private static Value invokeAny(Frame f, Value function, List<Value> arguments, Tree at) {
    if (function instanceof Value.Composite closure
        && !(closure.identity() instanceof TypeElement)) {
      return invoke(f, closure, arguments, at);
    }
    throw f.refuse(
        BodyTag.UNSUPPORTED,
        at,
        "andThen and compose join only lambdas and method references here; write x ->"
            + " second.apply(first.apply(x))");
  }

  private static Value refer(
      Frame f, MemberReferenceTree tree, @Nullable Value bound, List<Value> arguments, Tree at) {
    ExecutableElement method = (ExecutableElement) f.element(tree);
    if (method.getKind() == ElementKind.CONSTRUCTOR) {
      return ObjectCreation.create(f, method, null, Calls.spread(f, method, arguments, at), at);
    }
    JdkCalls.admit(f, method, at);
    boolean unbound = bound == null && !Classes.isStatic(method);
    Value receiver =
        unbound ? arguments.get(0) : Objects.requireNonNullElse(bound, Value.Absent.VOID);
    List<Value> rest =
        Calls.spread(f, method, arguments.subList(unbound ? 1 : 0, arguments.size()), at);
    return Calls.invoke(
        f, method, receiver, rest, !Names.is(tree.getQualifierExpression(), "super"), at);
  }

  /** A lambda that no variable holds is named for the field or the method that it is in. */
  private static String name(TreePath path) {
    for (Tree tree : path) {
      if (tree instanceof MethodTree method) {
        return method.getName().toString().replace("<init>", "new") + "_lambda";
      } else if (tree instanceof VariableTree field) {
        return field.getName().toString().toLowerCase(Locale.ROOT);
      }
    }
    return "lambda";
  }

  private static void read(
      Frame f, LambdaExpressionTree lambda, TypeMirror result, List<Value> arguments) {
    ((Value.Composite) arguments.get(0))
        .parts()
        .forEach(
            (key, part) -> {
              if (key instanceof Element local) {
                f.locals.put(local, part);
              } else {
                f.self = part;
              }
            });
    f.returns.declare(result);
    Methods.bind(f, lambda.getParameters(), arguments.subList(1, arguments.size()));
    if (lambda.getBody() instanceof StatementTree block) {
      Statements.read(f, block);
    } else if (result.getKind() == TypeKind.VOID) {
      Expressions.effect(f, (ExpressionTree) lambda.getBody());
    } else {
      Statements.leave(f, (ExpressionTree) lambda.getBody(), lambda);
    }
  }
}
