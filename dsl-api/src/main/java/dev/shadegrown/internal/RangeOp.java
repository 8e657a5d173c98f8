package dev.shadegrown.internal;

import static dev.shadegrown.internal.Range.ANY;
import static dev.shadegrown.internal.Range.EMPTY;
import static java.lang.Math.max;
import static java.lang.Math.min;

/**
 * Arithmetic on {@link Range}s. A result holds every value that the operation can give on values of
 * its operands. A divisor of zero counts as one, as in WGSL.
 */
public enum RangeOp {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  UNSIGNED_DIVIDE,
  UNSIGNED_REMAINDER,
  AND,
  OR,
  XOR,
  SHIFT_LEFT,
  SHIFT_RIGHT,
  UNSIGNED_SHIFT_RIGHT,
  MIN,
  MAX,
  /** Of the left operand. */
  ABS,
  /** The values of either operand. */
  JOIN,
  /** The values of the left operand that can equal the right one; the next five are alike. */
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_EQUAL,
  GREATER,
  GREATER_EQUAL,
  /** The left operand, unless the right one is empty. */
  IF_REACHED,
  /** Empty if the left operand is an index into any array whose length is in the right one. */
  OUTSIDE,
  /** Empty if the left operand has not wrapped, and lies in the right one. */
  ESCAPES;

  public long apply(long left, long right) {
    if (left == EMPTY || right == EMPTY) {
      return this != JOIN ? EMPTY : left == EMPTY ? right : left;
    }
    long low = Range.min(left);
    long high = Range.max(left);
    long from = Range.min(right);
    long to = Range.max(right);
    boolean count = from >= 0 && to < 32;
    return switch (this) {
      case ADD -> Range.of(low + from, high + to);
      case SUBTRACT -> Range.of(low - to, high - from);
      case MULTIPLY -> hull(low * from, low * to, high * from, high * to);
      case DIVIDE -> from < 0 ? ANY : quotients(low, high, max(from, 1), max(to, 1));
      case REMAINDER -> remainders(low, high, max(from, 0), max(1, max(-from, to)));
      case UNSIGNED_DIVIDE ->
          low < 0 ? ANY : from < 0 ? Range.of(0, high) : DIVIDE.apply(left, right);
      case UNSIGNED_REMAINDER -> {
        if (from < 0) {
          yield low < 0 ? ANY : Range.of(0, high);
        }
        yield low < 0 ? Range.of(0, max(to, 1) - 1) : REMAINDER.apply(left, right);
      }
      case AND ->
          low < 0 && from < 0 ? ANY : Range.of(0, low < 0 ? to : from < 0 ? high : min(high, to));
      case OR, XOR ->
          low < 0 || from < 0
              ? ANY
              : Range.of(0, min(high + to, max(0, 2 * Long.highestOneBit(high | to) - 1)));
      case SHIFT_LEFT -> count ? hull(low << from, low << to, high << from, high << to) : ANY;
      case SHIFT_RIGHT ->
          count ? hull(low >> from, low >> to, high >> from, high >> to) : hull(low, high, 0, 0);
      case UNSIGNED_SHIFT_RIGHT ->
          low >= 0
              ? SHIFT_RIGHT.apply(left, right)
              : count ? Range.of(0, 0xffffffffL >> from) : ANY;
      case MIN -> Range.of(min(low, from), min(high, to));
      case MAX -> Range.of(max(low, from), max(high, to));
      case ABS -> Range.of(max(0, max(low, -high)), max(-low, high));
      case JOIN -> hull(low, high, from, to);
      case EQUAL -> Range.of(max(low, from), min(high, to));
      case NOT_EQUAL ->
          from < to ? left : Range.of(low == from ? low + 1 : low, high == from ? high - 1 : high);
      case LESS -> Range.of(low, min(high, to - 1));
      case LESS_EQUAL -> Range.of(low, min(high, to));
      case GREATER -> Range.of(max(low, from + 1), high);
      case GREATER_EQUAL -> Range.of(max(low, from), high);
      case IF_REACHED -> left;
      case OUTSIDE -> low >= 0 && high < from ? EMPTY : ANY;
      case ESCAPES -> left != ANY && low >= from && high <= to ? EMPTY : ANY;
    };
  }

  private static long quotients(long low, long high, long from, long to) {
    return hull(low / from, low / to, high / from, high / to);
  }

  /** By a divisor whose magnitude is within these bounds. */
  private static long remainders(long low, long high, long least, long most) {
    return -least < low && high < least
        ? Range.of(low, high)
        : Range.of(max(min(low, 0), 1 - most), min(max(high, 0), most - 1));
  }

  private static long hull(long a, long b, long c, long d) {
    return Range.of(min(min(a, b), min(c, d)), max(max(a, b), max(c, d)));
  }
}
