package dev.shadegrown.processor.print;

import dev.shadegrown.processor.diagnostic.Span;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Collects indented lines of code, or packs them tight. */
final class Lines {
  private static final Pattern INLINE_TAG =
      Pattern.compile("\\{@(?:code|link|linkplain|literal)\\s+#?([^{}]*)}");
  private static final Pattern LINE_BREAK = Pattern.compile("\\R");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}]");

  private final StringBuilder text = new StringBuilder();
  private final boolean minified;
  private final boolean asciiOnly;
  private final List<Origin> origins = new ArrayList<>();
  private int depth;

  /** {@code asciiOnly} is for GLSL, whose compilers differ on what a comment may hold. */
  Lines(Style style, boolean asciiOnly) {
    this.minified = style == Style.MINIFIED;
    this.asciiOnly = asciiOnly;
  }

  /** Notes the source of the code that follows. */
  void from(Span span) {
    origins.add(new Origin(text.length(), span));
  }

  /** The sources of the first text that is taken. */
  List<Origin> origins() {
    return origins;
  }

  /** Adds generated code, which may span lines. */
  void line(String code) {
    if (minified && !code.startsWith("#")) {
      pack(code);
    } else {
      verbatim(code);
    }
  }

  /** Adds code whose line breaks matter. */
  void verbatim(String code) {
    if (!text.isEmpty() && text.charAt(text.length() - 1) != '\n') {
      text.append('\n');
    }
    if (!mayBreak(code)) {
      add(code);
      return;
    }
    for (String line : LINE_BREAK.split(code, -1)) {
      add(line);
    }
  }

  private void add(String line) {
    for (int i = 0; i < depth && !minified && !line.isEmpty(); i++) {
      text.append("  ");
    }
    text.append(line).append('\n');
  }

  private static boolean mayBreak(String code) {
    for (int i = 0; i < code.length(); i++) {
      char c = code.charAt(i);
      if (c < ' ' || c > '~') {
        return true;
      }
    }
    return false;
  }

  void open(String header) {
    line(header + " {");
    depth++;
  }

  /** Ends a block with a brace and {@code rest}. */
  void close(String rest) {
    depth--;
    line("}" + rest);
  }

  /** Ends a block and opens the next on the same line. */
  void reopen(String header) {
    depth--;
    open("} " + header);
  }

  /** Writes lines one level further in. */
  void indented(Runnable body) {
    depth++;
    body.run();
    depth--;
  }

  /** Leaves one empty line. */
  void gap() {
    if (!minified && text.length() > 1 && text.charAt(text.length() - 2) != '\n') {
      text.append('\n');
    }
  }

  /** Adds Javadoc as line comments that nothing in it can end or continue. */
  void comment(String doc) {
    if (minified || doc.isBlank()) {
      return;
    } else if (!mayBreak(doc)
        && !doc.contains("{@")
        && !doc.contains("<p>")
        && !doc.contains("\\")) {
      // The compiler's own, which most are.
      verbatim("// " + doc.strip());
      return;
    }
    String plain = INLINE_TAG.matcher(doc).replaceAll("$1").replace("<p>", "");
    for (String line : LINE_BREAK.split(plain.strip(), -1)) {
      String safe = UNPRINTABLE.matcher(line).replaceAll(" ").strip();
      if (asciiOnly) {
        safe =
            Normalizer.normalize(safe, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^ -~]", "?")
                .strip();
        safe = safe.endsWith("\\") ? safe + "." : safe;
      }
      verbatim(("// " + safe).strip());
    }
  }

  private void pack(String code) {
    boolean spaced = true;
    for (int i = 0; i < code.length(); i++) {
      char c = code.charAt(i);
      if (Character.isWhitespace(c)) {
        spaced = true;
        continue;
      }
      if (spaced && !text.isEmpty() && fuse(text.charAt(text.length() - 1), c)) {
        text.append(' ');
      }
      text.append(c);
      spaced = false;
    }
  }

  /** Whether two tokens would read as one with no space between them. */
  private static boolean fuse(char left, char right) {
    boolean words = Character.isJavaIdentifierPart(left) && Character.isJavaIdentifierPart(right);
    return words
        || (left == right && "+-&|".indexOf(left) >= 0)
        || (left == '/' && right == '*')
        || (left == '>' && right == '=');
  }

  /** Returns the lines so far, and starts again. */
  String take() {
    while (!text.isEmpty() && Character.isWhitespace(text.charAt(text.length() - 1))) {
      text.setLength(text.length() - 1);
    }
    String lines = text.append('\n').toString();
    text.setLength(0);
    return lines;
  }
}
