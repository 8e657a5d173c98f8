package dev.shadegrown.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the compiler leaves in WGSL that a user wrote, for the runtime to find. */
public final class WrittenWgsl {
  /** A constant that the runtime declares: the device's bytes of workgroup memory. */
  public static final String WORKGROUP_MEMORY = "sg_workgroupMemoryLimit";

  /** Stands for an argument on which wgpu-native would abort. It is declared nowhere. */
  public static final String POINTER_TO_PART = "sg_pointerToPartOfVariable";

  /** What to do about such an argument. */
  public static final String POINTER_TO_PART_ADVICE =
      "wgpu-native cannot pass a pointer to a part of a variable; copy that part into a var, and"
          + " pass a pointer to that";

  private static final String COUNTED = "//#line ";
  private static final String FIXED = "//#at ";

  /** The comment after which lines are generated again. */
  public static final String END = "//#end";

  private WrittenWgsl() {}

  /** The comment after which come a file's lines, from a place such as {@code a.wgsl:12} on. */
  public static String from(String place) {
    return COUNTED + oneLine(place);
  }

  /** The comment after which all lines come from one place, such as an annotation. */
  public static String at(String place) {
    return FIXED + oneLine(place);
  }

  private static String oneLine(String place) {
    return place.replaceAll("\\R", " ");
  }

  /** The file and the line that a line of a module came from; null if it was generated. */
  public static @Nullable String origin(String wgsl, int line) {
    List<String> lines = wgsl.lines().limit(line).toList();
    for (int i = lines.size() - 2; i >= 0 && !lines.get(i).strip().equals(END); i--) {
      String text = lines.get(i).strip();
      if (text.startsWith(FIXED)) {
        return text.substring(FIXED.length());
      }
      if (text.matches(COUNTED + ".*:\\d{1,9}")) {
        int colon = text.lastIndexOf(':') + 1;
        int first = Integer.parseInt(text.substring(colon));
        return text.substring(COUNTED.length(), colon) + (first + line - i - 2);
      }
    }
    return null;
  }
}
