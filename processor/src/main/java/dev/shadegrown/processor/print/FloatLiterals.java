package dev.shadegrown.processor.print;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Spells finite floats, the same on every JDK, which {@link Float#toString} does not. */
final class FloatLiterals {

  private FloatLiterals() {}

  /**
   * The shortest decimal that gives the value back, whether it is read as a float or, as WGSL does,
   * as a double that must lie within the range of floats.
   */
  static String spell(float value) {
    if (value == 0) {
      return Float.floatToRawIntBits(value) == 0 ? "0.0" : "-0.0";
    }
    // Most are short, and a float tells all decimals of six digits apart.
    double size = Math.abs(value);
    for (int scale = 10; scale <= 10_000 && size * scale < 1e6; scale *= 10) {
      int scaled = (int) Math.round(size * scale);
      if ((float) ((double) scaled / scale) == size) {
        String fraction = String.valueOf(scale + scaled % scale).substring(1);
        return (value < 0 ? "-" : "") + scaled / scale + "." + fraction;
      }
    }

    BigDecimal exact = new BigDecimal(value);
    for (int digits = 1; ; digits++) {
      BigDecimal decimal = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
      String text = spell(decimal.stripTrailingZeros());
      double wide = Double.parseDouble(text);
      if (Float.parseFloat(text) == value
          && (float) wide == value
          && Math.abs(wide) <= Float.MAX_VALUE) {
        return text;
      }
    }
  }

  private static String spell(BigDecimal decimal) {
    int exponent = decimal.precision() - decimal.scale() - 1;
    if (exponent < -4 || exponent > 9 || decimal.scale() < -5) {
      return decimal.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
    }
    return decimal.toPlainString() + (decimal.scale() > 0 ? "" : ".0");
  }
}
