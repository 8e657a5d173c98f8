package dev.shadegrown.processor.analyse;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that some entries reach. Maps and sets are in the order of first use.
 *
 * @param functions each after those that it calls, entries included
 * @param globals every variable that is not local
 * @param structs each after those that it holds
 * @param builtins every call of a built-in
 * @param prints the places that print
 * @param half whether any type holds an f16
 */
public record Reach(
    List<Function> functions,
    Map<Variable, Use> globals,
    List<Type.Struct> structs,
    Set<TextureSamplerPair> pairs,
    List<Expr.Apply> builtins,
    List<Span> prints,
    boolean half) {
  /** How a global is used, or null if it is not reached. */
  public @Nullable Use use(Variable global) {
    return globals.get(global);
  }

  public boolean reaches(Variable global) {
    return globals.containsKey(global);
  }

  public boolean reads(Variable global) {
    Use use = globals.get(global);
    return use != null && use.read() != null;
  }

  public boolean writes(Variable global) {
    Use use = globals.get(global);
    return use != null && use.written() != null;
  }

  public boolean readsLength(Variable global) {
    Use use = globals.get(global);
    return use != null && use.length() != null;
  }

  /** Whether any built-in has this trait; {@code SUBGROUP} needs that feature. */
  public boolean has(Trait trait) {
    return Lists.any(builtins, call -> call.builtin().has(trait));
  }

  /** Whether it holds {@code @Raw} code, which may do anything with what it names. */
  public boolean raw() {
    return Lists.any(functions, function -> function.raw() != null);
  }

  /** Whether a float texture may meet a filtering sampler. */
  public boolean filters(Variable texture) {
    return raw()
        || Lists.any(
            pairs,
            pair ->
                pair.texture().equals(texture)
                    && pair.sampler() != null
                    && pair.sampler().type() == Type.Handle.SAMPLER);
  }
}
