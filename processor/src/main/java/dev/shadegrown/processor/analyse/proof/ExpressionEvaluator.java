package dev.shadegrown.processor.analyse.proof;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Operation;
import dev.shadegrown.internal.Range;
import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.processor.analyse.proof.Symbolic.Plain;
import dev.shadegrown.processor.analyse.proof.Symbolic.Word;
import dev.shadegrown.processor.analyse.range.RangeFacts;
import dev.shadegrown.processor.ir.Check;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds the values of expressions, and records the checks of their indices and divisions. */
final class ExpressionEvaluator {
  private final Prover prover;
  private final ValueNumbering values;
  private final Formula formula;
  private final SymbolicState state;

  ExpressionEvaluator(Prover prover, SymbolicState state) {
    this.prover = prover;
    this.state = state;
    values = prover.values;
    formula = values.formula;
  }

  Symbolic value(Expr expr) {
    formula.spend(1);
    if (expr instanceof Expr.Read read) {
      return read(read.variable());
    } else if (expr instanceof Expr.Literal literal) {
      if (literal.value() instanceof Boolean truth) {
        return truth ? Plain.TRUE : Plain.FALSE;
      }
      return literal.value() instanceof Integer || literal.type() == Scalar.FLOAT
          ? values.of(((Number) literal.value()).intValue())
          : Plain.OPAQUE;
    } else if (expr instanceof Expr.Select select) {
      return select(select.type(), value(select.condition()), select.ifTrue(), select.ifFalse());
    } else if (expr instanceof Expr.Binary binary && binary.op().logical()) {
      boolean and = binary.op() == Operator.LOGICAL_AND;
      return select(
          Scalar.BOOL,
          value(binary.left()),
          and ? binary.right() : Exprs.TRUE,
          and ? Exprs.FALSE : binary.right());
    }
    List<Symbolic> operands = new ArrayList<>();
    for (Expr operand : expr.operands()) {
      operands.add(value(operand));
    }
    if (expr instanceof Expr.Call call) {
      return RangeFacts.isCast(call)
          ? ClampedFloats.cast(range(operands.get(0)), formula)
          : prover.call(call, operands, state);
    } else if (expr instanceof Expr.Index access) {
      index(access, operands.get(1));
      return element(access);
    }
    Symbolic result =
        ValueNumbering.followed(expr.type())
            ? operation(expr, operands)
            : expr.type() == Scalar.FLOAT ? real(expr, operands) : null;
    return result == null ? values.unknown(expr.type()) : result;
  }

  /** States that an index is in bounds. */
  void index(Expr.Index access, Symbolic index) {
    if (access.check().equals(Check.NONE)) {
      return;
    }
    Expr bound = Exprs.bound(access);
    Integer fixed = Exprs.intValue(bound);
    Word word = values.word(index);
    int length = range(fixed != null ? values.of(fixed) : prover.given.length(access.base()));
    int outside = formula.apply(RangeOp.OUTSIDE, range(word), length);
    prover.check(Obligation.Kind.INDEX, access.check(), outside, state.pathCondition);
    if (formula.neverEmpty(outside)) {
      // This check stays, so an index read from memory is known to have passed it from here on.
      int valid = formula.apply(RangeOp.LESS, formula.range(Range.NATURAL), length);
      state.pathCondition =
          state.pathCondition.narrow(word, formula.apply(RangeOp.EQUAL, range(word), valid));
    }
  }

  private Symbolic read(Variable variable) {
    if (!ValueNumbering.followed(variable.type())) {
      return state.locals.getOrDefault(variable, Plain.OPAQUE);
    } else if (variable.kind() == Variable.Kind.PARAM
        || variable.kind() == Variable.Kind.OVERRIDE) {
      return prover.given.global(variable);
    } else if (variable.kind() == Variable.Kind.CONSTANT) {
      return value(requireNonNull(prover.program.constants().get(variable)));
    }
    Symbolic known = state.locals.get(variable);
    return known == null ? values.unknown(variable.type()) : known;
  }

