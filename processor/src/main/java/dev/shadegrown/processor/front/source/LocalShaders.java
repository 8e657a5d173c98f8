package dev.shadegrown.processor.front.source;

import com.sun.source.tree.ClassTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Span;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic.Kind;

/** Refuses a shader declared inside a method. No round shows one, so it would pass in silence. */
public final class LocalShaders extends TreePathScanner<Void, Void> implements TaskListener {
  private final Trees trees;

  private LocalShaders(Trees trees) {
    this.trees = trees;
  }

  /** Has javac show each class once it has read its bodies; other compilers cannot. */
  public static void watch(ProcessingEnvironment environment) {
    ProcessingEnvironment javac = HostCompiler.unwrap(environment);
    if (javac != null) {
      JavacTask.instance(javac).addTaskListener(new LocalShaders(Trees.instance(javac)));
    }
  }

  @Override
  public void finished(TaskEvent event) {
    if (event.getKind() == TaskEvent.Kind.ANALYZE && event.getTypeElement() != null) {
      TreePath path = trees.getPath(event.getTypeElement());
      if (path != null) {
        scan(path, null);
      }
    }
  }

  @Override
  public Void visitClass(ClassTree tree, Void unused) {
    TreePath path = getCurrentPath();
    if (!tree.getModifiers().getAnnotations().isEmpty() && inCode(path)) {
      Element type = trees.getElement(path);
      if (type != null && Annotations.has(type, "Shader")) {
        String message =
            "annotation processors cannot see a class inside a method, so "
                + tree.getSimpleName()
                + " gets no shader; move it out of the method";
        String text =
            new Diagnostic(true, SourceTag.LOCAL_SHADER, Span.NONE, message, List.of()).text();
        trees.printMessage(Kind.ERROR, text, tree, path.getCompilationUnit());
      }
    }
    return super.visitClass(tree, null);
  }

  private static boolean inCode(TreePath path) {
    TreePath parent = path.getParentPath();
    return parent.getLeaf() instanceof ClassTree ? inCode(parent) : parent.getParentPath() != null;
  }
}
