package dev.shadegrown.processor.prelude;

import dev.shadegrown.internal.Intrinsic;
import dev.shadegrown.internal.VariantFlag;

/**
 * Lets the prelude give a function another form on some devices. Test a flag in an {@code if}
 * statement of its own: a device is then given only the arm that it takes.
 */
public final class Variants {
  private Variants() {}

  @Intrinsic(flag = VariantFlag.NATIVE_F64)
  public static boolean nativeF64() {
    return false;
  }

  @Intrinsic(flag = VariantFlag.IEEE_F64)
  public static boolean ieeeF64() {
    return false;
  }

  @Intrinsic(flag = VariantFlag.NAN_COMPARISONS)
  public static boolean comparisonsSeeNaN() {
    return false;
  }
}
