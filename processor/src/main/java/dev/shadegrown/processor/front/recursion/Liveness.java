package dev.shadegrown.processor.front.recursion;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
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

/** Finds the locals whose values each segment may need from those before it. */
final class Liveness {
  private final ControlFlow flow;
  private final java.util.function.BiFunction<ControlFlow.Segment, Stmt, List<Variable>> alsoRead;
  private final Map<ControlFlow.Segment, Set<Variable>> live = new HashMap<>();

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
        Set<Variable> needed = needs(segment);
        grew |= at(segment).addAll(needed);
      }
    }
  }

  /** Those that are live where a segment starts. */
  Set<Variable> at(ControlFlow.Segment segment) {
    return live.computeIfAbsent(segment, key -> new LinkedHashSet<>());
  }

  /** An assignment ends a variable's life only outside branches and loops, which errs safely. */
  private Set<Variable> needs(ControlFlow.Segment segment) {
    Set<Variable> needed = new LinkedHashSet<>();
    for (int i = segment.body.size() - 1; i >= 0; i--) {
      Stmt statement = segment.body.get(i);
      if (statement instanceof Stmt.Assign assign && assign.place() instanceof Expr.Read whole) {
        needed.remove(whole.variable());
        read(assign.value(), needed);
      } else {
        Stmts.walk(List.of(statement), inner -> read(segment, inner, needed));
      }
    }
    Stmts.walk(
        segment.body,
        statement -> {
          if (statement instanceof Stmt.Declare declare) {
            needed.remove(declare.variable());
          }
        });
    return needed;
  }

  private void read(ControlFlow.Segment segment, Stmt statement, Set<Variable> needed) {
    statement.expressions().forEach(expr -> read(expr, needed));
    needed.addAll(alsoRead.apply(segment, statement));
    ControlFlow.CallSite site = flow.site(statement);
    if (site != null) {
      read(site.call(), needed);
    }
    ControlFlow.Segment next = site != null ? site.next() : flow.target(statement);
    if (next != null) {
      needed.addAll(at(next));
    }
  }

  private void read(Expr whole, Set<Variable> needed) {
    Exprs.walk(
        whole,
        expr -> {
          if (expr instanceof Expr.Read read
              && read.variable().local()
              && !flow.results.containsValue(read.variable())) {
            needed.add(read.variable());
          }
        });
  }
}
