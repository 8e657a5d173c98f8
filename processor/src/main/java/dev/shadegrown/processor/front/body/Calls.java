package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.front.declaration.ClassFacts;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.SourceTag;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Method calls: finds what runs, and hands over to the class that knows that kind of method. */
final class Calls {
  private Calls() {}

  static Value read(Frame f, MethodInvocationTree tree) {
    ExecutableElement method = (ExecutableElement) f.element(tree.getMethodSelect());
    ExpressionTree qualifier =
        tree.getMethodSelect() instanceof MemberSelectTree select ? select.getExpression() : null;
    if (method.getKind() == ElementKind.CONSTRUCTOR) {
      requireNonNull(f.construction).chain(method, tree);
      return Value.Absent.VOID;
    }
    if (Reports.prints(f, qualifier, method)) {
      Reports.print(f, tree, method);
      return Value.Absent.VOID;
    }
    Value ofText =
        qualifier != null && Reports.isString(Classes.owner(method).asType())
            ? Strings.invoke(f, qualifier, Locals.name(method), tree)
            : null;
    if (ofText != null) {
      return ofText;
    }
    JdkCalls.admit(f, method, tree);
    List<Supplier<Value>> operands = new ArrayList<>();
    if (Classes.isStatic(method)) {
      Names.evaluateQualifier(f, qualifier);
      operands.add(() -> Value.Absent.VOID);
    } else {
      operands.add(
          () ->
              qualifier == null
                  ? Names.enclosing(f, Classes.owner(method))
                  : Expressions.value(f, qualifier));
    }
    operands.addAll(EvaluationOrder.suppliers(f, tree.getArguments()));
    List<Value> values = EvaluationOrder.values(f, operands);
    List<Value> arguments = spread(f, method, values.subList(1, values.size()), tree);
    return invoke(
        f,
        method,
        values.get(0),
        arguments,
        qualifier == null || !Names.is(qualifier, "super"),
        tree);
  }

  /** The parameters that take arguments: a built-in's trailing {@code Void...} never does. */
  static List<? extends VariableElement> parameters(ExecutableElement method) {
    List<? extends VariableElement> all = method.getParameters();
    return method.isVarArgs()
            && all.get(all.size() - 1).asType().toString().startsWith("java.lang.Void")
        ? all.subList(0, all.size() - 1)
        : all;
  }

  /** Gathers variable arguments into their array. */
  static List<Value> spread(Frame f, ExecutableElement method, List<Value> arguments, Tree at) {
    int last = method.getParameters().size() - 1;
    if (!method.isVarArgs()
        || parameters(method).size() == last
        || (arguments.size() == last + 1
            && Places.typeOf(arguments.get(last)) instanceof Type.Array)) {
      return arguments;
    }
    if (arguments.size() == last) {
      throw f.refuse(
          BodyTag.ARRAY_SIZE,
          at,
          "a shader has no empty arrays, so this call needs a variable argument; pass one, or add"
              + " an overload without them");
    }
    List<Value> gathered = new ArrayList<>(arguments.subList(0, last));
    gathered.add(
        ArrayCreation.of(
            f,
            (ArrayType) method.getParameters().get(last).asType(),
            null,
            arguments.subList(last, arguments.size()),
            at));
    return gathered;
  }

  /** Converts arguments to the parameters' types. A generic method is specialised instead. */
  static List<Value> convert(Frame f, ExecutableElement method, List<Value> arguments, Tree at) {
    List<Value> converted = new ArrayList<>();
    for (Value argument : arguments) {
      TypeMirror type = method.getParameters().get(converted.size()).asType();
      converted.add(
          type.getKind() == TypeKind.TYPEVAR
              ? argument
              : Conversions.assign(f, argument, type, at));
    }
    return converted;
  }

