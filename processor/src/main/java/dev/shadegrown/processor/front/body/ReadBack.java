package dev.shadegrown.processor.front.body;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.front.declaration.ClassFacts;
import dev.shadegrown.processor.front.declaration.DeclarationTag;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * The host makes each record that it reads back by its constructor, which must not change it again.
 */
final class ReadBack {
  private ReadBack() {}

  /** Refuses a write to a buffer that holds a record whose canonical constructor changes values. */
  static void check(Frame f, Type type, Tree write) {
    if (type instanceof Type.Array array) {
      check(f, array.element(), write);
    } else if (type instanceof Type.Struct struct && f.context.readBack.add(struct)) {
      struct.members().forEach(member -> check(f, member.type(), write));
      TypeElement element = f.context.classes.of(f, new Value.Fresh(Exprs.zero(struct)));
      if (element != null && element.getKind() == ElementKind.RECORD) {
        ElementFilter.constructorsIn(element.getEnclosedElements())
            .forEach(constructor -> check(f, constructor, write));
      }
    }
  }

  private static void check(Frame f, ExecutableElement constructor, Tree write) {
    TreePath path = f.context.workspace.declaration(constructor);
    if (path == null) {
      return;
    }
    changes(constructor, path)
        .forEach(
            (change, component) ->
                f.context.diagnostics.error(
                    DeclarationTag.HOST_DATA,
                    f.span(write),
                    "reading this buffer back would run "
                        + Locals.name(Classes.owner(constructor))
                        + "'s constructor again, and it changes "
                        + component
                        + "; move that into a static factory method",
                    new Diagnostic.Note(
                        f.context.workspace.span(new TreePath(path, change)),
                        "it is changed here")));
  }

  /** Where a record's constructor changes a component, and its name; only the canonical one can. */
  static Map<Tree, String> changes(ExecutableElement constructor, TreePath path) {
    List<String> components =
        Lists.map(ClassFacts.fields(Classes.owner(constructor)), Locals::name);
    Map<Tree, String> changes = new LinkedHashMap<>();
    if (!Lists.map(constructor.getParameters(), Locals::name).equals(components)) {
      return changes;
    }
    TreeQueries.each(
        path.getLeaf(),
        tree -> {
          ExpressionTree target = TreeQueries.written(tree);
          for (String component : components) {
            boolean copies =
                target instanceof MemberSelectTree
                    && tree instanceof AssignmentTree assignment
                    && assignment.getExpression() instanceof IdentifierTree source
                    && Names.is(source, component);
            if (target != null && Names.is(target, component) && !copies) {
              changes.put(tree, component);
            }
          }
        });
    return changes;
  }
}
