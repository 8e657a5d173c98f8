package dev.shadegrown.processor.lower.accumulate;

import static dev.shadegrown.processor.ir.Exprs.binary;
import static dev.shadegrown.processor.ir.Operator.ADD;
import static dev.shadegrown.processor.ir.Operator.AND;
import static dev.shadegrown.processor.ir.Operator.GREATER;
import static dev.shadegrown.processor.ir.Operator.LESS;
import static dev.shadegrown.processor.ir.Operator.NOT_EQUAL;
import static dev.shadegrown.processor.ir.Operator.SHIFT_LEFT;
import static dev.shadegrown.processor.ir.Operator.SHIFT_RIGHT;
import static dev.shadegrown.processor.ir.Operator.XOR;

import dev.shadegrown.processor.ir.Accumulation.Combiner;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Atomics.Update;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.rewrite.Code;
import java.util.List;

/**
 * Combines a value into atomic words, in storage or in workgroup memory, where each word can change
 * by itself. No invocation waits for another.
 */
final class WordAtomics {
  private WordAtomics() {}

  /** Takes a monoid that needs no lock, and a value that is cheap to repeat. */
  static void combine(Code code, Monoid monoid, List<Expr> slot, Expr value) {
    List<Expr> words = monoid.words(value);
    if (monoid.isRanked()) {
      keepWinner(code, monoid, slot.get(0), value);
    } else if (monoid.type() == Scalar.FLOAT) {
      addFloat(code, monoid, slot.get(0), value);
    } else if (words.size() == 2 && monoid.combiner() == Combiner.ADD) {
      addWithCarry(code, slot, words);
    } else {
      for (int i = 0; i < words.size(); i++) {
        code.evaluate(Update.valueOf(monoid.combiner().name()).apply(slot.get(i), words.get(i)));
      }
    }
  }

  /** Combines an int into a byte, a short or a char, and leaves the rest of its word alone. */
  static void combineNarrow(Code code, Monoid monoid, Expr place, Expr value) {
    Type type = place.type();
    Expr word = Atomics.slotWord(place, 0);
    // A field has a word to itself.
    boolean shares = place instanceof Expr.Index;
    Expr shift = shares ? code.let("shift", Atomics.slotShift(place)) : Exprs.of(0);
    Expr mask = Exprs.of(!shares ? -1 : type == Scalar.BYTE ? 0xff : 0xffff);
    Expr more = code.variable("more", Exprs.TRUE);
    code.loop(
        more,
        turn -> {
          Expr before = turn.let("before", Atomics.load(word));
          Expr old = turn.let("old", Exprs.truncate(type, binary(SHIFT_RIGHT, before, shift)));
          Expr next = Exprs.truncate(type, monoid.combine(old, value));
          Expr flips = turn.let("flips", binary(AND, binary(XOR, old, next), mask));
          turn.assign(more, binary(NOT_EQUAL, flips, Exprs.of(0)));
          Expr after = binary(XOR, before, binary(SHIFT_LEFT, flips, shift));
          turn.when(
              more,
              then -> {
                Expr stored = then.let("stored", Atomics.compareAndSet(word, before, after));
                then.assign(more, Exprs.not(stored));
              });
        });
  }

  /** Whoever makes the low word wrap adds the carry. */
  private static void addWithCarry(Code code, List<Expr> slot, List<Expr> words) {
    Expr low = code.let("low", words.get(0));
    Expr before = code.let("before", Update.ADD.apply(slot.get(0), low));
    Expr wraps =
        binary(
            LESS,
            Exprs.convert(Scalar.UINT, binary(ADD, before, low)),
            Exprs.convert(Scalar.UINT, low));
    Expr high = code.let("high", binary(ADD, words.get(1), Exprs.convert(Scalar.INT, wraps)));
    code.when(
        binary(NOT_EQUAL, high, Exprs.of(0)),
        then -> then.evaluate(Update.ADD.apply(slot.get(1), high)));
  }

  /**
   * Takes the sum out, adds to it and puts it back; what another put there meanwhile is then added
   * in the same way. Under contention each step merges two amounts, where a compare-and-set would
   * fail for all but one.
   */
  private static void addFloat(Code code, Monoid monoid, Expr word, Expr value) {
    Expr carried = code.variable("carried", Builtins.bitsOf(value));
    Expr more = code.variable("more", Exprs.TRUE);
    code.loop(
        more,
        turn -> {
          Expr taken =
              turn.let("taken", Update.EXCHANGE.apply(word, monoid.identityWords().get(0)));
          Expr sum = binary(ADD, Builtins.floatOf(taken), Builtins.floatOf(carried));
          turn.assign(carried, Update.EXCHANGE.apply(word, Builtins.bitsOf(sum)));
          turn.assign(
              more,
              binary(NOT_EQUAL, binary(AND, carried, Exprs.of(Integer.MAX_VALUE)), Exprs.of(0)));
        });
  }

  /** Puts a better value in, and puts back whatever turns out to have been better still. */
  private static void keepWinner(Code code, Monoid monoid, Expr word, Expr value) {
    Expr carried = code.variable("carried", value);
    Expr stored = code.variable("stored", Atomics.load(word));
    code.loop(
        binary(GREATER, monoid.rank(carried), monoid.rank(stored)),
        turn -> {
          turn.assign(stored, carried);
          turn.assign(carried, Update.EXCHANGE.apply(word, stored));
        });
  }
}
