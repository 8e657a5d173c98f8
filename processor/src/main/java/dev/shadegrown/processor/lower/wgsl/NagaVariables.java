package dev.shadegrown.processor.lower.wgsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.lower.common.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps values in variables where naga mishandles them as values. */
final class NagaVariables {
  private NagaVariables() {}

  /**
   * For a module with overrides. naga applies them by evaluating all it can, through any {@code
   * let}, and then refuses what overflows and miscompiles the parts of vectors.
   */
  static List<Stmt> constantLets(List<Stmt> body) {
    Map<Variable, Variable> homes = new HashMap<>();
    Map<Variable, Expr> reads = new HashMap<>();
    Stmts.walk(
        body,
        statement -> {
          if (statement instanceof Stmt.Declare declare
              && declare.variable().kind() != Variable.Kind.VAR
              && !Exprs.any(declare.value(), NagaVariables::runTime)) {
            Variable let = declare.variable();
            Variable home =
                homes.computeIfAbsent(
                    let, v -> new Variable(v.name(), v.type(), Variable.Kind.VAR));
            reads.put(let, home.read());
          }
        });
    return Stmts.flatMap(Rewrites.substitute(body, reads), s -> redeclare(s, homes));
  }

  private static boolean runTime(Expr expr) {
    if (expr instanceof Expr.Read read) {
      Variable.Kind kind = read.variable().kind();
      return kind != Variable.Kind.CONSTANT && kind != Variable.Kind.OVERRIDE;
    }
    return expr instanceof Expr.Call;
  }

  /**
   * For arrays that are indexed by a run-time value, which naga copies whole at every access. Not
   * for browsers, to which a private variable is not uniform.
   */
  static Program indexedArrays(Program program) {
    Map<Variable, Expr> constants = new LinkedHashMap<>(program.constants());
    Map<Variable, Expr> homes = new HashMap<>();
    List<Function> functions = new ArrayList<>();
    for (Function function : program.functions()) {
      List<Stmt> body = new ArrayList<>();
      Map<Variable, Variable> locals = new HashMap<>();
      for (Variable value : indexed(function.body())) {
        boolean global = value.kind() == Variable.Kind.CONSTANT;
        Variable.Kind kind = global ? Variable.Kind.PRIVATE : Variable.Kind.VAR;
        Variable home = new Variable(value.name(), value.type(), kind, value.doc(), value.span());
        if (!global) {
          homes.put(value, home.read());
          locals.put(value, home);
        } else if (homes.putIfAbsent(value, home.read()) == null) {
          constants.put(home, requireNonNull(constants.get(value)));
        }
        if (function.signature().parameters().contains(value)) {
          body.add(new Stmt.Declare(home, value.read(), value.span()));
        }
      }
      body.addAll(
          Stmts.flatMap(Rewrites.substitute(function.body(), homes), s -> redeclare(s, locals)));
      functions.add(function.withBody(body));
      homes.keySet().removeAll(locals.keySet());
    }
    return new Program(program.decl(), program.entries(), functions, constants, program.sites());
  }

  private static List<Stmt> redeclare(Stmt statement, Map<Variable, Variable> homes) {
    if (statement instanceof Stmt.Declare declare) {
      Variable variable = homes.getOrDefault(declare.variable(), declare.variable());
      return List.of(new Stmt.Declare(variable, declare.value(), declare.span()));
    }
    return List.of(statement);
  }

  private static Set<Variable> indexed(List<Stmt> body) {
    Set<Variable> values = new LinkedHashSet<>();
    Stmts.walkExpressions(
        body,
        expr -> {
          if (expr instanceof Expr.Index index
              && index.base().type() instanceof Type.Array
              && !(index.index() instanceof Expr.Literal)) {
            Variable root = Exprs.root(index);
            if (root != null && isValue(root)) {
              values.add(root);
            }
          }
        });
    return values;
  }

  private static boolean isValue(Variable variable) {
    return switch (variable.kind()) {
      case CONSTANT, LET, PARAMETER -> true;
      default -> false;
    };
  }
}
