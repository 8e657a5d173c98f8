package dev.shadegrown.processor.emit.web;

import java.util.regex.Pattern;

/** Reads Javadoc as plain text. */
final class Javadoc {
  private static final Pattern CODE =
      Pattern.compile("\\{@(?:code|link|linkplain|literal)\\s+#?([^{}]*+)}");
  private static final Pattern PARAGRAPH = Pattern.compile("(?m)^<p>|</p>$");

  private Javadoc() {}

  /** Inline tags become words between backquotes. Any other markup is left as it was typed. */
  static String plain(String javadoc) {
    return PARAGRAPH.matcher(CODE.matcher(javadoc).replaceAll("`$1`")).replaceAll("").strip();
  }
}
