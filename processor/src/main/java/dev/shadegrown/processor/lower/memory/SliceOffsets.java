package dev.shadegrown.processor.lower.memory;

import dev.shadegrown.processor.analyse.ArrayAddressing;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Lets a slice start at any element. A binding must start at a multiple of 256 bytes, so the
 * runtime binds from an earlier element, and each index skips those that are not the slice's.
 */
public final class SliceOffsets {
  private final ArrayAddressing arrays;
  private final UnaryOperator<Expr> expressions = this::expression;

  private SliceOffsets(ArrayAddressing arrays) {
    this.arrays = arrays;
  }

  public static Program lower(Program program, ShaderInterface shader) {
    ArrayAddressing arrays = shader.generated().arrays();
    if (arrays.params().isEmpty()) {
      return program;
    }
    SliceOffsets pass = new SliceOffsets(arrays);
    return program.mapBodies(function -> pass.block(function.body()));
  }

  private List<Stmt> block(List<Stmt> statements) {
    return Lists.replace(statements, this::statement);
  }

  private Stmt statement(Stmt statement) {
    Stmt own = Stmts.mapOwn(statement, expressions);
    // Code that runs only on whole buffers keeps the indices that show their alignment.
    if (statement instanceof Stmt.If branch
        && implies(branch.condition(), arrays.nothingIsSliced())) {
      return branch.with(own.expressions(), List.of(branch.then(), block(branch.otherwise())));
    }
    return Stmts.mapBlocks(own, this::block);
  }

  private static boolean implies(Expr condition, Expr fact) {
    return condition.equals(fact)
        || (condition instanceof Expr.Binary both
            && both.op() == Operator.AND
            && (implies(both.left(), fact) || implies(both.right(), fact)));
  }

  private Expr expression(Expr given) {
    Expr expr = Exprs.mapOperands(given, expressions);
    return expr instanceof Expr.Index access
            && access.base() instanceof Expr.Read read
            && read.variable().kind() == Variable.Kind.BINDING
        ? new Expr.Index(read, arrays.shifted(read.variable(), access.index()), access.check())
        : expr;
  }
}
