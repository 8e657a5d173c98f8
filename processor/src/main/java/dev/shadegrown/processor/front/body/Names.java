package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import dev.shadegrown.processor.front.declaration.ClassFacts;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Type;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Identifiers and member selections. */
final class Names {
  private Names() {}

  static Value read(Frame f, ExpressionTree tree) {
    Value slot = slot(f, tree);
    if (slot == Value.Absent.POISON) {
      throw new AbandonedStatement();
    }
    return contents(f, slot, tree);
  }

  /** What a variable holds now. */
  static Value contents(Frame f, Value slot, Tree at) {
    if (slot instanceof Value.Cell cell) {
      Value value = Places.load(cell.place(), f.aliases.now());
      boolean id = f.context.ids.contains(Exprs.root(cell.place()));
      return value instanceof Value.Data data && (id || cell.mark() != Value.Mark.NONE)
          ? new Value.Data(data.expr(), cell.mark())
          : value;
    }
    return slot instanceof Value.Rebindable variable ? variable.merge().get(at) : slot;
  }

  /** What a name stands for, which for an assignable variable or field is not yet its value. */
  static Value slot(Frame f, ExpressionTree tree) {
    String name =
        (tree instanceof MemberSelectTree select
                ? select.getIdentifier()
                : ((IdentifierTree) tree).getName())
            .toString();
    ExpressionTree qualifier =
        tree instanceof MemberSelectTree select ? select.getExpression() : null;
    if (name.equals("this") || name.equals("super")) {
      return qualifier == null ? f.self() : enclosing(f, (TypeElement) f.element(qualifier));
    }
    if (name.equals("class")) {
      throw f.refuse(
          BodyTag.UNSUPPORTED, tree, "shaders have no Class objects; use instanceof, or an enum");
    }
    if (qualifier != null && f.mirror(qualifier).getKind() == TypeKind.ARRAY) {
      Value array = Expressions.value(f, qualifier);
      Expressions.drop(f, array, tree);
      return new Value.Data(
          Places.length(
              array instanceof Value.Fresh fresh ? fresh.expr() : Places.place(f, array, tree)));
    }
    VariableElement variable = (VariableElement) f.element(tree);
    if (Classes.isStatic(variable)) {
      evaluateQualifier(f, qualifier);
      return f.context.statics.read(f, variable, tree);
    }
    if (variable.getConstantValue() != null && variable.getKind().isField()) {
      evaluateQualifier(f, qualifier);
      return Expressions.literal(f, variable.getConstantValue(), tree);
    }
    if (!variable.getKind().isField()) {
      return local(f, variable, tree);
    }
    if (f.construction != null && f.construction.builds(tree)) {
      return f.construction.field(variable, tree);
    }
    return member(
        f,
        qualifier == null ? enclosing(f, Classes.owner(variable)) : Expressions.value(f, qualifier),
        variable,
        tree);
  }

  /** Java evaluates the {@code x} of {@code x.STATIC}, though it needs no value. */
  static void evaluateQualifier(Frame f, @Nullable ExpressionTree qualifier) {
    if (qualifier != null && !isType(f, qualifier)) {
      Expressions.effect(f, qualifier);
    }
  }

  static boolean isType(Frame f, ExpressionTree tree) {
    boolean name = tree instanceof IdentifierTree || tree instanceof MemberSelectTree;
    return name
        ? !(f.element(tree) instanceof VariableElement)
        : tree instanceof ParameterizedTypeTree || tree instanceof ArrayTypeTree;
  }

  static boolean is(Tree tree, String keyword) {
    return tree instanceof MemberSelectTree select
        ? select.getIdentifier().contentEquals(keyword)
        : tree instanceof IdentifierTree name && name.getName().contentEquals(keyword);
  }

  /** A local of this function, or one that an enclosing object captured; else null. */
  static @Nullable Value findLocal(Frame f, Element variable) {
    Value found = f.locals.get(variable);
    Value holder = f.self;
    while (found == null && holder instanceof Value.Composite composite) {
      found = composite.parts().get(variable);
      holder = composite.parts().get(Value.Role.OUTER);
    }
    return found;
  }

  private static Value local(Frame f, VariableElement variable, Tree at) {
    Value found = findLocal(f, variable);
    if (found == null) {
      throw f.failed
          ? new AbandonedStatement()
          : f.refuse(
              BodyTag.UNSUPPORTED,
              at,
              variable
                  + " belongs to host code, which a shader cannot see; make it a component of the"
                  + " shader");
    }
    return found;
  }

  /** The innermost enclosing instance of a class. */
  static Value enclosing(Frame f, TypeElement type) {
    Value self = f.self();
    for (Value candidate = self; candidate != null; ) {
      if (f.context.classes.isInstance(f, candidate, type.asType())) {
        return candidate;
      }
      candidate =
          candidate instanceof Value.Composite composite
              ? composite.parts().get(Value.Role.OUTER)
              : null;
    }
    return self;
  }

  /** A field of an object, as a slot. */
  static Value member(Frame f, Value owner, VariableElement field, Tree at) {
    String name = field.getSimpleName().toString();
    if (owner instanceof Value.Composite composite && composite.parts().containsKey(field)) {
      return requireNonNull(composite.parts().get(field));
    }
    Type type = Places.typeOf(owner);
    if (type.isUnion()) {
      return SealedValues.member(f, owner, field, at);
    }
    if (type instanceof Type.Enumeration) {
      return Enums.field(f, (Value.Data) owner, field, at);
    }
    if (type instanceof Type.Matrix) {
      return new Value.Data(
          new Expr.Index(
              Places.place(f, owner, at),
              Exprs.of(ClassFacts.fields(Classes.owner(field)).indexOf(field)),
              f.span(at)));
    }
    int index = type instanceof Type.Struct struct ? struct.indexOf(name) : -1;
    if (index < 0) {
      throw f.refuse(
          BodyTag.UNSUPPORTED,
          at,
          "the field "
              + name
              + " has no value in the shader here; make it a component, or set it earlier in the"
              + " constructor");
    }
    return new Value.Cell(new Expr.Field(Places.place(f, owner, at), index), Value.Mark.NONE);
  }
}
