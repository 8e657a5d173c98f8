package dev.shadegrown.processor.lower.structure;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.JumpTarget;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.lower.target.Target;
import java.util.List;

/**
 * Gives each loop a shape that the target can print. After this pass a loop either fits a {@code
 * for} or a {@code while}, or has no {@code init}: then it is a {@code do} in GLSL, and has a
 * {@code continuing} block in WGSL.
 */
public final class LoopShaping {
  private LoopShaping() {}

  static List<Stmt> shape(List<Stmt> body, Target target) {
    return Stmts.flatMap(
        body, s -> s instanceof Stmt.Loop loop ? shape(testFirst(loop), target) : List.of(s));
  }

  private static List<Stmt> shape(Stmt.Loop loop, Target target) {
    boolean header = loop.init().size() == 1 && simple(loop.init().get(0));
    if (header && !loop.update().isEmpty() && fitsHeader(loop, target)) {
      return List.of(loop);
    }
    Stmt.Loop bare =
        with(loop, List.of(), loop.condition(), loop.body(), loop.update(), loop.repeat());
    return Rewrites.concat(loop.init(), List.of(shapeEnd(bare, target)));
  }

  /** Whether all that happens between two rounds fits the header of a {@code for}. */
  public static boolean fitsHeader(Stmt.Loop loop, Target target) {
    return loop.repeat().equals(Exprs.TRUE)
        && (target == Target.GLSL || loop.update().size() <= 1)
        && Lists.all(loop.update(), s -> simple(s) && !(s instanceof Stmt.Declare));
  }

  private static Stmt shapeEnd(Stmt.Loop loop, Target target) {
    boolean doWhile = loop.update().isEmpty() && loop.condition().equals(Exprs.TRUE);
    if (doWhile || fitsHeader(loop, target)) {
      return loop;
    }
    List<Stmt> end = Rewrites.concat(loop.update(), leaveUnless(loop.repeat(), loop));
    if (!Stmts.any(loop.body(), s -> new JumpTarget(loop.label(), true).equals(JumpTarget.of(s)))) {
      List<Stmt> body =
          Stmts.endsInJump(loop.body()) ? loop.body() : Rewrites.concat(loop.body(), end);
      return with(loop, List.of(), loop.condition(), body, List.of(), Exprs.TRUE);
    }
    List<Stmt> tested = Rewrites.concat(leaveUnless(loop.condition(), loop), loop.body());
    if (target == Target.WGSL) {
      return with(loop, List.of(), Exprs.TRUE, tested, loop.update(), loop.repeat());
    }
    Variable again = Variable.temporary("again", Type.Scalar.BOOL, Variable.Kind.VAR);
    return with(
        loop,
        List.of(new Stmt.Declare(again, Exprs.FALSE, Span.NONE)),
        Exprs.TRUE,
        Rewrites.concat(List.of(Rewrites.when(again.read(), end)), tested),
        List.of(new Stmt.Assign(again.read(), Exprs.TRUE, Span.NONE)),
        Exprs.TRUE);
  }

  /** Makes a leading {@code if (c) break;} the loop's condition. */
  private static Stmt.Loop testFirst(Stmt.Loop loop) {
    List<Stmt> body = loop.body();
    if (loop.condition().equals(Exprs.TRUE)
        && loop.repeat().equals(Exprs.TRUE)
        && !body.isEmpty()
        && body.get(0) instanceof Stmt.If first
        && first.otherwise().isEmpty()
        && first.then().size() == 1
        && first.then().get(0) instanceof Stmt.Break) {
      Expr condition = Exprs.not(first.condition());
      return with(
          loop, loop.init(), condition, body.subList(1, body.size()), loop.update(), Exprs.TRUE);
    }
    return loop;
  }

  /** {@code if (!condition) break;}, or nothing for a condition that always holds. */
  static List<Stmt> leaveUnless(Expr condition, Stmt.Loop loop) {
    return condition.equals(Exprs.TRUE)
        ? List.of()
        : List.of(Rewrites.when(Exprs.not(condition), JumpTarget.leave(loop.label()).statement()));
  }

  static Stmt.Loop with(
      Stmt.Loop loop,
      List<Stmt> init,
      Expr condition,
      List<Stmt> body,
      List<Stmt> update,
      Expr repeat) {
    return new Stmt.Loop(loop.label(), init, condition, body, update, repeat, loop.span());
  }

  private static boolean simple(Stmt statement) {
    if (statement instanceof Stmt.Evaluate evaluate) {
      return evaluate.call() instanceof Expr.Call;
    }
    return statement instanceof Stmt.Declare || statement instanceof Stmt.Assign;
  }
}
