package dev.shadegrown.processor.emit.declaration;

import dev.shadegrown.processor.ir.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Lays Java out as a formatter would. JavaPoet would put a record's components on one line. */
final class SourceText {
  /** Leaves room for a member's indentation. */
  private static final int WIDTH = 96;

  /** A line of code that was commented out, which describes nothing. */
  private static final Pattern CODE =
      Pattern.compile("(?:(?:var|let|const|fn|struct|@\\w+)\\b.*[;{]|\\w+ ?: ?[\\w<>]+,)");

  /** A component, a field or a parameter. */
  record Part(String type, String name, String doc) {
    String declaration() {
      return type + " " + name;
    }
  }

  private SourceText() {}

  /** A comment and a line break; or nothing, if there is nothing to say. */
  static String javadoc(String comment, List<Part> parts) {
    List<String> lines = new ArrayList<>();
    for (String paragraph : paragraphs(comment)) {
      if (!lines.isEmpty()) {
        lines.add("");
      }
      wrap((lines.isEmpty() ? "" : "<p>") + paragraph, "", lines);
    }
    boolean parted = lines.isEmpty();
    for (Part part : parts) {
      String text = String.join(" ", paragraphs(part.doc));
      if (!text.isEmpty()) {
        if (!parted) {
          lines.add("");
        }
        parted = true;
        wrap("@param " + part.name + " " + text, "    ", lines);
      }
    }
    if (lines.size() == 1 && !lines.get(0).startsWith("@") && lines.get(0).length() + 7 <= WIDTH) {
      return "/** " + lines.get(0) + " */\n";
    }
    return lines.isEmpty()
        ? ""
        : "/**\n"
            + String.join("", Lists.map(lines, one -> (" * " + one).stripTrailing() + "\n"))
            + " */\n";
  }

  private static List<String> paragraphs(String comment) {
    List<String> paragraphs = new ArrayList<>();
    StringBuilder open = new StringBuilder();
    for (String line : (comment + "\n\n").lines().toList()) {
      if (!line.isEmpty() && !CODE.matcher(line).matches()) {
        open.append(open.isEmpty() ? "" : " ").append(line);
      } else if (!open.isEmpty()) {
        paragraphs.add(escaped(open.toString()));
        open.setLength(0);
      }
    }
    return paragraphs;
  }

  /** Text that is neither HTML, a tag, an escape of Java's nor the comment's end. */
  private static String escaped(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("@", "&#64;")
        .replace("*/", "*&#47;")
        .replace("\\u", "&#92;u")
        .replaceAll("[\\s\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}\\x{FFFD}]+", " ");
  }

  private static void wrap(String text, String hanging, List<String> lines) {
    StringBuilder line = new StringBuilder();
    for (String word : text.split(" ", -1)) {
      if (!line.isEmpty() && line.length() + word.length() + 4 > WIDTH) {
        lines.add(line.toString());
        line = new StringBuilder(hanging).append(word);
      } else {
        line.append(line.isEmpty() ? "" : " ").append(word);
      }
    }
    lines.add(line.toString());
  }

  /** A list in parentheses, on the line of its head or else with a line for each item. */
  static String call(String head, List<String> items, String tail) {
    String line = head + "(" + String.join(", ", items) + ")" + tail;
    return line.length() <= WIDTH || items.isEmpty()
        ? line
        : head + "(\n    " + String.join(",\n    ", items) + ")" + tail;
  }

  /** Members in braces, with a blank line between each two. */
  static String body(List<String> members) {
    return members.isEmpty()
        ? "{}"
        : "{\n" + String.join("\n\n", members).replaceAll("(?m)^(?=.)", "  ") + "\n}";
  }

  /** A record; each of its {@code annotations} ends in a line break. */
  static String record(
      String doc, String annotations, String name, List<Part> components, List<String> members) {
    return javadoc(doc, components)
        + annotations
        + call("public record " + name, Lists.map(components, Part::declaration), " {")
        + body(members).substring(1);
  }

  /** A string literal. */
  static String literal(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  /** The value of an annotation's member that takes one or more strings. */
  static String literals(List<String> texts) {
    String all = String.join(", ", Lists.map(texts, SourceText::literal));
    return texts.size() == 1 ? all : "{" + all + "}";
  }
}
