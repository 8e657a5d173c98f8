package dev.shadegrown.processor.lower.accumulate;

import static dev.shadegrown.processor.ir.Exprs.binary;
import static dev.shadegrown.processor.ir.Operator.ADD;
import static dev.shadegrown.processor.ir.Operator.AND;
import static dev.shadegrown.processor.ir.Operator.EQUAL;
import static dev.shadegrown.processor.ir.Operator.MULTIPLY;
import static dev.shadegrown.processor.ir.Operator.NOT_EQUAL;
import static dev.shadegrown.processor.ir.Operator.OR;

import dev.shadegrown.internal.ScratchBuffer;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Atomics.Update;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Code;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Combines a value into a slot of two words that must change as one, without ever waiting.
 *
 * <p>The slot has a lock word. An invocation that finds it held posts its value in a cell of the
 * scratch buffer, leaves the cell's number in the lock, and goes on. The holder adds in whatever is
 * posted before it lets go. One that finds a value already posted takes that along, so there is at
 * most one for each slot, and contenders merge their values in pairs.
 *
 * <p>The lock of a sum of doubles is the slot's own high word, which holds a signalling NaN while
 * it is taken. Any other has a word in the scratch buffer, which is zero while it is free.
 */
final class CombiningLock {
  /** The lock while it is held and nothing is posted. A cell's number is added to it. */
  static final int HELD = 0xFFF40000;

  private static final int CELL_MASK = ScratchBuffer.CELLS - 1;

  /** An odd number, whose multiples spread neighbouring slots over all the cells. */
  private static final int SCATTER = 0x278DD;

  private static final int QUIET_NAN = 0x7FF80000;

  private final Monoid monoid;
  private final Variable scratch;
  private final List<Expr> slot;
  private final Expr zero;
  private final Expr key;
  private final Expr lock;
  private final boolean inPlace;

  /**
   * Starts a function's body. Takes the slot's words and number, and its lock's position in the
   * scratch buffer, if any.
   */
  CombiningLock(
      Code code,
      Monoid monoid,
      Variable scratch,
      List<Expr> slot,
      Expr key,
      @Nullable Expr position) {
    this.monoid = monoid;
    this.scratch = scratch;
    this.slot = slot;
    this.key = key;
    zero = unknownZero(code, scratch);
    inPlace = position == null;
    lock = position == null ? slot.get(1) : word(position);
  }

  /** Declares a zero that no driver can know: the first word of cell 0, which is never used. */
  static Expr unknownZero(Code code, Variable scratch) {
    return code.let("zero", Atomics.load(new Expr.Index(scratch.read(), Exprs.of(0), Span.NONE)));
  }

  /**
   * Zero, computed from a value and an {@link #unknownZero}. WGSL's atomics are relaxed, so this is
   * what makes a step that uses it wait for the one that gave the value.
   */
  static Expr after(Expr value, Expr zero) {
    return binary(AND, value, zero);
  }

  /**
   * Reads a word that the lock guards, once {@code acquired} is known. It is an update that changes
   * nothing, since NVIDIA's devices may answer an atomic load from a cache that is out of date.
   */
  static Expr read(Code code, String name, Expr word, Expr acquired, Expr zero) {
    return code.let(name, Update.OR.apply(word, after(acquired, zero)));
  }

  /** Writes the rest of the function's body. */
  void combine(Code code, Expr amount) {
    Expr carried = code.variable("carried", amount);
    Expr offer = code.variable("offer", Exprs.of(HELD));
    Expr found = code.variable("found", Exprs.of(HELD));
    code.loop(
        isHeld(found),
        turn -> {
          turn.assign(found, Update.EXCHANGE.apply(lock, offer));
          takePosted(turn, found, carried);
          turn.choose(
              binary(NOT_EQUAL, offer, Exprs.of(HELD)),
              posted -> {
                posted.returnIf(binary(EQUAL, found, Exprs.of(HELD)));
                posted.assign(offer, Exprs.of(HELD));
              },
              other -> other.when(isHeld(found), busy -> post(busy, carried, offer)));
        });
    Expr low = read(code, "low", slot.get(0), found, zero);
    Expr high = inPlace ? found : read(code, "high", slot.get(1), found, zero);
    code.assign(carried, monoid.combine(monoid.fromWords(List.of(low, high)), carried));
    code.loop(Exprs.TRUE, turn -> release(turn, carried));
  }

