package dev.shadegrown.processor.lower.accumulate;

import static dev.shadegrown.processor.ir.Exprs.binary;
import static dev.shadegrown.processor.ir.Operator.AND;
import static dev.shadegrown.processor.ir.Operator.EQUAL;
import static dev.shadegrown.processor.ir.Operator.GREATER;
import static dev.shadegrown.processor.ir.Operator.SHIFT_RIGHT;
import static dev.shadegrown.processor.ir.Operator.XOR;

import dev.shadegrown.processor.ir.Accumulation;
import dev.shadegrown.processor.ir.Accumulation.Combiner;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.List;

/**
 * The operation of an accumulation on one scalar, with its identity.
 *
 * <p>Its values are held as the slot's type where that takes part in arithmetic, and else as the
 * slot's bits in an {@code INT}.
 *
 * @param scalar the type of the accumulation's value
 */
record Monoid(Combiner combiner, Scalar scalar) {
  private static final Type PAIR = new Type.Vector(Scalar.INT, 2);
  private static final int INFINITY = 0x7F800000;

  /** The type in which values are held. */
  Scalar type() {
    return scalar.wide() || (scalar == Scalar.FLOAT && combiner == Combiner.ADD)
        ? scalar
        : Scalar.INT;
  }

  int wordCount() {
    return scalar.wide() ? 2 : 1;
  }

  boolean needsLock() {
    return Accumulation.needsLock(combiner, scalar);
  }

  /** An accumulation's value as it is held. */
  Expr hold(Expr value) {
    return scalar == Scalar.FLOAT && type() == Scalar.INT
        ? Builtins.bitsOf(value)
        : Exprs.convert(type(), value);
  }

  /** The reverse of {@link #hold}. */
  Expr release(Expr held) {
    return scalar == Scalar.FLOAT && type() == Scalar.INT
        ? Builtins.floatOf(held)
        : Exprs.convert(scalar, held);
  }

  /** The words of a value that is cheap to repeat, the low one first. */
  List<Expr> words(Expr value) {
    if (scalar.wide()) {
      Expr pair = new Expr.Convert(PAIR, value);
      return List.of(Exprs.component(pair, 0), Exprs.component(pair, 1));
    }
    return List.of(type() == Scalar.FLOAT ? Builtins.bitsOf(value) : value);
  }

  Expr fromWords(List<Expr> words) {
    if (scalar.wide()) {
      return new Expr.Convert(scalar, new Expr.Construct(PAIR, words));
    }
    return type() == Scalar.FLOAT ? Builtins.floatOf(words.get(0)) : words.get(0);
  }

  /** The words of the value that changes nothing. For a floating sum that is a negative zero. */
  List<Expr> identityWords() {
    boolean most = combiner == Combiner.MIN;
    long bits =
        !combiner.orders()
            ? switch (scalar) {
              case FLOAT -> Integer.MIN_VALUE;
              case DOUBLE -> Long.MIN_VALUE;
              case BOOL -> combiner == Combiner.AND ? 1 : 0;
              default -> combiner == Combiner.AND ? -1 : 0;
            }
            : switch (scalar) {
              case FLOAT -> most ? INFINITY : INFINITY | Integer.MIN_VALUE;
              case DOUBLE ->
                  Double.doubleToLongBits(
                      most ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
              case LONG -> most ? Long.MAX_VALUE : Long.MIN_VALUE;
              case UINT -> most ? -1 : 0;
              default -> most ? Integer.MAX_VALUE : Integer.MIN_VALUE;
            };
    return List.of(Exprs.of((int) bits), Exprs.of((int) (bits >> 32))).subList(0, wordCount());
  }

  Expr identity() {
    return fromWords(identityWords());
  }

  Expr isIdentity(Expr value) {
    List<Expr> words = words(value);
    Expr low = binary(EQUAL, words.get(0), identityWords().get(0));
    return words.size() == 1
        ? low
        : binary(AND, low, binary(EQUAL, words.get(1), identityWords().get(1)));
  }

  /** Combines two values that are cheap to repeat. */
  Expr combine(Expr a, Expr b) {
    if (!combiner.orders()) {
      return binary(Operator.valueOf(combiner.name()), a, b);
    } else if (isRanked()) {
      return new Expr.Select(binary(GREATER, rank(b), rank(a)), b, a);
    }
    return combiner == Combiner.MIN ? Builtins.min(a, b) : Builtins.max(a, b);
  }

  /** Whether it orders words otherwise than as signed integers. */
  boolean isRanked() {
    return combiner.orders() && (scalar == Scalar.FLOAT || scalar == Scalar.UINT);
  }

  /** A signed integer that is greater for the word that wins. As in Java, a NaN beats all. */
  Expr rank(Expr bits) {
    Expr flip =
        scalar == Scalar.UINT
            ? Exprs.of(Integer.MIN_VALUE)
            : binary(AND, binary(SHIFT_RIGHT, bits, Exprs.of(31)), Exprs.of(Integer.MAX_VALUE));
    Expr rising = binary(XOR, bits, flip);
    Expr rank = combiner == Combiner.MAX ? rising : new Expr.Unary('~', rising);
    return scalar == Scalar.UINT
        ? rank
        : new Expr.Select(isNaN(bits), Exprs.of(Integer.MAX_VALUE), rank);
  }

  private static Expr isNaN(Expr bits) {
    return binary(GREATER, binary(AND, bits, Exprs.of(Integer.MAX_VALUE)), Exprs.of(INFINITY));
  }

  /** Whether a float or a double is no NaN. */
  static Expr isNumber(Expr value) {
    return value.type() == Scalar.DOUBLE
        ? binary(EQUAL, value, value)
        : Exprs.not(isNaN(Builtins.bitsOf(value)));
  }
}
