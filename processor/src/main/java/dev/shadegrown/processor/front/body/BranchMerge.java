package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values that meet from several branches, and so must have one shape. */
final class BranchMerge {
  private final Frame f;
  private final String name;
  private final boolean temporary;
  private final List<Stmt> scope;
  private final int position;
  private final int opened;
  private final List<Expr> leaves = new ArrayList<>();
  private @Nullable Shape shape;
  private Value.Mark mark = Value.Mark.NONE;

  /** Opens a merge whose variables are declared at the present end of {@code scope}. */
  BranchMerge(Frame f, List<Stmt> scope, String name, boolean temporary) {
    this.f = f;
    this.name = name;
    this.temporary = temporary;
    this.scope = scope;
    position = scope.size();
    opened = f.aliases.now();
  }

  /** Opens a merge for the result of an expression. */
  BranchMerge(Frame f, String name) {
    this(f, f.out(), name, true);
  }

  /** Refuses a second value whose shape differs from the first's. */
  static Shape agree(Frame f, @Nullable Shape first, Shape second, Tree at) {
    if (first != null && !first.equals(second)) {
      NeedsTags.request(f);
      SealedValues.refuseInterface(
          f,
          second instanceof Shape.Leaf leaf
              ? f.context.classes.of(f, new Value.Data(Exprs.zero(leaf.type())))
              : null,
          at);
      throw f.refuse(
          BodyTag.RUNTIME_CHOICE,
          at,
          "a GPU cannot choose between "
              + first.describe()
              + " and "
              + (first.describe().equals(second.describe()) ? "a different one" : second.describe())
              + " while it runs; put the if around the code that uses them, as in c ? a[i] : b[i],"
              + " or make them records of one sealed interface");
    }
    return second;
  }

  void put(Value value, Tree at) {
    ValueSplitter split =
        new ValueSplitter(f, at, root -> root.local() && f.aliases.birth(root) > opened);
    Shape next = agree(f, shape, split.add(value, name), at);
    List<Expr> values = new ArrayList<>();
    for (ValueSplitter.Leaf leaf : split.leaves()) {
      if (shape == null) {
        Type type = leaf.expr().type();
        Variable variable =
            temporary
                ? Variable.temporary(leaf.name(), type, Variable.Kind.VAR)
                : new Variable(leaf.name(), type, Variable.Kind.VAR);
        scope.add(position, new Stmt.Declare(variable, Exprs.zero(type), f.span(at)));
        f.aliases.create(variable, opened);
        leaves.add(variable.read());
      }
      if (leaf.owner() && !temporary) {
        f.aliases.move(leaf.expr(), at);
        f.aliases.replace(leaves.get(values.size()), at);
      }
      // One leaf's new value may read another's old one.
      values.add(
          split.leaves().size() > 1 && !temporary
              ? EvaluationOrder.freeze(f, leaf.expr())
              : leaf.expr());
    }
    shape = next;
    for (int i = 0; i < values.size(); i++) {
      f.emit(new Stmt.Assign(leaves.get(i), values.get(i), f.span(at)));
    }
    if (!temporary) {
      f.wrote(null);
    }
    if (value instanceof Value.Data data && data.mark() != Value.Mark.NONE) {
      mark = data.mark();
    }
  }

  /** Whether the variable owns what it holds, so that assigning it replaces a slot. */
  @Nullable Expr owner() {
    return shape != null && ValueSplitter.moves(shape) ? leaves.get(0) : null;
  }

  boolean isSet() {
    return shape != null;
  }

  /** The value, still in the merge's own variables. */
  Value peek(Tree at) {
    return ValueSplitter.join(requireNonNull(shape), leaves, Map.of(), opened, f.span(at));
  }

  Value get(Tree at) {
    if (shape == null) {
      throw f.failed
          ? new AbandonedStatement()
          : f.refuse(
              BodyTag.UNSUPPORTED,
              at,
              "this never gets a value, and shaders have no null; give it one");
    }
    if (ValueSplitter.moves(shape)) {
      return temporary
          ? new Value.Fresh(leaves.get(0))
          : new Value.Ref(leaves.get(0), f.aliases.now());
    }
    Value value = peek(at);
    return value instanceof Value.Data data
        ? new Value.Data(data.expr(), mark)
        : EvaluationOrder.freeze(f, value);
  }
}
