package dev.shadegrown.processor.front.source;

import dev.shadegrown.processor.diagnostic.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/** A source file as the private compiler reads it; its text is fetched once, on first use. */
final class SourceFile extends SimpleJavaFileObject {
  /** Where the text comes from. */
  interface Text {
    CharSequence read() throws IOException;
  }

  private static final String USER = "user";

  private final String fileName;
  private final String className;
  private final @Nullable URI location;
  private final Text reader;
  private volatile @Nullable String written;
  private volatile @Nullable EditedText edits;
  private volatile @Nullable String text;

  private SourceFile(String className, String fileName, @Nullable URI location, Text reader) {
    super(uri(location == null ? "library" : USER, "/" + className + "/" + fileName), Kind.SOURCE);
    this.fileName = fileName;
    this.className = className;
    this.location = location;
    this.reader = reader;
  }

  /** A file that the user's compiler reads too, and that declares {@code className}. */
  static SourceFile user(String className, String fileName, URI location, Text reader) {
    return new SourceFile(className, fileName, location, reader);
  }

  /** A library's or a built-in file, which the user's compiler knows only as classes. */
  static SourceFile library(String className, String fileName, Text reader) {
    return new SourceFile(className, fileName, null, reader);
  }

  private static URI uri(String scheme, String path) {
    try {
      return new URI(scheme, null, path, null);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(e);
    }
  }

  static boolean isUser(String key) {
    return key.startsWith(USER + ":");
  }

  /** What a {@code Span} calls this file. */
  String key() {
    return uri.toString();
  }

  String fileName() {
    return fileName;
  }

  /** Where a user's file is, if that is on disk. */
  @Nullable Path path() {
    return location != null && "file".equals(location.getScheme()) ? Path.of(location) : null;
  }

  /** The qualified name of one of its top-level classes. */
  String className() {
    return className;
  }

  String packageName() {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }

  /** The text as it is in the file. */
  String written() {
    String known = written;
    if (known == null) {
      try {
        known = reader.read().toString();
      } catch (IOException e) {
        throw new UncheckedIOException("cannot read " + fileName, e);
      }
      written = known;
    }
    return known;
  }

  /** The text that is compiled, and that spans refer to. It includes what Lombok adds. */
  String text() {
    String known = text;
    if (known == null) {
      EditedText edited = new EditedText(written());
      if (location != null && usesLombok()) {
        Lombok.expand(edited, location);
      }
      known = edited.edited();
      edits = edited;
      text = known;
    }
    return known;
  }

  /** Whether the text that is compiled may hold Lombok's annotations. */
  boolean usesLombok() {
    return written().contains("lombok");
  }

  /** The same span of the {@link #written} text. */
  Span asWritten(Span span) {
    EditedText edited = edits;
    return edited == null
        ? span
        : new Span(
            span.source(),
            span.file(),
            edited.originalOffset(span.start()),
            edited.originalOffset(span.end()),
            span.line(),
            span.owner(),
            span.method(),
            span.caller());
  }

  /** Whether a public class fits its file's name is for the user's compiler to say. */
  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return kind == Kind.SOURCE && !simpleName.endsWith("-info");
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text();
  }
}
