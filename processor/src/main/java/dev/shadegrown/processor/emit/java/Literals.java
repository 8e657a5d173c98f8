package dev.shadegrown.processor.emit.java;

import java.util.ArrayList;
import java.util.List;

/** Spells strings in generated Java. */
public final class Literals {
  /** A class file's constant holds 65,535 bytes, and a char takes up to three. */
  private static final int CHUNK = 20_000;

  private Literals() {}

  /** An expression for a string of any length. */
  public static String string(String text) {
    if (text.length() <= CHUNK) {
      return constant(text);
    }
    List<String> chunks = new ArrayList<>();
    for (int at = 0; at < text.length(); at += CHUNK) {
      chunks.add(constant(text.substring(at, Math.min(text.length(), at + CHUNK))));
    }
    return "java.lang.String.join" + arguments("\"\"", chunks);
  }

  /** A list of arguments in parentheses, with each of the {@code others} on a line of its own. */
  public static String arguments(String first, List<String> others) {
    StringBuilder list = new StringBuilder("(").append(first);
    for (String other : others) {
      list.append(list.length() > 1 ? "," : "").append("\n      ").append(other);
    }
    return list.append(')').toString();
  }

  /** One token, since a concatenation of lines is slow to compile. */
  static String constant(String text) {
    StringBuilder literal = new StringBuilder(text.length() + text.length() / 8 + 2).append('"');
    char[] chars = text.toCharArray();
    int plain = 0;
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      if (c < ' ' || c == '"' || c == '\\') {
        literal.append(chars, plain, i - plain).append('\\');
        plain = i + 1;
        if (c == '\n') {
          literal.append('n');
        } else if (c < ' ') {
          literal.append('0').append(c / 8).append(c % 8);
        } else {
          literal.append(c);
        }
      }
    }
    return literal.append(chars, plain, chars.length - plain).append('"').toString();
  }
}
