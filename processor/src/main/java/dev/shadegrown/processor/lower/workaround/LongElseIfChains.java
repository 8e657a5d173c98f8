package dev.shadegrown.processor.lower.workaround;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a long {@code else if} chain in two, joined by a flag. WGSL counts each link as a level of
 * nesting, and Mesa's software renderers go wrong in silence past 80 levels.
 */
public final class LongElseIfChains {
  private static final int MAX_LINKS = 24;

  private LongElseIfChains() {}

  /** The statements that do what the chain does, or null if it is short or cannot be cut. */
  public static @Nullable List<Stmt> split(Stmt.If chain) {
    List<Stmt.If> links = new ArrayList<>();
    for (Stmt.If link = chain; links.size() <= MAX_LINKS; link = next(link)) {
      if (link == null) {
        return null;
      }
      links.add(link);
    }
    List<Stmt> rest = links.get(MAX_LINKS - 1).otherwise();
    Set<Variable> needed = Rewrites.variables(rest);
    Variable unmatched = Variable.temporary("unmatched", Type.Scalar.BOOL, Variable.Kind.VAR);
    List<Stmt> otherwise = List.of(new Stmt.Assign(unmatched.read(), Exprs.TRUE, Span.NONE));
    for (int i = MAX_LINKS - 1; i >= 0; i--) {
      List<Stmt> around = i == 0 ? List.of(chain) : links.get(i - 1).otherwise();
      List<Stmt> ahead = around.subList(0, around.size() - 1);
      if (Lists.any(ahead, s -> s instanceof Stmt.Declare d && needed.contains(d.variable()))) {
        return null;
      }
      Stmt.If link = links.get(i);
      otherwise =
          Rewrites.concat(
              ahead, List.of(new Stmt.If(link.condition(), link.then(), otherwise, link.span())));
    }
    return List.of(
        new Stmt.Declare(unmatched, Exprs.FALSE, Span.NONE),
        otherwise.get(0),
        Rewrites.when(unmatched.read(), rest));
  }

  /** The next test of a chain, which may have statements ahead of it. */
  private static Stmt.@Nullable If next(Stmt.If link) {
    List<Stmt> rest = link.otherwise();
    return !rest.isEmpty() && rest.get(rest.size() - 1) instanceof Stmt.If next ? next : null;
  }
}
