package dev.shadegrown.processor.front.body;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Constant strings, which shaders can use as tables of characters. */
final class Strings {
  private Strings() {}

  /** The text of a constant string, else null. */
  static @Nullable String constant(Frame f, ExpressionTree given) {
    ExpressionTree tree = TreeQueries.unwrap(given);
    if (tree instanceof BinaryTree sum && Reports.isString(f.mirror(sum))) {
      String right = constant(f, sum.getRightOperand());
      String left = right == null ? null : constant(f, sum.getLeftOperand());
      return left == null ? null : left + right;
    }
    Object value =
        tree instanceof LiteralTree literal
            ? literal.getValue()
            : (tree instanceof IdentifierTree || tree instanceof MemberSelectTree)
                    && f.element(tree) instanceof VariableElement variable
                ? variable.getConstantValue()
                : null;
    return value instanceof String text ? text : null;
  }

  /** {@code length}, {@code charAt} and {@code toCharArray} of a constant; else null. */
  static @Nullable Value invoke(
      Frame f, ExpressionTree receiver, String method, MethodInvocationTree call) {
    String text =
        Set.of("length", "charAt", "toCharArray").contains(method) ? constant(f, receiver) : null;
    if (text == null || method.equals("length")) {
      return text == null ? null : new Value.Data(Exprs.of(text.length()));
    }
    Types types = f.context.workspace.types();
    Value characters =
        ArrayCreation.of(
            f,
            types.getArrayType(types.getPrimitiveType(TypeKind.CHAR)),
            null,
            text.chars().<Value>mapToObj(c -> new Value.Data(Exprs.of(c))).toList(),
            call);
    if (method.equals("toCharArray")) {
      return characters;
    }
    Expr table =
        f.context.statics.table(
            f, text, "characters", () -> ((Value.Fresh) characters).expr(), call);
    Expr index = EvaluationOrder.share(f, Expressions.data(f, call.getArguments().get(0)), "index");
    Expr length = Exprs.of(text.length());
    for (Expr outside :
        List.of(
            Exprs.binary(Operator.LESS, index, Exprs.of(0)),
            Exprs.binary(Operator.GREATER_EQUAL, index, length))) {
      Reports.failIf(
          f,
          outside,
          StringIndexOutOfBoundsException.class,
          call,
          "Index %d out of bounds for length %d",
          index,
          length);
    }
    return Places.load(Places.element(f, new Value.Ref(table, 0), new Value.Data(index), call), 0);
  }
}
