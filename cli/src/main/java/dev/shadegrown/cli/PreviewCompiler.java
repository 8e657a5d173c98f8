package dev.shadegrown.cli;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Compiles the previewed file again and again, with one javac that stays warm. */
final class PreviewCompiler {
  private final Path file;
  private final InProcessJavac compiler;
  private final WatchedSources watched;
  private List<Outline> lastGood = List.of();

  PreviewCompiler(Path file, CompilerOptions options) {
    this.file = file;
    watched = new WatchedSources(file);
    List<String> arguments = new ArrayList<>(options.javacArguments());
    // Both shorten a reload: javac sets up every visible module again in each round.
    arguments.addAll(List.of("-Ashadegrown.glsl=none", "--limit-modules", "java.se"));
    arguments.add("-Ashadegrown.previewInputs");
    compiler = new InProcessJavac(arguments);
  }

  /** Returns the job that gives {@code show} each version that compiles. */
  Reloader reloader(Consumer<PreviewShader> show) {
    return new Reloader(
        watched,
        () -> {
          String done = lastGood.isEmpty() ? "loaded" : "reloaded";
          show.accept(compile());
          return done;
        },
        this::rehearse);
  }

  PreviewShader compile() throws IOException {
    List<Outline> sources = watched.read(compiler);
    Outline main = sources.getFirst();
    Optional<Map.Entry<String, ClassTree>> found =
        main.types().entrySet().stream()
            .filter(type -> entry(type.getValue(), "FragmentEntry").isPresent())
            .findFirst();
    try (TemporaryFolder classes = TemporaryFolder.create()) {
      compiler.compile(sources, classes.path());
      lastGood = sources;
      watched.compiled(sources);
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
  private boolean rehearse() {
    if (lastGood.isEmpty()) {
      return false;
    }
    try (TemporaryFolder classes = TemporaryFolder.create()) {
      return compiler.succeeds(lastGood, classes.path(), Writer.nullWriter());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
