package dev.shadegrown.cli;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compiles the previewed file again and again, with one javac that stays warm. */
final class PreviewCompiler {
  private final Path file;
  private final InProcessJavac compiler;
  private final Map<File, String> stamps = new HashMap<>();
  private List<Outline> lastGood = List.of();

  PreviewCompiler(Path file, CompilerOptions options) {
    this.file = file;
    List<String> arguments = new ArrayList<>(options.javacArguments());
    // Both shorten a reload: javac sets up every visible module again in each round.
    arguments.addAll(List.of("-Ashadegrown.glsl=none", "--limit-modules", "java.se"));
    arguments.add("-Ashadegrown.previewInputs");
    compiler = new InProcessJavac(arguments);
  }

  /** Returns whether the file, or one that it uses, was saved since it was last compiled. */
  boolean isStale() {
    return stamps.entrySet().stream()
        .anyMatch(seen -> !seen.getValue().equals(stamp(seen.getKey())));
  }

  PreviewShader compile() throws IOException {
    stamps.replaceAll((source, old) -> stamp(source));
    watch(file);
    List<Outline> sources = SourceTree.closure(List.of(file), compiler);
    sources.forEach(source -> watch(source.file().path()));
    Outline main = sources.getFirst();
    Optional<Map.Entry<String, ClassTree>> found =
        main.types().entrySet().stream()
            .filter(type -> entry(type.getValue(), "FragmentEntry").isPresent())
            .findFirst();
    try (TemporaryFolder classes = TemporaryFolder.create()) {
      compiler.compile(sources, classes.path());
      lastGood = sources;
      // Until now the files that it used before were watched too, since one of them may be the fix.
      stamps.keySet().retainAll(sources.stream().map(each -> each.file().path().toFile()).toList());
      Map.Entry<String, ClassTree> shader =
          found.orElseThrow(
              () -> new UserError(file + " has no @Shader with a @FragmentEntry to preview"));
      String stem = shader.getKey().replace('$', '_');
      ClassTree type = shader.getValue();
      String vertex = entry(type, "VertexEntry").orElse(null);
      String fragment = entry(type, "FragmentEntry").orElseThrow();
      Class<?> binder = new MemoryLoader(classes.path()).loadClass(stem + "Gpu");
      Path inputs = classes.path().resolve(stem.replace('.', '/') + ".inputs");
      return new PreviewShader(binder, vertex, fragment, Files.readAllLines(inputs));
    } catch (ClassNotFoundException e) {
      throw new UserError("the type with the @FragmentEntry in " + file + " needs @Shader");
    }
  }

  /** Silently repeats the last good compile to warm the JVM, and returns whether there was one. */
  boolean rehearse() {
    if (lastGood.isEmpty()) {
      return false;
    }
    try (TemporaryFolder classes = TemporaryFolder.create()) {
      return compiler.succeeds(lastGood, classes.path(), Writer.nullWriter());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void watch(Path source) {
    stamps.computeIfAbsent(source.toFile(), PreviewCompiler::stamp);
  }

  private static String stamp(File source) {
    return source.lastModified() + " " + source.length();
  }

  private static Optional<String> entry(ClassTree type, String annotation) {
    for (Tree member : type.getMembers()) {
      if (member instanceof MethodTree method
          && method.getModifiers().getAnnotations().stream()
              .anyMatch(given -> given.getAnnotationType().toString().endsWith(annotation))) {
        return Optional.of(method.getName().toString());
      }
    }
    return Optional.empty();
  }
}
