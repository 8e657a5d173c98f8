package dev.shadegrown.processor.lower.accumulate;

import static dev.shadegrown.processor.ir.Exprs.binary;
import static dev.shadegrown.processor.ir.Operator.ADD;
import static dev.shadegrown.processor.ir.Operator.AND;
import static dev.shadegrown.processor.ir.Operator.EQUAL;
import static dev.shadegrown.processor.ir.Operator.LESS;
import static dev.shadegrown.processor.ir.Operator.MULTIPLY;
import static dev.shadegrown.processor.ir.Operator.OR;
import static dev.shadegrown.processor.ir.Operator.SHIFT_LEFT;
import static dev.shadegrown.processor.ir.Operator.SHIFT_RIGHT;
import static dev.shadegrown.processor.ir.Operator.SUBTRACT;
import static dev.shadegrown.processor.ir.Operator.XOR;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Accumulation;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Atomics.Update;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Code;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.List;

/**
 * One workgroup's partial results for one accumulator, in workgroup memory.
 *
 * <p>If there is room, every slot has up to 32 entries, among which the invocations are divided so
 * that those of a subgroup never collide. Otherwise an entry goes to the first slot that asks for
 * it, which is likely to be a busy one, and the other slots go straight to storage.
 */
final class WorkgroupTable {
  static final int MAX_COPIES = 32;

  /** After so many tries at an entry's lock, the value goes to storage. */
  private static final int MAX_TRIES = 64;

  private final Accumulator accumulator;
  final Monoid monoid;
  private final ShaderInterface shader;
  private final int capacity;
  private final Expr lane;
  private final Expr slots;

  /** Each entry's words, one array for each. */
  private final List<Variable> words = new ArrayList<>();

  /** If the slots do not fit, so many entries are used; a power of two. */
  private final int claimable;

  /** A sum of doubles is locked in its high word, and the rest that need a lock here. */
  private final Variable locks;

  /** The logarithm of the number of entries that a slot has. */
  private final Expr shift;

  /** The function that takes a slot's key and a value. */
  final Function add;

  /** Takes the number of entries, and the invocation's index in its workgroup. */
  WorkgroupTable(Accumulator accumulator, int capacity, Expr lane, ShaderInterface shader) {
    this.accumulator = accumulator;
    this.capacity = capacity;
    this.lane = lane;
    this.shader = shader;
    monoid = accumulator.monoid();
    Expr product = Exprs.of(1);
    for (Expr bound : accumulator.bounds(shader)) {
      product = product.equals(Exprs.of(1)) ? bound : binary(MULTIPLY, product, bound);
    }
    slots = product;
    while (words.size() < monoid.wordCount()) {
      words.add(array("partials"));
    }
    claimable = Integer.highestOneBit(capacity / 2);
    locks = array("locks");
    shift = new Variable(accumulator.name() + "_shift", Scalar.INT, Variable.Kind.PRIVATE).read();
    List<Variable> parameters =
        List.of(
            new Variable("key", Scalar.INT, Variable.Kind.PARAMETER),
            new Variable("amount", monoid.type(), Variable.Kind.PARAMETER));
    add =
        Code.procedure(
            accumulator.name() + "_in_workgroup",
            parameters,
            (code, given) -> add(code, given.get(0), given.get(1)));
  }

  /** The bytes that one entry takes. */
  static int entryBytes(Monoid monoid) {
    return 4 * (monoid.wordCount() + (hasLockWord(monoid) ? 1 : 0));
  }

  private static boolean hasLockWord(Monoid monoid) {
    return monoid.needsLock() && monoid.combiner().orders();
  }

  /**
   * One more than the slot that a claimable entry belongs to, or zero. It takes an unused entry.
   */
  private Expr owner(Expr entry) {
    return at(words.get(0), binary(ADD, entry, Exprs.of(claimable)));
  }

  private Variable array(String role) {
    return new Variable(
        accumulator.name() + "_" + role,
        new Type.Array(new Type.Atomic(Scalar.INT), capacity),
        Variable.Kind.WORKGROUP);
  }

  boolean oneSlot() {
    return accumulator.bounds(shader).isEmpty();
  }

  /** Whether each slot has its own entries. */
  private Expr fits() {
    return binary(Operator.LESS_EQUAL, slots, Exprs.of(capacity));
  }

  /** The slots that can be in it at once. */
  private Expr rows() {
    return oneSlot() ? slots : new Expr.Select(fits(), slots, Exprs.of(claimable));
  }

  /** Empties it, with all the invocations; a barrier must follow. */
  void clear(Code code, Expr invocations) {
    Expr slotBits =
        Rewrites.spell(
            "(32 - countLeadingZeros($0))", Scalar.INT, binary(SUBTRACT, slots, Exprs.of(1)));
    Expr room = binary(SUBTRACT, Exprs.of(Integer.numberOfTrailingZeros(2 * claimable)), slotBits);
    Expr most = Exprs.of(Integer.numberOfTrailingZeros(MAX_COPIES));
    code.assign(shift, oneSlot() ? most : Builtins.min(Builtins.max(room, Exprs.of(0)), most));
    code.count(
        "entry",
        lane,
        binary(SHIFT_LEFT, rows(), shift),
        invocations,
        (turn, entry) -> {
          for (int i = 0; i < words.size(); i++) {
            turn.add(Atomics.store(at(words.get(i), entry), monoid.identityWords().get(i)));
          }
          if (!oneSlot()) {
            turn.when(
                Exprs.not(fits()), then -> then.add(Atomics.store(owner(entry), Exprs.of(0))));
          }
          if (hasLockWord(monoid)) {
            turn.add(Atomics.store(at(locks, entry), Exprs.of(0)));
          }
        });
  }