  /** An element of a static table lies between its least and its greatest. */
  private Symbolic element(Expr.Index access) {
    Variable root = Exprs.root(access);
    Expr table = root == null ? null : prover.program.constants().get(root);
    if (table == null || access.type() != Scalar.INT) {
      return values.unknown(access.type());
    }
    return new Word(
        formula.range(prover.tables.computeIfAbsent(root, unused -> hull(table))), false);
  }

  private static long hull(Expr table) {
    Integer number = Exprs.intValue(table);
    if (number != null || !(table instanceof Expr.Construct)) {
      return number != null ? Range.of(number) : Range.ANY;
    }
    return table.operands().stream()
        .mapToLong(ExpressionEvaluator::hull)
        .reduce(RangeOp.JOIN::apply)
        .orElse(Range.of(0));
  }

  private Symbolic select(Type type, Symbolic condition, Expr ifTrue, Expr ifFalse) {
    PathCondition before = state.pathCondition;
    state.pathCondition = before.assume(condition, true);
    Symbolic a = value(ifTrue);
    PathCondition first = state.pathCondition;
    state.pathCondition = before.assume(condition, false);
    Symbolic b = value(ifFalse);
    PathCondition second = state.pathCondition;
    state.pathCondition = before;
    return values.join(type, condition, a, first, b, second);
  }

  /** Null for one that is not followed. */
  private @Nullable Symbolic operation(Expr expr, List<Symbolic> operands) {
    Type type = expr.type();
    if (expr instanceof Expr.Length length) {
      return prover.given.length(length.array());
    } else if (expr instanceof Expr.Construct) {
      return construct(expr, operands);
    } else if (operands.isEmpty()) {
      return null;
    }
    Symbolic first = operands.get(0);
    if (expr instanceof Expr.Field field) {
      return first instanceof Symbolic.Parts ? first.part(field.index()) : null;
    } else if (expr instanceof Expr.Swizzle swizzle) {
      return values.each(type, i -> first.part("xyzw".indexOf(swizzle.components().charAt(i))));
    } else if (expr instanceof Expr.Convert convert) {
      return Exprs.word(type) && Exprs.word(convert.operand().type()) ? first : null;
    } else if (expr instanceof Expr.Unary unary) {
      Symbolic from = values.of(unary.symbol() == '-' ? 0 : -1);
      return values.each(
          type,
          i ->
              unary.symbol() == '!'
                  ? ValueNumbering.not(first.part(i))
                  : apply(RangeOp.SUBTRACT, from, first.part(i)));
    } else if (expr instanceof Expr.Binary binary) {
      return values.each(type, i -> binary(binary, first.part(i), operands.get(1).part(i)));
    }
    return builtin((Expr.Apply) expr, operands);
  }

  /** See {@link ClampedFloats}. */
  private @Nullable Symbolic real(Expr expr, List<Symbolic> operands) {
    if (expr instanceof Expr.Convert convert && convert.operand().type() == Scalar.INT) {
      return ClampedFloats.from(range(operands.get(0)), formula);
    }
    return expr instanceof Expr.Apply call && !operands.isEmpty() ? ordering(call, operands) : null;
  }

