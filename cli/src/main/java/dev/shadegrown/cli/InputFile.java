package dev.shadegrown.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.SimpleJavaFileObject;

/** The text of a source file as it was when read, which is what gets hashed and compiled. */
final class InputFile extends SimpleJavaFileObject {
  private final Path path;
  private final String text;

  private InputFile(Path path, String text) {
    super(path.toAbsolutePath().normalize().toUri(), Kind.SOURCE);
    this.path = path;
    this.text = text;
  }

  static InputFile read(Path path) {
    if (!Files.isRegularFile(path)) {
      boolean forgotExtension = Files.isRegularFile(Path.of(path + Kind.SOURCE.extension));
      throw new UserError(
          "there is no file " + path + (forgotExtension ? "; write " + path + ".java" : ""));
    }
    try {
      // As under java File.java, bytes that are not UTF-8 become replacement characters.
      String text = new String(Files.readAllBytes(path), UTF_8);
      return new InputFile(path, text.replaceFirst("^\uFEFF", ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path path() {
    return path;
  }

  String text() {
    return text;
  }

  /** Returns this file with other text. An edit must keep the line numbers, for diagnostics. */
  InputFile edited(String edited) {
    return new InputFile(path, edited);
  }

  @Override
  public String getName() {
    return path.toString();
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }

  /** As under {@code java File.java}, public types need not be named after the file. */
  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    boolean special = simpleName.equals("module-info") || simpleName.equals("package-info");
    return special ? super.isNameCompatible(simpleName, kind) : kind == Kind.SOURCE;
  }
}
