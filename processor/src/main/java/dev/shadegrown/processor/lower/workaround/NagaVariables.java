package dev.shadegrown.processor.lower.workaround;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps values in variables where naga mishandles them as values. */
public final class NagaVariables {
  private NagaVariables() {}

  /**
   * For a module with overrides. naga applies them by evaluating all it can, through any {@code
   * let}, and then refuses what overflows and miscompiles the parts of vectors.
   */
  public static List<Stmt> constantLets(List<Stmt> body) {
    return new Rewriter()
        .declaring(
            declare ->
                Exprs.any(declare.value(), NagaVariables::runTime)
                    ? declare.variable()
                    : variableFor(declare.variable()))
        .foldingMembers()
        .statements(body);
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
  public static Program indexedArrays(Program program) {
    Map<Variable, Expr> constants = new LinkedHashMap<>(program.constants());
    Map<Variable, Expr> globals = new HashMap<>();
    List<Function> functions = new ArrayList<>();
    for (Function function : program.functions()) {
      Set<Variable> indexed = indexed(function);
      if (indexed.isEmpty()) {
        functions.add(function);
        continue;
      }
      List<Stmt> copies = new ArrayList<>();
      Map<Variable, Expr> replaced = new HashMap<>();
      for (Variable value : indexed) {
        if (value.kind() == Variable.Kind.CONSTANT) {
          Expr global = globals.computeIfAbsent(value, v -> variableFor(v).read());
          constants.put(((Expr.Read) global).variable(), requireNonNull(constants.get(value)));
          replaced.put(value, global);
        } else if (function.signature().parameters().contains(value)) {
          Variable copy = variableFor(value);
          copies.add(new Stmt.Declare(copy, value.read(), value.span()));
          replaced.put(value, copy.read());
        }
      }
      List<Stmt> body =
          new Rewriter(replaced)
              .declaring(
                  declare ->
                      indexed.contains(declare.variable())
                          ? variableFor(declare.variable())
                          : declare.variable())
              .foldingMembers()
              .statements(function.body());
      functions.add(function.withBody(Rewrites.concat(copies, body)));
    }
    return program.withFunctions(functions).withConstants(constants);
  }

  private static Variable variableFor(Variable value) {
    Variable.Kind kind = value.local() ? Variable.Kind.VAR : Variable.Kind.PRIVATE;
    return new Variable(value.name(), value.type(), kind, value.doc(), value.span());
  }

  private static Set<Variable> indexed(Function function) {
    Set<Variable> values = new LinkedHashSet<>();
    for (Expr.Index access : function.contents().accesses()) {
      if (access.base().type() instanceof Type.Array && !(access.index() instanceof Expr.Literal)) {
        Variable root = Exprs.root(access);
        if (root != null && isValue(root)) {
          values.add(root);
        }
      }
    }
    return values;
  }

  private static boolean isValue(Variable variable) {
    return switch (variable.kind()) {
      case CONSTANT, LET, PARAMETER -> true;
      default -> false;
    };
  }
}
