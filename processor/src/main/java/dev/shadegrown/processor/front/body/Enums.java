package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/** Enums are ordinals; their fields are constant tables, and their constants' bodies a switch. */
final class Enums {
  private Enums() {}

  static List<VariableElement> constants(TypeElement type) {
    return Lists.filter(
        ElementFilter.fieldsIn(type.getEnclosedElements()),
        field -> field.getKind() == ElementKind.ENUM_CONSTANT);
  }

  private static Type.Enumeration type(Frame f, TypeElement element, Tree at) {
    if (!(f.context.typeReader.read(element.asType(), null, f.span(at))
        instanceof Type.Enumeration type)) {
      throw new AbandonedStatement();
    }
    f.context.classes.define(type, element);
    return type;
  }

  static Value constant(Frame f, VariableElement constant, Tree at) {
    Type.Enumeration type = type(f, Classes.owner(constant), at);
    return new Value.Data(
        new Expr.Literal(type, type.constants().indexOf(constant.getSimpleName().toString())));
  }

  static Value values(Frame f, TypeElement element, Tree at) {
    Type.Enumeration type = type(f, element, at);
    List<Expr> all = Lists.generate(type.constants().size(), i -> new Expr.Literal(type, i));
    return new Value.Fresh(new Expr.Construct(new Type.Array(type, all.size()), all));
  }

  static Value field(Frame f, Value.Data value, VariableElement field, Tree at) {
    TypeElement type = requireNonNull(f.context.classes.of(f, value));
    List<VariableElement> constants = constants(type);
    IntFunction<Value> member =
        i ->
            Names.contents(
                f,
                Names.member(f, f.context.statics.initial(f, constants.get(i), at), field, at),
                at);
    if (!field.getModifiers().contains(Modifier.FINAL)) {
      throw f.refuse(
          BodyTag.STATIC,
          at,
          "an enum's fields are constants in a shader, and "
              + field
              + " is not final; make it final");
    }
    f.context.tables.readOfEnum(field);
    Integer ordinal = Exprs.intValue(f.fold(value.expr()));
    if (ordinal != null) {
      return member.apply(ordinal);
    }
    Expr table =
        f.context.statics.table(
            f,
            field,
            Locals.name(Classes.owner(field)) + "_" + field,
            () -> {
              List<Expr> entries =
                  Lists.generate(
                      constants.size(),
                      i -> {
                        Value entry = member.apply(i);
                        if (entry instanceof Value.Composite) {
                          NeedsTags.request(f);
                        }
                        return Places.place(f, entry, at);
                      });
              if (entries.stream().map(Expr::type).distinct().count() > 1) {
                NeedsTags.request(f);
                throw f.refuse(
                    BodyTag.RUNTIME_CHOICE,
                    at,
                    "the constants hold different classes or lengths in "
                        + field
                        + ", and a GPU stores one layout there; use a switch");
              }
              return new Expr.Construct(
                  new Type.Array(entries.get(0).type(), entries.size()), entries);
            },
            at);
    return Places.load(
        new Expr.Index(table, Exprs.convert(Type.Scalar.INT, value.expr()), f.span(at)),
        f.aliases.now());
  }

  static Value invoke(
      Frame f, ExecutableElement method, Value.Data receiver, List<Value> arguments, Tree at) {
    Expr ordinal = Exprs.convert(Type.Scalar.INT, receiver.expr());
    if (JdkCalls.owns(method) && method.getSimpleName().contentEquals("ordinal")) {
      return new Value.Data(ordinal);
    }
    if (JdkCalls.owns(method) && method.getSimpleName().contentEquals("compareTo")) {
      return new Value.Data(
          Operations.compute(
              f,
              Operator.SUBTRACT,
              ordinal,
              Exprs.convert(Type.Scalar.INT, Expressions.data(f, arguments.get(0), at).expr()),
              at));
    }
    TypeElement type = requireNonNull(f.context.classes.of(f, receiver));
    Map<ExecutableElement, List<Expr.Literal>> bodies = new LinkedHashMap<>();
    List<VariableElement> constants = constants(type);
    for (int i = 0; i < constants.size(); i++) {
      TreePath path = f.context.source(constants.get(i));
      TypeElement exact =
          path == null
              ? type
              : Classes.owner(f.element(((VariableTree) path.getLeaf()).getInitializer()));
      Expr.Literal constant = new Expr.Literal(receiver.expr().type(), i);
      if (!(receiver.expr() instanceof Expr.Literal) || receiver.expr().equals(constant)) {
        bodies
            .computeIfAbsent(
                f.context.classes.implementation(exact, method), body -> new ArrayList<>())
            .add(constant);
      }
    }
    if (bodies.size() == 1) {
      return Calls.invoke(f, bodies.keySet().iterator().next(), receiver, arguments, false, at);
    }
    Value self = EvaluationOrder.settle(f, receiver, "constant");
    List<Value> kept =
        Lists.map(arguments, argument -> EvaluationOrder.settle(f, argument, "argument"));
    BranchMerge result = new BranchMerge(f, method.getSimpleName() + "Result");
    List<Stmt.Case> arms = new ArrayList<>();
    bodies.forEach(
        (body, values) ->
            arms.add(
                new Stmt.Case(
                    values,
                    arms.size() == bodies.size() - 1,
                    f.capture(
                        () -> result.put(Calls.invoke(f, body, self, kept, false, at), at)))));
    f.emit(new Stmt.Switch(new Label("cases"), ((Value.Data) self).expr(), arms, f.span(at)));
    return result.get(at);
  }
}
