package dev.shadegrown.processor.front.body;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.UnaryTree;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Warns where a computation starts and ends in float, and only literals such as {@code 0.5} make it
 * double, which most GPUs do 30 times more slowly or worse.
 */
final class StrayLiterals {
  /** The methods of {@code Math} that Java also has for floats. */
  private static final Set<String> STAY_FLOAT =
      Set.of("abs", "min", "max", "clamp", "signum", "copySign", "fma");

  private final Frame f;
  private final List<LiteralTree> literals = new ArrayList<>();
  private boolean hasFloat;

  private StrayLiterals(Frame f) {
    this.f = f;
  }

  /** Checks the operands of a cast, a compound assignment or a comparison. */
  static void check(Frame f, Value result, TypeMirror type, List<ExpressionTree> operands) {
    if (f.isStatic
        || !Lists.any(operands, operand -> f.mirror(operand).getKind() == TypeKind.DOUBLE)
        || !(result instanceof Value.Data data)
        || data.expr().type() == Scalar.DOUBLE
        || !Exprs.any(data.expr(), part -> part.type() == Scalar.DOUBLE)) {
      return;
    }
    StrayLiterals found = new StrayLiterals(f);
    boolean toFloat = type.getKind() == TypeKind.FLOAT;
    // Only the outermost call of a cast to float would be computed in float.
    if (Lists.all(operands, operand -> found.scan(operand, toFloat && operands.size() == 1))
        && (toFloat || found.hasFloat)) {
      found.literals.forEach(found::warn);
    }
  }

  /** Notes a tree's double literals; false if anything else makes it double. */
  private boolean scan(ExpressionTree given, boolean outermost) {
    ExpressionTree tree = TreeQueries.unwrap(given);
    Scalar type = Conversions.primitive(f, f.mirror(tree));
    hasFloat |= type == Scalar.FLOAT;
    if (type != Scalar.DOUBLE) {
      return true;
    } else if (tree instanceof LiteralTree literal) {
      literals.add(literal);
      double value = (Double) literal.getValue();
      return value == 0 || Narrowing.fitsFloat(value);
    } else if (tree instanceof UnaryTree unary) {
      return scan(unary.getExpression(), outermost);
    } else if (tree instanceof BinaryTree binary) {
      return scan(binary.getLeftOperand(), false) && scan(binary.getRightOperand(), false);
    } else if (tree instanceof ConditionalExpressionTree choice) {
      return scan(choice.getTrueExpression(), outermost)
          && scan(choice.getFalseExpression(), outermost);
    } else if (tree instanceof MethodInvocationTree call) {
      Element method = f.element(call.getMethodSelect());
      String name = Locals.name(method);
      return JdkCalls.owns(method)
          && (outermost || STAY_FLOAT.contains(name))
          && Lists.all(call.getArguments(), argument -> scan(argument, false));
    }
    return false;
  }

  private void warn(LiteralTree literal) {
    Span span = f.span(literal);
    if (span.caller() == null) {
      f.context.diagnostics.warning(
          BodyTag.DOUBLE,
          span,
          "this literal makes the computation double, which is many times slower on most GPUs;"
              + " write "
              + literal.getValue()
              + "f, or cast an operand to double if that is meant");
    }
  }
}
