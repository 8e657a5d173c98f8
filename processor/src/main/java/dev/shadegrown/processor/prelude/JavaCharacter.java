package dev.shadegrown.processor.prelude;

/** The numeric methods of {@link Character}. */
public final class JavaCharacter {
  private JavaCharacter() {}

  public static int compare(char a, char b) {
    return a - b;
  }

  public static int hashCode(char x) {
    return x;
  }

  public static char reverseBytes(char x) {
    return (char) (x << 8 | (x >> 8 & 0xFF));
  }
}
