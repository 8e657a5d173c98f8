package dev.shadegrown.internal;

import java.util.Arrays;

/**
 * Splits Java source into words, literals, comments and single symbols. A sequence of them has a
 * digest that formatting, comments and the file's encoding do not change.
 */
public final class JavaTokens {
  private static final long BASE = 0x9E3779B97F4A7C15L;

  /** The digest of the first so many tokens. */
  private long[] prefixes = new long[64];

  private int count;

  /** Reads the tokens of a text, less its comments. */
  public JavaTokens(String text) {
    for (int at = 0, end; at < text.length(); at = end) {
      end = end(text, at);
      if (text.charAt(at) > ' ' && !isComment(text, at)) {
        if (++count == prefixes.length) {
          prefixes = Arrays.copyOf(prefixes, 2 * count);
        }
        prefixes[count] = prefixes[count - 1] * BASE + hash(text, at, end);
      }
    }
  }

  /** Whether a comment starts here. */
  public static boolean isComment(String text, int at) {
    return text.startsWith("//", at) || text.startsWith("/*", at);
  }

  /** The end of the token, the comment or the one white space character that starts here. */
  public static int end(String text, int start) {
    char first = text.charAt(start);
    int at = start + 1;
    if (first == '/' && text.startsWith("*", at)) {
      int close = text.indexOf("*/", at + 1);
      return close < 0 ? text.length() : close + 2;
    } else if (first == '/' && text.startsWith("/", at)) {
      while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
        at++;
      }
    } else if (first == '"' || first == '\'') {
      String quote = text.startsWith("\"\"\"", start) ? "\"\"\"" : String.valueOf(first);
      at = start + quote.length();
      while (at < text.length() && !text.startsWith(quote, at)) {
        at += text.charAt(at) == '\\' ? 2 : 1;
      }
      return Math.min(text.length(), at + quote.length());
    } else if (isWordPart(first)) {
      while (at < text.length() && isWordPart(text.charAt(at))) {
        at++;
      }
    }
    return at;
  }

  private static boolean isWordPart(char c) {
    return c > '~' || (c > ' ' && Character.isJavaIdentifierPart(c));
  }

  private static long hash(String text, int start, int end) {
    long hash = 1;
    for (int at = start; at < end; at++) {
      char c = text.charAt(at);
      if (c >= ' ' && c <= '~') {
        // A field ends in either, depending on whether another is declared with it.
        hash = Fingerprint.part(c == ',' && end == start + 1 ? ';' : c, hash + 1);
      }
    }
    return hash;
  }

  /** The number of tokens. */
  public int count() {
    return count;
  }

  /** The digest of all the tokens. */
  public long digest() {
    return prefixes[count];
  }

  /** Whether some run of {@code length} tokens has this digest. */
  boolean contains(int length, long digest) {
    long shift = 1;
    for (int i = 0; i < length; i++) {
      shift *= BASE;
    }
    for (int from = 0; from + length <= count; from++) {
      if (prefixes[from + length] - prefixes[from] * shift == digest) {
        return true;
      }
    }
    return false;
  }
}
