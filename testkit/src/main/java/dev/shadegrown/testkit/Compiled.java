package dev.shadegrown.testkit;

import static dev.shadegrown.testkit.Scratch.unchecked;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** What one run of {@link Javac} reported and wrote. */
public final class Compiled {
  private final Path output;
  private final String classPath;
  private final List<Message> messages;
  private final ClassLoader loader;

  /** A diagnostic, with the simple name of its file and a line and a column that count from 1. */
  public record Message(Diagnostic.Kind kind, String file, long line, long column, String text) {
    @Override
    public String toString() {
      return file + ":" + line + ":" + column + ": " + kind + ": " + text;
    }
  }

  Compiled(Path output, String libraries, List<Diagnostic<? extends JavaFileObject>> diagnostics) {
    this.output = output;
    classPath = output + File.pathSeparator + libraries;
    messages = diagnostics.stream().map(Compiled::message).toList();
    URL[] entries =
        Stream.of(classPath.split(File.pathSeparator))
            .map(entry -> unchecked(() -> Path.of(entry).toUri().toURL()))
            .toArray(URL[]::new);
    loader = new URLClassLoader(entries, Compiled.class.getClassLoader());
  }

  /** Returns this, or fails with the diagnostics if any is an error. */
  public Compiled succeeded() {
    if (!errors().isEmpty()) {
      throw new AssertionError(messages.stream().map(Message::toString).collect(joining("\n")));
    }
    return this;
  }

  /** Returns every diagnostic, in the order reported. */
  public List<Message> messages() {
    return messages;
  }

  /** Returns the errors. */
  public List<Message> errors() {
    return messages.stream().filter(message -> message.kind == Diagnostic.Kind.ERROR).toList();
  }

  /** Returns the warnings. */
  public List<Message> warnings() {
    return messages.stream().filter(message -> message.kind.name().endsWith("WARNING")).toList();
  }

  /** Returns the folder of classes, resources and generated sources. */
  public Path output() {
    return output;
  }

  /** Returns the sorted, relative paths of the output files that end in any of these suffixes. */
  public List<String> files(String... suffixes) {
    return Scratch.filesUnder(output).stream()
        .map(file -> output.relativize(file).toString().replace(File.separatorChar, '/'))
        .filter(path -> Stream.of(suffixes).anyMatch(path::endsWith))
        .toList();
  }

  /** Returns the text of an output file, such as {@code demo/Saxpy.wgsl}. */
  public String text(String path) {
    succeeded();
    return unchecked(() -> Files.readString(output.resolve(path)));
  }

  /** Passes all the WGSL through Chromium and all the GLSL through glslang; returns this. */
  public Compiled validated() {
    Shaders.validate(succeeded().output);
    return this;
  }

  /** Loads a class by its binary name, such as {@code demo.Outer$Inner}. */
  public Class<?> load(String name) {
    succeeded();
    try {
      return loader.loadClass(name);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(name + " is not among " + files(".class"), e);
    }
  }

  /** Calls the constructor that takes this many arguments. */
  public Object create(String className, Object... arguments) {
    Constructor<?> constructor =
        Stream.of(load(className).getDeclaredConstructors())
            .filter(candidate -> candidate.getParameterCount() == arguments.length)
            .findFirst()
            .orElseThrow();
    constructor.setAccessible(true);
    return unwrapping(() -> constructor.newInstance(arguments));
  }

  /** Calls a static method and returns its result: the string "void" if there is none. */
  public Object call(String className, String methodName, Object... arguments) {
    Method method =
        Stream.of(load(className).getDeclaredMethods())
            .filter(candidate -> candidate.getName().equals(methodName))
            .filter(candidate -> candidate.getParameterCount() == arguments.length)
            .findFirst()
            .orElseThrow();
    method.setAccessible(true);
    return unwrapping(() -> Objects.requireNonNullElse(method.invoke(null, arguments), "void"));
  }

  /** Returns a child JVM that sees these classes; see {@link Command#java}. */
  public Command java(Object... words) {
    return Command.javaWith(succeeded().classPath, words);
  }

  private interface Reflective {
    Object call() throws ReflectiveOperationException;
  }

  /** Lets the callee's unchecked exceptions out as they are. */
  private static Object unwrapping(Reflective work) {
    try {
      return work.call();
    } catch (ReflectiveOperationException e) {
      switch (e.getCause()) {
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw new LinkageError(e.getMessage(), e);
      }
    }
  }

  private static Message message(Diagnostic<? extends JavaFileObject> diagnostic) {
    JavaFileObject source = diagnostic.getSource();
    return new Message(
        diagnostic.getKind(),
        source == null ? "" : new File(source.getName()).getName(),
        diagnostic.getLineNumber(),
        diagnostic.getColumnNumber(),
        diagnostic.getMessage(Locale.ROOT));
  }
}
