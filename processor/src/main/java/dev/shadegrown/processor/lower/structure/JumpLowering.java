package dev.shadegrown.processor.lower.structure;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.JumpTarget;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Leaves only the jumps that the targets have: out of the innermost loop or switch, and on with the
 * innermost loop. A block that is left becomes a switch with one arm. A jump that goes further sets
 * a flag, which is tested after each construct that it crosses.
 */
final class JumpLowering {
  /** An open loop or switch. */
  private static final class Frame {
    final Label label;
    final boolean loop;

    /** The flags that are declared just ahead of it. */
    final Map<JumpTarget, Variable> declared = new LinkedHashMap<>();

    /** The flags that are tested just after it. */
    final Map<JumpTarget, Variable> tested = new LinkedHashMap<>();

    Frame(Label label, boolean loop) {
      this.label = label;
      this.loop = loop;
    }
  }

  /** Innermost first. */
  private final Deque<Frame> open = new ArrayDeque<>();

  private final UnaryOperator<List<Stmt>> blocks = this::statements;

  private JumpLowering() {}

  static List<Stmt> lower(List<Stmt> body) {
    return new JumpLowering().statements(body);
  }

  private List<Stmt> statements(List<Stmt> statements) {
    List<Stmt> result = new ArrayList<>();
    for (Stmt statement : statements) {
      JumpTarget jump = JumpTarget.of(statement);
      if (jump != null) {
        jump(jump, true, result);
      } else if (statement instanceof Stmt.Loop loop) {
        construct(loop, new Frame(loop.label(), true), result);
      } else if (statement instanceof Stmt.Switch choice) {
        construct(choice, new Frame(choice.label(), false), result);
      } else if (statement instanceof Stmt.Block block) {
        List<Stmt.Case> arm = List.of(new Stmt.Case(List.of(), true, block.body()));
        Stmt once = new Stmt.Switch(block.label(), Exprs.of(0), arm, Span.NONE);
        construct(once, new Frame(block.label(), false), result);
      } else {
        result.add(nested(statement));
      }
    }
    return result;
  }

  private Stmt nested(Stmt statement) {
    return Stmts.mapBlocks(statement, blocks);
  }

  private void construct(Stmt statement, Frame frame, List<Stmt> result) {
    open.push(frame);
    Stmt lowered = nested(statement);
    open.pop();
    frame.declared.values().forEach(f -> result.add(new Stmt.Declare(f, Exprs.FALSE, Span.NONE)));
    result.add(lowered);
    Map<List<Stmt>, Expr> tests = new LinkedHashMap<>();
    frame.tested.forEach(
        (jump, flag) -> {
          List<Stmt> onward = new ArrayList<>();
          jump(jump, false, onward);
          tests.merge(onward, flag.read(), (a, b) -> Exprs.binary(Operator.LOGICAL_OR, a, b));
        });
    tests.forEach((onward, test) -> result.add(Rewrites.when(test, onward)));
  }

  private void jump(JumpTarget jump, boolean setFlag, List<Stmt> result) {
    Frame outermost = outermostCrossed(jump);
    if (outermost == null) {
      result.add(jump.statement());
      return;
    }
    Variable flag = outermost.declared.computeIfAbsent(jump, JumpLowering::flag);
    if (setFlag) {
      result.add(new Stmt.Assign(flag.read(), Exprs.TRUE, Span.NONE));
    }
    Frame innermost = open.getFirst();
    innermost.tested.put(jump, flag);
    result.add(JumpTarget.leave(innermost.label).statement());
  }

  /** The last construct in the way of a jump, or null. No switch is in a {@code continue}'s. */
  private @Nullable Frame outermostCrossed(JumpTarget jump) {
    Frame crossed = null;
    for (Frame frame : open) {
      if (frame.label.equals(jump.target())) {
        return crossed;
      }
      if (frame.loop || !jump.continues()) {
        crossed = frame;
      }
    }
    return null;
  }

  private static Variable flag(JumpTarget jump) {
    String name =
        (jump.continues() ? "continue_" : "break_") + requireNonNull(jump.target()).name();
    return Variable.temporary(name, Type.Scalar.BOOL, Variable.Kind.VAR);
  }
}
