package dev.shadegrown.processor.ir;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a function's body holds, each kind in order of first use. Most passes have nothing to do in
 * most functions, and learn so here without a walk of their own. No caller changes what it gets.
 */
public final class Contents {
  private final List<Stmt> statements = new ArrayList<>();
  private final Set<Variable> globals = new LinkedHashSet<>();
  private final Set<Signature> callees = new LinkedHashSet<>();
  private final List<Expr.Apply> builtins = new ArrayList<>();
  private final List<Expr.Index> accesses = new ArrayList<>();
  private final Set<Type> composites = new LinkedHashSet<>();
  private final List<Expr.Literal> enumConstants = new ArrayList<>();

  Contents(List<Stmt> body) {
    block(body);
  }

  /** However nested, each before those nested in it. */
  public List<Stmt> statements() {
    return statements;
  }

  /** The variables outside all functions that it reads or writes. */
  public Set<Variable> globals() {
    return globals;
  }

  /** The functions that it calls itself. */
  public Set<Signature> callees() {
    return callees;
  }

  /** Each call of a built-in. */
  public List<Expr.Apply> builtins() {
    return builtins;
  }

  /** Each indexing. */
  public List<Expr.Index> accesses() {
    return accesses;
  }

  /** The struct and array types that its operations give. */
  public Set<Type> composites() {
    return composites;
  }

  /** Each literal of an enum's type; those that label a switch's arms are in its statement. */
  public List<Expr.Literal> enumConstants() {
    return enumConstants;
  }

  private void block(List<Stmt> block) {
    for (int i = 0, size = block.size(); i < size; i++) {
      Stmt statement = block.get(i);
      statements.add(statement);
      expressions(statement.expressions());
      List<List<Stmt>> nested = statement.blocks();
      for (int k = 0, count = nested.size(); k < count; k++) {
        block(nested.get(k));
      }
    }
  }

  private void expressions(List<Expr> all) {
    for (int i = 0, size = all.size(); i < size; i++) {
      expression(all.get(i));
    }
  }

  private void expression(Expr expr) {
    if (expr instanceof Expr.Read read) {
      if (!read.variable().local()) {
        globals.add(read.variable());
      }
    } else if (expr instanceof Expr.Literal literal) {
      if (literal.type() instanceof Type.Enumeration) {
        enumConstants.add(literal);
      }
    } else if (expr instanceof Expr.Binary binary) {
      expression(binary.left());
      expression(binary.right());
    } else {
      expressions(expr.operands());
      operation(expr);
    }
  }

  private void operation(Expr expr) {
    if (expr instanceof Expr.Call call) {
      callees.add(call.callee());
    } else if (expr instanceof Expr.Apply apply) {
      builtins.add(apply);
    } else if (expr instanceof Expr.Index access) {
      accesses.add(access);
    }
    Type type = expr.type();
    if (type instanceof Type.Struct || type instanceof Type.Array) {
      composites.add(type);
    }
  }
}
