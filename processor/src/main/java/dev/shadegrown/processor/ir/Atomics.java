package dev.shadegrown.processor.ir;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.Operation;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.List;

/** The atomic operations and barriers that passes add. Each place has an {@link Type.Atomic}. */
public final class Atomics {
  private static final Builtin LOAD =
      Builtin.of(
          "atomicLoad",
          "atomicLoad(&$0)",
          "$0",
          Trait.READS_MEMORY,
          Trait.NON_UNIFORM,
          Trait.GLSL_310);
  private static final Builtin STORE =
      Builtin.of(
          "atomicStore",
          "atomicStore(&$0, $1)",
          "($0 = $1)",
          Trait.EFFECT,
          Trait.WRITES,
          Trait.GLSL_310);
  private static final Builtin COMPARE_AND_SET =
      writing(
          "compareAndSet",
          "atomicCompareExchangeWeak(&$0, $1, $2).exchanged",
          "(atomicCompSwap($0, $1, $2) == ($1))");
  private static final Builtin BARRIER =
      Builtin.of(
          "workgroupBarrier",
          "workgroupBarrier()",
          "",
          Trait.EFFECT,
          Trait.BARRIER,
          Trait.COMPUTE_ONLY);

  private static final Builtin SLOT_WORD =
      Builtin.of("word", "word($0, $1)", "word($0, $1)").as(Operation.SLOT_WORD);
  private static final Builtin SLOT_SHIFT =
      Builtin.of("shift", "shift($0)", "shift($0)").as(Operation.SLOT_SHIFT);

  /** The operations that change a word and give its old value. */
  public enum Update {
    ADD("atomicAdd"),
    MIN("atomicMin"),
    MAX("atomicMax"),
    AND("atomicAnd"),
    OR("atomicOr"),
    XOR("atomicXor"),
    EXCHANGE("atomicExchange");

    private final String function;

    Update(String function) {
      this.function = function;
    }

    public Expr apply(Expr place, Expr operand) {
      Builtin builtin = writing(function, function + "(&$0, $1)", function + "($0, $1)");
      return new Expr.Apply(builtin, List.of(place, operand), element(place), Span.NONE);
    }
  }

  private Atomics() {}

  /**
   * One word of a storage slot that is not declared atomic. Its buffer's stored type makes it so.
   */
  public static Expr slotWord(Expr slot, int which) {
    return new Expr.Apply(
        SLOT_WORD, List.of(slot, Exprs.of(which)), new Type.Atomic(Scalar.INT), Span.NONE);
  }

  public static boolean isSlotWord(Expr expr) {
    return expr instanceof Expr.Apply apply && apply.builtin().operation() == Operation.SLOT_WORD;
  }

  /** The first bit of an array's byte, short or char in the word that it shares. */
  public static Expr slotShift(Expr element) {
    return new Expr.Apply(SLOT_SHIFT, List.of(element), Scalar.INT, Span.NONE);
  }

  public static boolean isSlotShift(Expr expr) {
    return expr instanceof Expr.Apply apply && apply.builtin().operation() == Operation.SLOT_SHIFT;
  }

  public static Expr load(Expr place) {
    return new Expr.Apply(LOAD, List.of(place), element(place), Span.NONE);
  }

  public static Stmt store(Expr place, Expr value) {
    return new Stmt.Evaluate(
        new Expr.Apply(STORE, List.of(place, value), Scalar.VOID, Span.NONE), Span.NONE);
  }

  /** Whether it stored the value. It may fail though the place holds what was expected. */
  public static Expr compareAndSet(Expr place, Expr expected, Expr value) {
    return new Expr.Apply(COMPARE_AND_SET, List.of(place, expected, value), Scalar.BOOL, Span.NONE);
  }

  /** A workgroup barrier, which has no GLSL form. */
  public static Stmt barrier() {
    return new Stmt.Evaluate(new Expr.Apply(BARRIER, List.of(), Scalar.VOID, Span.NONE), Span.NONE);
  }

  private static Scalar element(Expr place) {
    return ((Type.Atomic) place.type()).element();
  }

  private static Builtin writing(String name, String wgsl, String glsl) {
    return Builtin.of(
        name,
        wgsl,
        glsl,
        Trait.EFFECT,
        Trait.WRITES,
        Trait.READS_MEMORY,
        Trait.NON_UNIFORM,
        Trait.GLSL_310);
  }
}
