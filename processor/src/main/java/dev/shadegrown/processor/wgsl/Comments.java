package dev.shadegrown.processor.wgsl;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the comments that describe a declaration, as plain text. */
final class Comments {
  private static final Pattern MARKS = Pattern.compile("^\\s*+(?://++!?|/\\*++!?|\\*++(?!/))?");

  private final String text;
  private final Map<Integer, Token> byStart = new HashMap<>();
  private final Map<Integer, Token> byEnd = new HashMap<>();

  Comments(String text, List<Token> comments) {
    this.text = text;
    for (Token comment : comments) {
      byStart.put(comment.start(), comment);
      byEnd.put(comment.end(), comment);
    }
  }

  /** The comments on the lines just above a stretch of code, and the one that ends its line. */
  String about(int start, int end) {
    Deque<Token> found = new ArrayDeque<>();
    for (int at = start; ; at = found.getFirst().start()) {
      int before = skipBack(at);
      Token above = byEnd.get(startsLine(at) && before > 0 ? skipBack(before - 1) : before);
      if (above == null || !startsLine(above.start())) {
        break;
      }
      found.addFirst(above);
    }
    int after = end;
    while (" \t,;".indexOf(text.charAt(after)) >= 0) {
      after++;
    }
    Token trailing = byStart.get(after);
    if (trailing != null) {
      found.addLast(trailing);
    }
    return prose(found);
  }

  /** The comments at the top of the text, if a blank line parts them from what follows. */
  String heading() {
    Deque<Token> found = new ArrayDeque<>();
    int breaks = 0;
    for (int at = 0; at < text.length() && (found.isEmpty() || breaks < 2); at++) {
      Token comment = byStart.get(at);
      if (comment != null) {
        found.add(comment);
        at = comment.end() - 1;
        breaks = 0;
      } else if (!Character.isWhitespace(text.charAt(at))) {
        return "";
      } else if (text.charAt(at) == '\n') {
        breaks++;
      }
    }
    return prose(found);
  }

  /** Skips blanks, up to the end of a comment, which may itself end in some. */
  private int skipBack(int position) {
    int at = position;
    while (at > 0 && !byEnd.containsKey(at) && " \t".indexOf(text.charAt(at - 1)) >= 0) {
      at--;
    }
    return at;
  }

  private boolean startsLine(int position) {
    int at = skipBack(position);
    return at == 0 || text.charAt(at - 1) == '\n';
  }

  private static String prose(Deque<Token> comments) {
    return comments.stream()
        .flatMap(comment -> withoutEnd(comment.text()).lines())
        .map(line -> MARKS.matcher(line).replaceFirst("").strip())
        // A rule of dashes or slashes only parts paragraphs.
        .map(line -> line.codePoints().anyMatch(Character::isLetterOrDigit) ? line : "")
        .collect(Collectors.joining("\n"))
        .strip();
  }

  private static String withoutEnd(String comment) {
    return comment.startsWith("/*") ? comment.substring(0, comment.length() - 2) : comment;
  }
}
