package dev.shadegrown.processor.analyse.access;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Accumulation.Combiner;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognises each {@link Update} of a program, however it is spelled. */
final class Updates {
  private final Map<Signature, Function> functions;
  private final IdentityHashMap<Stmt, Update> found = new IdentityHashMap<>();

  private Updates(Map<Signature, Function> functions) {
    this.functions = functions;
  }

  /** By statement, as an object. */
  static IdentityHashMap<Stmt, Update> in(Map<Signature, Function> functions) {
    Updates updates = new Updates(functions);
    functions.values().forEach(function -> updates.block(function.body()));
    return updates.found;
  }

  private void block(List<Stmt> statements) {
    for (int i = 0; i < statements.size(); i++) {
      Stmt statement = statements.get(i);
      Update update = null;
      Stmt.Assign assign = store(statement);
      if (assign != null) {
        update = assignment(assign.place(), assign.value(), null, assign.span());
        update = update != null ? update : throughLocal(assign, statements, i);
      } else if (statement instanceof Stmt.If branch
          && branch.otherwise().isEmpty()
          && branch.then().size() == 1) {
        assign = store(branch.then().get(0));
        if (assign != null) {
          update = extreme(assign.place(), branch.condition(), assign.value(), null, assign.span());
        }
      }
      if (update != null) {
        found.put(statement, update);
      } else {
        statement.blocks().forEach(this::block);
      }
    }
  }

  /** The statement as an assignment to a slot that can accumulate; a setter's call is one too. */
  private Stmt.@Nullable Assign store(Stmt statement) {
    if (statement instanceof Stmt.Evaluate evaluate
        && evaluate.call() instanceof Expr.Call call
        && only(call) instanceof Stmt.Assign inner) {
      Rewriter arguments = arguments(call);
      return store(
          new Stmt.Assign(
              arguments.expression(inner.place()),
              arguments.expression(inner.value()),
              evaluate.span()));
    }
    return statement instanceof Stmt.Assign assign
            && requireNonNull(Exprs.root(assign.place())).kind() == Variable.Kind.BINDING
            && accumulates(assign.place().type())
        ? assign
        : null;
  }

  private static boolean accumulates(Type type) {
    return !(type instanceof Type.Matrix)
        && type.scalar() != Scalar.HALF
        && type.scalar() != Scalar.VOID;
  }

  /** The callee's statement, if it has only one. */
  private @Nullable Stmt only(Expr.Call call) {
    List<Stmt> body = requireNonNull(functions.get(call.callee())).body();
    return body.size() == 1 ? body.get(0) : null;
  }

  private static Rewriter arguments(Expr.Call call) {
    Map<Variable, Expr> values = new HashMap<>();
    for (int i = 0; i < call.operands().size(); i++) {
      values.put(call.callee().parameters().get(i), call.operands().get(i));
    }
    return new Rewriter(values);
  }

  /** Drops conversions between words, and opens getters and other helpers of one expression. */
  private Expr bare(Expr expr) {
    if (expr instanceof Expr.Convert convert
        && Exprs.word(convert.type())
        && Exprs.word(convert.operand().type())) {
      return bare(convert.operand());
    }
    return expr instanceof Expr.Call call
            && !call.callee().effects()
            && combiner(call) == null
            && only(call) instanceof Stmt.Return exit
        ? bare(arguments(call).expression(requireNonNull(exit.value())))
        : expr;
  }

  /** A stored value without the cast to a narrow slot's type, which the accumulation redoes. */
  private Expr beforeCast(Expr stored, Expr place) {
    Expr value = bare(stored);
    Expr inner = value;
    for (int depth = 0;
        depth < 2 && Exprs.narrow(place.type()) && inner instanceof Expr.Binary step;
        depth++) {
      inner = step.left();
      if (inner.type() == Scalar.INT && same(Exprs.truncate(place.type(), inner), value)) {
        return bare(inner);
      }
    }
    return value;
  }

  /** {@code int old = t[k]; …; t[k] = old + e}, or {@code int sum = t[k] + e; t[k] = sum}. */
  private @Nullable Update throughLocal(Stmt.Assign assign, List<Stmt> block, int at) {
    Set<Variable> named = Rewrites.variables(List.of(assign));
    Set<Variable> inPlace =
        Rewrites.variables(List.of(new Stmt.Evaluate(assign.place(), Span.NONE)));
    Set<Signature> seen = new HashSet<>();
    for (int i = at - 1; i >= 0 && Lists.any(named, Updates::isLet); i--) {
      Stmt earlier = block.get(i);
      if (earlier instanceof Stmt.Declare declare
          && named.remove(declare.variable())
          && isLet(declare.variable())
          && !Exprs.effects(declare.value())
          && (i == at - 1 || isOld(declare.value(), assign.place()))) {
        Expr value =
            new Rewriter(Map.of(declare.variable(), declare.value())).expression(assign.value());
        Update update = assignment(assign.place(), value, declare, assign.span());
        if (update != null && uses(declare.variable(), block.subList(i, block.size())) == 1) {
          return update;
        }
      }
      if (changes(List.of(earlier), assign.place(), inPlace, seen)) {
        break;
      }
    }
    return null;
  }

