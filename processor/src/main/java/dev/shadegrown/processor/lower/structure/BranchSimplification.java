package dev.shadegrown.processor.lower.structure;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.rewrite.JumpTarget;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.lower.workaround.LongElseIfChains;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Removes the jumps that structure can say: those to where control falls anyway, and those that are
 * an {@code else}. It also drops what cannot be reached, and has very long {@code else if} chains
 * split.
 */
final class BranchSimplification {
  /** How many early exits of one block may each become a level of {@code else}. */
  private static final int MAX_ELSE_DEPTH = 6;

  private final Set<Label> blocks = new HashSet<>();

  /** For a jump, the innermost open loop or switch whose plain {@code break} does the same. */
  private Map<JumpTarget, Label> exits = Map.of();

  private BranchSimplification() {}

  static List<Stmt> tidy(List<Stmt> body) {
    return new BranchSimplification().tidy(body, Set.of(JumpTarget.RETURN), 0);
  }

  /** Tidies statements whose end leads to the same place as each jump in {@code tail}. */
  private List<Stmt> tidy(List<Stmt> statements, Set<JumpTarget> tail, int elseDepth) {
    List<Stmt> result = new ArrayList<>();
    for (int i = 0; i < statements.size(); i++) {
      Stmt statement = statements.get(i);
      if (statement instanceof Stmt.Declare || statement instanceof Stmt.Assign) {
        result.add(statement);
        continue;
      }
      List<Stmt> rest = statements.subList(i + 1, statements.size());
      if (!rest.isEmpty() && elseDepth < MAX_ELSE_DEPTH && statement instanceof Stmt.If branch) {
        Stmt.If joined = withRest(branch, rest, tail);
        if (joined != null) {
          result.addAll(branch(joined, tail, elseDepth + 1));
          break;
        }
      }
      result.addAll(tidy(statement, rest.isEmpty() ? tail : Set.of(), elseDepth));
      if (!completes(result)) {
        break;
      }
    }
    return result;
  }

  private List<Stmt> tidy(Stmt statement, Set<JumpTarget> tail, int elseDepth) {
    JumpTarget jump = JumpTarget.of(statement);
    if (jump != null) {
      Label exit = exits.get(jump);
      return tail.contains(jump)
          ? List.of()
          : List.of(exit == null ? statement : JumpTarget.leave(exit).statement());
    }
    if (statement instanceof Stmt.If branch) {
      List<Stmt> split = LongElseIfChains.split(branch);
      return split == null ? branch(branch, tail, elseDepth) : tidy(split, tail, elseDepth);
    }
    if (statement instanceof Stmt.Block block) {
      blocks.add(block.label());
      List<Stmt> body = tidy(block.body(), plus(tail, JumpTarget.leave(block.label())), elseDepth);
      return Rewrites.breaks(body, block.label())
          ? List.of(new Stmt.Block(block.label(), body))
          : body;
    }
    Map<JumpTarget, Label> outer = exits;
    List<List<Stmt>> nested = List.of();
    if (statement instanceof Stmt.Loop loop) {
      List<Stmt> init = tidy(loop.init(), Set.of(), 0);
      exits = exitsThrough(loop.label(), tail);
      List<Stmt> body = tidy(loop.body(), Set.of(new JumpTarget(loop.label(), true)), 0);
      nested = List.of(init, body, tidy(loop.update(), Set.of(), 0));
    } else if (statement instanceof Stmt.Switch choice) {
      exits = exitsThrough(choice.label(), tail);
      Set<JumpTarget> armTail = plus(tail, JumpTarget.leave(choice.label()));
      nested = Lists.map(choice.blocks(), arm -> tidy(arm, armTail, 0));
    }
    exits = outer;
    return List.of(statement.with(statement.expressions(), nested));
  }

  private List<Stmt> branch(Stmt.If branch, Set<JumpTarget> tail, int elseDepth) {
    Expr condition = branch.condition();
    if (condition instanceof Expr.Literal) {
      return tidy(
          condition.equals(Exprs.TRUE) ? branch.then() : branch.otherwise(), tail, elseDepth);
    }
    List<Stmt> then = tidy(branch.then(), tail, elseDepth);
    List<Stmt> otherwise = tidy(branch.otherwise(), tail, elseDepth);
    if (!then.isEmpty()) {
      return List.of(new Stmt.If(condition, then, otherwise, branch.span()));
    }
    return otherwise.isEmpty()
        ? List.of()
        : List.of(new Stmt.If(Exprs.not(condition), otherwise, then, branch.span()));
  }

  /** Moves {@code rest} into the arm that goes on, if the other arm only leaves a block. */
  private Stmt.@Nullable If withRest(Stmt.If branch, List<Stmt> rest, Set<JumpTarget> tail) {
    if (leavesBlock(branch.then(), tail)) {
      List<Stmt> otherwise = Rewrites.concat(branch.otherwise(), rest);
      return new Stmt.If(branch.condition(), branch.then(), otherwise, branch.span());
    }
    if (leavesBlock(branch.otherwise(), tail)) {
      List<Stmt> then = Rewrites.concat(branch.then(), rest);
      return new Stmt.If(branch.condition(), then, branch.otherwise(), branch.span());
    }
    return null;
  }

  private boolean leavesBlock(List<Stmt> arm, Set<JumpTarget> tail) {
    return !arm.isEmpty()
        && arm.get(arm.size() - 1) instanceof Stmt.Break jump
        && blocks.contains(jump.target())
        && tail.contains(JumpTarget.leave(jump.target()));
  }

  private Map<JumpTarget, Label> exitsThrough(Label label, Set<JumpTarget> tail) {
    Map<JumpTarget, Label> inner = new HashMap<>(exits);
    tail.forEach(jump -> inner.put(jump, label));
    inner.remove(JumpTarget.RETURN);
    return inner;
  }

  private static boolean completes(List<Stmt> statements) {
    Stmt last = statements.isEmpty() ? null : statements.get(statements.size() - 1);
    if (last instanceof Stmt.If branch) {
      return completes(branch.then()) || completes(branch.otherwise());
    }
    if (last instanceof Stmt.Switch choice) {
      return Lists.any(
          choice.blocks(), arm -> completes(arm) || Rewrites.breaks(arm, choice.label()));
    }
    return !Stmts.endsInJump(statements);
  }

  private static Set<JumpTarget> plus(Set<JumpTarget> jumps, JumpTarget jump) {
    Set<JumpTarget> more = new HashSet<>(jumps);
    more.add(jump);
    return more;
  }
}
