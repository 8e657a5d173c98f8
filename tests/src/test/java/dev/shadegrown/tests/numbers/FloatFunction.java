package dev.shadegrown.tests.numbers;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;

/** The operations on floats that are swept. Those before {@link #SQRT} must be exact. */
enum FloatFunction {
  COMPARISONS, SMALLER, MIN, MAX, MAX_WITH_ZERO, CLAMP, SIGNUM, ROUND, FLOOR, CEIL, RINT, SQRT, TO_RADIANS, TO_DEGREES, EXP, EXPM1, LOG, LOG10, LOG1P, CBRT, SIN, COS, TAN, ASIN, ACOS, ATAN, SINH, COSH, TANH, POW, ATAN2, HYPOT, SIN_OF_INT, POW_OF_INT;

  boolean exact() {
    return compareTo(SQRT) < 0;
  }

  float apply(float a, float b) {
    return switch (this) {
case COMPARISONS -> (a < b ? 1 : 0) + (a <= b ? 2 : 0) + (a == b ? 4 : 0) + (a != b ? 8 : 0) + (!(a > b) ? 16 : 0);
case SMALLER -> a < b ? a : b;
case MIN -> Math.min(a, b);
case MAX -> Math.max(a, b);
case MAX_WITH_ZERO -> Math.max(a, 0f);
case CLAMP -> Math.clamp(a, -1f, 1f);
case SIGNUM -> Math.signum(a);
case ROUND -> (float) Math.round(a);
case FLOOR -> (float) Math.floor(a);
case CEIL -> (float) Math.ceil(a);
case RINT -> (float) Math.rint(a);
case SQRT -> (float) Math.sqrt(a);
case TO_RADIANS -> (float) Math.toRadians(a);
case TO_DEGREES -> (float) Math.toDegrees(a);
case EXP -> (float) Math.exp(a);
case EXPM1 -> (float) Math.expm1(a);
case LOG -> (float) Math.log(a);
case LOG10 -> (float) Math.log10(a);
case LOG1P -> (float) Math.log1p(a);
case CBRT -> (float) Math.cbrt(a);
case SIN -> (float) Math.sin(a);
case COS -> (float) Math.cos(a);
case TAN -> (float) Math.tan(a);
case ASIN -> (float) Math.asin(a);
case ACOS -> (float) Math.acos(a);
case ATAN -> (float) Math.atan(a);
case SINH -> (float) Math.sinh(a);
case COSH -> (float) Math.cosh(a);
case TANH -> (float) Math.tanh(a);
case POW -> (float) Math.pow(a, b);
case ATAN2 -> (float) Math.atan2(a, b);
case HYPOT -> (float) Math.hypot(a, b);
case SIN_OF_INT -> (float) Math.sin(Float.floatToRawIntBits(a) >> (int) b);
case POW_OF_INT -> (float) Math.pow(a, (int) b);
    };
  }

  @Shader
  record Apply(@Constant FloatFunction function, float[] a, float[] b, float[] out) {
    @ComputeEntry(workgroupSize = 64)
    void run(@Index int i) {
      out[i] = function.apply(a[i], b[i]);
    }
  }
}
