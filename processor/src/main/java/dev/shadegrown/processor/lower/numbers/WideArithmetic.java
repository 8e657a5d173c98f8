package dev.shadegrown.processor.lower.numbers;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Library;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.WideOperation;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Replaces each operation on longs and doubles by its definition in the program's library. */
public final class WideArithmetic {
  private final Library library;
  private final Map<Signature, Function> source;
  private final Map<Signature, Function> lowered = new LinkedHashMap<>();

  private WideArithmetic(Program program) {
    library = program.library();
    source = new HashMap<>(library.functions());
    source.putAll(program.index());
  }

  public static Program lower(Program program) {
    if (program.library().definitions().isEmpty()) {
      return program;
    }
    WideArithmetic pass = new WideArithmetic(program);
    program.functions().forEach(function -> pass.link(function.signature()));
    Map<Variable, Expr> constants = new LinkedHashMap<>(program.constants());
    constants.putAll(program.library().constants());
    return program.withFunctions(List.copyOf(pass.lowered.values())).withConstants(constants);
  }

  /** Lowers a function, after all that it then calls. */
  private void link(Signature signature) {
    if (!lowered.containsKey(signature)) {
      Function function = requireNonNull(source.get(signature));
      List<Stmt> body = Rewrites.bottomUp(function.body(), this::lower);
      lowered.put(signature, function.withBody(body));
    }
  }

  private Expr lower(Expr expr) {
    if (expr instanceof Expr.Call call) {
      link(call.callee());
    }
    WideOperation operation = WideOperation.of(expr);
    if (operation == null) {
      return expr;
    }
    Library.Definition definition =
        requireNonNull(library.definitions().get(operation), operation::toString);
    return instantiate(definition.portable(), definition.operands(), expr.operands());
  }

  private Expr instantiate(Expr value, List<Variable> operands, List<Expr> given) {
    if (value instanceof Expr.Read read && operands.contains(read.variable())) {
      return given.get(operands.indexOf(read.variable()));
    }
    return lower(Exprs.mapOperands(value, part -> instantiate(part, operands, given)));
  }
}