  private void add(Code code, Expr key, Expr amount) {
    code.returnIf(monoid.isIdentity(amount));
    Expr copies = binary(SHIFT_LEFT, Exprs.of(1), shift);
    Expr copy = binary(AND, lane, binary(SUBTRACT, copies, Exprs.of(1)));
    Expr entry = code.variable("entry", binary(ADD, binary(SHIFT_LEFT, key, shift), copy));
    if (!oneSlot()) {
      code.when(Exprs.not(fits()), then -> claim(then, key, entry));
    }
    Expr stays = code.variable("stays", binary(Operator.GREATER_EQUAL, entry, Exprs.of(0)));
    code.when(
        stays,
        then -> {
          List<Expr> slot = Lists.map(words, array -> at(array, entry));
          if (monoid.needsLock()) {
            Expr lock = hasLockWord(monoid) ? at(locks, entry) : slot.get(1);
            combineUnderLock(then, slot, lock, amount, stays);
          } else {
            WordAtomics.combine(then, monoid, slot, amount);
          }
        });
    if (!oneSlot() || monoid.needsLock()) {
      code.when(Exprs.not(stays), then -> store(then, key, amount));
    }
  }

  /** Sets {@code entry} to the one that a slot owns, or to -1. */
  private void claim(Code code, Expr key, Expr entry) {
    Expr bits = Exprs.of(Integer.numberOfTrailingZeros(claimable));
    Expr folded = binary(XOR, key, binary(SHIFT_RIGHT, key, bits));
    Expr place = code.let("place", binary(AND, folded, Exprs.of(claimable - 1)));
    Expr name = binary(ADD, key, Exprs.of(1));
    Expr owner = code.variable("owner", Atomics.load(owner(place)));
    code.when(
        binary(EQUAL, owner, Exprs.of(0)),
        then -> {
          Expr won = then.let("won", Atomics.compareAndSet(owner(place), Exprs.of(0), name));
          then.assign(owner, new Expr.Select(won, name, Atomics.load(owner(place))));
        });
    code.assign(entry, new Expr.Select(binary(EQUAL, owner, name), place, Exprs.of(-1)));
  }

  /** The tries are bounded, since the holder may run in step with those that it keeps out. */
  private void combineUnderLock(Code code, List<Expr> slot, Expr lock, Expr amount, Expr done) {
    Expr held = Exprs.of(CombiningLock.HELD);
    Expr zero = CombiningLock.unknownZero(code, requireNonNull(shader.generated().scratch()));
    Expr tries = code.variable("tries", Exprs.of(0));
    code.assign(done, Exprs.FALSE);
    code.loop(
        binary(LESS, tries, Exprs.of(MAX_TRIES)),
        turn -> {
          Expr found = turn.let("found", Update.EXCHANGE.apply(lock, held));
          turn.when(
              binary(Operator.NOT_EQUAL, found, held),
              then -> {
                boolean inPlace = !hasLockWord(monoid);
                Expr low = CombiningLock.read(then, "low", slot.get(0), found, zero);
                Expr high =
                    inPlace ? found : CombiningLock.read(then, "high", slot.get(1), found, zero);
                Expr before = then.let("before", monoid.fromWords(List.of(low, high)));
                List<Expr> after = monoid.words(then.let("after", monoid.combine(before, amount)));
                CombiningLock.Stored stored = CombiningLock.store(then, slot, after, inPlace, zero);
                then.add(Atomics.store(lock, binary(OR, stored.free(), stored.done())));
                then.assign(done, Exprs.TRUE);
              });
          turn.assign(
              tries, binary(ADD, tries, new Expr.Select(done, Exprs.of(MAX_TRIES), Exprs.of(1))));
        });
  }

  /** Combines it into storage, with all the invocations; a barrier must come before. */
  void flush(Code code, Expr invocations) {
    code.count(
        "row",
        lane,
        rows(),
        invocations,
        (turn, row) -> {
          Expr total = total(turn, row);
          turn.when(
              Exprs.not(monoid.isIdentity(total)),
              then -> {
                Expr key = oneSlot() ? row : then.variable("key", row);
                if (!oneSlot()) {
                  Expr owner = binary(SUBTRACT, Atomics.load(owner(row)), Exprs.of(1));
                  then.when(Exprs.not(fits()), claimed -> claimed.assign(key, owner));
                }
                store(then, key, total);
              });
        });
  }

  /** Combines the entries of one slot. */
  Expr total(Code code, Expr row) {
    Expr total = code.variable("total", monoid.identity());
    Expr first = code.let("first", binary(SHIFT_LEFT, row, shift));
    Expr mask =
        code.let("mask", binary(SUBTRACT, binary(SHIFT_LEFT, Exprs.of(1), shift), Exprs.of(1)));
    code.count(
        "copy",
        Exprs.of(0),
        binary(ADD, mask, Exprs.of(1)),
        Exprs.of(1),
        (inner, copy) -> {
          // Each row starts at another copy, so that they read from different banks.
          Expr entry =
              inner.let("entry", binary(ADD, first, binary(AND, binary(ADD, copy, row), mask)));
          List<Expr> held = Lists.map(words, array -> Atomics.load(at(array, entry)));
          inner.assign(total, monoid.combine(total, inner.let("part", monoid.fromWords(held))));
        });
    return total;
  }

  private void store(Code code, Expr key, Expr held) {
    Expr place = accumulator.place(accumulator.indices(key, shader));
    code.add(
        new Accumulation(monoid.combiner(), place, monoid.release(held), false)
            .statement(Span.NONE));
  }

  private static Expr at(Variable array, Expr entry) {
    return new Expr.Index(array.read(), entry, Span.NONE);
  }
}
