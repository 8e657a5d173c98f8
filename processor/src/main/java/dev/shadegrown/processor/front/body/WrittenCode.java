package dev.shadegrown.processor.front.body;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Unresolved;
import dev.shadegrown.processor.front.declaration.TypeReader;
import dev.shadegrown.processor.front.declaration.WgslReader;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.wgsl.RawText;
import dev.shadegrown.processor.wgsl.java.WgslFileTag;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Checks the WGSL that a class holds or names, even where no shader calls it, as in a library. */
public final class WrittenCode {
  private WrittenCode() {}

  /** Whether a class has any. */
  public static boolean isIn(TypeElement type) {
    return hasFunctions(type)
        || Lists.any(type.getEnclosedElements(), member -> Annotations.has(member, "Raw"));
  }

  private static boolean hasFunctions(TypeElement type) {
    return !Annotations.strings(type, "ShaderLibrary", "wgsl").isEmpty();
  }

  /** The errors in a class, less those of the raw methods that a shader has {@code reached}. */
  public static List<Diagnostic> check(Workspace workspace, TypeElement type, Set<Tree> reached) {
    Diagnostics diagnostics = new Diagnostics();
    boolean functions =
        hasFunctions(type) && WgslReader.with(workspace, type, diagnostics, file -> file) != null;
    for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
      TreePath path = workspace.declaration(method);
      try {
        if (functions && WgslFunctions.isCandidate(method)) {
          new WgslFunctions(workspace, new TypeReader(workspace, diagnostics), diagnostics)
              .find(method);
        } else if (path != null && !reached.contains(path.getLeaf())) {
          raw(workspace, method, diagnostics);
        }
      } catch (Unresolved javacReportsIt) {
        // A shader that calls it checks it again, once its types exist.
      }
    }
    return diagnostics.all();
  }

  private static void raw(Workspace workspace, ExecutableElement method, Diagnostics diagnostics) {
    for (String code : Annotations.strings(method, "Raw", "wgsl")) {
      List<String> known = new ArrayList<>(Lists.map(method.getParameters(), Locals::name));
      for (int i = 0; i < method.getParameters().size(); i++) {
        known.add("$" + i);
      }
      known.addAll(Lists.map(Classes.owner(method).getEnclosedElements(), Locals::name));
      known.remove(Locals.name(method));
      String fault = RawText.fault(code, known, null);
      if (fault != null) {
        diagnostics.error(WgslFileTag.RAW_CODE, workspace.span(method, "Raw"), fault);
      }
    }
  }
}
