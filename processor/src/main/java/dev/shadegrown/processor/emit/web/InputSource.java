package dev.shadegrown.processor.emit.web;

import dev.shadegrown.processor.ir.Type;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the page and the previewer can supply by themselves, and the names that ask for it. */
enum InputSource {
  TIME(1, "(elapsed)?(time|seconds)|t"),
  FRAME(1, "frame(index|number|count)?"),
  SIZE(2, "(screen|canvas|viewport)?(resolution|size)|viewport|screen"),
  WIDTH(1, "width"),
  HEIGHT(1, "height"),
  ASPECT(1, "aspect(ratio)?"),
  POINTER(2, "mouse|pointer");

  private static final Pattern PREFIX = Pattern.compile("^(u_|[iu](?=[A-Z]))");
  private static final Pattern ABOUT_TIME = Pattern.compile("(?i)\\b(time|clock|seconds)\\b");
  private static final Pattern ABOUT_PICTURE =
      Pattern.compile("(?i)\\b(canvas|screen|picture|image|viewport|window|target)\\b|^in pixels");

  private final int parts;
  private final Pattern names;

  InputSource(int parts, String names) {
    this.parts = parts;
    this.names = Pattern.compile(names);
  }

  /** The source that a value's name and type suggest. */
  static @Nullable InputSource of(String name, Type type) {
    if (!(type instanceof Type.Scalar || type instanceof Type.Vector)
        || type.scalar() == Type.Scalar.BOOL) {
      return null;
    }
    int parts = type instanceof Type.Vector vector ? vector.size() : 1;
    for (InputSource source : values()) {
      if (source.parts == parts && source.names.matcher(stem(name)).matches()) {
        return source;
      }
    }
    return null;
  }

  /** Whether a name often means something else: a blend factor, or the width of a line. */
  static boolean isAmbiguous(String name) {
    return Set.of("t", "width", "height").contains(stem(name));
  }

  /**
   * Whether a value with an ambiguous name means this source.
   *
   * @param others the sources that the values beside it suggest
   */
  boolean isMeant(String doc, Set<InputSource> others) {
    if (this == TIME) {
      return !others.contains(TIME) && (doc.isEmpty() || ABOUT_TIME.matcher(doc).find());
    }
    boolean paired = others.contains(this == WIDTH ? HEIGHT : WIDTH);
    return doc.isEmpty() || ABOUT_PICTURE.matcher(doc).find() || (paired && !others.contains(SIZE));
  }

  private static String stem(String name) {
    return PREFIX.matcher(name).replaceFirst("").toLowerCase(Locale.ROOT);
  }
}
