package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Public types and members have comments, but for enum constants, most of which are the names of
 * keys or WebGPU's own. Doclint would also demand a tag for each parameter.
 */
class JavadocTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"dsl-api/src/main/java", "dsl-api/target/generated-sources", "std/src/main/java"})
  void thePublicApiIsDocumented(String folder) throws IOException {
    assertWithMessage("what lacks Javadoc")
        .that(undocumented(Manual.ROOT.resolve(folder)))
        .isEmpty();
  }

  /** The runtime's other packages have public members only so that they can call each other. */
  @Test
  void soAreThePackagesThatTheRuntimeExports() throws IOException {
    Path sources = Manual.ROOT.resolve("runtime/src/main/java");
    List<Path> exported =
        Pattern.compile("exports ([\\w.]+);")
            .matcher(Files.readString(sources.resolve("module-info.java")))
            .results()
            .map(found -> sources.resolve(found.group(1).replace('.', '/')))
            .toList();
    assertThat(exported).hasSize(4);
    for (Path folder : exported) {
      assertWithMessage("what lacks Javadoc").that(undocumented(folder, 1)).isEmpty();
    }
  }

  @Test
  void aMissingCommentIsFound(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("A.java"),
        """
        /** A. */
        public class A {
          public int open;
          int hidden;
          public interface B { void implied(); }
          @Override public String toString() { return ""; }
        }
        """);
    assertThat(undocumented(folder)).containsExactly("A.open", "A.B", "A.B.implied");
  }

  private static List<String> undocumented(Path folder) throws IOException {
    return undocumented(folder, Integer.MAX_VALUE);
  }

  private static List<String> undocumented(Path folder, int depth) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    List<String> missing = new ArrayList<>();
    try (Stream<Path> all = Files.walk(folder, depth);
        var files = javac.getStandardFileManager(null, null, UTF_8)) {
      List<Path> sources = all.filter(file -> file.toString().endsWith(".java")).toList();
      assertThat(sources).isNotEmpty();
      var task =
          (JavacTask)
              javac.getTask(
                  null, files, null, null, null, files.getJavaFileObjectsFromPaths(sources));
      for (CompilationUnitTree unit : task.parse()) {
        if (!String.valueOf(unit.getPackageName()).contains(".internal")) {
          for (Tree type : unit.getTypeDecls()) {
            visit(Trees.instance(task), new TreePath(new TreePath(unit), type), "", missing);
          }
        }
      }
    }
    return missing;
  }

  private static void visit(Trees trees, TreePath path, String owner, List<String> missing) {
    String name =
        switch (path.getLeaf()) {
          case ClassTree type when isApi(type.getModifiers(), path) -> owner + type.getSimpleName();
          case MethodTree method when isApi(method.getModifiers(), path) ->
              owner + method.getName();
          case VariableTree field
              when isApi(field.getModifiers(), path) && !isConstant(field, path) ->
              owner + field.getName();
          default -> null;
        };
    if (name != null && trees.getDocComment(path) == null) {
      missing.add(name);
    }
    if (name != null && path.getLeaf() instanceof ClassTree type) {
      type.getMembers()
          .forEach(member -> visit(trees, new TreePath(path, member), name + ".", missing));
    }
  }

  private static boolean isConstant(VariableTree field, TreePath path) {
    ClassTree owner = (ClassTree) path.getParentPath().getLeaf();
    return owner.getKind() == Tree.Kind.ENUM
        && owner.getSimpleName().contentEquals(field.getType().toString());
  }

  private static boolean isApi(ModifiersTree modifiers, TreePath path) {
    Tree.Kind owner = path.getParentPath().getLeaf().getKind();
    boolean implied = owner == Tree.Kind.INTERFACE || owner == Tree.Kind.ANNOTATION_TYPE;
    return !modifiers.getAnnotations().toString().contains("@Override")
        && (implied
            ? !modifiers.getFlags().contains(Modifier.PRIVATE)
            : modifiers.getFlags().contains(Modifier.PUBLIC)
                || modifiers.getFlags().contains(Modifier.PROTECTED));
  }
}