  private @Nullable Symbolic construct(Expr construct, List<Symbolic> operands) {
    Type type = construct.type();
    if (operands.isEmpty()) {
      return Exprs.word(type) ? values.each(type, i -> values.of(0)) : null;
    } else if (type instanceof Type.Struct) {
      return new Symbolic.Parts(operands::get);
    }
    List<Symbolic> scalars = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      Type part = construct.operands().get(i).type();
      if (part.scalar() != type.scalar()) {
        return null;
      }
      for (int k = 0; k < Math.max(1, ValueNumbering.partsOf(part).size()); k++) {
        scalars.add(operands.get(i).part(k));
      }
    }
    return values.each(type, i -> scalars.get(scalars.size() == 1 ? 0 : i));
  }

  private Symbolic binary(Expr.Binary binary, Symbolic left, Symbolic right) {
    Operator op = binary.op();
    Type operand = binary.left().type();
    boolean unsigned = operand.scalar() == Scalar.UINT;
    if (operand.scalar() == Scalar.BOOL && (op == Operator.AND || op == Operator.OR)) {
      return op == Operator.AND
          ? ValueNumbering.choose(left, right, Plain.FALSE)
          : ValueNumbering.choose(left, Plain.TRUE, right);
    } else if (!Exprs.word(operand) || (op.comparison() && unsigned)) {
      return Plain.OPAQUE;
    } else if (op.comparison()) {
      return new Symbolic.Test(op.onRanges(false), values.word(left), values.word(right));
    }
    if (op.divides()) {
      int zero = formula.apply(RangeOp.EQUAL, range(right), formula.zero);
      prover.check(Obligation.Kind.DIVISOR, binary.check(), zero, state.pathCondition);
      int negative =
          formula.apply(
              RangeOp.LESS, formula.apply(RangeOp.JOIN, range(left), range(right)), formula.zero);
      prover.check(Obligation.Kind.SIGN, binary.check(), negative, state.pathCondition);
    }
    return apply(op.onRanges(unsigned), left, right);
  }

  private @Nullable Symbolic builtin(Expr.Apply call, List<Symbolic> operands) {
    Type type = call.type();
    Symbolic first = operands.get(0);
    Operation operation = call.builtin().operation();
    if (operation == Operation.ANY || operation == Operation.ALL) {
      boolean all = operation == Operation.ALL;
      Symbolic result = first.part(0);
      for (int i = 1; i < ValueNumbering.partsOf(call.operands().get(0).type()).size(); i++) {
        result =
            ValueNumbering.choose(
                result, all ? first.part(i) : Plain.TRUE, all ? Plain.FALSE : first.part(i));
      }
      return result;
    } else if (type.scalar() != Scalar.INT) {
      return null;
    }
    return switch (operation) {
      case ABS -> values.each(type, i -> apply(RangeOp.ABS, first.part(i), first.part(i)));
      case SELECT ->
          values.each(
              type, i -> pick(operands.get(2).part(i), operands.get(1).part(i), first.part(i)));
      default -> ordering(call, operands);
    };
  }

  /** Null for all but a min, a max or a clamp. The vector forms that take scalars repeat them. */
  private @Nullable Symbolic ordering(Expr.Apply call, List<Symbolic> operands) {
    Symbolic first = operands.get(0);
    IntFunction<Symbolic> component =
        switch (call.builtin().operation()) {
          case MIN -> i -> apply(RangeOp.MIN, first.part(i), operands.get(1).part(i));
          case MAX -> i -> apply(RangeOp.MAX, first.part(i), operands.get(1).part(i));
          case CLAMP ->
              i ->
                  clamp(
                      first.part(i), operands.get(1).part(i), operands.get(2).part(i), call.type());
          default -> null;
        };
    return component == null ? null : values.each(call.type(), component);
  }

  private Symbolic clamp(Symbolic value, Symbolic low, Symbolic high, Type type) {
    Symbolic clamped = apply(RangeOp.MIN, apply(RangeOp.MAX, value, low), high);
    // With its bounds the wrong way round, a float's may also give the lower one.
    return type == Scalar.FLOAT ? apply(RangeOp.JOIN, clamped, low) : clamped;
  }

  private Symbolic pick(Symbolic condition, Symbolic ifTrue, Symbolic ifFalse) {
    PathCondition first = state.pathCondition.assume(condition, true);
    PathCondition second = state.pathCondition.assume(condition, false);
    return values.join(Scalar.INT, condition, ifTrue, first, ifFalse, second);
  }

  private Symbolic apply(RangeOp op, Symbolic left, Symbolic right) {
    return values.apply(op, left, right, state.pathCondition);
  }

  private int range(Symbolic value) {
    return state.pathCondition.range(values.word(value));
  }
}
