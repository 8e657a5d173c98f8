package dev.shadegrown.processor.lower.glsl;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Which GLSL a build wants.
 *
 * @param dialects those to try for each entry, in order
 * @param demanded whether an entry that has none of them is an error
 * @param versionLine whether a file starts with {@code #version}
 */
public record GlslOptions(List<Dialect> dialects, boolean demanded, boolean versionLine) {
  /** The values that {@link #parse} takes, for messages. */
  public static final String CHOICES = "es, es300, es310, desktop, 330, 430 or none";

  /** ES 3.00 where it can be, else ES 3.10. */
  public static final GlslOptions DEFAULT =
      new GlslOptions(List.of(Dialect.ES_300, Dialect.ES_310), false, true);

  /**
   * Reads a choice such as {@code desktop}, {@code es300} or {@code 300 es}; null if it is none.
   */
  public static @Nullable GlslOptions parse(String choice, boolean versionLine) {
    String word = choice.toLowerCase(Locale.ROOT).replaceAll("[-_. ]|glsl|core", "");
    List<Dialect> dialects =
        switch (word) {
          case "es" -> DEFAULT.dialects;
          case "desktop" -> List.of(Dialect.DESKTOP_330, Dialect.DESKTOP_430);
          case "es300", "300es", "300", "webgl2" -> List.of(Dialect.ES_300);
          case "es310", "310es", "310" -> List.of(Dialect.ES_310);
          case "330", "gl330", "desktop330" -> List.of(Dialect.DESKTOP_330);
          case "430", "gl430", "desktop430" -> List.of(Dialect.DESKTOP_430);
          case "none" -> List.of();
          default -> null;
        };
    return dialects == null ? null : new GlslOptions(dialects, dialects.size() == 1, versionLine);
  }
}
