package dev.shadegrown.processor.front.body;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.front.declaration.ClassFacts;
import dev.shadegrown.processor.front.source.Workspace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Finds host code that changes a static array or object, which the shader's copy would miss. It
 * follows the reference into locals, and into the methods whose source is known.
 */
final class StaticWrites {
  /** The JDK's methods that change their first argument. */
  private static final Set<String> MUTATORS =
      Set.of("fill", "setAll", "parallelSetAll", "sort", "parallelSort", "nextBytes");

  private final Workspace workspace;
  private final Trees trees;
  private final Set<Element> followed = new HashSet<>();
  private final List<TreePath> writes = new ArrayList<>();

  private StaticWrites(Workspace workspace) {
    this.workspace = workspace;
    trees = workspace.trees();
  }

  /** The places that may change what a static field refers to. */
  static List<TreePath> find(Workspace workspace, VariableElement field, TreePath declaration) {
    Set<CompilationUnitTree> units = new LinkedHashSet<>(List.of(declaration.getCompilationUnit()));
    if (!field.getModifiers().contains(Modifier.PRIVATE)) {
      // Other files must name the class to reach the field.
      units.addAll(workspace.unitsNaming(Locals.name(Classes.owner(field))));
    }
    StaticWrites search = new StaticWrites(workspace);
    units.forEach(unit -> search.follow(field, new TreePath(unit), false));
    return search.writes;
  }

  static void refuseAny(Frame f, VariableElement field, TreePath declaration, Tree at) {
    List<TreePath> writes = find(f.context.workspace, field, declaration);
    if (!writes.isEmpty()) {
      throw f.refuse(
          BodyTag.STATIC,
          at,
          field
              + " is changed after its initialiser, and a shader holds a copy made at compile time;"
              + " build it in the initialiser, from a static method if need be, or make it a"
              + " component",
          new Diagnostic.Note(f.context.workspace.span(writes.get(0)), "it may be changed here"));
    }
  }

  /** Looks at each use of a variable that holds the reference, or a part of what it refers to. */
  private void follow(Element variable, TreePath scope, boolean part) {
    new TreePathScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree != null && Names.is(tree, Locals.name(variable))) {
          TreePath path = new TreePath(getCurrentPath(), tree);
          if (variable.equals(trees.getElement(path))) {
            use(path, part);
          }
        }
        return super.scan(tree, null);
      }
    }.scan(scope, null);
  }

  private void enter(@Nullable Element variable, @Nullable TreePath scope) {
    if (variable != null && scope != null && followed.add(variable)) {
      follow(variable, scope, false);
    }
  }

  /**
   * Looks at what is done with an expression; {@code part} tells a slot inside from the variable.
   */
  private void use(TreePath path, boolean part) {
    Tree tree = path.getLeaf();
    TreePath above = path.getParentPath();
    Tree parent = above.getLeaf();
    TypeMirror type = trees.getTypeMirror(path);
    if (tree.equals(TreeQueries.written(parent))) {
      if (part) {
        writes.add(above);
      }
      return;
    }
    if (type == null || type.getKind().isPrimitive()) {
      return;
    }
    if (parent instanceof ParenthesizedTree
        || parent instanceof ConditionalExpressionTree
        || parent instanceof TypeCastTree) {
      use(above, part);
    } else if (parent instanceof ArrayAccessTree || parent instanceof MemberSelectTree) {
      if (trees.getElement(above) instanceof ExecutableElement method) {
        receive(method, above);
      } else {
        use(above, true);
      }
    } else if (parent instanceof VariableTree) {
      enter(trees.getElement(above), above.getParentPath());
    } else if (parent instanceof EnhancedForLoopTree loop) {
      enter(trees.getElement(new TreePath(above, loop.getVariable())), above);
    } else if (parent instanceof MethodInvocationTree call
        && trees.getElement(above) instanceof ExecutableElement method) {
      pass(method, call.getArguments().indexOf(tree), above);
    }
  }

  private void pass(ExecutableElement method, int position, TreePath call) {
    if (JdkCalls.owns(method)) {
      if (position
          == (Locals.name(method).equals("arraycopy")
              ? 2
              : MUTATORS.contains(Locals.name(method)) ? 0 : -1)) {
        writes.add(call);
      }
    } else if (position >= 0 && position < method.getParameters().size()) {
      enter(method.getParameters().get(position), workspace.declaration(method));
    }
  }

  /** A method that is called on the reference changes it through its fields. */
  private void receive(ExecutableElement method, TreePath select) {
    TreePath body = JdkCalls.owns(method) ? null : workspace.declaration(method);
    if (body == null && Classes.owner(method).getKind() == ElementKind.RECORD) {
      use(select.getParentPath(), true);
    } else if (body != null && followed.add(method)) {
      for (VariableElement field : ClassFacts.fields(Classes.owner(method))) {
        follow(field, body, true);
      }
    }
  }
}
