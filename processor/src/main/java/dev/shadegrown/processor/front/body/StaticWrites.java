package dev.shadegrown.processor.front.body;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Span;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;

/** Finds host code that changes a static array or object, which the shader's copy would miss. */
final class StaticWrites {
  private static final Set<String> MUTATORS =
      Set.of("fill", "setAll", "parallelSetAll", "sort", "parallelSort", "nextBytes");

  private StaticWrites() {}

  static void refuseAny(Frame f, VariableElement field, TreePath declaration, Tree at) {
    Set<CompilationUnitTree> units = new LinkedHashSet<>(List.of(declaration.getCompilationUnit()));
    if (!field.getModifiers().contains(Modifier.PRIVATE)) {
      // Other files must name the class to reach the field.
      units.addAll(f.context.workspace.unitsNaming(Locals.name(Classes.owner(field))));
    }
    for (CompilationUnitTree unit : units) {
      boolean home = unit.equals(declaration.getCompilationUnit());
      Predicate<Tree> names =
          tree -> {
            if (!Names.is(tree, field.getSimpleName().toString())) {
              return false;
            }
            if (home) {
              return field.equals(
                  f.context.workspace.trees().getElement(TreePath.getPath(unit, tree)));
            }
            return tree instanceof MemberSelectTree select
                ? Names.is(select.getExpression(), Classes.owner(field).getSimpleName().toString())
                : unit.getImports().stream()
                    .anyMatch(
                        line ->
                            line.isStatic()
                                && line.getQualifiedIdentifier()
                                    .toString()
                                    .startsWith(Classes.owner(field).getQualifiedName() + "."));
          };
      Scans.each(
          unit,
          tree -> {
            if (writes(tree, names)) {
              Span write = f.context.workspace.span(TreePath.getPath(unit, tree));
              throw f.refuse(
                  BodyTag.STATIC,
                  at,
                  field
                      + " is changed after its initialiser, and a shader holds a copy made at"
                      + " compile time; build it in the initialiser, from a static method if need"
                      + " be, or make it a component",
                  new Diagnostic.Note(write, "it may be changed here"));
            }
          });
    }
  }

  private static boolean writes(Tree tree, Predicate<Tree> names) {
    if (tree instanceof BlockTree block && block.isStatic()) {
      boolean[] mentioned = {false};
      Scans.each(block, part -> mentioned[0] |= names.test(part));
      return mentioned[0];
    }
    if (tree instanceof MethodInvocationTree call && !call.getArguments().isEmpty()) {
      if (Names.is(call.getMethodSelect(), "arraycopy") && call.getArguments().size() == 5) {
        return under(call.getArguments().get(2), names);
      }
      return MUTATORS.stream().anyMatch(name -> Names.is(call.getMethodSelect(), name))
          && under(call.getArguments().get(0), names);
    }
    ExpressionTree target = Scans.written(tree);
    return target != null && under(target, names);
  }

  private static boolean under(ExpressionTree tree, Predicate<Tree> names) {
    return names.test(tree)
        || (tree instanceof ArrayAccessTree access && under(access.getExpression(), names))
        || (tree instanceof MemberSelectTree select && under(select.getExpression(), names));
  }
}
