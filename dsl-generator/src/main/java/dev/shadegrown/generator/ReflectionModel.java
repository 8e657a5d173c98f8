package dev.shadegrown.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.palantir.javapoet.ClassName;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The public records and enums of {@code dev.shadegrown.reflect}, read from their source. */
final class ReflectionModel {
  private static final String PACKAGE = "dev.shadegrown.reflect";

  /** A record component. Its type, or for a list that of its elements, is a simple name. */
  record Component(String name, String type, boolean list, boolean nullable) {}

  final Map<ClassName, List<Component>> records = new LinkedHashMap<>();
  final Map<String, ClassName> enums =
      new HashMap<>(Map.of("Stage", ClassName.get("dev.shadegrown", "Stage")));

  ReflectionModel(Path sources) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (Stream<Path> paths = Files.list(sources.resolve(PACKAGE.replace('.', '/')));
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8)) {
      var units =
          files.getJavaFileObjectsFromPaths(
              paths.filter(path -> path.toString().endsWith(".java")).sorted().toList());
      var task = (JavacTask) javac.getTask(null, files, null, List.of("-proc:none"), null, units);
      for (CompilationUnitTree unit : task.parse()) {
        for (Tree tree : unit.getTypeDecls()) {
          if (tree instanceof ClassTree type
              && type.getModifiers().getFlags().contains(Modifier.PUBLIC)) {
            add(type, ClassName.get(PACKAGE, type.getSimpleName().toString()));
          }
        }
      }
    }
  }

  private void add(ClassTree type, ClassName name) {
    List<Component> components = new ArrayList<>();
    if (type.getKind() == Tree.Kind.RECORD) {
      records.put(name, components);
    } else if (type.getKind() == Tree.Kind.ENUM) {
      enums.put(name.simpleName(), name);
    }
    for (Tree member : type.getMembers()) {
      if (member instanceof ClassTree nested
          && !nested.getModifiers().getFlags().contains(Modifier.PRIVATE)) {
        add(nested, name.nestedClass(nested.getSimpleName().toString()));
      } else if (member instanceof VariableTree field
          && !field.getModifiers().getFlags().contains(Modifier.STATIC)) {
        components.add(component(field));
      }
    }
  }

  private static Component component(VariableTree field) {
    String type = field.getType().toString();
    return new Component(
        field.getName().toString(),
        type.replaceFirst("^.*?(\\w+)>?$", "$1"),
        type.startsWith("List<"),
        field.toString().contains("@Nullable"));
  }
}
