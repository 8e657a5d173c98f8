package dev.shadegrown.processor.front.body;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.front.declaration.Unions;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.TypeNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Values of sealed interfaces whose class is known only as the shader runs. */
final class SealedValues {
  private SealedValues() {}

  static boolean isUnion(Value value) {
    return Places.typeOf(value).isUnion();
  }

  private static Expr expr(Value union) {
    return ((Value.Data) union).expr();
  }

  static List<TypeElement> classes(Frame f, Value union) {
    return f.context.typeReader.unions().classesOf(Places.typeOf(union));
  }

  static Expr hasTag(Value union, int tag) {
    return Exprs.binary(Operator.EQUAL, new Expr.Field(expr(union), 0), Exprs.of(tag));
  }

  /** What a union holds if it has this tag. */
  static Value unwrap(Frame f, Value union, int tag) {
    TypeElement type = classes(f, union).get(tag);
    int member = ((Type.Struct) Places.typeOf(union)).cases().get(tag).member();
    if (member < 0) {
      return new Value.Composite(type, Map.of());
    }
    Expr held = new Expr.Field(expr(union), member);
    f.context.classes.define(held.type(), type);
    return new Value.Data(held);
  }

  /** The tags of the cases that are instances of a type. */
  private static List<Integer> tags(Frame f, Value union, TypeMirror type) {
    Types types = f.context.workspace.types();
    List<TypeElement> classes = classes(f, union);
    return IntStream.range(0, classes.size())
        .filter(i -> types.isSubtype(types.erasure(classes.get(i).asType()), types.erasure(type)))
        .boxed()
        .toList();
  }

  /** Tests the tag of a union, which may be named many times. */
  static Expr isInstance(Frame f, Value union, TypeMirror type) {
    List<Integer> tags = tags(f, union, type);
    return tags.size() == classes(f, union).size()
        ? Exprs.TRUE
        : tags.stream().map(tag -> hasTag(union, tag)).reduce(Exprs.FALSE, Exprs::or);
  }

  static Value cast(Frame f, Value given, TypeMirror target, Tree at) {
    Value union = EvaluationOrder.settle(f, given, "cast");
    if (target instanceof DeclaredType declared) {
      Reports.failIf(
          f,
          Exprs.not(isInstance(f, union, target)),
          ClassCastException.class,
          at,
          "this "
              + Places.typeOf(union)
              + " cannot be cast to "
              + declared.asElement().getSimpleName());
    }
    return adapt(f, union, target, at);
  }

  /** Generic code holds a case as a union, even where the array that it is given has one class. */
  static Expr forSlot(Frame f, Value.Data value, Type slot, Tree at) {
    int member =
        isUnion(value)
            ? Lists.map(((Type.Struct) value.expr().type()).members(), Type.Member::type)
                .lastIndexOf(slot)
            : -1;
    if (member < 1) {
      return value.expr();
    }
    int tag =
        Lists.map(((Type.Struct) value.expr().type()).cases(), Type.Case::member).indexOf(member);
    Value union = EvaluationOrder.settle(f, value, "stored");
    Reports.failIf(
        f,
        Exprs.not(hasTag(union, tag)),
        ArrayStoreException.class,
        at,
        "this is no " + TypeNames.java(slot));
    return expr(unwrap(f, union, tag));
  }

  /** Takes the case out of a union whose Java type is that case's class. Keeps any other value. */
  static Value exact(Frame f, Value value, TypeMirror type) {
    int tag =
        isUnion(value) && type instanceof DeclaredType declared
            ? classes(f, value).indexOf(declared.asElement())
            : -1;
    return tag < 0 ? value : unwrap(f, value, tag);
  }

  /** Gives a value the one form that all values of a Java type have, so that they can meet. */
  static Value adapt(Frame f, Value given, TypeMirror target, Tree at) {
    Value value = exact(f, given, target);
    TypeElement own = f.context.tagged ? f.context.classes.of(f, value) : null;
    if (own == null) {
      return value;
    }
    Type union = null;
    if (target instanceof DeclaredType declared
        && declared.asElement() instanceof TypeElement type) {
      if (Unions.isSealed(type)) {
        union = f.context.typeReader.peek(target, null);
      } else if (type.equals(own)) {
        return value;
      }
    }
    union = union != null ? union : widest(f, own);
    return union == null || union.equals(Places.typeOf(value))
        ? value
        : new Value.Data(wrap(f, value, (Type.Struct) union, at));
  }

  /** The union of the outermost sealed interface above a class, if it has one. */
  private static @Nullable Type widest(Frame f, TypeElement type) {
    for (TypeElement parent : sealedParents(f, type)) {
      Type above = widest(f, parent);
      if (above != null) {
        return above;
      }
    }
    return Unions.isSealed(type) ? f.context.typeReader.peek(type.asType(), null) : null;
  }

