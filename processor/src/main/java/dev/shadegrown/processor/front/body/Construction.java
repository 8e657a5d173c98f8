package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.front.declaration.ClassFacts;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** A constructor at work. Until it ends, the object's fields are variables of their own. */
final class Construction {
  private final Frame f;
  private final Value.Composite surroundings;
  private final List<VariableElement> fields;

  /** Fields set once, outside any branch or loop, that need no variable unless they are used. */
  private final Map<VariableElement, Value> pending = new HashMap<>();

  private final Map<VariableElement, Value> slots = new HashMap<>();
  private final Deque<Label> exits = new ArrayDeque<>();

  Construction(Frame f, Value.Composite surroundings) {
    this.f = f;
    this.surroundings = surroundings;
    fields = ClassFacts.fields((TypeElement) surroundings.identity());
    f.self = surroundings;
  }

  /** Reads the constructor, and returns the object from the frame. */
  void read(ExecutableElement constructor, TreePath path, List<Value> arguments) {
    f.construction = this;
    run(constructor, path, arguments);
    if (f.failed) {
      return;
    }
    Tree at = path.getLeaf();
    for (VariableElement field : fields) {
      Type type =
          slots.containsKey(field) ? null : f.context.typeReader.peek(field.asType(), field);
      if (type != null && !type.mutable() && !type.opaque()) {
        pending.putIfAbsent(field, new Value.Data(Exprs.zero(Conversions.computed(type))));
      }
    }
    Map<Object, Value> parts = new LinkedHashMap<>(surroundings.parts());
    fields.forEach(
        field ->
            parts.put(field, pending.containsKey(field) ? pending.get(field) : settled(field, at)));
    Value.Composite whole = new Value.Composite(surroundings.identity(), parts);
    Map<Object, Value> owned = new LinkedHashMap<>(parts);
    Set<Expr> aliases = new HashSet<>();
    owned.replaceAll(
        (key, part) ->
            part instanceof Value.Ref ref
                    && ref.place() instanceof Expr.Read read
                    && read.variable().kind() == Variable.Kind.VAR
                    && aliases.add(read)
                ? new Value.Fresh(f.aliases.use(ref, at))
                : part);
    if (ObjectCreation.packable(whole)
        && !Lists.any(
            owned.values(), part -> part instanceof Value.Ref || part instanceof Value.Composite)) {
      f.returns.add(ObjectCreation.finish(f, new Value.Composite(whole.identity(), owned), at), at);
    } else {
      fields.forEach(field -> parts.put(field, settled(field, at)));
      f.returns.add(whole, at);
    }
  }

  private Value settled(VariableElement field, Tree at) {
    Value slot = field(field, at);
    if (slot instanceof Value.Rebindable variable && !variable.merge().isSet()) {
      throw f.refuse(
          BodyTag.NULL,
          at,
          "the field "
              + field
              + " stays null, and shaders have no null; set it in the constructor, or link objects"
              + " by their indices in an array");
    }
    return slot instanceof Value.Rebindable || isFinal(field)
        ? EvaluationOrder.settle(f, Names.contents(f, slot, at), Locals.name(field))
        : slot;
  }

  private void run(ExecutableElement constructor, TreePath path, List<Value> arguments) {
    MethodTree tree = (MethodTree) path.getLeaf();
    f.within(
        path,
        () -> {
          Methods.bind(f, tree.getParameters(), arguments);
          boolean[] returns = {false};
          TreeQueries.each(
              tree,
              part ->
                  returns[0] |= part instanceof ReturnTree exit && exit.getExpression() == null);
          exits.push(new Label("constructor"));
          if (returns[0]) {
            Jumps.block(f, exits.element(), f.capture(() -> Statements.read(f, tree.getBody())));
            f.aliases.land();
          } else {
            Statements.read(f, tree.getBody());
          }
          exits.pop();
          if (Classes.owner(constructor).getKind() == ElementKind.RECORD) {
            // javac adds a compact constructor's assignments only when it writes the class file.
            for (int i = 0; i < arguments.size() && arguments.size() == fields.size(); i++) {
              VariableElement field = fields.get(i);
              Value parameter =
                  requireNonNull(f.locals.get(f.element(tree.getParameters().get(i))));
              if (!pending.containsKey(field) && !slots.containsKey(field)) {
                set(field, Names.contents(f, parameter, tree), tree);
              }
            }
          }
        });
  }

  /** A {@code return} in a constructor. */
  void leave(Tree at) {
    Jumps.jump(f, new Stmt.Break(exits.element(), f.span(at)));
  }

