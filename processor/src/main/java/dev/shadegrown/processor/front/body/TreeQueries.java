package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.Element;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Questions about a tree that are answered before it is translated. */
final class TreeQueries {
  private TreeQueries() {}

  static ExpressionTree unwrap(ExpressionTree tree) {
    return tree instanceof ParenthesizedTree inner ? unwrap(inner.getExpression()) : tree;
  }

  /** Visits a tree and all trees in it. */
  static void each(Tree tree, Consumer<Tree> visitor) {
    new TreeScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void scan(@Nullable Tree node, @Nullable Void unused) {
        if (node != null) {
          visitor.accept(node);
        }
        return super.scan(node, null);
      }
    }.scan(tree, null);
  }

  /** What an assignment, an increment or a decrement writes; null for other trees. */
  static @Nullable ExpressionTree written(Tree tree) {
    if (tree instanceof AssignmentTree assignment) {
      return unwrap(assignment.getVariable());
    } else if (tree instanceof CompoundAssignmentTree assignment) {
      return unwrap(assignment.getVariable());
    }
    return tree instanceof UnaryTree unary && tree.getKind().name().endsWith("CREMENT")
        ? unwrap(unary.getExpression())
        : null;
  }

  /** The variables that are assigned after their declaration. */
  static Set<Element> reassigned(Frame f, Tree code) {
    Set<Element> found = new HashSet<>();
    each(
        code,
        tree -> {
          if (written(tree) instanceof IdentifierTree name) {
            found.add(f.context.workspace.trees().getElement(f.path(name)));
          }
        });
    return found;
  }

  /** The elements that a tree names, with those of the local classes that it instantiates. */
  static Set<Element> mentions(Frame f, Tree code) {
    Set<Element> found = new LinkedHashSet<>();
    collect(f, code, found);
    return found;
  }

  private static void collect(Frame f, Tree code, Set<Element> found) {
    Trees trees = f.context.workspace.trees();
    each(
        code,
        tree -> {
          boolean names =
              tree instanceof IdentifierTree
                  || (tree instanceof MemberSelectTree select
                      && select.getIdentifier().contentEquals("this"));
          Element element = names ? trees.getElement(f.path(tree)) : null;
          if (element != null
              && found.add(element)
              && element instanceof TypeElement type
              && type.getNestingKind() == NestingKind.LOCAL) {
            collect(f, requireNonNull(trees.getTree(type)), found);
          }
        });
  }
}
