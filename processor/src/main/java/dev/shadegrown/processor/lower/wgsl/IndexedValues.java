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

/**
 * Keeps an array that is indexed by a run-time value in a variable. naga copies a constant or a
 * {@code let} whole at every such access. Browsers get no such change, since for them a private
 * variable is not uniform.
 */
final class IndexedValues {
  private IndexedValues() {}

  static Program lower(Program program) {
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
