package dev.shadegrown.processor.front.body;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;

/** Java's unary and binary operators. */
final class Operations {
  private static final List<Scalar> WIDENING =
      List.of(Scalar.INT, Scalar.LONG, Scalar.FLOAT, Scalar.DOUBLE);

  private Operations() {}

  static Value unary(Frame f, UnaryTree tree) {
    Value.Data operand = Expressions.data(f, Expressions.value(f, tree.getExpression()), tree);
    Expr expr = operand.expr();
    return switch (tree.getKind()) {
      case UNARY_PLUS -> operand;
      case LOGICAL_COMPLEMENT -> new Value.Data(f.fold(Exprs.not(expr)));
      default ->
          new Value.Data(
              unary(f, tree.getKind() == Tree.Kind.UNARY_MINUS ? '-' : '~', expr, tree),
              operand.mark());
    };
  }

  static Expr unary(Frame f, char symbol, Expr operand, Tree at) {
    Type type = operand.type();
    if (symbol == '-' && type.scalar() == Scalar.UINT) {
      return f.fold(Exprs.binary(Operator.SUBTRACT, Exprs.zero(type), operand));
    }
    if (type instanceof Type.Matrix) {
      return f.fold(Exprs.binary(Operator.MULTIPLY, operand, Exprs.of(-1f)));
    }
    return f.fold(new Expr.Unary(symbol, operand));
  }

  static Value binary(Frame f, BinaryTree tree) {
    if (tree.getKind() == Tree.Kind.CONDITIONAL_AND || tree.getKind() == Tree.Kind.CONDITIONAL_OR) {
      return Conditionals.logical(f, tree);
    }
    for (ExpressionTree side : List.of(tree.getLeftOperand(), tree.getRightOperand())) {
      if (TreeQueries.unwrap(side).getKind() == Tree.Kind.NULL_LITERAL
          && f.mirror(tree).getKind() == TypeKind.BOOLEAN) {
        return compareWithNull(
            f,
            tree,
            side.equals(tree.getLeftOperand()) ? tree.getRightOperand() : tree.getLeftOperand(),
            side);
      }
    }
    if (Reports.isString(f.mirror(tree))) {
      throw Reports.noStrings(f, tree);
    }
    List<Value> operands =
        EvaluationOrder.of(f, List.of(tree.getLeftOperand(), tree.getRightOperand()));
    boolean references =
        !f.mirror(tree.getLeftOperand()).getKind().isPrimitive()
            && !f.mirror(tree.getRightOperand()).getKind().isPrimitive();
    if (references
        && (tree.getKind() == Tree.Kind.EQUAL_TO || tree.getKind() == Tree.Kind.NOT_EQUAL_TO)) {
      Type type = Places.typeOf(operands.get(0));
      if (Lists.any(operands, value -> Places.typeOf(value) instanceof Type.Enumeration)
          && !type.equals(Places.typeOf(operands.get(1)))) {
        // An enum constant is equal only to itself, whichever interface it is held as.
        Expr same =
            Lists.all(operands, Value.Data.class::isInstance)
                ? Equality.of(f, operands.get(0), operands.get(1), tree)
                : Exprs.FALSE;
        return new Value.Data(tree.getKind() == Tree.Kind.EQUAL_TO ? same : Exprs.not(same));
      }
      if (!(type instanceof Type.Enumeration && type.equals(Places.typeOf(operands.get(1))))) {
        throw f.refuse(
            BodyTag.IDENTITY,
            tree,
            "== on objects compares their identity, which a shader does not keep; compare their"
                + " members or their indices, or use equals on vectors and records");
      }
    }
    Value result = apply(f, tree, operands.get(0), operands.get(1));
    if (f.mirror(tree).getKind() == TypeKind.BOOLEAN) {
      StrayLiterals.check(
          f, result, f.mirror(tree), List.of(tree.getLeftOperand(), tree.getRightOperand()));
    }
    return result;
  }