  /** {@code this(...)} or {@code super(...)}, after which the class's own initialisers run. */
  void chain(ExecutableElement constructor, MethodInvocationTree call) {
    String owner = Classes.owner(constructor).getQualifiedName().toString();
    if (!Set.of("java.lang.Object", "java.lang.Record", "java.lang.Enum").contains(owner)) {
      TreePath path = f.context.source(constructor);
      if (path == null) {
        throw f.refuse(BodyTag.NO_SOURCE, call, Calls.noSource(constructor));
      }
      List<Value> arguments =
          Calls.convert(
              f,
              constructor,
              Calls.spread(f, constructor, EvaluationOrder.of(f, call.getArguments()), call),
              call);
      run(
          constructor,
          path,
          Lists.map(arguments, argument -> EvaluationOrder.settle(f, argument, "argument")));
    }
    if (Names.is(call.getMethodSelect(), "super")) {
      TreePath type = f.path(call).getParentPath().getParentPath();
      ((ClassTree) type.getLeaf())
          .getMembers()
          .forEach(member -> initialise(new TreePath(type, member)));
    }
  }

  private void initialise(TreePath member) {
    if (member.getLeaf() instanceof BlockTree block && !block.isStatic()) {
      f.within(member, () -> Statements.read(f, block));
    } else if (member.getLeaf() instanceof VariableTree variable
        && variable.getInitializer() != null
        && f.element(variable) instanceof VariableElement field
        && !Classes.isStatic(field)) {
      ExpressionTree source = variable.getInitializer();
      f.within(
          requireNonNull(f.context.source(field)),
          () ->
              f.attempt(
                  () ->
                      assign(
                          field,
                          source,
                          () ->
                              Conversions.assign(
                                  f, Expressions.value(f, source), field.asType(), source),
                          variable)));
    }
  }

  /** Whether a tree names a field of the object under construction. */
  boolean builds(ExpressionTree tree) {
    boolean ownField =
        tree instanceof IdentifierTree
            || (tree instanceof MemberSelectTree select
                && select.getExpression() instanceof IdentifierTree self
                && Names.is(self, "this"));
    return ownField && fields.contains(f.element(tree));
  }

  void assign(VariableElement field, ExpressionTree source, Supplier<Value> reader, Tree at) {
    try {
      set(
          field,
          source instanceof NewArrayTree array ? ArrayCreation.read(f, array, field) : reader.get(),
          at);
    } catch (AbandonedStatement e) {
      slots.put(field, Value.Absent.POISON);
      throw e;
    }
  }

  private void set(VariableElement field, Value value, Tree at) {
    if (!f.atTop() || slots.containsKey(field)) {
      Assignments.toSlot(f, slot(field, at, true), value, at);
    } else if (value instanceof Value.Fresh) {
      pending.put(field, Locals.fixed(f, field, value, at, true));
    } else {
      pending.put(field, EvaluationOrder.freeze(f, value));
    }
  }

  /** A field, as a slot. */
  Value field(VariableElement field, Tree at) {
    return slot(field, at, false);
  }

  private Value slot(VariableElement field, Tree at, boolean assigning) {
    Value known = slots.get(field);
    if (known != null) {
      return known;
    }
    Value value = pending.remove(field);
    Type type = value != null ? null : f.context.typeReader.peek(field.asType(), field);
    if (value == null
        && type != null
        && !type.opaque()
        && !(type instanceof Type.Array array && array.runtimeSized())
        && !(assigning && type.mutable())) {
      value =
          type.mutable()
              ? new Value.Fresh(Exprs.zero(type))
              : new Value.Data(Exprs.zero(Conversions.computed(type)));
    }
    Value first = value;
    // Declared outside any branch or loop, so that all later code sees it.
    f.into(f.top, () -> slots.put(field, declare(field, first, at)));
    return requireNonNull(slots.get(field));
  }

  private Value declare(VariableElement field, @Nullable Value first, Tree at) {
    if (first == null) {
      return new Value.Rebindable(new BranchMerge(f, f.top, Locals.name(field), false));
    } else if (first instanceof Value.Data data) {
      return Locals.cell(f, field, data.expr(), at);
    }
    return first instanceof Value.Fresh fresh ? Locals.cell(f, field, fresh.expr(), at) : first;
  }

  /** The object as far as it is built, for a method call or a lambda. */
  Value snapshot(Tree at) {
    Map<Object, Value> parts = new LinkedHashMap<>(surroundings.parts());
    for (VariableElement field : fields) {
      Value slot = field(field, at);
      if (!(slot instanceof Value.Rebindable variable) || variable.merge().isSet()) {
        parts.put(field, slot instanceof Value.Rebindable ? Names.contents(f, slot, at) : slot);
      }
    }
    return new Value.Composite(surroundings.identity(), parts);
  }

  private static boolean isFinal(VariableElement field) {
    return field.getModifiers().contains(Modifier.FINAL);
  }
}
