package dev.shadegrown.processor.emit.web;

import com.google.gson.Gson;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.print.Origin;
import java.util.ArrayList;
import java.util.List;

/** Writes a source map (ECMA-426) from printed code to Java's lines. It holds no source text. */
final class SourceMap {
  private static final String BASE64 =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

  private record Json(
      int version, String file, List<String> sources, List<String> names, String mappings) {}

  private final List<String> sources = new ArrayList<>();
  private final StringBuilder mappings = new StringBuilder();

  // Each field of a segment is stored as its difference from the last.
  private int column;
  private int source;
  private int line;

  private SourceMap() {}

  static String of(String file, String code, List<Origin> origins) {
    SourceMap map = new SourceMap();
    Span span = Span.NONE;
    int next = 0;
    int lineStart = 0;
    // A mapping ends with its line, so an origin gets a segment on each line that it covers.
    boolean due = false;
    for (int at = 0; at < code.length(); at++) {
      for (; next < origins.size() && origins.get(next).offset() <= at; next++) {
        span = origins.get(next).span();
        due = true;
      }
      if (code.charAt(at) == '\n') {
        map.mappings.append(';');
        map.column = 0;
        lineStart = at + 1;
        due = true;
      } else if (due) {
        map.add(at - lineStart, span);
        due = false;
      }
    }
    return new Gson().toJson(new Json(3, file, map.sources, List.of(), map.mappings.toString()))
        + "\n";
  }

  /** Code that the compiler made up gets a segment with no source, which ends the one before. */
  private void add(int at, Span span) {
    if (at > 0) {
      mappings.append(',');
    }
    number(at - column);
    column = at;
    if (span.line() > 0) {
      String owner = span.owner();
      String path = owner.substring(0, owner.lastIndexOf('.') + 1).replace('.', '/') + span.file();
      if (!sources.contains(path)) {
        sources.add(path);
      }
      number(sources.indexOf(path) - source);
      number(span.line() - 1 - line);
      number(0);
      source = sources.indexOf(path);
      line = span.line() - 1;
    }
  }

  /** Five bits a digit, the lowest first, with the sign in the lowest bit. */
  private void number(int value) {
    int rest = (Math.abs(value) << 1) | (value < 0 ? 1 : 0);
    for (; rest >= 32; rest >>>= 5) {
      mappings.append(BASE64.charAt(32 | (rest & 31)));
    }
    mappings.append(BASE64.charAt(rest));
  }
}
