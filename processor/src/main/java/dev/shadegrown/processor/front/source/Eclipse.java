package dev.shadegrown.processor.front.source;

import dev.shadegrown.processor.diagnostic.Span;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.FileObject;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/**
 * What Eclipse's compiler does not offer through the standard API: a class's source, a message at
 * an expression, and inside the IDE the class path. The public members behind its elements and its
 * environment lead to all three.
 */
final class Eclipse {
  private static final String COMPILER = "org.eclipse.jdt.internal.compiler.";

  /**
   * What an IDE's project compiles against. Its Filer reads only the output folders.
   *
   * @param roots its jars, its folders of classes and its folders of sources
   */
  record Project(List<Path> roots, Charset encoding) {
    static final Project NONE = new Project(List.of(), StandardCharsets.UTF_8);
  }

  private Eclipse() {}

  /** The project that is being built, or {@code NONE} outside the IDE. */
  static Project project(ProcessingEnvironment environment) {
    try {
      Method getter = environment.getClass().getMethod("getJavaProject");
      Map<?, ?> options =
          (Map<?, ?>)
              load(environment, "org.eclipse.jdt.apt.core.util.AptConfig")
                  .getMethod("getProcessorOptions", getter.getReturnType(), boolean.class)
                  .invoke(null, getter.invoke(environment), call(environment, "isTestCode"));
      List<Path> roots = new ArrayList<>();
      for (String option : List.of("-d", "-classpath", "-sourcepath")) {
        if (options.get(option) instanceof String path && !path.isEmpty()) {
          for (String entry : path.split(File.pathSeparator, -1)) {
            roots.add(Path.of(entry));
          }
        }
      }
      String encoding = (String) call(call(environment, "getProject"), "getDefaultCharset");
      return new Project(roots, Charset.forName(encoding));
    } catch (ReflectiveOperationException noIde) {
      return Project.NONE;
    }
  }

  /** The file that declares a class, decoded as the build asks; null for a binary. */
  static @Nullable FileObject sourceOf(TypeElement type) {
    try {
      Object unit = call(call(declaration(type), "compilationResult"), "getCompilationUnit");
      return new Source(locationOf(unit), unit);
    } catch (ReflectiveOperationException noSource) {
      return null;
    }
  }

  private static URI locationOf(Object unit) throws ReflectiveOperationException {
    try {
      // In the IDE, a file's name is a path in the workspace and not on disk.
      return (URI) call(field(unit, "resource"), "getLocationURI");
    } catch (NoSuchFieldException noIde) {
      return Path.of(new String((char[]) call(unit, "getFileName"))).toUri();
    }
  }

  /**
   * Reports a problem at a span of a class's file, or else at the class's name. Returns false if
   * that file is not being compiled, or not by Eclipse.
   */
  static boolean report(TypeElement type, @Nullable Span at, boolean error, String message) {
    try {
      Object declaration = declaration(type);
      Object result = call(declaration, "compilationResult");
      int start = at == null ? (int) field(declaration, "sourceStart") : at.start();
      int last = at == null ? (int) field(declaration, "sourceEnd") : Math.max(start, at.end() - 1);
      int[] lineEnds = (int[]) call(result, "getLineSeparatorPositions");
      int line = 1 + (int) IntStream.of(lineEnds).filter(end -> end < start).count();
      // The id, its arguments, the severity, the first and last offset, the line and the column.
      Object problem =
          load(declaration, COMPILER + "apt.dispatch.AptProblem")
              .getConstructors()[0]
              .newInstance(
                  declaration,
                  call(result, "getFileName"),
                  message,
                  0,
                  new String[0],
                  error ? 1 : 0,
                  start,
                  last,
                  line,
                  0);
      result
          .getClass()
          .getMethod(
              "record",
              load(result, "org.eclipse.jdt.core.compiler.CategorizedProblem"),
              load(result, COMPILER + "impl.ReferenceContext"))
          .invoke(result, problem, declaration);
      return true;
    } catch (ReflectiveOperationException | IllegalArgumentException otherCompiler) {
      return false;
    }
  }

  /** ECJ has no URI for an entry of a jar with a space in its path, but prints it as jar[entry]. */
  static URI uriOf(FileObject file) {
    URI uri = file.toUri();
    if (uri != null) {
      return uri;
    }
    String text = file.toString();
    return URI.create("jar:" + Path.of(text.substring(0, text.lastIndexOf('['))).toUri() + "!/");
  }

  private static Object declaration(TypeElement type) throws ReflectiveOperationException {
    return field(field(field(type, "_binding"), "scope"), "referenceContext");
  }

  private static Class<?> load(Object neighbour, String name) throws ClassNotFoundException {
    return Class.forName(name, false, neighbour.getClass().getClassLoader());
  }

  private static Object call(Object owner, String name) throws ReflectiveOperationException {
    Method method = owner.getClass().getMethod(name);
    // The method is public, but its class may not be.
    method.trySetAccessible();
    return present(method.invoke(owner), name);
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    return present(owner.getClass().getField(name).get(owner), name);
  }

  private static Object present(@Nullable Object value, String name) throws NoSuchFieldException {
    if (value == null) {
      throw new NoSuchFieldException(name);
    }
    return value;
  }

  private static final class Source extends SimpleJavaFileObject {
    private final Object unit;

    Source(URI uri, Object unit) {
      super(uri, Kind.SOURCE);
      this.unit = unit;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      try {
        return CharBuffer.wrap((char[]) call(unit, "getContents"));
      } catch (ReflectiveOperationException e) {
        throw new IOException(e);
      }
    }
  }
}
