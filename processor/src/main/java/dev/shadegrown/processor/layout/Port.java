package dev.shadegrown.processor.layout;

import dev.shadegrown.Interpolation;
import dev.shadegrown.Sampling;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One scalar or vector that enters or leaves an entry. It is a built-in or has a location.
 *
 * @param parameter the declared parameter that it is part of; null for a part of the result
 * @param path from there to it: a member, a column or an element at each step
 * @param type its type as Java code sees it
 * @param targetType the type that crosses: a built-in's own, else as many {@code INT}, {@code UINT}
 *     or {@code FLOAT} as {@code type} has components; two {@code INT}s for a {@code LONG}
 * @param builtin WGSL's name of a built-in; one in a WGSL file has no {@code system}
 * @param interpolation of a varying; always {@code FLAT} for integers
 * @param name unique among the entry's inputs, or among its outputs, and legal as a member
 * @param glslName its GLSL variable, the same on both sides of a varying; empty for a built-in
 */
public record Port(
    @Nullable Variable parameter,
    List<Integer> path,
    Type type,
    Type targetType,
    @Nullable SystemValue system,
    @Nullable String builtin,
    @Nullable Integer location,
    @Nullable Interpolation interpolation,
    Sampling sampling,
    boolean invariant,
    String name,
    String glslName) {
  /** This part of a value of the parameter's or the result's type. */
  public Expr select(Expr whole) {
    Expr part = whole;
    for (int step : path) {
      part =
          part.type() instanceof Type.Struct
              ? new Expr.Field(part, step)
              : new Expr.Index(part, Exprs.of(step), Span.NONE);
    }
    return part;
  }
}
