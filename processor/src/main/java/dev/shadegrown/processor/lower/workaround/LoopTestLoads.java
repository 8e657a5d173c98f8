package dev.shadegrown.processor.lower.workaround;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Takes the loads of parameters out of loops' tests. Mesa merges such a test with that of
 * wgpu-native's trip counter, and then runs the loop up to 2.5 times slower. Testing at the loop's
 * end cures that too, but costs NVIDIA's driver up to 9%.
 */
public final class LoopTestLoads {

  private final ShaderInterface shader;

  public LoopTestLoads(ShaderInterface shader) {
    this.shader = shader;
  }

  public List<Stmt> lower(List<Stmt> body) {
    return Stmts.flatMap(
        body,
        statement -> {
          List<Stmt> result = new ArrayList<>();
          result.add(
              statement instanceof Stmt.Loop loop
                  ? loop.with(List.of(test(loop.condition(), result), loop.repeat()), loop.blocks())
                  : statement);
          return result;
        });
  }

  private Expr test(Expr expr, List<Stmt> ahead) {
    Variable root = Exprs.root(expr);
    if (root == null
        || root.kind() != Variable.Kind.PARAM
        || !(expr.type() instanceof Type.Scalar)
        || Exprs.any(expr, Expr.Index.class::isInstance)) {
      return Exprs.mapOperands(expr, operand -> test(operand, ahead));
    }
    for (Map.Entry<Variable, Variable> length : shader.generated().lengths().entrySet()) {
      Variable array = length.getKey();
      if (length.getValue().equals(root)
          && array.type() instanceof Type.Array
          && array.type().openDepth() < 2
          && !requireNonNull(shader.slot(array).layout()).hidesLength()) {
        // The binding's own length, which is no less, keeps the tests apart altogether.
        return Builtins.min(expr, new Expr.Length(array.read()));
      }
    }
    Variable bound = new Variable("bound", expr.type(), Variable.Kind.LET);
    ahead.add(new Stmt.Declare(bound, expr, Span.NONE));
    return bound.read();
  }
}
