package dev.shadegrown.processor.lower.memory;

import dev.shadegrown.processor.analyse.ArrayAddressing;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;

/** Turns {@code a[r][c]}, on an array of arrays of any lengths, into one index into one array. */
public final class RowFlattening {
  private RowFlattening() {}

  /** Takes a program whose checks are lowered, since a flat index has lost its rows' bounds. */
  public static Program lower(Program program, ShaderInterface shader) {
    ArrayAddressing arrays = shader.generated().arrays();
    return arrays.nested().isEmpty()
        ? program
        : program.mapBodies(f -> Rewrites.bottomUp(f.body(), expr -> flatten(expr, arrays)));
  }

  private static Expr flatten(Expr expr, ArrayAddressing arrays) {
    if (expr instanceof Expr.Length length
        && arrays.nested().containsKey(Exprs.root(length.array()))) {
      return arrays.length(length.array());
    }
    if (expr instanceof Expr.Index access && access.base().type().openDepth() == 1) {
      ArrayAddressing.Nested array = arrays.nested().get(Exprs.root(access));
      if (array != null) {
        return new Expr.Index(array.elements().read(), arrays.position(access), Span.NONE);
      }
    }
    return expr;
  }
}
