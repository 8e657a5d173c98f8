package dev.shadegrown.processor.analyse;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the variables on which the number of turns of a program's loops may depend: a backward
 * slice from the loops' tests and exits, which ignores the order of statements. The runtime times a
 * dispatch again when one of them changes much.
 */
public final class LoopInputs {

  /**
   * What each node depends on. A node is a variable, the signature that stands for a function's
   * result, or an object for what a statement computes or tests.
   */
  private final Map<Object, List<Object>> sources = new HashMap<>();

  private final Set<Signature> looping = new HashSet<>();
  private final Deque<Object> pending = new ArrayDeque<>();

  private LoopInputs() {}

  /** The bindings among them stand for both their contents and their lengths. */
  public static Set<Variable> of(Program program) {
    LoopInputs slice = new LoopInputs();
    boolean loops = false;
    for (Function function : program.functions()) {
      loops |= Stmts.any(function.body(), statement -> statement instanceof Stmt.Loop);
    }
    if (!loops) {
      return Set.of();
    }
    // Callees come before their callers.
    for (Function function : program.functions()) {
      slice.visit(function.body(), function.signature(), new Object(), false);
    }
    return slice.reached();
  }

  /** Adds the edges of a block, which runs if {@code reached} says so. */
  private void visit(List<Stmt> block, Signature function, Object reached, boolean inLoop) {
    for (Stmt statement : block) {
      Object value = new Object();
      edge(value, reached);
      for (Expr whole : statement.expressions()) {
        Exprs.walk(whole, expr -> read(expr, value, function, reached));
      }
      if (statement instanceof Stmt.Declare declare) {
        edge(declare.variable(), value);
      }
      for (Variable changed : Stmts.changedBy(statement)) {
        if (changed.kind() != Variable.Kind.BINDING) {
          edge(changed, value);
        }
      }
      if (statement instanceof Stmt.Loop) {
        looping.add(function);
        pending.add(value);
      } else if (statement instanceof Stmt.Return) {
        edge(function, value);
      }
      if (inLoop && (statement instanceof Stmt.Break || statement instanceof Stmt.Return)) {
        pending.add(reached);
      }
      for (List<Stmt> inner : statement.blocks()) {
        visit(inner, function, value, inLoop || statement instanceof Stmt.Loop);
      }
    }
  }

  private void read(Expr expr, Object value, Signature function, Object reached) {
    if (expr instanceof Expr.Read read) {
      edge(value, read.variable());
    } else if (expr instanceof Expr.Call call) {
      edge(value, call.callee());
      for (int i = 0; i < call.operands().size(); i++) {
        Variable parameter = call.callee().parameters().get(i);
        Exprs.walk(call.operands().get(i), part -> pass(part, parameter));
        if (parameter.kind() == Variable.Kind.POINTER) {
          edge(value, parameter);
        }
      }
      if (looping.contains(call.callee())) {
        looping.add(function);
        pending.add(reached);
      }
    }
  }

  private void pass(Expr argument, Variable parameter) {
    if (argument instanceof Expr.Read read) {
      edge(parameter, read.variable());
    } else if (argument instanceof Expr.Call call) {
      edge(parameter, call.callee());
    }
  }

  private void edge(Object node, Object source) {
    sources.computeIfAbsent(node, key -> new ArrayList<>()).add(source);
  }

  private Set<Variable> reached() {
    Set<Object> seen = new HashSet<>();
    Set<Variable> variables = new HashSet<>();
    while (!pending.isEmpty()) {
      Object node = pending.remove();
      if (seen.add(node)) {
        pending.addAll(sources.getOrDefault(node, List.of()));
        if (node instanceof Variable variable) {
          variables.add(variable);
        }
      }
    }
    return variables;
  }
}