  private static boolean isLet(Variable variable) {
    return variable.kind() == Variable.Kind.LET;
  }

  private static int uses(Variable variable, List<Stmt> statements) {
    int[] count = {0};
    Expr read = variable.read();
    Stmts.walkExpressions(statements, expr -> count[0] += read.equals(expr) ? 1 : 0);
    return count[0];
  }

  /** Whether statements may change a slot, or one of the variables that say which it is. */
  private boolean changes(
      List<Stmt> statements, Expr slot, Set<Variable> named, Set<Signature> seen) {
    return Stmts.any(
        statements,
        statement ->
            (!Collections.disjoint(Stmts.changedBy(statement), named)
                    && !(statement instanceof Stmt.Assign other && apart(other.place(), slot)))
                || Lists.any(
                    statement.expressions(),
                    expr ->
                        expr instanceof Expr.Call call
                            && call.callee().effects()
                            && seen.add(call.callee())
                            && changes(
                                requireNonNull(functions.get(call.callee())).body(),
                                slot,
                                named,
                                seen)));
  }

  /** Whether a store leaves a slot of the same binding, and so the indices on its way, alone. */
  private static boolean apart(Expr stored, Expr slot) {
    List<Expr> first = steps(stored);
    List<Expr> second = steps(slot);
    if (!first.get(0).equals(second.get(0))
        || Lists.any(
            second,
            step ->
                step instanceof Expr.Index index
                    && Exprs.any(index.index(), first.get(0)::equals))) {
      return false;
    }
    for (int i = 1; i < Math.min(first.size(), second.size()); i++) {
      Integer a = position(first.get(i));
      Integer b = position(second.get(i));
      if (a != null && b != null && !a.equals(b)) {
        return true;
      }
    }
    return false;
  }

  /** A place's variable, and then each longer part of it. */
  private static List<Expr> steps(Expr place) {
    return place instanceof Expr.Read
        ? List.of(place)
        : Rewrites.concat(steps(place.operands().get(0)), List.of(place));
  }

  private static @Nullable Integer position(Expr step) {
    return step instanceof Expr.Field field
        ? Integer.valueOf(field.index())
        : step instanceof Expr.Index index ? Exprs.intValue(index.index()) : null;
  }

  private @Nullable Update assignment(
      Expr place, Expr given, Stmt.@Nullable Declare reader, Span span) {
    Expr value = beforeCast(given, place);
    if (value instanceof Expr.Convert convert && widens(place.type(), convert.operand().type())) {
      value = bare(convert.operand());
    }
    if (value instanceof Expr.Select select) {
      return isOld(select.ifFalse(), place)
          ? extreme(place, select.condition(), select.ifTrue(), reader, span)
          : isOld(select.ifTrue(), place) && !isReal(place.type())
              ? extreme(place, Exprs.not(select.condition()), select.ifFalse(), reader, span)
              : null;
    }
    Combiner combiner = combiner(value);
    if (combiner == null
        || (combiner.orders()
            && value.type().wide() != place.type().wide()
            && !isReal(place.type()))) {
      return null;
    }
    Expr[] old = new Expr[1];
    Expr operand = rest(value, combiner, place, old);
    if (operand == null || Exprs.any(operand, part -> same(part, place))) {
      return null;
    }
    Expr whole = Exprs.splat(place.type(), operand);
    return new Update(
        combiner, old[0], normalise(whole, combiner, place, value.type()), false, reader, span);
  }

  /** Whether Java computes a compound assignment to the first type in the second. */
  private static boolean widens(Type slot, Type computed) {
    return computed == (slot == Scalar.FLOAT ? Scalar.DOUBLE : Scalar.LONG)
        && (slot == Scalar.FLOAT || (slot instanceof Scalar && Exprs.word(slot)));
  }

  private static boolean isReal(Type type) {
    return type.scalar() == Scalar.FLOAT || type == Scalar.DOUBLE;
  }

  private static Expr normalise(Expr operand, Combiner combiner, Expr place, Type computed) {
    Type type = place.type();
    boolean unsigned = combiner.orders() && computed.scalar() == Scalar.UINT;
    return Exprs.convert(
        Exprs.word(type) ? type.withScalar(unsigned ? Scalar.UINT : Scalar.INT) : type, operand);
  }

