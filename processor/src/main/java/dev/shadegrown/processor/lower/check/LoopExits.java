package dev.shadegrown.processor.lower.check;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.rewrite.DeadFunctions;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Ends every loop once a check has failed, since the values after a failure are wrong and the JVM
 * would have stopped there.
 *
 * <p>An invocation that works alone tests its own failure at the start of each iteration. Where
 * invocations {@linkplain Cooperation cooperate}, they also watch for each other's {@link
 * StopSignal}, and leave {@linkplain UniformLoops some loops} only as a whole workgroup.
 *
 * <p>It runs after unrolling, so that one test serves several iterations. Where a dispatch needs no
 * checks, every test is constant and the driver drops it.
 */
public final class LoopExits {
  private final StopSignal signal;
  private final Set<Signature> fallible = new HashSet<>();
  private final Set<Signature> cooperative = new HashSet<>();
  private final Set<Signature> collective = new HashSet<>();

  private LoopExits(ShaderInterface shader) {
    signal = new StopSignal(shader.generated());
  }

  /** Takes a program whose checks are lowered. */
  public static Program lower(Program program, ShaderInterface shader) {
    if (!Lists.any(program.functions(), LoopExits::canFail)) {
      return program;
    }
    LoopExits pass = new LoopExits(shader);
    for (Program.Entry entry : program.entries()) {
      List<Function> reach = DeadFunctions.remove(program, List.of(entry.signature())).functions();
      if (Lists.any(reach, LoopExits::canFail)) {
        List<Signature> reached = Lists.map(reach, Function::signature);
        pass.fallible.addAll(reached);
        // Only a workgroup can be told to stop.
        boolean computes = entry.decl().stage() == Stage.COMPUTE;
        if (computes && Cooperation.in(reach)) {
          pass.cooperative.addAll(reached);
        }
        if (computes && Cooperation.collective(reach)) {
          pass.collective.addAll(reached);
        }
      }
    }
    UniformLoops uniform = UniformLoops.of(program, pass.collective);
    List<Function> functions =
        program.mapBodies(function -> pass.body(function, uniform)).functions();
    return program.withFunctions(Rewrites.concat(pass.signal.functions(), functions));
  }

  /** Whether a loop comes from Java code. The compiler's own always end soon. */
  static boolean inSource(Stmt.Loop loop) {
    return !loop.span().equals(Span.NONE);
  }

  /** Whether a function has a loop from Java code. */
  public static boolean hasLoop(Function function) {
    return Lists.any(
        function.contents().statements(),
        inner -> inner instanceof Stmt.Loop loop && inSource(loop));
  }

  private static boolean canFail(Function function) {
    return Lists.any(function.contents().statements(), FailureReporting::records);
  }

  /** The same loop with some statements at the start of each iteration. */
  static Stmt.Loop startingWith(Stmt.Loop loop, List<Stmt> first) {
    return new Stmt.Loop(
        loop.label(),
        loop.init(),
        loop.condition(),
        Rewrites.concat(first, loop.body()),
        loop.update(),
        loop.repeat(),
        loop.span());
  }

  static Stmt leaveIf(Expr condition, Label loop) {
    return Rewrites.when(condition, new Stmt.Break(loop, Span.NONE));
  }

  /**
   * Finds the loops that run the few iterations which an unrolled one leaves. Those need only one
   * test, before they start. The two stand side by side, and have one place in the source.
   */
  private static void findRemainders(List<Stmt> statements, Set<Label> found) {
    Stmt previous = null;
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Loop loop
          && previous instanceof Stmt.Loop unrolled
          && loop.init().isEmpty()
          && unrolled.span().equals(loop.span())
          && !loop.update().isEmpty()
          && unrolled.update().equals(loop.update())
          && unrolled.body().size() > loop.body().size()) {
        found.add(loop.label());
      }
      statement.blocks().forEach(block -> findRemainders(block, found));
      previous = statement;
    }
  }

  private List<Stmt> body(Function function, UniformLoops uniform) {
    boolean cooperates = cooperative.contains(function.signature());
    if (!fallible.contains(function.signature()) || !(cooperates || hasLoop(function))) {
      return function.body();
    }
    Set<Label> remainders = new HashSet<>();
    findRemainders(function.body(), remainders);
    return Stmts.flatMap(
        function.body(),
        statement -> {
          if (cooperates && FailureReporting.records(statement)) {
            return List.of(statement, signal.raise());
          }
          if (!(statement instanceof Stmt.Loop loop) || !inSource(loop)) {
            return List.of(statement);
          }
          if (!cooperates) {
            Expr failed =
                Exprs.binary(
                    Operator.OR,
                    Exprs.not(FailureReporting.notFailed(CheckMode.QUICK)),
                    Exprs.not(FailureReporting.notFailed(CheckMode.PRECISE)));
            return List.of(
                remainders.contains(loop.label())
                    ? Rewrites.when(Exprs.not(failed), loop)
                    : startingWith(loop, List.of(leaveIf(failed, loop.label()))));
          }
          return switch (uniform.exit(function.signature(), loop)) {
            case ALONE -> signal.leaveAlone(loop);
            case TOGETHER -> signal.leaveTogether(loop);
            case NEVER -> List.of(loop);
          };
        });
  }
}