  /**
   * A component, a whole local and a lambda are never null. An element or a value from one may be.
   */
  private static Value compareWithNull(
      Frame f, BinaryTree tree, ExpressionTree operand, Tree literal) {
    Value value = Expressions.value(f, operand);
    if (value instanceof Value.Ref ref
        && f.context.withFallback.contains(Exprs.root(ref.place()))) {
      throw f.refuse(
          BodyTag.NULL,
          tree,
          "a shader cannot tell that this texture was left out, since it then has its fallback;"
              + " sample it anyway, and choose that colour with @Fallback, or test a boolean");
    }
    if (value instanceof Value.Composite
        || (value instanceof Value.Ref ref && ref.place() instanceof Expr.Read)) {
      return new Value.Data(Exprs.of(tree.getKind() == Tree.Kind.NOT_EQUAL_TO));
    }
    return Expressions.literal(f, null, literal);
  }

  /** Applies the operator of a binary tree, a compound assignment, an increment or a decrement. */
  static Value apply(Frame f, Tree tree, Value first, Value second) {
    Value.Data left = Expressions.data(f, first, tree);
    Value.Data right = Expressions.data(f, second, tree);
    String kind = tree.getKind().name().replace("_ASSIGNMENT", "");
    boolean unsignedShift = kind.equals("UNSIGNED_RIGHT_SHIFT");
    Operator op = operator(kind);
    if (op.shift()) {
      Expr count = Conversions.to(f, new Value.Data(right.expr()), Scalar.INT, tree).expr();
      Expr shifted =
          unsignedShift
              ? shiftUnsigned(f, left.expr(), count, tree)
              : compute(f, op, left.expr(), count, tree);
      return new Value.Data(shifted, op == Operator.SHIFT_LEFT ? left.mark() : Value.Mark.NONE);
    }
    int rank =
        Math.max(WIDENING.indexOf(left.expr().type()), WIDENING.indexOf(right.expr().type()));
    if (op == Operator.AND && UnsignedWords.of(right.expr()) != null) {
      // As in x & 0xFFFFFFFFL, the mask undoes the extension of the sign.
      left = new Value.Data(left.expr());
    }
    if (rank >= 0) {
      left = Conversions.to(f, left, WIDENING.get(rank), tree);
      right = Conversions.to(f, right, WIDENING.get(rank), tree);
    }
    boolean unsigned = left.mark() == Value.Mark.UNSIGNED || right.mark() == Value.Mark.UNSIGNED;
    if (unsigned
        && (op.divides()
            || (op.comparison() && op != Operator.EQUAL && op != Operator.NOT_EQUAL))) {
      Conversions.warnUnsigned(
          f,
          tree,
          op.symbol(),
          "Integer."
              + (op == Operator.DIVIDE
                  ? "divideUnsigned"
                  : op.divides() ? "remainderUnsigned" : "compareUnsigned"));
      unsigned = false;
    }
    boolean masked =
        op == Operator.AND
            && Stream.of(left, right)
                .map(side -> Exprs.intValue(f.fold(side.expr())))
                .anyMatch(mask -> mask != null && mask >= 0);
    return new Value.Data(
        compute(f, op, left.expr(), right.expr(), tree),
        unsigned && !masked && !op.comparison() ? Value.Mark.UNSIGNED : Value.Mark.NONE);
  }

  private static Operator operator(String kind) {
    return switch (kind) {
      case "PLUS", "PREFIX_INCREMENT", "POSTFIX_INCREMENT" -> Operator.ADD;
      case "MINUS", "PREFIX_DECREMENT", "POSTFIX_DECREMENT" -> Operator.SUBTRACT;
      case "LEFT_SHIFT" -> Operator.SHIFT_LEFT;
      case "RIGHT_SHIFT", "UNSIGNED_RIGHT_SHIFT" -> Operator.SHIFT_RIGHT;
      default -> Operator.valueOf(kind.replace("_THAN", "").replace("_TO", ""));
    };
  }

