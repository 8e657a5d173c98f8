package dev.shadegrown.processor.front.source;

import com.sun.source.doctree.DocCommentTree;
import com.sun.source.doctree.DocTree;
import com.sun.source.doctree.ParamTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import javax.tools.Diagnostic.Kind;
import org.jspecify.annotations.Nullable;

/** Prints a message in the Javadoc of a field or a record component. */
final class JavadocMessages {
  private JavadocMessages() {}

  /** Returns whether the compiler knows a comment to print it at. */
  static boolean print(Trees trees, Kind kind, String message, Tree at, CompilationUnitTree unit) {
    if (!(trees instanceof DocTrees docs && at instanceof VariableTree variable)) {
      return false;
    }
    TreePath path = trees.getPath(unit, at);
    DocCommentTree comment = docs.getDocCommentTree(path);
    DocTree place = comment;
    if (comment == null) {
      comment = docs.getDocCommentTree(path.getParentPath());
      place = comment == null ? null : parameterTag(comment, variable.getName().toString());
    }
    if (place != null) {
      docs.printMessage(kind, message, place, comment, unit);
    }
    return place != null;
  }

  /** javac takes a tag that does not start a line as part of the text before it. */
  private static @Nullable DocTree parameterTag(DocCommentTree comment, String name) {
    DocTree around = comment.toString().contains("@param " + name + " ") ? comment : null;
    for (DocTree tag : comment.getBlockTags()) {
      if (tag instanceof ParamTree parameter && parameter.getName().getName().contentEquals(name)) {
        return tag;
      }
      around = tag.toString().contains("@param " + name + " ") ? tag : around;
    }
    return around;
  }
}
