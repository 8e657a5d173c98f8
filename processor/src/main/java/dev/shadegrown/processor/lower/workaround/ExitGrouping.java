package dev.shadegrown.processor.lower.workaround;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.JumpTarget;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Splits a switch with many arms, and a run of many early exits, into groups. Mesa nests all that
 * follows an arm or an exit one level deeper, and its software renderers go wrong in silence past
 * 80 levels. A group's levels end with the group.
 */
public final class ExitGrouping {
  private static final int MAX_UNSPLIT = 40;
  private static final int GROUP = 24;

  private ExitGrouping() {}

  public static List<Stmt> split(List<Stmt> statements) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt original : statements) {
      Stmt statement = Stmts.mapBlocks(original, ExitGrouping::split);
      if (statement instanceof Stmt.Switch choice && choice.cases().size() > MAX_UNSPLIT) {
        splitArms(choice, result);
      } else {
        result.add(statement);
      }
    }
    return result.size() > MAX_UNSPLIT
            && Lists.filter(result, ExitGrouping::exits).size() > MAX_UNSPLIT
        ? groupExits(result)
        : result;
  }

  /** An outer switch picks the group. All share a label, since leaving either has one effect. */
  private static void splitArms(Stmt.Switch choice, List<Stmt> result) {
    Expr selector =
        Rewrites.trivial(choice.selector())
            ? choice.selector()
            : Rewrites.hold("selector", choice.selector(), result);
    List<Stmt.Case> arms = Lists.filter(choice.cases(), arm -> !arm.isDefault());
    List<Stmt.Case> outer = new ArrayList<>();
    for (int from = 0; from < arms.size(); from += GROUP) {
      List<Stmt.Case> group =
          new ArrayList<>(arms.subList(from, Math.min(arms.size(), from + GROUP)));
      List<Expr.Literal> values = group.stream().flatMap(arm -> arm.values().stream()).toList();
      Stmt.Case last = group.remove(group.size() - 1);
      group.add(new Stmt.Case(last.values(), true, last.body()));
      Stmt inner = new Stmt.Switch(choice.label(), selector, group, choice.span());
      outer.add(new Stmt.Case(values, false, List.of(inner)));
    }
    choice.cases().stream().filter(Stmt.Case::isDefault).forEach(outer::add);
    result.add(new Stmt.Switch(choice.label(), selector, outer, choice.span()));
  }

  private static List<Stmt> groupExits(List<Stmt> statements) {
    Map<Variable, Integer> lastUse = new HashMap<>();
    for (int i = 0; i < statements.size(); i++) {
      for (Variable variable : Rewrites.variables(statements.subList(i, i + 1))) {
        lastUse.put(variable, i);
      }
    }
    List<Stmt> result = new ArrayList<>();
    Map<Variable, Expr> widened = new HashMap<>();
    int from = 0;
    int exits = 0;
    for (int to = 1; to < statements.size(); to++) {
      if (exits(statements.get(to - 1)) && ++exits % GROUP == 0) {
        List<Stmt> group = new ArrayList<>();
        for (Stmt statement : statements.subList(from, to)) {
          boolean outlives =
              statement instanceof Stmt.Declare d && lastUse.getOrDefault(d.variable(), 0) >= to;
          group.add(outlives ? widen((Stmt.Declare) statement, widened, result) : statement);
        }
        result.add(new Stmt.Block(new Label("group"), group));
        from = to;
      }
    }
    result.addAll(statements.subList(from, statements.size()));
    return new Rewriter(widened).foldingMembers().statements(result);
  }

  /** Declares a variable ahead of its group, and returns the assignment that is left. */
  private static Stmt widen(Stmt.Declare declare, Map<Variable, Expr> widened, List<Stmt> ahead) {
    Variable inner = declare.variable();
    Variable outer = new Variable(inner.name(), inner.type(), Variable.Kind.VAR);
    widened.put(inner, outer.read());
    ahead.add(new Stmt.Declare(outer, Exprs.zero(outer.type()), declare.span()));
    return new Stmt.Assign(outer.read(), declare.value(), declare.span());
  }

  /**
   * Whether a statement may leave its list; a jump within a nested loop counts, to keep it simple.
   */
  private static boolean exits(Stmt statement) {
    return Stmts.any(
        List.of(statement),
        s ->
            s instanceof Stmt.Return || (statement instanceof Stmt.If && JumpTarget.of(s) != null));
  }
}
