package dev.shadegrown.processor.front.body;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;

/**
 * {@code T t = a; a = b; b = t;} on arrays and mutable objects. Each ends with one owner, so their
 * contents can change places, though each statement alone would make a second owner.
 */
final class Swaps {
  static final int STATEMENTS = 3;

  private Swaps() {}

  /** Reads the first statements as a swap, if that is what they are. */
  static boolean read(Frame f, List<? extends StatementTree> trees) {
    if (!(trees.size() >= STATEMENTS
        && trees.get(0) instanceof VariableTree kept
        && kept.getInitializer() != null
        && assignment(trees.get(1)) instanceof AssignmentTree first
        && assignment(trees.get(2)) instanceof AssignmentTree second
        && !f.mirror(first).getKind().isPrimitive()
        && Names.is(second.getExpression(), kept.getName().toString())
        && samePlace(kept.getInitializer(), first.getVariable())
        && samePlace(first.getExpression(), second.getVariable())
        && !f.reassigned.contains(f.element(kept)))) {
      return false;
    }
    if (!(Assignments.slot(f, first.getVariable()) instanceof Value.Cell a
        && Assignments.slot(f, second.getVariable()) instanceof Value.Cell b
        && a.place().type().equals(b.place().type())
        && a.place().type().mutable()
        && copyable(a.place().type()))) {
      return false;
    }
    Span span = f.span(kept);
    Expr left =
        EvaluationOrder.freezeIndices(
            f, f.aliases.use(new Value.Ref(a.place(), f.aliases.now()), first));
    Expr right =
        EvaluationOrder.freezeIndices(
            f, f.aliases.use(new Value.Ref(b.place(), f.aliases.now()), second));
    Expr old =
        f.declare(
            new Variable(kept.getName().toString(), left.type(), Variable.Kind.LET), left, span);
    Places.store(f, left, new Value.Fresh(right), first);
    Places.store(f, right, new Value.Fresh(old), second);
    f.locals.put(f.element(kept), new Value.Ref(right, f.aliases.now()));
    return true;
  }

  private static Tree assignment(StatementTree statement) {
    return statement instanceof ExpressionStatementTree expression
        ? expression.getExpression()
        : statement;
  }

  /**
   * Whether two trees name one variable, field or element, whose indices the swap cannot change.
   */
  private static boolean samePlace(ExpressionTree a, ExpressionTree b) {
    return plain(a) && a.toString().equals(b.toString());
  }

  private static boolean plain(ExpressionTree place) {
    if (place instanceof ArrayAccessTree access) {
      boolean[] simple = {true};
      TreeQueries.each(
          access.getIndex(),
          part ->
              simple[0] &=
                  part instanceof IdentifierTree
                      || part instanceof LiteralTree
                      || part instanceof BinaryTree
                      || part instanceof ParenthesizedTree);
      return simple[0] && plain(access.getExpression());
    }
    return place instanceof MemberSelectTree select
        ? plain(select.getExpression())
        : place instanceof IdentifierTree;
  }

  private static boolean copyable(Type type) {
    if (type instanceof Type.Array array) {
      return !array.runtimeSized() && copyable(array.element());
    }
    return type instanceof Type.Struct struct
        ? Lists.all(struct.members(), member -> copyable(member.type()))
        : !(type instanceof Type.Atomic);
  }
}
