package dev.shadegrown.processor.lower.memory;

import dev.shadegrown.processor.analyse.ArrayAddressing;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;

/**
 * Lets a slice start at any element. A binding must start at a multiple of 256 bytes, so the
 * runtime binds from an earlier element, and each index skips those that are not the slice's.
 */
public final class SliceOffsets {
  private SliceOffsets() {}

  public static Program lower(Program program, ShaderInterface shader) {
    ArrayAddressing arrays = shader.generated().arrays();
    return arrays.params().isEmpty()
        ? program
        : program.mapBodies(f -> Rewrites.bottomUp(f.body(), expr -> shift(expr, arrays)));
  }

  private static Expr shift(Expr expr, ArrayAddressing arrays) {
    return expr instanceof Expr.Index access
            && access.base() instanceof Expr.Read read
            && read.variable().kind() == Variable.Kind.BINDING
        ? new Expr.Index(read, arrays.shifted(read.variable(), access.index()), access.check())
        : expr;
  }
}
