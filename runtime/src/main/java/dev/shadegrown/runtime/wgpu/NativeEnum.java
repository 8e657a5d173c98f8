package dev.shadegrown.runtime.wgpu;

/** A constant of one of the {@link Enums}. */
public interface NativeEnum {
  /** As {@link Enum#ordinal}. */
  int ordinal();

  /** Its value in C. */
  default int value() {
    return ordinal();
  }

  /**
   * The constant that has the name of another enum's constant, or WebGPU's spelling of it, such as
   * {@code triangle-list}. Slow: for making an object, not for using one.
   */
  static <E extends Enum<E> & NativeEnum> E matching(Class<E> type, Object twin) {
    String letters = letters(twin instanceof Enum<?> constant ? constant.name() : twin.toString());
    for (E constant : type.getEnumConstants()) {
      if (letters(constant.name()).equalsIgnoreCase(letters)) {
        return constant;
      }
    }
    throw new IllegalArgumentException(type.getSimpleName() + " has no constant " + twin);
  }

  private static String letters(String name) {
    return name.replace("-", "").replace("_", "");
  }
}
