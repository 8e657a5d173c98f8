package dev.shadegrown.processor.lower.memory;

import dev.shadegrown.processor.analyse.ArrayAddressing;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.List;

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
        : program.mapBodies(function -> block(function.body(), arrays));
  }

  private static List<Stmt> block(List<Stmt> statements, ArrayAddressing arrays) {
    return Lists.replace(statements, statement -> statement(statement, arrays));
  }

  private static Stmt statement(Stmt statement, ArrayAddressing arrays) {
    Stmt own = Stmts.mapOwn(statement, it -> Rewrites.bottomUp(it, part -> shift(part, arrays)));
    // Code that runs only on whole buffers keeps the indices that show their alignment.
    if (statement instanceof Stmt.If branch
        && implies(branch.condition(), arrays.nothingIsSliced())) {
      return branch.with(
          own.expressions(), List.of(branch.then(), block(branch.otherwise(), arrays)));
    }
    return Stmts.mapBlocks(own, it -> block(it, arrays));
  }

  private static boolean implies(Expr condition, Expr fact) {
    return condition.equals(fact)
        || (condition instanceof Expr.Binary both
            && both.op() == Operator.AND
            && (implies(both.left(), fact) || implies(both.right(), fact)));
  }

  private static Expr shift(Expr expr, ArrayAddressing arrays) {
    return expr instanceof Expr.Index access
            && access.base() instanceof Expr.Read read
            && read.variable().kind() == Variable.Kind.BINDING
        ? new Expr.Index(read, arrays.shifted(read.variable(), access.index()), access.check())
        : expr;
  }
}