  /** Calls a method; the receiver of a static one is {@code VOID}. */
  static Value invoke(
      Frame f,
      ExecutableElement declared,
      Value receiver,
      List<Value> arguments,
      boolean virtual,
      Tree at) {
    if (receiver instanceof Value.Composite closure
        && !(closure.identity() instanceof TypeElement)
        && declared.getModifiers().contains(Modifier.ABSTRACT)) {
      return Closures.invoke(f, closure, convert(f, declared, arguments, at), at);
    }
    if (virtual && SealedValues.isUnion(receiver)) {
      return SealedValues.invoke(f, declared, receiver, arguments, at);
    }
    if (virtual && Places.typeOf(receiver) instanceof Type.Enumeration) {
      return Enums.invoke(f, declared, (Value.Data) receiver, arguments, at);
    }
    TypeElement exact = virtual ? f.context.classes.of(f, receiver) : null;
    ExecutableElement method =
        exact == null ? declared : f.context.classes.implementation(exact, declared);
    refuseDelegated(f, method, receiver, at);
    if (JdkCalls.owns(method)) {
      return JdkCalls.invoke(f, method, receiver, arguments, at);
    }
    List<Value> all = new ArrayList<>(convert(f, method, arguments, at));
    all.add(0, receiver);
    Value result =
        Intrinsics.invoke(
            f, method, Classes.isStatic(method) ? all.subList(1, all.size()) : all, at);
    if (result == null) {
      result = f.context.wgslCalls.invoke(f, method, all.subList(1, all.size()), at);
    }
    if (result == null) {
      result = invokeWritten(f, method, all, at);
    }
    return result instanceof Value.Data data
            && data.expr().type() == Type.Scalar.INT
            && Annotations.has(method, "Unsigned")
        ? new Value.Data(data.expr(), Value.Mark.UNSIGNED)
        : result;
  }

  /** A method that Lombok delegates is not in the source, so an inherited one would run instead. */
  private static void refuseDelegated(Frame f, ExecutableElement method, Value receiver, Tree at) {
    TypeElement owner = Classes.owner(method);
    boolean overridable =
        !Classes.isStatic(method)
            && !owner.getModifiers().contains(Modifier.FINAL)
            && !Lists.any(
                List.of(Modifier.FINAL, Modifier.PRIVATE), method.getModifiers()::contains);
    for (TypeElement type = overridable ? f.context.classes.of(f, receiver) : null;
        type != null && !type.equals(owner);
        type = (TypeElement) f.context.workspace.types().asElement(type.getSuperclass())) {
      if (Annotations.has(type, "internal.Delegating")) {
        throw f.refuse(
            SourceTag.LOMBOK,
            at,
            "Lombok's @Delegate may override "
                + method.getSimpleName()
                + " in "
                + type.getSimpleName()
                + ", which shaders do not see; call the field's own method, or write it out in "
                + type.getSimpleName());
      }
    }
  }

  private static Value invokeWritten(Frame f, ExecutableElement method, List<Value> all, Tree at) {
    TypeElement owner = Classes.owner(method);
    TreePath path = f.context.source(method);
    boolean implicit =
        path == null || !(path.getLeaf() instanceof MethodTree tree) || tree.getBody() == null;
    String name = method.getSimpleName().toString();
    if (implicit && all.size() == 1 && owner.getKind() == ElementKind.RECORD) {
      for (VariableElement field : ClassFacts.fields(owner)) {
        if (field.getSimpleName().contentEquals(name)) {
          return Names.contents(f, Names.member(f, all.get(0), field, at), at);
        }
      }
    }
    if (implicit
        && name.equals("equals")
        && owner.getKind() == ElementKind.RECORD
        && all.size() == 2) {
      return new Value.Data(Equality.of(f, all.get(0), all.get(1), at));
    }
    if (implicit && name.equals("values") && owner.getKind() == ElementKind.ENUM) {
      return Enums.values(f, owner, at);
    }
    if (path == null || implicit) {
      boolean ofObject = Set.of("hashCode", "toString").contains(name);
      throw f.refuse(
          BodyTag.NO_SOURCE,
          at,
          ofObject
              ? "the "
                  + name
                  + " that Java supplies has no shader form; write what you need from the members"
              : noSource(method));
    }
    return f.context.specialiser.call(f, Methods.callee(f, method, path, all.get(0)), all, at);
  }

  /** Says why a method or a field cannot be translated, and what to do. */
  static String noSource(Element member) {
    TypeElement owner = Classes.owner(member);
    String name =
        owner.getSimpleName()
            + (member.getKind() == ElementKind.CONSTRUCTOR
                ? "'s constructor"
                : "." + member.getSimpleName());
    if (name.equals("Math.random") || name.contains("Random")) {
      return name
          + " has no shader form, since invocations share no generator; use Rng from"
          + " dev.shadegrown.std, seeded by the index";
    }
    if (JdkCalls.owns(member)
        || owner.getQualifiedName().toString().equals("dev.shadegrown." + owner.getSimpleName())
        || member.getModifiers().contains(Modifier.NATIVE)) {
      return name
          + " has no shader form; use Builtins or the numeric methods of Math, Integer, Long and"
          + " Float, or move it to host code";
    }
    if (Annotations.isKotlin(owner)) {
      return name + " is Kotlin, and shader code is read from Java source; write it in Java";
    }
    return name
        + " has no source here, so it cannot be translated; annotate "
        + owner.getSimpleName()
        + " with @ShaderLibrary and build it with the processor";
  }
}
