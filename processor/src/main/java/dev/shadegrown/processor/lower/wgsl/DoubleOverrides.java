package dev.shadegrown.processor.lower.wgsl;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.lower.target.Global;
import dev.shadegrown.processor.names.Namer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An {@code override} has at most 32 bits, so a double is two: {@code name_low} and {@code
 * name_high}.
 */
final class DoubleOverrides {
  private final List<Global> declarations = new ArrayList<>();
  private final Map<Variable, Expr> joined = new HashMap<>();

  DoubleOverrides(Map<Variable, String> overrides) {
    overrides.forEach(
        (variable, name) -> {
          if (variable.type() == Scalar.DOUBLE) {
            List<Expr> words = Lists.map(Namer.wordsOf(name), word -> declare(word, variable));
            Expr pair = new Expr.Construct(new Type.Vector(Scalar.INT, 2), words);
            joined.put(variable, new Expr.Convert(Scalar.DOUBLE, pair));
          } else {
            declarations.add(Global.named(variable, name, "override"));
          }
        });
  }

  private Expr declare(String name, Variable whole) {
    Variable word =
        new Variable(name, Scalar.INT, Variable.Kind.OVERRIDE, whole.doc(), whole.span());
    declarations.add(Global.named(word, name, "override"));
    return word.read();
  }

  /** Every override of the module. */
  List<Global> declarations() {
    return declarations;
  }

  List<Stmt> lower(List<Stmt> body) {
    return joined.isEmpty() ? body : new Rewriter(joined).statements(body);
  }
}
