package dev.shadegrown.tests.numbers;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;

/** The operations on doubles that are swept. Those before {@link #EXP} must be exact. */
enum DoubleFunction {
  ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, FMA, COMPARISONS, SMALLER, MIN, MAX, TO_INT, TO_LONG, TO_FLOAT, FROM_LONG, FROM_FLOAT, ROUND, IEEE_REMAINDER, SCALB, SQRT, FLOOR, CEIL, RINT, ABS, SIGNUM, TO_RADIANS, TO_DEGREES, ULP, NEXT_UP, EXP, EXPM1, LOG, LOG10, LOG1P, CBRT, SIN, COS, TAN, ASIN, ACOS, ATAN, SINH, COSH, TANH, POW, ATAN2, HYPOT;

  boolean exact() {
    return compareTo(EXP) < 0;
  }

  double apply(double a, double b, double c) {
    return switch (this) {
case ADD -> a + b;
case SUBTRACT -> a - b;
case MULTIPLY -> a * b;
case DIVIDE -> a / b;
case REMAINDER -> a % b;
case FMA -> Math.fma(a, b, c);
case COMPARISONS -> (a < b ? 1 : 0) + (a <= b ? 2 : 0) + (a == b ? 4 : 0) + (a != b ? 8 : 0) + (!(a > b) ? 16 : 0);
case SMALLER -> a < b ? a : b;
case MIN -> Math.min(a, b);
case MAX -> Math.max(a, b);
case TO_INT -> (int) a;
case TO_LONG -> Double.longBitsToDouble((long) a >>> 2);
case TO_FLOAT -> Float.floatToIntBits((float) a);
case FROM_LONG -> (double) (Double.doubleToRawLongBits(a) >> Double.hashCode(b));
case FROM_FLOAT -> Float.intBitsToFloat((int) (Double.doubleToRawLongBits(a) >> 32));
case ROUND -> (double) Math.round(a);
case IEEE_REMAINDER -> Math.IEEEremainder(a, b);
case SCALB -> Math.scalb(a, Double.hashCode(b) % 1100);
case SQRT -> Math.sqrt(a);
case FLOOR -> Math.floor(a);
case CEIL -> Math.ceil(a);
case RINT -> Math.rint(a);
case ABS -> Math.abs(a);
case SIGNUM -> Math.signum(a);
case TO_RADIANS -> Math.toRadians(a);
case TO_DEGREES -> Math.toDegrees(a);
case ULP -> Math.ulp(a);
case NEXT_UP -> Math.nextUp(a);
case EXP -> StrictMath.exp(a);
case EXPM1 -> StrictMath.expm1(a);
case LOG -> StrictMath.log(a);
case LOG10 -> StrictMath.log10(a);
case LOG1P -> StrictMath.log1p(a);
case CBRT -> StrictMath.cbrt(a);
case SIN -> StrictMath.sin(a);
case COS -> StrictMath.cos(a);
case TAN -> StrictMath.tan(a);
case ASIN -> StrictMath.asin(a);
case ACOS -> StrictMath.acos(a);
case ATAN -> StrictMath.atan(a);
case SINH -> StrictMath.sinh(a);
case COSH -> StrictMath.cosh(a);
case TANH -> StrictMath.tanh(a);
case POW -> StrictMath.pow(a, b);
case ATAN2 -> StrictMath.atan2(a, b);
case HYPOT -> StrictMath.hypot(a, b);
    };
  }

  @Shader
  record Apply(@Constant DoubleFunction function, double[] a, double[] b, double[] c, double[] out) {
    @ComputeEntry(workgroupSize = 64)
    void run(@Index int i) {
      out[i] = function.apply(a[i], b[i], c[i]);
    }
  }
}
