package dev.shadegrown.processor.lower.numbers;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the floats of a function that cannot be NaN. */
final class FloatBounds {
  private final Map<Variable, Expr> constants;
  private final Map<Variable, Double> bounds = new HashMap<>();

  /** The locals that only ever get constants, and values that have just passed a comparison. */
  private final Set<Variable> numbers = new HashSet<>();

  FloatBounds(List<Stmt> body, Map<Variable, Expr> constants) {
    this.constants = constants;
    scan(body, List.of());
  }

  /** Whether it is {@code <}, {@code <=}, {@code >} or {@code >=} on floats. */
  static boolean isOrdering(Expr expr) {
    return expr instanceof Expr.Binary test
        && test.left().type() == Scalar.FLOAT
        && test.op().comparison()
        && test.op() != Operator.EQUAL
        && test.op() != Operator.NOT_EQUAL;
  }

  private void scan(List<Stmt> statements, List<Expr> compared) {
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Declare declare && declare.value().type() == Scalar.FLOAT) {
        if (declare.variable().kind() == Variable.Kind.LET) {
          bounds.put(declare.variable(), bound(declare.value()));
        } else if (!Double.isNaN(bound(declare.value()))) {
          numbers.add(declare.variable());
        }
      }
      for (Variable changed : Stmts.changedBy(statement)) {
        boolean tested =
            statement instanceof Stmt.Assign assign
                && Lists.any(compared, value -> isFixed(value) && value.equals(assign.value()));
        if (!tested) {
          numbers.remove(changed);
        }
      }
      List<List<Stmt>> blocks = statement.blocks();
      for (int i = 0; i < blocks.size(); i++) {
        boolean passed =
            i == 0 && statement instanceof Stmt.If branch && isOrdering(branch.condition());
        scan(blocks.get(i), passed ? statement.expressions().get(0).operands() : List.of());
      }
    }
  }

  private static boolean isFixed(Expr value) {
    return value instanceof Expr.Read read && read.variable().kind() == Variable.Kind.LET;
  }

  boolean mayBeNaN(Expr value) {
    return !(value instanceof Expr.Read read && numbers.contains(read.variable()))
        && Double.isNaN(bound(value));
  }

  /** A limit on the size of a float that is made from integers and constants; else NaN. */
  private double bound(Expr value) {
    if (value instanceof Expr.Literal literal) {
      return Math.abs(((Number) literal.value()).doubleValue());
    } else if (value instanceof Expr.Read read) {
      Expr constant = constants.get(read.variable());
      return constant != null ? bound(constant) : bounds.getOrDefault(read.variable(), Double.NaN);
    } else if (value instanceof Expr.Convert convert) {
      return Exprs.word(convert.operand().type()) ? 0x1p32 : Double.NaN;
    } else if (value instanceof Expr.Unary
        || (value instanceof Expr.Apply apply && apply.builtin().has(Trait.KEEPS_NAN))) {
      return Math.max(
          bound(value.operands().get(0)),
          value instanceof Expr.Unary ? 0 : bound(value.operands().get(1)));
    } else if (!(value instanceof Expr.Binary)) {
      return Double.NaN;
    }
    Expr.Binary binary = (Expr.Binary) value;
    double right = bound(binary.right());
    double result =
        switch (binary.op()) {
          case ADD, SUBTRACT -> bound(binary.left()) + right;
          case MULTIPLY -> bound(binary.left()) * right;
          default ->
              binary.right() instanceof Expr.Literal ? bound(binary.left()) / right : Double.NaN;
        };
    return result < Float.MAX_VALUE / 2 ? result : Double.NaN;
  }
}
