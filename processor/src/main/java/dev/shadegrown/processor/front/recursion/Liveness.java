package dev.shadegrown.processor.front.recursion;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the locals, or the members of them, that each segment may need from those before it. */
final class Liveness {
  private final ControlFlow flow;
  private final java.util.function.BiFunction<ControlFlow.Segment, Stmt, List<Variable>> alsoRead;
  private final Map<ControlFlow.Segment, Set<Expr>> live = new HashMap<>();

  /** {@code alsoRead} gives what a statement reads without naming it. */
  Liveness(
      ControlFlow flow,
      java.util.function.BiFunction<ControlFlow.Segment, Stmt, List<Variable>> alsoRead) {
    this.flow = flow;
    this.alsoRead = alsoRead;
    List<ControlFlow.Segment> backwards = new ArrayList<>(flow.segments.values());
    Collections.reverse(backwards);
    boolean grew = true;
    while (grew) {
      grew = false;
      for (ControlFlow.Segment segment : backwards) {
        Set<Expr> needed = needs(segment);
        grew |= at(segment).addAll(needed);
      }
    }
  }

  /** The variables of which any part is live where a segment starts. */
  List<Variable> variables(ControlFlow.Segment segment) {
    return Lists.map(at(segment), place -> requireNonNull(Exprs.root(place)));
  }

  /** The places that are live where a segment starts, without those that are part of another. */
  List<Expr> places(ControlFlow.Segment segment) {
    Set<Expr> all = at(segment);
    return Lists.filter(
        all,
        place -> !(place instanceof Expr.Field field && Exprs.any(field.base(), all::contains)));
  }

  private Set<Expr> at(ControlFlow.Segment segment) {
    return live.computeIfAbsent(segment, key -> new LinkedHashSet<>());
  }

  /** An assignment ends a variable's life only outside branches and loops, which errs safely. */
  private Set<Expr> needs(ControlFlow.Segment segment) {
    Set<Expr> needed = new LinkedHashSet<>();
    for (int i = segment.body.size() - 1; i >= 0; i--) {
      Stmt statement = segment.body.get(i);
      if (statement instanceof Stmt.Assign assign && assign.place() instanceof Expr.Read whole) {
        kill(whole.variable(), needed);
        read(assign.value(), needed);
      } else {
        Stmts.walk(List.of(statement), inner -> read(segment, inner, needed));
      }
    }
    Stmts.walk(
        segment.body,
        statement -> {
          if (statement instanceof Stmt.Declare declare) {
            kill(declare.variable(), needed);
          }
        });
    return needed;
  }

  private void read(ControlFlow.Segment segment, Stmt statement, Set<Expr> needed) {
    statement.expressions().forEach(expr -> read(expr, needed));
    needed.addAll(Lists.map(alsoRead.apply(segment, statement), Variable::read));
    ControlFlow.CallSite site = flow.site(statement);
    if (site != null) {
      read(site.call(), needed);
    }
    ControlFlow.Segment next = site != null ? site.next() : flow.target(statement);
    if (next != null) {
      needed.addAll(at(next));
    }
  }

  private void read(Expr expr, Set<Expr> needed) {
    Expr base = expr;
    while (base instanceof Expr.Field field) {
      base = field.base();
    }
    if (!(base instanceof Expr.Read read)) {
      base.operands().forEach(operand -> read(operand, needed));
    } else if (read.variable().local() && !flow.results.containsValue(read.variable())) {
      needed.add(expr);
    }
  }

  private static void kill(Variable variable, Set<Expr> needed) {
    needed.removeIf(place -> variable.equals(Exprs.root(place)));
  }
}
