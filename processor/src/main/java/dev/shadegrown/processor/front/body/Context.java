package dev.shadegrown.processor.front.body;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.shadegrown.RecursionDepth;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Unresolved;
import dev.shadegrown.processor.front.constant.Evaluator;
import dev.shadegrown.processor.front.declaration.ClassFacts;
import dev.shadegrown.processor.front.declaration.TypeReader;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** What all functions of one shader share. */
final class Context {
  final Workspace workspace;
  final Diagnostics diagnostics;
  final TypeReader typeReader;
  final Evaluator evaluator = new Evaluator();
  final PipelineValues pipelineValues = new PipelineValues(evaluator);
  final Classes classes;
  final Specialiser specialiser = new Specialiser();
  final WgslCalls wgslCalls = new WgslCalls();
  final Statics statics = new Statics();
  final StaticTables tables = new StaticTables();

  /** Whether values of sealed interfaces are unions; see {@link NeedsTags}. */
  final boolean tagged;

  /** The bindings that shader code may write. */
  final Set<Variable> writable = new HashSet<>();

  /** The textures that the host may leave out. */
  final Set<Variable> withFallback = new HashSet<>();

  /**
   * The entries' built-in inputs, which are far below the sign bit even where they are unsigned.
   */
  final Set<Variable> ids = new HashSet<>();

  /** The structs in written buffers, once {@link ReadBack} has seen them. */
  final Set<Type> readBack = new HashSet<>();

  /** Where each lambda and method reference stands. */
  final Map<Tree, TreePath> closures = new HashMap<>();

  /** Each lambda is named for the first variable or parameter that holds it. */
  final Map<Tree, String> closureNames = new HashMap<>();

  /** For the recursive methods that state no depth of their own. */
  int recursionDepth = RecursionDepth.DEFAULT;

  /** How deep the translator is in trees, across calls. */
  int depth;

  Context(Workspace workspace, Diagnostics diagnostics, TypeReader typeReader, boolean tagged) {
    this.tagged = tagged;
    this.workspace = workspace;
    this.diagnostics = diagnostics;
    this.typeReader = typeReader;
    classes = new Classes(workspace);
  }

  /** The declaration's tree, or null if there is no source. */
  @Nullable TreePath source(Element element) {
    TreePath path = workspace.declaration(element);
    if (path != null && !(element instanceof TypeElement)) {
      workspace.reach(path);
      if (workspace.hasJavacError(path)) {
        throw new Unresolved(workspace.span(path));
      }
    }
    return path;
  }

  String doc(Element element) {
    return ClassFacts.doc(workspace, element);
  }
}
