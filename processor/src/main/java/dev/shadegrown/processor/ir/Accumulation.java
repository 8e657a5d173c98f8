package dev.shadegrown.processor.ir;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.Operation;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Combines a value into a storage slot that other items may be combining into too. In the IR it is
 * a call of a built-in, so that the passes before its lowering see a plain write.
 *
 * @param value of the slot's size. Its components are {@code BOOL}, {@code INT}, {@code FLOAT},
 *     {@code LONG} or {@code DOUBLE}; or {@code UINT} for an unsigned minimum or maximum
 * @param deferrable whether nothing in the dispatch could tell if it took effect later
 */
public record Accumulation(Combiner combiner, Expr place, Expr value, boolean deferrable) {
  private static final String DEFERRABLE = "deferrable ";

  /** The operations whose result does not depend on the order, but for rounding. */
  public enum Combiner {
    ADD,
    AND,
    OR,
    XOR,
    MIN,
    MAX;

    public boolean orders() {
      return this == MIN || this == MAX;
    }
  }

  /** The accumulation that a statement is, else null. */
  public static @Nullable Accumulation of(Stmt statement) {
    return statement instanceof Stmt.Evaluate evaluate && evaluate.call() instanceof Expr.Apply call
        ? of(call)
        : null;
  }

  /** The accumulation that a call is, else null. */
  public static @Nullable Accumulation of(Expr.Apply apply) {
    if (apply.builtin().operation() != Operation.ACCUMULATE) {
      return null;
    }
    String name = apply.builtin().name();
    return new Accumulation(
        Combiner.valueOf(name.substring(name.indexOf(' ') + 1)),
        apply.operands().get(0),
        apply.operands().get(1),
        name.startsWith(DEFERRABLE));
  }

  public Stmt statement(Span span) {
    String name = (deferrable ? DEFERRABLE : "").concat(combiner.name());
    String template = "accumulate(" + name + ", $0, $1)";
    Builtin builtin =
        Builtin.of(name, template, template, Trait.EFFECT, Trait.WRITES).as(Operation.ACCUMULATE);
    return new Stmt.Evaluate(
        new Expr.Apply(builtin, List.of(place, value), Scalar.VOID, span), span);
  }

  /** The first accumulation among some calls that needs a lock, else null. */
  public static Expr.@Nullable Apply firstLocked(List<Expr.Apply> calls) {
    for (Expr.Apply call : calls) {
      Accumulation one = of(call);
      if (one != null && needsLock(one.combiner, one.value.type())) {
        return call;
      }
    }
    return null;
  }

  /** Whether two words must change as one, which 32-bit atomics cannot do by themselves. */
  public static boolean needsLock(Combiner combiner, Type type) {
    return type == Scalar.DOUBLE || (type == Scalar.LONG && combiner.orders());
  }
}
