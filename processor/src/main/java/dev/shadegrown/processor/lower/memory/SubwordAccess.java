package dev.shadegrown.processor.lower.memory;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.Operation;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and writes the bytes, shorts and chars that share a word. */
final class SubwordAccess {
  private static final Builtin LOAD =
      Builtin.of("atomicLoad", "atomicLoad(&$0)", "$0", Trait.READS_MEMORY, Trait.NON_UNIFORM);
  private static final Builtin AND = update("atomicAnd");
  private static final Builtin OR = update("atomicOr");

  private static final Builtin STORE = update("atomicStore");

  private final BufferPlace place;
  private final int bits;
  private final Expr word;
  private final Variable shift = new Variable("shift", Scalar.INT, Variable.Kind.LET);
  private final Stmt.Declare findShift;

  SubwordAccess(BufferPlace place) {
    this.place = place;
    Expr subword = Exprs.convert(Scalar.INT, requireNonNull(place.subword()));
    bits = place.storedType().layout().stride() * 8;
    word =
        new Expr.Index(
            place.stored(),
            op(Operator.SHIFT_RIGHT, subword, Exprs.of(bits == 8 ? 2 : 1)),
            Span.NONE);
    Expr position = op(Operator.AND, subword, Exprs.of(32 / bits - 1));
    findShift = new Stmt.Declare(shift, op(Operator.MULTIPLY, position, Exprs.of(bits)), Span.NONE);
  }

  private static Builtin update(String name) {
    return Builtin.of(
            name, name + "(&$0, $1)", name + "($0, $1)", Trait.EFFECT, Trait.WRITES, Trait.GLSL_310)
        .as(Operation.ATOMIC);
  }

  Expr word() {
    return word;
  }

  /** Where it starts in its word. */
  Expr firstBit() {
    return findShift.value();
  }

  /** The body of a function that returns the subword. */
  List<Stmt> load() {
    return List.of(findShift, new Stmt.Return(extract(word, shift.read()), Span.NONE));
  }

  /**
   * The subword, if its index is {@code (x & -4) + constant}; else null. Its neighbours then name
   * the same word in the same way, and so share its load.
   */
  @Nullable Expr loadAligned() {
    Expr subword = requireNonNull(place.subword());
    boolean sum = subword instanceof Expr.Binary add && add.op() == Operator.ADD;
    Integer distance = sum ? Exprs.intValue(subword.operands().get(1)) : Integer.valueOf(0);
    if (distance == null
        || !((sum ? subword.operands().get(0) : subword) instanceof Expr.Binary aligned
            && aligned.op() == Operator.AND
            && Integer.valueOf(-4).equals(Exprs.intValue(aligned.right()))
            && distance >= 0
            && distance < 4)) {
      return null;
    }
    Expr first =
        op(Operator.SHIFT_RIGHT, Exprs.convert(Scalar.INT, aligned), Exprs.of(bits == 8 ? 2 : 1));
    Expr index = op(Operator.ADD, first, Exprs.of(distance * bits / 32));
    return extract(
        new Expr.Index(place.stored(), index, Span.NONE), Exprs.of(distance * bits % 32));
  }

  private Expr extract(Expr from, Expr by) {
    Expr whole =
        from.type() instanceof Type.Atomic
            ? new Expr.Apply(LOAD, List.of(from), Scalar.INT, Span.NONE)
            : from;
    Expr top = Exprs.of(32 - bits);
    Integer known = Exprs.intValue(by);
    Expr rise = known == null ? op(Operator.SUBTRACT, top, by) : Exprs.of(32 - bits - known);
    Expr value =
        place.type() == Scalar.CHAR
            ? op(Operator.AND, op(Operator.SHIFT_RIGHT, whole, by), mask())
            : op(Operator.SHIFT_RIGHT, op(Operator.SHIFT_LEFT, whole, rise), top);
    return Exprs.convert(place.type(), value);
  }

  /**
   * The body of a function that sets the subword. Two atomics leave the neighbours alone. The first
   * clears only the bits that must end as zeros, so a value that is written again never flickers.
   */
  List<Stmt> store(Expr value) {
    Variable ones = new Variable("ones", Scalar.INT, Variable.Kind.LET);
    Expr low = op(Operator.AND, Exprs.convert(Scalar.INT, value), mask());
    Expr others = new Expr.Unary('~', op(Operator.SHIFT_LEFT, mask(), shift.read()));
    return List.of(
        findShift,
        new Stmt.Declare(ones, op(Operator.SHIFT_LEFT, low, shift.read()), Span.NONE),
        apply(AND, op(Operator.OR, others, ones.read())),
        apply(OR, ones.read()));
  }

  /** Sets this subword, which is the first of its word, and those after it, which fill words. */
  List<Stmt> storeWords(List<Expr> values) {
    List<Stmt> stores = new ArrayList<>();
    Expr.Index first = (Expr.Index) word;
    for (int i = 0; i < values.size(); ) {
      Expr packed = Exprs.of(0);
      for (int at = 0; at < 32; at += bits) {
        Expr low = op(Operator.AND, Exprs.convert(Scalar.INT, values.get(i++)), mask());
        packed = op(Operator.OR, packed, op(Operator.SHIFT_LEFT, low, Exprs.of(at)));
      }
      Expr index =
          op(Operator.ADD, Exprs.convert(Scalar.INT, first.index()), Exprs.of(stores.size()));
      List<Expr> operands = List.of(new Expr.Index(first.base(), index, Span.NONE), packed);
      stores.add(
          new Stmt.Evaluate(new Expr.Apply(STORE, operands, Scalar.VOID, Span.NONE), Span.NONE));
    }
    return stores;
  }

  private Stmt apply(Builtin update, Expr operand) {
    return new Stmt.Evaluate(
        new Expr.Apply(update, List.of(word, operand), Scalar.INT, Span.NONE), Span.NONE);
  }

  private Expr mask() {
    return Exprs.of((1 << bits) - 1);
  }

  private static Expr op(Operator operator, Expr left, Expr right) {
    return Exprs.binary(operator, left, right);
  }
}