  /**
   * What a holder needs to let go.
   *
   * @param free the word for the lock
   * @param done a zero that is known only {@link #after} the slot's other words are stored
   */
  record Stored(Expr free, Expr done) {}

  /** Stores the words of a locked slot, except one that is the lock. */
  static Stored store(Code code, List<Expr> slot, List<Expr> words, boolean inPlace, Expr zero) {
    Expr low = code.let("stored", Update.EXCHANGE.apply(slot.get(0), words.get(0)));
    if (inPlace) {
      Expr free = new Expr.Select(isHeld(words.get(1)), Exprs.of(QUIET_NAN), words.get(1));
      return new Stored(free, after(low, zero));
    }
    Expr high = code.let("stored", Update.EXCHANGE.apply(slot.get(1), words.get(1)));
    return new Stored(Exprs.of(0), after(binary(OR, low, high), zero));
  }

  /** Stores the result and lets go, unless something was posted meanwhile. */
  private void release(Code code, Expr carried) {
    Stored stored = store(code, slot, monoid.words(carried), inPlace, zero);
    Expr held = binary(OR, Exprs.of(HELD), stored.done());
    code.returnIf(code.let("released", Atomics.compareAndSet(lock, held, stored.free())));
    takePosted(code, code.let("found", Update.EXCHANGE.apply(lock, Exprs.of(HELD))), carried);
  }

  /** Moves a value to a free cell, and sets {@code offer} to the lock word that names the cell. */
  private void post(Code code, Expr carried, Expr offer) {
    Expr cell = code.variable("cell", Exprs.of(0));
    // Slots count their tickets apart, since a device takes the atomics on one word in turn.
    Expr first =
        code.let(
            "first", binary(AND, binary(MULTIPLY, key, Exprs.of(SCATTER)), Exprs.of(CELL_MASK)));
    code.loop(
        binary(EQUAL, cell, Exprs.of(0)),
        turn -> {
          Expr ticket = turn.let("ticket", Update.ADD.apply(cellWord(first, 3), Exprs.of(1)));
          Expr tried =
              turn.let(
                  "tried",
                  Builtins.max(
                      binary(AND, binary(ADD, first, ticket), Exprs.of(CELL_MASK)), Exprs.of(1)));
          Expr used = turn.let("used", Update.EXCHANGE.apply(cellWord(tried, 0), Exprs.of(1)));
          turn.assign(cell, new Expr.Select(binary(EQUAL, used, Exprs.of(0)), tried, Exprs.of(0)));
        });
    List<Expr> words = monoid.words(carried);
    Expr low = code.let("stored", Update.EXCHANGE.apply(cellWord(cell, 1), words.get(0)));
    Expr high = code.let("stored", Update.EXCHANGE.apply(cellWord(cell, 2), words.get(1)));
    code.assign(
        offer, binary(OR, binary(OR, Exprs.of(HELD), cell), after(binary(OR, low, high), zero)));
    code.assign(carried, monoid.identity());
  }

  /** If a lock word names a cell, combines that cell's value in, and frees the cell. */
  private void takePosted(Code code, Expr found, Expr carried) {
    code.when(
        binary(AND, isHeld(found), binary(NOT_EQUAL, found, Exprs.of(HELD))),
        then -> {
          Expr cell = then.let("cell", binary(AND, found, Exprs.of(CELL_MASK)));
          Expr low = read(then, "low", cellWord(cell, 1), found, zero);
          Expr high = read(then, "high", cellWord(cell, 2), found, zero);
          then.evaluate(Update.AND.apply(cellWord(cell, 0), after(binary(OR, low, high), zero)));
          then.assign(carried, monoid.combine(carried, monoid.fromWords(List.of(low, high))));
        });
  }

  private static Expr isHeld(Expr word) {
    return binary(EQUAL, binary(AND, word, Exprs.of(~CELL_MASK)), Exprs.of(HELD));
  }

  private Expr cellWord(Expr cell, int which) {
    return word(
        binary(ADD, binary(MULTIPLY, cell, Exprs.of(ScratchBuffer.CELL_WORDS)), Exprs.of(which)));
  }

  private Expr word(Expr position) {
    return new Expr.Index(scratch.read(), position, Span.NONE);
  }
}
