package dev.shadegrown.processor.front.body;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The allow list of expressions. */
final class Expressions {
  /** Shader compilers recurse on expressions, so deeper ones are cut into statements. */
  private static final int CUT_DEPTH = 40;

  private Expressions() {}

  static Value value(Frame f, ExpressionTree tree) {
    return f.descend(
        tree,
        () -> {
          Value value = read(f, tree);
          if (SealedValues.isUnion(value)) {
            value = SealedValues.exact(f, value, f.mirror(tree));
          }
          if (value instanceof Value.Data data && deeper(data.expr(), CUT_DEPTH)) {

            return new Value.Data(
                f.declare(
                    new Variable("part", data.expr().type(), Variable.Kind.LET),
                    data.expr(),
                    f.span(tree)),
                data.mark());
          }
          return value;
        });
  }

  private static boolean deeper(Expr expr, int depth) {
    for (Expr operand : expr.operands()) {
      if (depth == 0 || deeper(operand, depth - 1)) {
        return true;
      }
    }
    return false;
  }

  /** Reads an expression whose Java type makes it data. */
  static Expr data(Frame f, ExpressionTree tree) {
    return data(f, value(f, tree), tree).expr();
  }

  static Value.Data data(Frame f, Value value, Tree at) {
    if (value instanceof Value.Data data) {
      return data;
    }
    throw f.refuse(
        BodyTag.UNSUPPORTED,
        at,
        "this needs a number, a vector or a matrix, and is given an object; pass one of its"
            + " members");
  }

  /** Reads an expression for its effects. */
  static void effect(Frame f, ExpressionTree tree) {
    if (TreeQueries.written(tree) != null) {
      f.descend(tree, () -> Assignments.read(f, tree, false));
    } else {
      Value value = value(f, tree);
      if (value instanceof Value.Data data
          && tree instanceof MethodInvocationTree call
          && !(data.expr().type() instanceof Scalar)
          && Annotations.has(f.element(call.getMethodSelect()), "internal.Intrinsic")
          && !(data.expr() instanceof Expr.Read read && read.variable().temporary())) {
        f.context.diagnostics.warning(
            BodyTag.LOST_RESULT,
            f.span(tree),
            "vectors and matrices are immutable, so this call changes nothing; assign its result,"
                + " as in v = v.add(w)");
      }
      drop(f, value, tree);
    }
  }

  /** Drops a result, but not the call that made it, which may still fail. */
  static void drop(Frame f, Value value, Tree at) {
    Expr expr =
        value instanceof Value.Data data
            ? data.expr()
            : value instanceof Value.Fresh fresh ? fresh.expr() : Exprs.TRUE;
    List<Stmt> out = f.out();
    if (!out.isEmpty()
        && out.get(out.size() - 1) instanceof Stmt.Declare last
        && last.variable().temporary()
        && expr.equals(last.variable().read())
        && Exprs.effects(last.value())) {
      out.set(out.size() - 1, new Stmt.Evaluate(last.value(), f.span(at)));
    } else if (expr instanceof Expr.Call) {
      f.emit(new Stmt.Evaluate(expr, f.span(at)));
    }
  }

  private static Value read(Frame f, ExpressionTree tree) {
    if (TreeQueries.written(tree) != null) {
      return Assignments.read(f, tree, true);
    } else if (tree instanceof ParenthesizedTree inner) {
      return value(f, inner.getExpression());
    } else if (tree instanceof LiteralTree literal) {
      return literal(f, literal.getValue(), tree);
    } else if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
      return Names.read(f, tree);
    } else if (tree instanceof ArrayAccessTree access) {
      List<Value> operands =
          EvaluationOrder.of(f, List.of(access.getExpression(), access.getIndex()));
      return Places.load(
          Places.element(f, operands.get(0), operands.get(1), tree), f.aliases.now());
    } else if (tree instanceof UnaryTree unary) {
      return Operations.unary(f, unary);
    } else if (tree instanceof BinaryTree binary) {
      return Operations.binary(f, binary);
    } else if (tree instanceof ConditionalExpressionTree conditional) {
      return Conditionals.choose(f, conditional);
    } else if (tree instanceof TypeCastTree cast) {
      Value result =
          Conversions.cast(f, value(f, cast.getExpression()), f.mirror(cast.getType()), tree);
      StrayLiterals.check(f, result, f.mirror(cast.getType()), List.of(cast.getExpression()));
      return result;
    } else if (tree instanceof MethodInvocationTree call) {
      return Calls.read(f, call);
    } else if (tree instanceof NewClassTree creation) {
      return ObjectCreation.read(f, creation);
    } else if (tree instanceof NewArrayTree creation) {
      return ArrayCreation.read(f, creation, null);
    } else if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree) {
      return Closures.capture(f, tree);
    } else if (tree instanceof SwitchExpressionTree choice) {
      return Switches.expression(f, choice);
    } else if (tree instanceof InstanceOfTree test) {
      return new Value.Data(Patterns.test(f, test));
    }
    throw f.refuse(
        BodyTag.UNSUPPORTED,
        tree,
        "this kind of expression has no shader form; move it to host code");
  }

  /** The value of a literal or of a constant variable. */
  static Value literal(Frame f, @Nullable Object value, Tree at) {
    if (value == null) {
      throw f.refuse(
          BodyTag.NULL,
          at,
          "shaders have no null, since every value is stored in place; use a flag or a neutral"
              + " value");
    }
    if (value instanceof String) {
      throw Reports.noStrings(f, at);
    }
    Scalar type =
        value instanceof Boolean
            ? Scalar.BOOL
            : value instanceof Float
                ? Scalar.FLOAT
                : value instanceof Double
                    ? Scalar.DOUBLE
                    : value instanceof Long ? Scalar.LONG : Scalar.INT;
    if (type != Scalar.INT) {
      return new Value.Data(new Expr.Literal(type, value));
    }
    return new Value.Data(
        Exprs.of(value instanceof Character character ? character : ((Number) value).intValue()));
  }
}
