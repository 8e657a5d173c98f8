package dev.shadegrown.processor.ir;

import dev.shadegrown.internal.Operation;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.diagnostic.Span;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads of {@link VariantFlag}s. To every pass, one is a boolean that all invocations agree on and
 * that is not known, so the code of all variants is lowered together.
 */
public final class VariantFlags {
  private VariantFlags() {}

  public static Expr read(VariantFlag flag) {
    Builtin builtin = Builtin.of(flag.name(), "", "").as(Operation.VARIANT_FLAG);
    return new Expr.Apply(builtin, List.of(), Type.Scalar.BOOL, Span.NONE);
  }

  /** The flag that an expression reads, or null. */
  public static @Nullable VariantFlag of(Expr expr) {
    return expr instanceof Expr.Apply apply && apply.builtin().operation() == Operation.VARIANT_FLAG
        ? VariantFlag.valueOf(apply.builtin().name())
        : null;
  }

  /** The flags that a function reads, in order of first use. */
  public static Set<VariantFlag> in(Function function) {
    Set<VariantFlag> flags = new LinkedHashSet<>();
    for (Expr call : function.contents().builtins()) {
      VariantFlag flag = of(call);
      if (flag != null) {
        flags.add(flag);
      }
    }
    return flags;
  }
}
