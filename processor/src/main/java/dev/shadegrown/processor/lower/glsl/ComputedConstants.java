package dev.shadegrown.processor.lower.glsl;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.lower.target.Global;
import dev.shadegrown.processor.lower.target.TargetModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns each constant whose value takes more than literals and constructors into a global that
 * {@code main} assigns first. GLSL compilers disagree on which calls are constant expressions:
 * glslang 12 refuses {@code uintBitsToFloat}, which spells infinity and NaN.
 */
final class ComputedConstants {
  private final List<Global> globals = new ArrayList<>();

  /** The globals that {@link #lower} has made. */
  List<Global> globals() {
    return globals;
  }

  /** Lowers a program whose last function is {@code main}. */
  Program lower(Program program) {
    Map<Variable, Expr> reads = new HashMap<>();
    List<Stmt> assignments = new ArrayList<>();
    for (Variable constant : TargetModule.globalsOf(program)) {
      Expr value = program.constants().get(constant);
      if (value != null && Exprs.any(value, ComputedConstants::isComputed)) {
        Variable global =
            new Variable(
                constant.name(),
                constant.type(),
                Variable.Kind.PRIVATE,
                constant.doc(),
                constant.span());
        globals.add(Global.internal(global, "", null));
        reads.put(constant, global.read());
        assignments.add(new Stmt.Assign(global.read(), value, Span.NONE));
      }
    }
    if (reads.isEmpty()) {
      return program;
    }
    Function main = program.functions().get(program.functions().size() - 1);
    return program.mapBodies(
        function ->
            Rewrites.concat(
                function.signature().equals(main.signature()) ? assignments : List.of(),
                new Rewriter(reads).foldingMembers().statements(function.body())));
  }

  private static boolean isComputed(Expr expr) {
    return !(expr instanceof Expr.Literal || expr instanceof Expr.Construct);
  }
}
