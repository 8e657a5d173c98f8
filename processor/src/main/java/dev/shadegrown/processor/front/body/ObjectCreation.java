package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.front.declaration.ClassFacts;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * {@code new}: an object becomes a struct if all that it holds is its own, else stays a composite.
 */
final class ObjectCreation {
  private ObjectCreation() {}

  static Value read(Frame f, NewClassTree tree) {
    ExecutableElement constructor = (ExecutableElement) f.element(tree);
    admit(f, constructor, tree);
    List<ExpressionTree> trees = new ArrayList<>(tree.getArguments());
    if (tree.getEnclosingExpression() != null) {
      trees.add(0, tree.getEnclosingExpression());
    }
    List<Value> values = EvaluationOrder.of(f, trees);
    int first = trees.size() - tree.getArguments().size();
    List<Value> arguments =
        new ArrayList<>(Calls.spread(f, constructor, values.subList(first, values.size()), tree));
    if (f.context.tagged
        && f.mirror(tree) instanceof DeclaredType made
        && !made.getTypeArguments().isEmpty()) {
      // A Box<Shape> holds a union, and a Box<Circle> does not.
      List<? extends TypeMirror> types =
          ((ExecutableType) f.context.workspace.types().asMemberOf(made, constructor))
              .getParameterTypes();
      for (int i = 0; i < arguments.size(); i++) {
        arguments.set(i, SealedValues.adapt(f, arguments.get(i), types.get(i), tree));
      }
    }
    return create(f, constructor, first == 0 ? null : values.get(0), arguments, tree);
  }

  private static void admit(Frame f, ExecutableElement constructor, Tree at) {
    if (Classes.owner(constructor).getSimpleName().toString().startsWith("AtomicInteger")
        && JdkCalls.owns(constructor)) {
      throw f.refuse(
          BodyTag.UNSUPPORTED,
          at,
          "atomics live only in memory that invocations share; make it a component or a @Workgroup"
              + " parameter, or use a plain int");
    }
    if (JdkCalls.owns(constructor)) {
      throw f.refuse(BodyTag.NO_SOURCE, at, Calls.noSource(constructor));
    }
  }

  static Value create(
      Frame f, ExecutableElement constructor, @Nullable Value outer, List<Value> given, Tree at) {
    admit(f, constructor, at);
    TypeElement type = Classes.owner(constructor);
    List<Value> arguments = Calls.convert(f, constructor, given, at);
    Type builtIn =
        type.getQualifiedName().toString().startsWith("dev.shadegrown.")
            ? f.context.typeReader.peek(type.asType(), null)
            : null;
    if (builtIn instanceof Type.Vector || builtIn instanceof Type.Matrix) {
      return new Value.Data(
          VectorOperations.construct(
              f,
              builtIn,
              Lists.map(arguments, argument -> Expressions.data(f, argument, at).expr())));
    }
    TreePath path = f.context.source(constructor);
    if (path == null) {
      throw f.refuse(BodyTag.NO_SOURCE, at, Calls.noSource(constructor));
    }
    MethodTree tree = (MethodTree) path.getLeaf();
    if (type.getKind() == ElementKind.RECORD
        && Lists.all(tree.getBody().getStatements(), ObjectCreation::callsSuper)) {
      Map<Object, Value> parts = new LinkedHashMap<>();
      ClassFacts.fields(type).forEach(field -> parts.put(field, arguments.get(parts.size())));
      return finish(f, new Value.Composite(type, parts), at);
    }
    List<Value> all = new ArrayList<>(arguments);
    all.add(0, new Value.Composite(type, surroundings(f, type, outer, at)));
    String name = (type.getSimpleName().length() == 0 ? "object" : type.getSimpleName()) + "_new";
    return f.context.specialiser.call(
        f,
        new Specialiser.Callee(
            path,
            name,
            f.context.doc(constructor),
            Methods.argumentNames("outer", constructor.getParameters()),
            (callee, values) ->
                new Construction(callee, (Value.Composite) values.get(0))
                    .read(constructor, path, values.subList(1, values.size()))),
        all,
        at);
  }

  static boolean callsSuper(StatementTree statement) {
    return statement instanceof ExpressionStatementTree expression
        && expression.getExpression() instanceof MethodInvocationTree call
        && Names.is(call.getMethodSelect(), "super");
  }

  /** The enclosing instance and the locals that an inner class keeps. */
  private static Map<Object, Value> surroundings(
      Frame f, TypeElement type, @Nullable Value outer, Tree at) {
    Map<Object, Value> parts = new LinkedHashMap<>();
    if (type.getKind() != ElementKind.CLASS
        || Classes.isStatic(type)
        || type.getNestingKind() == NestingKind.TOP_LEVEL) {
      return parts;
    }
    if (type.getNestingKind() == NestingKind.MEMBER) {
      parts.put(
          Value.Role.OUTER,
          EvaluationOrder.settle(
              f, outer != null ? outer : Names.enclosing(f, Classes.owner(type)), "outer"));
      return parts;
    }
    return Closures.captures(f, requireNonNull(f.context.workspace.trees().getTree(type)), at);
  }

  /** Makes a struct of a new object if nothing else can see its parts. */
  static Value finish(Frame f, Value.Composite object, Tree at) {
    boolean own =
        packable(object)
            && Lists.all(
                object.parts().values(),
                part ->
                    part instanceof Value.Data
                        || part instanceof Value.Fresh
                        || part instanceof Value.Cell);
    if (own) {
      Expr struct = pack(f, object, at);
      return struct.type().mutable() ? new Value.Fresh(struct) : new Value.Data(struct);
    }
    Map<Object, Value> parts = new LinkedHashMap<>(object.parts());
    parts.replaceAll(
        (key, part) ->
            EvaluationOrder.settle(
                f, part, key instanceof Element field ? Locals.name(field) : "outer"));
    return new Value.Composite(object.identity(), parts);
  }

  /** Whether a composite has the fields of its class, at least one, and nothing else. */
  static boolean packable(Value.Composite object) {
    return object.identity() instanceof TypeElement type
        && !object.parts().isEmpty()
        && type.getKind() != ElementKind.ENUM
        && object.parts().keySet().equals(Set.copyOf(ClassFacts.fields(type)));
  }

  static Expr pack(Frame f, Value.Composite object, Tree at) {
    TypeElement type = (TypeElement) object.identity();
    List<Expr> members = new ArrayList<>();
    for (VariableElement field : ClassFacts.fields(type)) {
      Value part = requireNonNull(object.parts().get(field));
      Type declared = f.context.typeReader.peek(field.asType(), field);
      boolean narrower = declared != null && Conversions.fits(Places.typeOf(part), declared);
      members.add(Places.stored(f, part, narrower ? declared : null, at));
    }
    Type struct = f.context.typeReader.struct(type, Lists.map(members, Expr::type));
    f.context.classes.define(struct, type);
    return new Expr.Construct(struct, members);
  }
}
