package dev.shadegrown.processor.front.body;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.front.constant.EvaluationFailure;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Static fields, whose initialisers the compiler runs. */
final class Statics {
  private final Map<VariableElement, Value> values = new HashMap<>();
  private final Map<Object, Expr> tables = new HashMap<>();

  Value read(Frame f, VariableElement field, Tree at) {
    if (field.getKind() == ElementKind.ENUM_CONSTANT) {
      return Enums.constant(f, field, at);
    }
    Object constant = field.getConstantValue();
    if (constant != null && (JdkCalls.owns(field) || constant instanceof String)) {
      return Expressions.literal(f, constant, at);
    }
    if (JdkCalls.owns(field) && Conversions.primitive(f, field.asType()) == Type.Scalar.BOOL) {
      return new Value.Data(Exprs.of(field.getSimpleName().contentEquals("TRUE")));
    }
    if (!field.getModifiers().contains(Modifier.FINAL)) {
      throw f.refuse(
          BodyTag.STATIC,
          at,
          field
              + " is not final, and a shader would not see it change; make it final, or a component"
              + " of the shader");
    }
    return initial(f, field, at);
  }

  /** The value that a field's initialiser gives. */
  Value initial(Frame f, VariableElement field, Tree at) {
    Value value = values.get(field);
    if (value == null) {
      value = evaluate(f, field, at);
      values.put(field, value);
    }
    return value;
  }

  /** A table that the compiler makes up, once for each key. */
  Expr table(Frame f, Object key, String name, Supplier<Expr> entries, Tree at) {
    Expr table = tables.get(key);
    if (table == null) {
      table = constant(f, name, f.context.evaluator.evaluate(entries.get()), "", at);
      tables.put(key, table);
    }
    return table;
  }

  private static Value evaluate(Frame f, VariableElement field, Tree at) {
    String name = field.getSimpleName().toString();
    if (field.getConstantValue() != null) {
      return new Value.Data(
          constant(
              f,
              name,
              ((Value.Data) Expressions.literal(f, field.getConstantValue(), at)).expr(),
              f.context.doc(field),
              at));
    }
    Value builtIn = builtIn(f, field);
    if (builtIn != null) {
      return builtIn;
    }
    TreePath path = f.context.source(field);
    if (path == null) {
      throw f.refuse(BodyTag.NO_SOURCE, at, Calls.noSource(field));
    }
    ExpressionTree initializer = ((VariableTree) path.getLeaf()).getInitializer();
    if (initializer == null) {
      throw f.refuse(
          BodyTag.STATIC,
          at,
          name
              + " is set in a static block, which the compiler does not run; initialise it where it"
              + " is declared, from a static method if need be");
    }
    Specialiser.Instance instance =
        f.context.specialiser.instance(
            f,
            new Specialiser.Callee(
                path,
                name,
                "",
                List.of(),
                (callee, none) -> {
                  callee.returns.declare(field.asType());
                  callee.returns.add(Expressions.value(callee, initializer), initializer);
                }),
            List.of(),
            List.of(),
            true,
            at);
    Returns.Result result = instance.result();
    Expr returned = Exprs.TRUE;
    try {
      if (result.type() != Type.Scalar.VOID) {
        returned =
            f.context.evaluator.evaluate(
                new Expr.Call(instance.function().signature(), List.of(), Span.NONE));
      }
    } catch (EvaluationFailure e) {
      throw f.refuse(
          BodyTag.STATIC,
          at,
          "the compiler cannot evaluate "
              + name
              + ": "
              + e.getMessage()
              + "; make it a component of the shader");
    }
    List<Expr> leaves = result.unpack(returned, Map.of());
    leaves.replaceAll(
        leaf ->
            leaf instanceof Expr.Field member
                ? member.base().operands().get(member.index())
                : leaf);
    // No host code can reach the compiler's own tables.
    boolean users = !instance.function().signature().builtIn();
    if (users) {
      f.context.tables.add(f, field, result.shape(), leaves);
    }
    for (int i = 0; i < leaves.size(); i++) {
      ValueSplitter.Leaf leaf = result.leaves().get(i);
      if (users && leaf.owner()) {
        StaticWrites.refuseAny(f, field, path, at);
      }
      Expr value = leaves.get(i);
      boolean whole = result.shape() instanceof Shape.Leaf || ValueSplitter.moves(result.shape());
      leaves.set(
          i,
          whole || leaf.owner()
              ? constant(
                  f, whole ? name : name + "_" + leaf.name(), value, f.context.doc(field), at)
              : value);
    }
    return ValueSplitter.join(result.shape(), leaves, Map.of(), 0, f.span(at));
  }

  /** The API's own constants, such as an identity matrix, which are read from the loaded class. */
  private static @Nullable Value builtIn(Frame f, VariableElement field) {
    Type type =
        Classes.owner(field).getQualifiedName().toString().startsWith("dev.shadegrown.")
            ? f.context.typeReader.peek(Classes.owner(field).asType(), null)
            : null;
    if (!(type instanceof Type.Vector || type instanceof Type.Matrix)) {
      return null;
    }
    return new Value.Data(
        f.context.evaluator.staticField(
            Classes.owner(field).getQualifiedName().toString(),
            field.getSimpleName().toString(),
            type));
  }

  /** Names a value, unless the targets have no such constant. */
  private static Expr constant(Frame f, String name, Expr value, String doc, Tree at) {
    boolean unnameable =
        Exprs.any(
            value,
            part ->
                part instanceof Expr.Literal literal
                    && literal.value() instanceof Float number
                    && !Float.isFinite(number));
    if (unnameable && !value.type().mutable()) {
      return value;
    }

    Variable variable = new Variable(name, value.type(), Variable.Kind.CONSTANT, doc, f.span(at));
    f.context.evaluator.define(variable, value);
    return variable.read();
  }
}
