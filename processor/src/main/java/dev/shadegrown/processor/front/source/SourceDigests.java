package dev.shadegrown.processor.front.source;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.shadegrown.internal.JavaTokens;
import dev.shadegrown.internal.StaleCode;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Digests of what a shader reached in other files, which {@link StaleCode} compares at run time.
 */
public final class SourceDigests {
  /** Of no file. */
  public static final SourceDigests NONE = new SourceDigests();

  /** A library, or with a path a helper. */
  private record Dependency(String className, @Nullable Path path, StringBuilder digests) {}

  private final Map<CompilationUnitTree, Dependency> files = new LinkedHashMap<>();

  private final Map<Path, Integer> wgsl = new LinkedHashMap<>();

  private SourceDigests() {}

  /** These digests, and those of some WGSL files. */
  public SourceDigests with(List<Path> wgslFiles) {
    SourceDigests all = new SourceDigests();
    all.files.putAll(files);
    for (Path file : wgslFiles) {
      String text = StaleCode.read(file.toFile());
      if (text != null) {
        all.wgsl.put(file, StaleCode.hash(text));
      }
    }
    return all;
  }

  /** The digests of reached code, less that in the shader's own file. */
  public static SourceDigests of(ReachableCode code, TypeElement shader) {
    SourceDigests digests = new SourceDigests();
    CompilationUnitTree own = requireNonNull(code.source(shader)).getCompilationUnit();
    for (Element member : code.members.keySet()) {
      TreePath path = requireNonNull(code.source(member));
      if (!path.getCompilationUnit().equals(own)) {
        digests.add(code, member, path);
      }
    }
    return digests;
  }

  private void add(ReachableCode code, Element member, TreePath path) {
    CompilationUnitTree unit = path.getCompilationUnit();
    SourceFile file = code.workspace.file(unit);
    StoredSource library = code.workspace.storedSource(file);
    String declaration = text(code, member, path);
    String source = library == null ? file.written() : library.text();
    if (declaration.isEmpty()
        || (library == null && file.path() == null)
        || !source.contains(declaration)) {
      return;
    }
    Dependency dependency =
        files.computeIfAbsent(
            unit,
            key ->
                new Dependency(
                    library == null ? Sources.outermost(member).toString() : library.name(),
                    file.path(),
                    new StringBuilder().append(StaleCode.hash(source))));
    JavaTokens tokens = new JavaTokens(declaration);
    dependency.digests.append(' ').append(tokens.count()).append(' ');
    dependency.digests.append(Long.toUnsignedString(tokens.digest(), Character.MAX_RADIX));
  }

  /** A declaration without its modifiers; empty if javac made it up. */
  private static String text(ReachableCode code, Element member, TreePath path) {
    SourceText text = new SourceText(code.workspace, path.getCompilationUnit());
    Tree tree = path.getLeaf();
    int start;
    int end = text.end(tree);
    if (tree instanceof MethodTree method) {
      start = Math.max(text.start(tree), text.end(method.getModifiers()));
    } else {
      start = text.nameStart((VariableTree) tree);
      if (member.getKind() == ElementKind.ENUM_CONSTANT) {
        // With the next constant's name, since their order gives the ordinals.
        List<? extends Element> all =
            requireNonNull(member.getEnclosingElement()).getEnclosedElements();
        int next = all.indexOf(member) + 1;
        if (next < all.size() && all.get(next).getKind() == ElementKind.ENUM_CONSTANT) {
          Tree following = requireNonNull(code.source(all.get(next))).getLeaf();
          end = text.nameStart((VariableTree) following) + all.get(next).getSimpleName().length();
        }
      } else if (code.members.get(member) == ReachableCode.Extent.SIGNATURE) {
        end = start + member.getSimpleName().length();
      }
    }
    return start < end ? text.between(start, end) : "";
  }

  /**
   * The fields of a binder's first line.
   *
   * @param generated a file that was written beside the shader's class
   */
  public List<String> fields(URI generated, String packageName) {
    Path classes = ClassPath.rootOf(generated, packageName);
    List<String> fields = new ArrayList<>();
    for (Dependency file : files.values()) {
      String path = file.path == null ? "" : relative(classes, file.path);
      if (path != null) {
        fields.addAll(List.of(file.className, path, file.digests.toString()));
      }
    }
    wgsl.forEach(
        (file, hash) -> {
          String path = relative(classes, file);
          if (path != null) {
            fields.addAll(List.of("", path, hash.toString()));
          }
        });
    return fields;
  }

  /** Null unless the two share a folder, so that no class names the whole of a machine's path. */
  private static @Nullable String relative(@Nullable Path classes, Path source) {
    if (classes == null
        || !source.startsWith(classes.getRoot())
        || classes.getNameCount() == 0
        || !source.getName(0).equals(classes.getName(0))) {
      return null;
    }
    String path = classes.relativize(source).toString().replace(File.separatorChar, '/');
    return path.contains("\t") || path.contains("\n") ? null : path;
  }
}
