package dev.shadegrown.processor.lower.structure;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.pass.Invariant;
import dev.shadegrown.processor.ir.pass.PassRunner;
import dev.shadegrown.processor.lower.target.Target;
import dev.shadegrown.processor.lower.workaround.ExitGrouping;
import dev.shadegrown.processor.lower.workaround.FinalReturn;

/** The passes that both targets run, in two groups with the target's own between them. */
public final class Structuring {
  private Structuring() {}

  /** Leaves only the jumps that the targets have. */
  public static void jumps(PassRunner passes) {
    // First, so that only the jumps that structure cannot say cost a flag.
    passes.runOnBodies("BranchSimplification", BranchSimplification::tidy);
    // After simplification, which would undo its groups.
    passes.runOnBodies("ExitGrouping", ExitGrouping::split);
    // After the last pass that makes a block or a far jump.
    passes.runOnBodies("JumpLowering", JumpLowering::lower, Invariant.STRUCTURED_JUMPS);
    // A flag's test is one more path to the end of a function.
    passes.run("FinalReturn", program -> program.mapBodies(FinalReturn::add));
  }

  /** Settles what is inline and what has a name. No template may be added after this. */
  public static void statements(PassRunner passes, Target target) {
    // Before hoisting, which would name an operand that the dropped arithmetic repeats.
    passes.runOnBodies(
        "UnusedAtomicResults", body -> Stmts.flatMap(body, UnusedAtomicResults::simplify));
    // Before folding, which leaves alone what is used twice.
    passes.runOnBodies("Hoisting", body -> Hoisting.hoist(body, target));
    // After every pass that relies on expressions having no effects.
    passes.abandon(Invariant.PURE_EXPRESSIONS);
    passes.run("TemporaryFolding", program -> TemporaryFolding.fold(program, target));
    // Folding decides whether a test or an update fits a loop's header.
    passes.runOnBodies("LoopShaping", body -> LoopShaping.shape(body, target));
  }

  /** Masks a shift's count as Java does. SPIR-V and GLSL leave wider shifts undefined. */
  public static Expr maskedCount(Expr count) {
    Integer literal = Exprs.intValue(count);
    if (literal != null) {
      return new Expr.Literal(count.type(), literal & 31);
    }
    if (inRange(count)) {
      return count;
    }
    Expr mask = Exprs.splat(count.type(), new Expr.Literal(count.type().scalar(), 31));
    return Exprs.binary(Operator.AND, count, mask);
  }

  private static boolean inRange(Expr count) {
    if (count instanceof Expr.Binary binary && binary.op() == Operator.AND) {
      return inRange(binary.left()) || inRange(binary.right());
    }
    if (count instanceof Expr.Construct || count instanceof Expr.Convert) {
      return Lists.all(count.operands(), Structuring::inRange);
    }
    Integer literal = Exprs.intValue(count);
    return literal != null && literal >= 0 && literal < 32;
  }
}
