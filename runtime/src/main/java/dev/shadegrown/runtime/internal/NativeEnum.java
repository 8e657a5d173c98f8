package dev.shadegrown.runtime.internal;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A C enum, whose constants are found by any spelling: {@code TriangleList}, {@code triangle-list}.
 */
public final class NativeEnum {
  private static final Map<String, NativeEnum> ALL = new ConcurrentHashMap<>();

  private final String name;
  private final int first;
  private final List<String> constants;
  private final Map<Object, Integer> values = new ConcurrentHashMap<>();

  private NativeEnum(String name) {
    List<String> words = Declarations.find("enum", name);
    this.name = name;
    first = Integer.parseInt(words.getFirst());
    constants = words.subList(1, words.size());
  }

  /** The enum with this C name, less its prefix. */
  public static NativeEnum named(String name) {
    NativeEnum known = ALL.get(name);
    if (known == null) {
      known = new NativeEnum(name);
      ALL.put(name, known);
    }
    return known;
  }

  /** The value of the constant that a string, or a Java enum constant's name, spells. */
  public int value(Object spelling) {
    Integer known = values.get(spelling);
    if (known == null) {
      known = search(spelling instanceof Enum<?> constant ? constant.name() : (String) spelling);
      values.put(spelling, known);
    }
    return known;
  }

  /** The C spelling of a value; its number if the headers have none. */
  public String spelling(int value) {
    int index = value - first;
    return index >= 0 && index < constants.size() ? constants.get(index) : String.valueOf(value);
  }

  private int search(String spelling) {
    String letters = spelling.replace("-", "").replace("_", "");
    for (int i = 0; i < constants.size(); i++) {
      if (constants.get(i).replace("_", "").equalsIgnoreCase(letters)) {
        return first + i;
      }
    }
    throw new IllegalArgumentException(name + " has no constant " + spelling);
  }
}
