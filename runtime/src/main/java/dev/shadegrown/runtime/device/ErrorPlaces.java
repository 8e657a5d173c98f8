package dev.shadegrown.runtime.device;

import dev.shadegrown.internal.WrittenWgsl;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Moves naga's errors from the lines of a module to those of the WGSL that a user wrote. */
final class ErrorPlaces {
  private static final Pattern HEADING = Pattern.compile("\u250c\u2500 .*:(\\d{1,9}):\\d+");
  private static final Pattern GUTTER = Pattern.compile("(?m)^ *(\\d{1,9})(?= \u2502)");

  /** A quoted line with carets under it. The heading may name only the function around that. */
  private static final Pattern UNDERLINED =
      Pattern.compile("(?m)^ *(\\d{1,9}) \u2502.*\\R *\u2502[ \u2502]*\\^");

  private ErrorPlaces() {}

  /** The message after the file and the line; or as it is, if it is about generated code. */
  static String locate(String message, String wgsl) {
    Matcher underlined = UNDERLINED.matcher(message);
    Matcher heading = HEADING.matcher(message);
    String place =
        underlined.find()
            ? origin(underlined, wgsl)
            : heading.find() ? origin(heading, wgsl) : null;
    if (place == null) {
      return message;
    }
    String headed = heading.replaceAll(Matcher.quoteReplacement("\u250c\u2500 " + place));
    return place + ": " + GUTTER.matcher(headed).replaceAll(gutter -> renumbered(gutter, wgsl));
  }

  private static String renumbered(MatchResult gutter, String wgsl) {
    String place = origin(gutter, wgsl);
    String line = place == null ? "" : place.substring(place.lastIndexOf(':') + 1);
    return " ".repeat(Math.max(0, gutter.group().length() - line.length())) + line;
  }

  private static @Nullable String origin(MatchResult line, String wgsl) {
    return WrittenWgsl.origin(wgsl, Integer.parseInt(line.group(1)));
  }
}
