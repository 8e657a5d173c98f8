package dev.shadegrown.processor.front.source;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Visits what code names, except in the branch that a flag such as {@code DEBUG} rules out. */
public abstract class LiveCodeScanner extends TreePathScanner<@Nullable Void, @Nullable Void> {
  private final Trees trees;

  /** Scans the trees of this compiler. */
  protected LiveCodeScanner(Workspace workspace) {
    trees = workspace.trees();
  }

  /** Takes a class, a method, a constructor or a variable that the code names. */
  protected abstract void use(Element element, Tree at);

  /** Takes a branch that is not visited. */
  protected void skip(Tree branch) {}

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (tree != null) {
      note(new TreePath(getCurrentPath(), tree));
    }
    return super.scan(tree, null);
  }

  @Override
  public @Nullable Void scan(TreePath path, @Nullable Void unused) {
    note(path);
    return super.scan(path, null);
  }

  private void note(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof IdentifierTree
        || tree instanceof MemberSelectTree
        || tree instanceof MemberReferenceTree
        || tree instanceof NewClassTree) {
      Element element = trees.getElement(path);
      if (element != null) {
        use(element, tree);
      }
    }
  }

  @Override
  public @Nullable Void visitIf(IfTree tree, @Nullable Void unused) {
    if (!(constant(getCurrentPath(), tree.getCondition()) instanceof Boolean holds)) {
      return super.visitIf(tree, null);
    }
    Tree dead = holds ? tree.getElseStatement() : tree.getThenStatement();
    if (dead != null) {
      skip(dead);
    }
    scan(tree.getCondition(), null);
    return scan(holds ? tree.getThenStatement() : tree.getElseStatement(), null);
  }

  private @Nullable Object constant(TreePath parent, Tree tree) {
    TreePath path = new TreePath(parent, tree);
    if (tree instanceof ParenthesizedTree inner) {
      return constant(path, inner.getExpression());
    } else if (tree instanceof UnaryTree not) {
      return constant(path, not.getExpression()) instanceof Boolean value ? !value : null;
    } else if (tree instanceof LiteralTree literal) {
      return literal.getValue();
    }
    return trees.getElement(path) instanceof VariableElement flag ? flag.getConstantValue() : null;
  }
}
