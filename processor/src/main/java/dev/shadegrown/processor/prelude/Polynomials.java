package dev.shadegrown.processor.prelude;

import dev.shadegrown.internal.Intrinsic;

/**
 * Evaluates the approximations of the functions on doubles. Each table lists the highest power
 * first, and is a minimax fit by the Remez algorithm over the range that its comment gives.
 */
final class Polynomials {
  private Polynomials() {}

  /** Horner's rule. It is a loop, so that the portable form holds its arithmetic only once. */
  static double polynomial(double[] coefficients, double x) {
    double sum = coefficients[0];
    for (int i = 1; i < coefficients.length; i++) {
      sum = hornerStep(sum, x, coefficients[i]);
    }
    return sum;
  }

  /** A step whose rounding does not matter, so that a device may compute it as it likes. */
  @Intrinsic
  static double hornerStep(double a, double b, double c) {
    return a * b + c;
  }

  /** A quotient that may be an ulp or two off, for a divisor in the range of floats. */
  @Intrinsic
  static double nearQuotient(double a, double b) {
    return a / b;
  }
}
