package dev.shadegrown.processor.lower.optimise;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reads once a loop's bound that lies in read-only memory, as in {@code k < starts[row + 1]}, or is
 * a row's length. The loop is then a counted one, which needs fewer checks.
 */
public final class LoopBoundHoisting {
  private final ShaderInterface shader;

  private LoopBoundHoisting(ShaderInterface shader) {
    this.shader = shader;
  }

  public static Program lower(Program program, ShaderInterface shader) {
    LoopBoundHoisting pass = new LoopBoundHoisting(shader);
    return program.mapBodies(function -> Stmts.flatMap(function.body(), pass::statement));
  }

  private List<Stmt> statement(Stmt statement) {
    if (!(statement instanceof Stmt.Loop loop
        && loop.condition() instanceof Expr.Binary test
        && test.op().comparison()
        && test.left() instanceof Expr.Read
        && Exprs.any(test.right(), this::isFixedMemory))) {
      return List.of(statement);
    }
    Set<Variable> changed = Stmts.changed(Rewrites.concat(loop.body(), loop.update()));
    if (LoopInvariance.varies(test.right(), changed, shader)) {
      return List.of(statement);
    }
    Variable end = new Variable("end", test.right().type(), Variable.Kind.LET);
    List<Stmt> result = new ArrayList<>(loop.init());
    result.add(new Stmt.Declare(end, test.right(), loop.span()));
    Expr fixed = test.withOperands(List.of(test.left(), end.read()));
    result.add(
        new Stmt.Loop(
            loop.label(),
            List.of(),
            fixed,
            loop.body(),
            loop.update(),
            loop.repeat(),
            loop.span()));
    return result;
  }

  private boolean isFixedMemory(Expr expr) {
    if (expr instanceof Expr.Length length) {
      return length.array() instanceof Expr.Index;
    }
    Variable root = Exprs.root(expr);
    return root != null && !(expr instanceof Expr.Read) && LoopInvariance.isReadOnly(root, shader);
  }
}
