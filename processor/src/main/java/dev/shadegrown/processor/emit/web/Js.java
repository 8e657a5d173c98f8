package dev.shadegrown.processor.emit.web;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Spells JavaScript and TypeScript, so that users' names and words stay text. */
final class Js {
  private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_$][\\w$]*");
  private static final int LINE = 88;

  private Js() {}

  static String string(String text) {
    return GSON.toJson(text);
  }

  /** A string whose lines stay lines. */
  static String template(String text) {
    return "`" + text.replace("\\", "\\\\").replace("`", "\\`").replace("${", "\\${") + "`";
  }

  /** A name where an object literal or an interface declares it. */
  static String key(String name) {
    if (name.equals("__proto__")) {
      return "[\"__proto__\"]"; // Any other spelling sets the prototype.
    }
    return PLAIN_NAME.matcher(name).matches() ? name : string(name);
  }

  static String access(String name) {
    return PLAIN_NAME.matcher(name).matches() ? "." + name : "[" + string(name) + "]";
  }

  /** An object literal of expressions, or of whatever prints as one. */
  static String object(Map<String, ?> fields) {
    List<String> items = new ArrayList<>();
    fields.forEach((name, value) -> items.add(key(name) + ": " + value));
    return items.isEmpty() ? "{}" : enclose("{ ", items, " }");
  }

  /** An object literal of names and expressions in turn. */
  static String object(Object... fields) {
    List<String> items = new ArrayList<>();
    for (int i = 0; i < fields.length; i += 2) {
      items.add(fields[i] + ": " + fields[i + 1]);
    }
    return enclose("{ ", items, " }");
  }

  static String list(List<String> items) {
    return enclose("[", items, "]");
  }

  static String strings(List<String> texts) {
    return list(texts.stream().map(Js::string).toList());
  }

  private static String enclose(String open, List<String> items, String close) {
    String flat = String.join(", ", items);
    if (flat.length() <= LINE && flat.indexOf('\n') < 0) {
      return open + flat + close;
    }
    return items.stream()
        .map(item -> (item + ",").indent(2))
        .collect(joining("", open.strip() + "\n", close.strip()));
  }

  /** A documentation comment with its line break, or nothing. */
  static String comment(String javadoc) {
    String text = Javadoc.plain(javadoc).replace("*/", "*\\/");
    if (text.indexOf('\n') < 0) {
      return text.isEmpty() ? "" : "/** " + text + " */\n";
    }
    return text.lines()
        .map(line -> (" * " + line).stripTrailing())
        .collect(joining("\n", "/**\n", "\n */\n"));
  }

  /** An interface, given its head and its members' lines. */
  static String declare(String head, List<String> members) {
    return members.stream()
        .map(member -> member.indent(2))
        .collect(joining("", "export interface " + head + " {\n", "}\n"));
  }

  /** Drops the comments and indentation of code that has no string of many lines. */
  static String squeeze(String code) {
    return code.lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.matches("(//|/\\*|\\* |\\*/|\\*$).*"))
        .collect(joining("\n", "", "\n"));
  }
}
