package dev.shadegrown.processor.prelude;

/**
 * A number held as the sum of two doubles, to about 77 bits (Dekker, 1971). Products are split so
 * that they are exact, and so give the same whether or not a device fuses them with a sum.
 *
 * @param tail far smaller than the head
 */
record DoubleDouble(double head, double tail) {
  /** The exact sum, where {@code |a| >= |b|} or the sum needs no rounding. */
  static DoubleDouble orderedSum(double a, double b) {
    double sum = a + b;
    return new DoubleDouble(sum, b - (sum - a));
  }

  /** The leading 26 bits, so that the product of two such numbers is exact. */
  static double leading(double x) {
    return Double.longBitsToDouble(DoubleBits.bits(x) & -(1L << 27));
  }

  double value() {
    return head + tail;
  }

  /** The same number, with a tail of at most half a unit in the head's last place. */
  DoubleDouble normalised() {
    return orderedSum(head, tail);
  }

  DoubleDouble times(DoubleDouble other) {
    double a = leading(head);
    double b = leading(other.head);
    return new DoubleDouble(
        a * b, a * (other.head - b + other.tail) + (head - a + tail) * other.value());
  }

  /** The quotient, for a divisor that is normalised and a dividend that nearly is. */
  DoubleDouble over(DoubleDouble divisor) {
    double reciprocal = 1 / divisor.head;
    double quotient = leading(head * reciprocal);
    double upper = leading(divisor.head);
    double left = head - quotient * upper - quotient * (divisor.head - upper + divisor.tail) + tail;
    return new DoubleDouble(quotient, left * reciprocal);
  }
}