  private static @Nullable Combiner combiner(Expr expr) {
    if (expr instanceof Expr.Binary binary) {
      return switch (binary.op()) {
        case ADD, SUBTRACT -> Combiner.ADD;
        case AND, LOGICAL_AND -> Combiner.AND;
        case OR, LOGICAL_OR -> Combiner.OR;
        case XOR -> Combiner.XOR;
        case NOT_EQUAL -> binary.left().type() == Scalar.BOOL ? Combiner.XOR : null;
        default -> null;
      };
    }
    String name =
        expr instanceof Expr.Apply apply
            ? apply.builtin().name()
            : expr instanceof Expr.Call call && call.callee().builtIn()
                ? call.callee().span().method()
                : "";
    return expr.operands().size() != 2
        ? null
        : switch (name) {
          case "min" -> Combiner.MIN;
          case "max" -> Combiner.MAX;
          case "sum" -> Combiner.ADD;
          default -> null;
        };
  }

  /** What a tree of one combiner gives without the slot's old value, which goes to {@code old}. */
  private @Nullable Expr rest(Expr tree, Combiner combiner, Expr place, Expr[] old) {
    if (combiner(tree) != combiner) {
      return null;
    }
    boolean subtracts = tree instanceof Expr.Binary binary && binary.op() == Operator.SUBTRACT;
    for (int side = 0; side < (subtracts ? 1 : 2); side++) {
      Expr operand = bare(tree.operands().get(side));
      Expr other = tree.operands().get(1 - side);
      if (isOld(operand, place)) {
        old[0] = operand instanceof Expr.Convert wider ? bare(wider.operand()) : operand;
        return subtracts ? negate(other) : other;
      }
      boolean sameOrder = !combiner.orders() || operand.type().equals(tree.type());
      Expr inner = sameOrder ? rest(operand, combiner, place, old) : null;
      if (inner != null && !roundsOnPurpose(tree, operand)) {
        Type type = tree.operands().get(side).type();
        List<Expr> operands = new ArrayList<>(tree.operands());
        operands.set(side, Exprs.convert(type, Exprs.splat(type, inner)));
        return tree.withOperands(operands);
      }
    }
    return null;
  }

  /** Whether a floating sum adds what it takes away, as the magic-number round does. */
  private static boolean roundsOnPurpose(Expr tree, Expr part) {
    return isReal(tree.type())
        && tree instanceof Expr.Binary outer
        && part instanceof Expr.Binary inner
        && outer.op() != inner.op()
        && same(outer.right(), inner.right());
  }

  private static Expr negate(Expr value) {
    Type type = value.type();
    Integer known = Exprs.intValue(value);
    if (known != null) {
      return new Expr.Literal(type, -known);
    } else if (value instanceof Expr.Literal literal && literal.value() instanceof Float real) {
      return Exprs.of(-real);
    } else if (type.wide()) {
      Expr zero = type == Scalar.DOUBLE ? new Expr.Literal(type, -0.0) : Exprs.zero(type);
      return Exprs.binary(Operator.SUBTRACT, zero, value);
    }
    return new Expr.Unary(
        '-', Exprs.word(type) ? Exprs.convert(type.withScalar(Scalar.INT), value) : value);
  }

  /** {@code if (e > t[k]) t[k] = e}, and its like. */
  private @Nullable Update extreme(
      Expr place, Expr condition, Expr value, Stmt.@Nullable Declare reader, Span span) {
    if (!(condition instanceof Expr.Binary test
        && test.op().comparison()
        && test.op() != Operator.EQUAL
        && test.op() != Operator.NOT_EQUAL
        && test.left().type() instanceof Scalar)) {
      return null;
    }
    for (int side = 0; side < 2; side++) {
      Expr old = bare(test.operands().get(side));
      Expr operand = test.operands().get(1 - side);
      if (same(old, place)
          && (same(bare(operand), bare(value)) || same(bare(operand), beforeCast(value, place)))
          && !Exprs.any(operand, part -> same(part, place))) {
        boolean less = test.op() == Operator.LESS || test.op() == Operator.LESS_EQUAL;
        Combiner combiner = less == (side == 0) ? Combiner.MAX : Combiner.MIN;
        Expr normal = normalise(operand, combiner, place, operand.type());
        return new Update(combiner, old, normal, isReal(place.type()), reader, span);
      }
    }
    return null;
  }

  private boolean isOld(Expr given, Expr place) {
    Expr expr = bare(given);
    return same(
        expr instanceof Expr.Convert convert && widens(place.type(), convert.type())
            ? bare(convert.operand())
            : expr,
        place);
  }

  /** Whether two expressions differ only in their places in the source. */
  private static boolean same(Expr a, Expr b) {
    if (a.getClass() != b.getClass()
        || a.operands().size() != b.operands().size()
        || !Terms.operation(a).equals(Terms.operation(b))) {
      return false;
    }
    for (int i = 0; i < a.operands().size(); i++) {
      if (!same(a.operands().get(i), b.operands().get(i))) {
        return false;
      }
    }
    return true;
  }
}
