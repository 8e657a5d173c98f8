package dev.shadegrown.processor.front.constant;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.VariantFlags;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call in the interpreter. */
final class Activation {
  private static final int MAX_STEPS = 5_000_000;
  private static final int MAX_DEPTH = 1_000;

  private final Evaluator evaluator;
  private final int[] steps;
  private final int depth;

  /** Each local is a one-element array, which a pointer shares. */
  private final Map<Variable, Object[]> cells = new HashMap<>();

  private Object result = 0;

  Activation(Evaluator evaluator) {
    this(evaluator, new int[1], 0);
  }

  private Activation(Evaluator evaluator, int[] steps, int depth) {
    this.depth = depth;
    this.evaluator = evaluator;
    this.steps = steps;
  }

  /** The value, which may share parts with a variable. */
  Object value(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return literal.value();
    } else if (expr instanceof Expr.Read read) {
      Object[] cell = cells.get(read.variable());
      return cell != null ? cell[0] : evaluator.known(read.variable());
    } else if (expr instanceof Expr.Field || expr instanceof Expr.Index) {
      Object[] parts = (Object[]) value(expr.operands().get(0));
      return parts[position(expr, parts)];
    } else if (expr instanceof Expr.Swizzle swizzle) {
      Object[] parts = (Object[]) value(swizzle.base());
      Object[] picked =
          swizzle.components().chars().mapToObj(c -> parts["xyzw".indexOf(c)]).toArray();
      return picked.length == 1 ? picked[0] : picked;
    } else if (expr instanceof Expr.Unary unary) {
      return Composites.map(
          value(unary.operand()), x -> ScalarMath.unary(unary.symbol(), unary.type().scalar(), x));
    } else if (expr instanceof Expr.Binary binary) {
      Object left = value(binary.left());
      boolean decided = binary.op().logical() && left.equals(binary.op() == Operator.LOGICAL_OR);
      return decided ? left : Composites.binary(binary, left, value(binary.right()));
    } else if (expr instanceof Expr.Select select) {
      return value(holds(select.condition()) ? select.ifTrue() : select.ifFalse());
    } else if (expr instanceof Expr.Convert convert) {
      Type.Scalar from = convert.operand().type().scalar();
      // A vector converts as in WGSL, which stops at the last float below the integer's limit.
      float top =
          convert.type().scalar() == Type.Scalar.UINT
              ? Math.nextDown(0x1p32f)
              : Math.nextDown(0x1p31f);
      boolean clamps =
          from == Type.Scalar.FLOAT
              && convert.type() instanceof Type.Vector
              && Exprs.word(convert.type());
      return Composites.map(
          value(convert.operand()),
          x ->
              ScalarMath.convert(
                  from, convert.type().scalar(), clamps ? (Object) Math.min((Float) x, top) : x));
    } else if (expr instanceof Expr.Call call) {
      return call(call);
    }
    List<Object> operands = expr.operands().stream().map(this::value).toList();
    if (VariantFlags.of(expr) != null) {
      return false;
    }
    return expr instanceof Expr.Apply apply
        ? JvmCalls.call(evaluator.body(apply.builtin()), operands)
        : Composites.construct(expr.type(), operands);
  }

  private boolean holds(Expr condition) {
    return (Boolean) value(condition);
  }

  private int position(Expr step, Object[] parts) {
    int position =
        step instanceof Expr.Field field
            ? field.index()
            : (Integer) value(((Expr.Index) step).index());
    if (position < 0 || position >= parts.length) {
      throw new EvaluationFailure(
          "index " + position + " is out of bounds for length " + parts.length);
    }
    return position;
  }

  private Object call(Expr.Call call) {
    if (depth == MAX_DEPTH) {
      throw new EvaluationFailure("it passes the limit of " + MAX_DEPTH + " nested calls");
    }
    Activation callee = new Activation(evaluator, steps, depth + 1);
    Iterator<Expr> operands = call.operands().iterator();
    for (Variable parameter : call.callee().parameters()) {
      Expr operand = operands.next();
      callee.cells.put(
          parameter,
          parameter.kind() == Variable.Kind.POINTER
              ? cell(operand)
              : new Object[] {value(operand)});
    }
    callee.run(evaluator.function(call.callee()).body());
    return callee.result;
  }

  private Object[] cell(Expr read) {
    return requireNonNull(cells.get(((Expr.Read) read).variable()));
  }

  private Object copy(Expr expr) {
    Object value = value(expr);
    spend(value instanceof Object[] parts ? parts.length : 0);
    return Composites.copy(value);
  }

  private void spend(int count) {
    steps[0] += count;
    if (steps[0] > MAX_STEPS) {
      throw new EvaluationFailure("it runs past the limit of " + MAX_STEPS + " steps");
    }
  }

  /** Runs statements, and returns the jump that left them, if one did. */
  private @Nullable Stmt run(List<Stmt> statements) {
    spend(1 + statements.size());
    for (Stmt statement : statements) {
      Stmt jump = run(statement);
      if (jump != null) {
        return jump;
      }
    }
    return null;
  }

  private @Nullable Stmt run(Stmt statement) {
    if (statement instanceof Stmt.Declare declare) {
      cells.put(declare.variable(), new Object[] {copy(declare.value())});
    } else if (statement instanceof Stmt.Assign assign) {
      Object value = copy(assign.value());
      if (assign.place() instanceof Expr.Read) {
        cell(assign.place())[0] = value;
      } else {
        Object[] parts = (Object[]) value(assign.place().operands().get(0));
        parts[position(assign.place(), parts)] = value;
      }
    } else if (statement instanceof Stmt.Evaluate evaluate) {
      value(evaluate.call());
    } else if (statement instanceof Stmt.Report report) {
      if (!report.site().prints() && holds(report.condition())) {
        throw new EvaluationFailure("it throws " + report.site().exception());
      }
    } else if (statement instanceof Stmt.If branch) {
      return run(holds(branch.condition()) ? branch.then() : branch.otherwise());
    } else if (statement instanceof Stmt.Block block) {
      return outside(block.label(), run(block.body()));
    } else if (statement instanceof Stmt.Switch choice) {
      return outside(choice.label(), run(arm(choice).body()));
    } else if (statement instanceof Stmt.Loop loop) {
      return outside(loop.label(), loop(loop));
    } else {
      statement.expressions().forEach(returned -> result = value(returned));
      return statement;
    }
    return null;
  }

  private Stmt.Case arm(Stmt.Switch choice) {
    Expr selected = new Expr.Literal(choice.selector().type(), value(choice.selector()));
    return choice.cases().stream()
        .filter(arm -> arm.values().contains(selected))
        .findFirst()
        .orElseGet(
            () -> choice.cases().stream().filter(Stmt.Case::isDefault).findFirst().orElseThrow());
  }

  private @Nullable Stmt loop(Stmt.Loop loop) {
    run(loop.init());
    while (holds(loop.condition())) {
      Stmt jump = run(loop.body());
      if (jump != null
          && !(jump instanceof Stmt.Continue next && next.target().equals(loop.label()))) {
        return jump;
      }
      run(loop.update());
      if (!holds(loop.repeat())) {
        break;
      }
    }
    return null;
  }

  private static @Nullable Stmt outside(Label label, @Nullable Stmt jump) {
    return jump instanceof Stmt.Break exit && exit.target().equals(label) ? null : jump;
  }
}
