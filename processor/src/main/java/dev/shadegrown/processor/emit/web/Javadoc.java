package dev.shadegrown.processor.emit.web;

import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Javadoc as plain text, with code between backquotes and blank lines between paragraphs. */
final class Javadoc {
  private static final Pattern INLINE_TAG = Pattern.compile("\\{@(\\w+)\\s*");
  private static final Pattern REFERENCE =
      Pattern.compile("(?s)#?([^\\s(]*+(?:\\([^)]*+\\))?)\\s*(.*)");
  private static final Pattern CODE = Pattern.compile("(?i)</?(?:code|tt|kbd)>");
  private static final Pattern STYLED =
      Pattern.compile(
          "(?is)<(b|i|u|em|strong|small|sub|sup|var|span|a(?=\\s+href))(?:\\s+href=[^<>]*+)?>"
              + "(.{0,2000}?)</\\1>");
  private static final Pattern BLOCK =
      Pattern.compile("(?i)\\s*+</?(?:p|br|hr|h[1-6]|pre|blockquote|[uod]l|d[td]|table|tr) ?/?>");
  private static final Pattern CELL_END = Pattern.compile("(?i)</?t[dh]>|</li>");
  private static final Pattern ITEM = Pattern.compile("(?i)\\s*+<li>\\s*");
  private static final Pattern ENTITY =
      Pattern.compile("&(\\w{2,6}|#\\d{1,5}|#x\\p{XDigit}{1,4});");
  private static final Map<String, String> ENTITIES =
      Map.ofEntries(
          Map.entry("lt", "<"),
          Map.entry("gt", ">"),
          Map.entry("le", "≤"),
          Map.entry("ge", "≥"),
          Map.entry("amp", "&"),
          Map.entry("quot", "\""),
          Map.entry("apos", "'"),
          Map.entry("nbsp", " "),
          Map.entry("times", "×"),
          Map.entry("minus", "−"),
          Map.entry("ndash", "–"),
          Map.entry("mdash", "—"),
          Map.entry("deg", "°"),
          Map.entry("pi", "π"));

  private Javadoc() {}

  /** Removes inline tags and the HTML that formats text. Any other markup stays, as text. */
  static String plain(String javadoc) {
    if (javadoc.indexOf('{') < 0 && javadoc.indexOf('<') < 0 && javadoc.indexOf('&') < 0) {
      return javadoc.strip();
    }
    String text = withoutInlineTags(javadoc, true);
    // Twice, for one style inside another.
    text = STYLED.matcher(STYLED.matcher(text).replaceAll("$2")).replaceAll("$2");
    text = BLOCK.matcher(CODE.matcher(text).replaceAll("`")).replaceAll("\n\n");
    text = ITEM.matcher(CELL_END.matcher(text).replaceAll(" ")).replaceAll("\n\n• ");
    text = ENTITY.matcher(text).replaceAll(entity -> Matcher.quoteReplacement(decode(entity)));
    return text.replaceAll("\n\\s*\n", "\n\n").strip();
  }

  private static String withoutInlineTags(String javadoc, boolean outermost) {
    StringBuilder text = new StringBuilder();
    Matcher tag = INLINE_TAG.matcher(javadoc);
    int at = 0;
    while (tag.find(at)) {
      int end = closingBrace(javadoc, tag.end());
      String body = javadoc.substring(tag.end(), end).strip();
      text.append(javadoc, at, tag.start());
      text.append(
          switch (tag.group(1)) {
            case "code", "snippet" -> "`" + escaped(body) + "`";
            case "literal" -> escaped(body);
            case "link", "linkplain", "value" -> link(body, outermost);
            default -> outermost ? withoutInlineTags(body, false) : body;
          });
      at = Math.min(end + 1, javadoc.length());
    }
    return text.append(javadoc, at, javadoc.length()).toString();
  }

  private static int closingBrace(String text, int from) {
    int depth = 1;
    for (int i = from; i < text.length(); i++) {
      if (text.charAt(i) == '{') {
        depth++;
      } else if (text.charAt(i) == '}' && --depth == 0) {
        return i;
      }
    }
    return text.length();
  }

  /** A link's label, or else the name that it points to. */
  private static String link(String body, boolean outermost) {
    Matcher parts = REFERENCE.matcher(body);
    if (!parts.matches() || parts.group(1).isEmpty()) {
      return body;
    }
    String label = parts.group(2);
    if (label.isEmpty()) {
      return "`" + escaped(parts.group(1).replace('#', '.')) + "`";
    }
    return outermost ? withoutInlineTags(label, false) : label;
  }

  /** Keeps code from being read as HTML. */
  private static String escaped(String code) {
    return code.replace("&", "&amp;").replace("<", "&lt;");
  }

  private static String decode(MatchResult entity) {
    String name = entity.group(1);
    return name.startsWith("#")
        ? Character.toString(
            name.startsWith("#x")
                ? Integer.parseInt(name.substring(2), 16)
                : Integer.parseInt(name.substring(1)))
        : ENTITIES.getOrDefault(name, entity.group());
  }
}
