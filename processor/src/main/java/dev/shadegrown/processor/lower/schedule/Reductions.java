package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.declared;

import dev.shadegrown.internal.Operation;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Reduction}s of a loop. */
final class Reductions {

  /** The locals that it changes and that outlive it. */
  private final Set<Variable> carried;

  private final Map<Variable, Reduction> found = new LinkedHashMap<>();

  /** Those that two different reductions claim. */
  private final Set<Variable> mixed = new HashSet<>();

  /** The mentions of each carried local that no reduction accounts for yet. */
  private final Map<Variable, Integer> mentions = new HashMap<>();

  Reductions(Stmt.Loop loop) {
    carried = Stmts.changed(loop.body());
    carried.removeIf(variable -> !variable.local());
    carried.removeAll(declared(loop.body()));
    Stmts.walkExpressions(
        loop.body(),
        expr -> {
          if (expr instanceof Expr.Read read && carried.contains(read.variable())) {
            mentions.merge(read.variable(), 1, Integer::sum);
          }
        });
    read(loop.body());
  }

  /** The carried locals that are in no reduction. */
  Set<Variable> others() {
    return new LinkedHashSet<>(
        Lists.filter(
            carried,
            it ->
                !Objects.equals(mentions.get(it), 0)
                    || mixed.contains(it)
                    || !WorkgroupArrays.holds(it.type())));
  }

  /** Whether the iterations may run in any order. */
  boolean commute() {
    return others().isEmpty() && Lists.all(found.values(), Reduction.Fold.class::isInstance);
  }

  /** The reductions that have none of some variables. */
  List<Reduction> without(Set<Variable> variables) {
    return Lists.filter(
        new LinkedHashSet<>(found.values()), it -> Collections.disjoint(it.variables(), variables));
  }

  private void read(List<Stmt> statements) {
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Assign assign
          && assign.place() instanceof Expr.Read target
          && carried.contains(target.variable())) {
        update(target.variable(), assign.value());
      } else if (!(statement instanceof Stmt.If branch && selects(branch))) {
        statement.blocks().forEach(this::read);
      }
    }
  }

  private void update(Variable variable, Expr value) {
    Expr old = variable.read();
    if (!Exprs.any(value, old::equals)) {
      add(new Reduction.Selection(List.of(variable), null), 1);
    } else if (value instanceof Expr.Select select && select.ifFalse().equals(old)) {
      chooses(variable, select.condition(), select.ifTrue());
    } else if (value instanceof Expr.Select select && select.ifTrue().equals(old)) {
      // This turns only an ordering of integers round.
      chooses(variable, Exprs.not(select.condition()), select.ifFalse());
    } else {
      Expr operation = operation(value, old);
      if (operation != null && regroups(operation)) {
        add(new Reduction.Fold(variable, operation, identity(operation)), 2);
      }
    }
  }

  private void chooses(Variable variable, Expr test, Expr key) {
    Operator better = comparison(test, key, variable.read());
    if (better != null) {
      add(new Reduction.Selection(List.of(variable), better), 3);
    }
  }

  /** Takes {@code if (key > best) { best = key; at = k; }}. */
  private boolean selects(Stmt.If branch) {
    List<Variable> variables = new ArrayList<>();
    Operator better = null;
    for (Stmt statement : branch.then()) {
      if (!(statement instanceof Stmt.Assign assign
          && assign.place() instanceof Expr.Read target
          && carried.contains(target.variable())
          && !variables.contains(target.variable()))) {
        return false;
      }
      Operator own = better == null ? comparison(branch.condition(), assign.value(), target) : null;
      variables.add(own == null ? variables.size() : 0, target.variable());
      better = own == null ? better : own;
    }
    if (better == null || !branch.otherwise().isEmpty()) {
      return false;
    }
    add(new Reduction.Selection(variables, better), 1);
    mentions.merge(variables.get(0), -1, Integer::sum);
    return true;
  }

  private void add(Reduction reduction, int mentionsOfEach) {
    for (Variable variable : reduction.variables()) {
      Reduction earlier = found.putIfAbsent(variable, reduction);
      if (earlier != null && !earlier.equals(reduction)) {
        mixed.add(variable);
      }
      mentions.merge(variable, -mentionsOfEach, Integer::sum);
    }
  }

  /** The ordering for which a test says "key is better than best"; null if it says otherwise. */
  private static @Nullable Operator comparison(Expr test, Expr key, Expr best) {
    if (!(test instanceof Expr.Binary binary) || !(key.type() instanceof Scalar)) {
      return null;
    }
    Operator mirrored =
        switch (binary.op()) {
          case LESS -> Operator.GREATER;
          case LESS_EQUAL -> Operator.GREATER_EQUAL;
          case GREATER -> Operator.LESS;
          case GREATER_EQUAL -> Operator.LESS_EQUAL;
          default -> null;
        };
    if (mirrored != null && binary.operands().equals(List.of(key, best))) {
      return binary.op();
    }
    return binary.operands().equals(List.of(best, key)) ? mirrored : null;
  }

  /** The one operation that leads from the old value to the new, applied to the old one twice. */
  private static @Nullable Expr operation(Expr value, Expr old) {
    Expr own;
    if (Lists.any(value.operands(), operand -> operand.type() instanceof Type.Matrix)) {
      return null;
    } else if (value instanceof Expr.Binary binary) {
      Operator op = binary.op() == Operator.SUBTRACT ? Operator.ADD : binary.op();
      own = Exprs.binary(op, old, old);
    } else if (value instanceof Expr.Apply apply && apply.operands().size() == 2) {
      own = apply.withOperands(List.of(old, old));
    } else {
      return null;
    }
    boolean subtracts = value instanceof Expr.Binary binary && binary.op() == Operator.SUBTRACT;
    for (Expr operand : value.operands().subList(0, subtracts ? 1 : 2)) {
      if (operand.equals(old) || own.equals(operation(operand, old))) {
        return value.type().equals(old.type()) ? own : null;
      }
    }
    return null;
  }

  /** Sums and products of floats may be regrouped; those of doubles may not. */
  private static boolean regroups(Expr operation) {
    if (operation instanceof Expr.Apply apply) {
      Operation known = apply.builtin().operation();
      return known == Operation.MIN || known == Operation.MAX;
    }
    Operator op = ((Expr.Binary) operation).op();
    return op.bitwise()
        || op.logical()
        || ((op == Operator.ADD || op == Operator.MULTIPLY) && operation.type() != Scalar.DOUBLE);
  }

  private static @Nullable Expr identity(Expr operation) {
    Type type = operation.type();
    Operator op = operation instanceof Expr.Binary binary ? binary.op() : Operator.AND;
    if (op == Operator.MULTIPLY) {
      Expr one =
          switch (type.scalar()) {
            case FLOAT, HALF -> new Expr.Literal(type.scalar(), 1f);
            case LONG -> new Expr.Literal(Scalar.LONG, 1L);
            default -> new Expr.Literal(type.scalar(), 1);
          };
      return Exprs.splat(type, one);
    } else if (op == Operator.ADD && type.scalar() == Scalar.FLOAT) {
      return Exprs.splat(type, Exprs.of(-0f));
    }
    return op == Operator.ADD || op == Operator.XOR ? Exprs.zero(type) : null;
  }
}
