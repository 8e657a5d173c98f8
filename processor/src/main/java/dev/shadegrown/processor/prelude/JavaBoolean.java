package dev.shadegrown.processor.prelude;

/** {@link Boolean}. */
public final class JavaBoolean {
  private JavaBoolean() {}

  public static boolean logicalAnd(boolean a, boolean b) {
    return a && b;
  }

  public static boolean logicalOr(boolean a, boolean b) {
    return a || b;
  }

  public static boolean logicalXor(boolean a, boolean b) {
    return a != b;
  }

  public static int compare(boolean a, boolean b) {
    return a == b ? 0 : a ? 1 : -1;
  }

  public static int hashCode(boolean x) {
    return x ? 1231 : 1237;
  }
}
