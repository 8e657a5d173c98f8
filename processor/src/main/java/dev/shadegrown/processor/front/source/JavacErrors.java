package dev.shadegrown.processor.front.source;

import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Lists;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileObject;

/** The private compiler's errors. Most are in host code that names a class not yet generated. */
final class JavacErrors implements DiagnosticListener<JavaFileObject> {
  private static final Pattern GENERATED = Pattern.compile("\\w(Gpu|Shader|Codec)\\b");

  private static final Pattern MISSING_CLASS =
      Pattern.compile("symbol:\\s+(class |variable \\p{Lu})|package \\S+ does not exist");

  private static final Pattern MISSING_METHOD = Pattern.compile("symbol:\\s+method ");

  private static final Pattern MISSING_MEMBER =
      Pattern.compile("(?U)symbol:\\s+\\w+ (?:<.*>)?([\\w$]+).*(?s:.*location:(.*))?");

  private final Sources sources;
  private final ClassPath classPath;
  private final Map<String, NavigableMap<Integer, Diagnostic>> byFile = new LinkedHashMap<>();

  /** The errors in bodies, which concern only the shaders that reach them. */
  private final Set<Diagnostic> inCode = new HashSet<>();

  JavacErrors(Sources sources, ClassPath classPath) {
    this.classPath = classPath;
    this.sources = sources;
  }

  @Override
  public void report(javax.tools.Diagnostic<? extends JavaFileObject> found) {
    SourceFile file =
        found.getSource() == null ? null : sources.file(found.getSource().toUri().toString());
    if (file == null || found.getKind() != javax.tools.Diagnostic.Kind.ERROR) {
      return;
    }
    int start = (int) found.getStartPosition();
    int end = Math.max(start, (int) found.getEndPosition());
    Span span =
        new Span(
            file.key(), file.fileName(), start, end, (int) found.getLineNumber(), "", "", null);
    byFile
        .computeIfAbsent(file.key(), key -> new TreeMap<>())
        .putIfAbsent(
            (int) found.getPosition(), describe(file, span, found.getMessage(Locale.ROOT)));
  }

  /** What a library left out of its stored source is missing only for this compiler. */
  private Diagnostic describe(SourceFile file, Span span, String message) {
    Matcher missing = MISSING_MEMBER.matcher(message);
    if (!missing.find()) {
      return error(span, message);
    }
    String name = missing.group(1);
    String location = String.valueOf(missing.group(2));
    boolean stub = name.equals(SourceExcerpt.OMITTED);
    if (!stub
        && !Lists.any(classPath.storedSources(), library -> library.omits(name, location, file))) {
      return error(span, message);
    }
    String text =
        (stub ? "this" : name)
            + " is host code, which its library does not store for shaders: it uses what a GPU"
            + " lacks, such as strings, I/O or statics that change, or its class is not marked"
            + " @ShaderLibrary; run it on the host, and pass the result as a component";
    return new Diagnostic(true, SourceTag.HOST_CODE, span, text, List.of());
  }

  boolean areMissingClasses(Span span) {
    return within(span).stream()
        .map(error -> firstLines(error.message()))
        .allMatch(text -> MISSING_CLASS.matcher(text).find() && !GENERATED.matcher(text).find());
  }

  boolean isEmpty() {
    return byFile.isEmpty();
  }

  Collection<Diagnostic> within(Span span) {
    NavigableMap<Integer, Diagnostic> inFile = byFile.get(span.source());
    return inFile == null
        ? List.of()
        : inFile.subMap(span.start(), true, span.end(), true).values();
  }

  void forget(Span span) {
    NavigableMap<Integer, Diagnostic> inFile = byFile.get(span.source());
    if (inFile != null) {
      inFile.subMap(span.start(), span.end()).clear();
    }
  }

  /** Reports code that javac reads in another way than the user's build does. */
  void replace(Span span, SourceTag tag, String message) {
    Diagnostic error = new Diagnostic(true, tag, span, message, List.of());
    NavigableMap<Integer, Diagnostic> inFile =
        byFile.computeIfAbsent(span.source(), key -> new TreeMap<>());
    inFile.subMap(span.start(), span.end()).clear();
    inFile.put(span.start(), error);
    inCode.add(error);
  }

  void markAsCode(Span span) {
    inCode.addAll(within(span));
  }

  private List<Diagnostic> notAboutGeneratedCode() {
    return byFile.values().stream()
        .flatMap(inFile -> inFile.values().stream())
        .filter(error -> !GENERATED.matcher(firstLines(error.message())).find())
        .toList();
  }

  /** A message less its last line, "location: class ...", which may name any class. */
  private static String firstLines(String message) {
    int location = message.indexOf("location:");
    return location < 0 ? message : message.substring(0, location);
  }

  /** Whether a class generated later might fix the errors in a declaration. */
  boolean awaitsClass(Span declaration) {
    return Stream.concat(within(declaration).stream(), notAboutGeneratedCode().stream())
        .anyMatch(error -> MISSING_CLASS.matcher(error.message()).find());
  }

  List<Diagnostic> explain(Span declaration) {
    Collection<Diagnostic> errors = within(declaration);
    if (errors.isEmpty()) {
      // The erroneous type came from another declaration's signature.
      errors = Lists.filter(notAboutGeneratedCode(), error -> !inCode.contains(error));
    }
    if (errors.isEmpty()) {
      return List.of(
          error(declaration, "this uses a class that cannot be found; add it to the class path"));
    }
    return Lists.map(
        errors,
        error ->
            new Diagnostic(
                true,
                error.tag(),
                error.span().calledFrom(declaration.caller()),
                error.message().concat(delegateHint(error)),
                List.of()));
  }

  private String delegateHint(Diagnostic error) {
    return MISSING_METHOD.matcher(error.message()).find()
            && Lists.any(sources.naming("Delegate"), SourceFile::usesLombok)
        ? "\n  shaders do not see the methods that Lombok's @Delegate adds; call the field's own"
        : "";
  }

  private static Diagnostic error(Span span, String message) {
    return new Diagnostic(true, SourceTag.JAVAC, span, message, List.of());
  }
}
