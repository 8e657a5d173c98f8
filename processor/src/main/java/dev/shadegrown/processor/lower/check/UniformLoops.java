package dev.shadegrown.processor.lower.check;

import dev.shadegrown.processor.analyse.Uniformity;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the loops that an invocation must not leave alone: those with a barrier or a subgroup
 * operation, and those that compute something on which the way to one depends. Each kind of exit is
 * tried on the program, and the uniformity analysis says whether it is allowed.
 */
final class UniformLoops {
  /** How a loop may be left after a failure. */
  enum Exit {
    ALONE,
    TOGETHER,
    /** Its function is called both where it must be uniform and where it is not. */
    NEVER
  }

  private record Key(Signature function, Label loop) {}

  private final Program program;
  private final Set<Key> notAlone = new HashSet<>();
  private final Set<Key> notTogether = new HashSet<>();

  private UniformLoops(Program program) {
    this.program = program;
  }

  /** Judges the loops of some functions; all others may be left alone. */
  static UniformLoops of(Program program, Set<Signature> functions) {
    List<Key> loops = new ArrayList<>();
    for (Function function : program.functions()) {
      if (functions.contains(function.signature())) {
        Stmts.walk(
            function.body(),
            statement -> {
              if (statement instanceof Stmt.Loop loop && LoopExits.inSource(loop)) {
                loops.add(new Key(function.signature(), loop.label()));
              }
            });
      }
    }
    UniformLoops result = new UniformLoops(program);
    result.refused(loops, Exit.ALONE, result.notAlone);
    loops.retainAll(result.notAlone);
    result.refused(loops, Exit.TOGETHER, result.notTogether);
    return result;
  }

  Exit exit(Signature function, Stmt.Loop loop) {
    Key key = new Key(function, loop.label());
    return notTogether.contains(key)
        ? Exit.NEVER
        : notAlone.contains(key) ? Exit.TOGETHER : Exit.ALONE;
  }

  /** Bisects, since one loop's verdict does not depend on another's exit of the same kind. */
  private void refused(List<Key> loops, Exit exit, Set<Key> found) {
    if (loops.isEmpty() || staysUniform(Set.copyOf(loops), exit)) {
      return;
    } else if (loops.size() == 1) {
      found.addAll(loops);
      return;
    }
    refused(loops.subList(0, loops.size() / 2), exit, found);
    refused(loops.subList(loops.size() / 2, loops.size()), exit, found);
  }

  private boolean staysUniform(Set<Key> loops, Exit exit) {
    Program trial =
        program.mapBodies(
            function ->
                Stmts.flatMap(
                    function.body(),
                    statement ->
                        List.of(
                            statement instanceof Stmt.Loop loop
                                    && loops.contains(new Key(function.signature(), loop.label()))
                                ? LoopExits.startingWith(loop, List.of(probe(loop, exit)))
                                : statement)));
    Diagnostics diagnostics = new Diagnostics();
    Uniformity.check(trial, Usage.of(trial), Set.of(), diagnostics);
    return diagnostics.errorCount() == 0;
  }

  private static Stmt probe(Stmt.Loop loop, Exit exit) {
    return exit == Exit.ALONE
        ? LoopExits.leaveIf(FailureReporting.notFailed(CheckMode.PRECISE), loop.label())
        : Atomics.barrier();
  }
}