  private static List<TypeElement> sealedParents(Frame f, TypeElement type) {
    Types types = f.context.workspace.types();
    return Lists.filter(
        Lists.map(
            types.directSupertypes(type.asType()), parent -> (TypeElement) types.asElement(parent)),
        Unions::isSealed);
  }

  /** Reports why a value's sealed interface is no union, if it has one that is not. */
  static void refuseInterface(Frame f, @Nullable TypeElement type, Tree at) {
    for (TypeElement parent : type == null ? List.<TypeElement>of() : sealedParents(f, type)) {
      if (parent.getTypeParameters().isEmpty()
          && f.context.typeReader.read(parent.asType(), null, f.span(at)) == null) {
        throw new AbandonedStatement();
      }
    }
  }

  private static Expr wrap(Frame f, Value value, Type.Struct union, Tree at) {
    List<TypeElement> classes = f.context.typeReader.unions().classesOf(union);
    List<Expr> members =
        new ArrayList<>(Lists.map(union.members(), member -> Exprs.zero(member.type())));
    Value source = isUnion(value) ? EvaluationOrder.settle(f, value, "converted") : value;
    List<@Nullable TypeElement> held = new ArrayList<>();
    if (isUnion(source)) {
      held.addAll(classes(f, source));
    } else {
      held.add(f.context.classes.of(f, source));
    }
    Expr tag = null;
    for (int from = 0; from < held.size(); from++) {
      int to = classes.indexOf(held.get(from));
      if (to < 0) {
        continue;
      }
      tag = tag == null ? Exprs.of(to) : new Expr.Select(hasTag(source, from), Exprs.of(to), tag);
      int member = union.cases().get(to).member();
      if (member >= 0) {
        Value part = isUnion(source) ? unwrap(f, source, from) : source;
        members.set(member, Places.stored(f, part, members.get(member).type(), at));
      }
    }
    members.set(0, tag == null ? Exprs.of(0) : tag);
    return new Expr.Construct(union, members);
  }

  /** Calls a method on a union: once if its cases share the method, else in a switch on its tag. */
  static Value invoke(
      Frame f, ExecutableElement method, Value receiver, List<Value> arguments, Tree at) {
    List<TypeElement> classes = classes(f, receiver);
    List<Integer> tags = tags(f, receiver, Classes.owner(method).asType());
    Set<ExecutableElement> bodies =
        new HashSet<>(
            Lists.map(tags, tag -> f.context.classes.implementation(classes.get(tag), method)));
    ExecutableElement shared = bodies.size() == 1 ? bodies.iterator().next() : null;
    boolean ofEnum = Lists.any(tags, tag -> classes.get(tag).getKind() == ElementKind.ENUM);
    if (shared != null
        && Classes.owner(shared).getKind().isInterface()
        && !JdkCalls.owns(shared)
        && !ofEnum) {
      return Calls.invoke(f, shared, receiver, arguments, false, at);
    }
    Value self = EvaluationOrder.settle(f, receiver, "receiver");
    List<Value> kept =
        Lists.map(arguments, argument -> EvaluationOrder.settle(f, argument, "argument"));
    return dispatch(
        f,
        self,
        method,
        held ->
            Conversions.assign(
                f, Calls.invoke(f, method, held, kept, true, at), method.getReturnType(), at),
        at);
  }

  /** Reads a field that the cases of a sealed class inherit. */
  static Value member(Frame f, Value union, VariableElement field, Tree at) {
    return dispatch(
        f,
        EvaluationOrder.settle(f, union, "owner"),
        field,
        held -> Names.contents(f, Names.member(f, held, field, at), at),
        at);
  }

  /** A switch with an arm for each case that has a member. */
  private static Value dispatch(
      Frame f, Value self, Element member, UnaryOperator<Value> arm, Tree at) {
    List<Integer> tags = tags(f, self, Classes.owner(member).asType());
    if (tags.size() == 1) {
      return arm.apply(unwrap(f, self, tags.get(0)));
    }
    BranchMerge result = new BranchMerge(f, member.getSimpleName() + "Result");
    List<Stmt.Case> arms = new ArrayList<>();
    List<Runnable> readers = new ArrayList<>();
    List<List<Stmt>> blocks = Lists.map(tags, tag -> new ArrayList<>());
    for (int tag : tags) {
      List<Stmt> block = blocks.get(readers.size());
      readers.add(() -> f.into(block, () -> result.put(arm.apply(unwrap(f, self, tag)), at)));
    }
    f.aliases.branches(readers);
    for (int tag : tags) {
      arms.add(
          new Stmt.Case(
              List.of((Expr.Literal) Exprs.of(tag)),
              arms.size() == tags.size() - 1,
              blocks.get(arms.size())));
    }
    f.emit(new Stmt.Switch(new Label("cases"), new Expr.Field(expr(self), 0), arms, f.span(at)));
    return result.get(at);
  }
}
