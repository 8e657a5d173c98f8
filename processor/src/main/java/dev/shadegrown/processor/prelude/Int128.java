package dev.shadegrown.processor.prelude;

import static dev.shadegrown.processor.prelude.Words.high;
import static dev.shadegrown.processor.prelude.Words.join;
import static dev.shadegrown.processor.prelude.Words.low;

/** An integer of 128 bits, in two's complement. */
record Int128(long upper, long lower) {
  /** The product of two unsigned longs. */
  static Int128 product(long a, long b) {
    long bottom = Words.product(low(a), low(b));
    long middle = Words.product(high(a), low(b)) + (bottom >>> 32);
    long other = Words.product(low(a), high(b)) + join(low(middle), 0);
    return new Int128(
        Words.product(high(a), high(b)) + (middle >>> 32) + (other >>> 32),
        join(low(bottom), low(other)));
  }

  Int128 plus(Int128 other) {
    long sum = lower + other.lower;
    return new Int128(upper + other.upper + (Words.belowUnsigned(sum, lower) ? 1 : 0), sum);
  }

  Int128 negate() {
    return new Int128(lower == 0 ? -upper : ~upper, -lower);
  }

  int leadingZeros() {
    return Long.numberOfLeadingZeros(upper == 0 ? lower : upper) + (upper == 0 ? 64 : 0);
  }

  /** Shifts a natural number right, and sets bit 0 if any bit that was set is lost. */
  Int128 shiftSticky(int count) {
    int bounded = Math.min(count, 127);
    boolean far = bounded >= 64;
    long top = far ? 0 : upper;
    long bottom = far ? upper : lower;
    long lost = bottom << 1 << ~bounded | (far ? lower : 0);
    return new Int128(
        top >>> bounded, bottom >>> bounded | top << 1 << ~bounded | (lost != 0 ? 1 : 0));
  }

  /** The upper half after a shift to the left, with bit 0 set if the lower half is not zero. */
  long upperSticky(int count) {
    long top = count >= 64 ? lower : upper;
    long bottom = count >= 64 ? 0 : lower;
    return top << count | bottom >>> 1 >>> ~count | (bottom << count != 0 ? 1 : 0);
  }
}
