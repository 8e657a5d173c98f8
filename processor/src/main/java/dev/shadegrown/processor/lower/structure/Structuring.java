package dev.shadegrown.processor.lower.structure;

import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.pass.Invariant;
import dev.shadegrown.processor.ir.pass.PassRunner;
import dev.shadegrown.processor.lower.target.Target;
import dev.shadegrown.processor.lower.workaround.ExitGrouping;
import dev.shadegrown.processor.lower.workaround.FinalReturn;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The passes that both targets run, in two groups with the target's own between them. */
public final class Structuring {
  private static final Pattern ATOMIC_THEN_ARITHMETIC =
      Pattern.compile("\\((atomic\\w+\\(.*\\)) [-+] (?:1|\\(\\$\\d\\))\\)");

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
        "UnusedAtomicResults", body -> Stmts.flatMap(body, Structuring::withoutResult));
    // Before folding, which leaves alone what is used twice.
    passes.runOnBodies("Hoisting", body -> Hoisting.hoist(body, target));
    // After every pass that relies on expressions having no effects.
    passes.abandon(Invariant.PURE_EXPRESSIONS);
    passes.run("TemporaryFolding", program -> TemporaryFolding.fold(program, target));
    // Folding decides whether a test or an update fits a loop's header.
    passes.runOnBodies("LoopShaping", body -> LoopShaping.shape(body, target));
  }

  /** Drops the arithmetic that a template does on an atomic's result, where nothing reads it. */
  private static List<Stmt> withoutResult(Stmt statement) {
    if (statement instanceof Stmt.Evaluate evaluate
        && evaluate.call() instanceof Expr.Apply apply) {
      Builtin whole = apply.builtin();
      Builtin bare =
          new Builtin(
              whole.name(),
              atomicCall(whole.wgsl()),
              atomicCall(whole.glsl()),
              whole.traits(),
              whole.constant());
      Expr call = new Expr.Apply(bare, apply.operands(), apply.type(), apply.span());
      return List.of(new Stmt.Evaluate(call, evaluate.span()));
    }
    return List.of(statement);
  }

  private static String atomicCall(String template) {
    Matcher call = ATOMIC_THEN_ARITHMETIC.matcher(template);
    return call.matches() ? call.group(1) : template;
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