  private static Expr shiftUnsigned(Frame f, Expr value, Expr count, Tree at) {
    if (value.type() == Scalar.LONG) {
      return JdkCalls.prelude(f, "Words", "shiftRightUnsigned", at, value, count);
    }
    return Exprs.convert(
        Scalar.INT, compute(f, Operator.SHIFT_RIGHT, Exprs.convert(Scalar.UINT, value), count, at));
  }

  /** An operation on promoted scalars, or on vectors and matrices. */
  static Expr compute(Frame f, Operator op, Expr left, Expr right, Tree at) {
    Type type = left.type();
    if (op == Operator.XOR && type.scalar() == Scalar.BOOL) {
      return compute(f, Operator.NOT_EQUAL, left, right, at);
    }
    Expr second =
        op.divides() && type.scalar() != Scalar.FLOAT && type != Scalar.DOUBLE
            ? divisor(f, right, at)
            : right;
    Expr result = f.fold(Exprs.binary(op, left, second, f.span(at)));
    if (result instanceof Expr.Binary
        && op.divides()
        && !f.isStatic
        && f.context.evaluator.valueOf(second) instanceof Expr.Literal known
        && known.value() instanceof Long divisor
        && divisor != Long.MIN_VALUE
        && Math.abs(divisor) > 1) {
      return byConstant(f, op, left, divisor, at);
    }
    if (f.isStatic || !(result instanceof Expr.Binary) || type.wide()) {
      return result;
    }
    if (type == Scalar.FLOAT && op == Operator.REMAINDER && right.type() == Scalar.FLOAT) {
      return JdkCalls.prelude(f, "Operators", "remainder", at, left, right);
    } else if (type == Scalar.FLOAT && (op == Operator.EQUAL || op == Operator.NOT_EQUAL)) {
      // Drivers fold x == x, and their != is false for NaN, where Java's is true.
      Expr equal =
          Places.same(left, right)
              ? Exprs.not(JdkCalls.prelude(f, "JavaFloat", "isNaN", at, left))
              : Exprs.binary(Operator.EQUAL, left, right);
      return op == Operator.EQUAL ? equal : Exprs.not(equal);
    } else if (op.shift()) {
      Expr mask = Exprs.splat(right.type(), new Expr.Literal(right.type().scalar(), 31));
      return Exprs.binary(
          op,
          left,
          f.context.evaluator.isConstant(right)
              ? f.fold(Exprs.binary(Operator.AND, right, mask))
              : right);
    }
    return result;
  }

  /**
   * Hides a constant zero from the targets, which refuse it even where Java never comes. A long is
   * checked here, since the library that divides it cannot fail.
   */
  private static Expr divisor(Frame f, Expr divisor, Tree at) {
    Expr known = f.context.evaluator.valueOf(divisor);
    boolean zero =
        known != null
            && Exprs.any(
                known,
                part ->
                    part instanceof Expr.Literal literal
                        && ((Number) literal.value()).longValue() == 0);
    if (divisor.type() == Scalar.LONG && !f.isStatic && (zero || known == null)) {
      return JdkCalls.prelude(f, "Operators", "nonZero", at, divisor);
    }
    return zero
        ? f.declare(new Variable("zero", divisor.type(), Variable.Kind.VAR), divisor, f.span(at))
        : divisor;
  }

  /** Granlund and Montgomery's multiplication by a reciprocal, which drivers do only for ints. */
  private static Expr byConstant(Frame f, Operator op, Expr dividend, long divisor, Tree at) {
    int shift = 63 - Long.numberOfLeadingZeros(Math.abs(divisor) - 1);
    long reciprocal =
        BigInteger.ONE
                .shiftLeft(64 + shift)
                .divide(BigInteger.valueOf(Math.abs(divisor)))
                .longValue()
            + 1;
    return JdkCalls.prelude(
        f,
        "Operators",
        op == Operator.DIVIDE ? "divideByConstant" : "remainderByConstant",
        at,
        dividend,
        new Expr.Literal(Scalar.LONG, divisor),
        new Expr.Literal(Scalar.LONG, reciprocal),
        Exprs.of(shift));
  }
}
