package dev.shadegrown.processor.lower.accumulate;

import static dev.shadegrown.processor.ir.Exprs.binary;
import static dev.shadegrown.processor.ir.Operator.ADD;
import static dev.shadegrown.processor.ir.Operator.LESS;
import static dev.shadegrown.processor.ir.Operator.MULTIPLY;
import static dev.shadegrown.processor.ir.Operator.SUBTRACT;
import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Code;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.List;
import java.util.Map;

/**
 * Lets a few workgroups do the work of many. The runtime dispatches a line of them, and says in a
 * parameter what box of workgroups they stand for. Each takes those in turn, a line's length apart.
 */
final class PersistentWorkgroups {
  private PersistentWorkgroups() {}

  /** Whether an entry knows nothing of its workgroups. */
  static boolean fits(ShaderDecl.Entry entry) {
    return entry.index() != null
        && entry.parameters().size() == 1
        && entry.workgroupSizeFrom().isEmpty();
  }

  /** Runs the code of an invocation, which never returns, once in each of its workgroup's turns. */
  static void run(Code code, Stmt work, ShaderDecl.Entry entry, ShaderInterface shader) {
    Expr box = code.let("box", requireNonNull(shader.generated().workgroups()).read());
    List<Expr> step = coordinates(code, input(SystemValue.NUM_WORKGROUPS), box);
    List<Expr> at =
        Lists.map(
            coordinates(code, input(SystemValue.WORKGROUP_ID), box),
            start -> code.variable("group", start));
    List<Integer> size = requireNonNull(shader.entry(entry).workgroups()).size();
    code.loop(
        binary(LESS, at.get(2), Exprs.component(box, 2)),
        turn -> {
          Expr first =
              binary(
                  MULTIPLY,
                  new Expr.Construct(box.type(), at),
                  new Expr.Construct(box.type(), Lists.map(size, Exprs::unsigned)));
          Expr id =
              turn.let("id", binary(ADD, first, SystemInputs.of(SystemValue.LOCAL_ID).read()));
          Variable index = requireNonNull(entry.index());
          Expr axes = new Expr.Swizzle(id, "xyz".substring(0, entry.indexDimensions()));
          Map<Variable, Expr> ids =
              Map.of(
                  index,
                  Exprs.convert(index.type(), axes),
                  SystemInputs.of(SystemValue.GLOBAL_ID),
                  id);
          turn.add(new Rewriter(ids).statement(work));
          advance(turn, at, step, box);
        });
  }

  private static Expr input(SystemValue value) {
    return Exprs.component(SystemInputs.of(value).read(), 0);
  }

  private static List<Expr> coordinates(Code code, Expr number, Expr box) {
    Expr width = Exprs.component(box, 0);
    Expr height = Exprs.component(box, 1);
    Expr row = code.let("row", binary(Operator.DIVIDE, number, width));
    return List.of(
        code.let("x", binary(Operator.REMAINDER, number, width)),
        code.let("y", binary(Operator.REMAINDER, row, height)),
        code.let("z", binary(Operator.DIVIDE, row, height)));
  }

  /** Adds with carries, so that the loop has no division. */
  private static void advance(Code code, List<Expr> at, List<Expr> step, Expr box) {
    Expr carry = Exprs.unsigned(0);
    for (int axis = 0; axis < 3; axis++) {
      Expr sum = code.let("sum", binary(ADD, binary(ADD, at.get(axis), step.get(axis)), carry));
      Expr side = Exprs.component(box, axis);
      Expr wraps = binary(Operator.GREATER_EQUAL, sum, side);
      code.assign(
          at.get(axis), axis == 2 ? sum : new Expr.Select(wraps, binary(SUBTRACT, sum, side), sum));
      carry = Exprs.convert(Scalar.UINT, wraps);
    }
  }
}
