package dev.shadegrown.processor.ir.pass;

import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Takes a program through a list of passes, and shows each result to an observer. A list is written
 * as one call for each pass, so that it reads in order and passes can hand each other plain values.
 */
public final class PassRunner {
  /** Sees a program after each pass, to validate or to print it. */
  public interface Observer {

    /**
     * Returns the program to go on with.
     *
     * @param pass the list's name and the pass's, as in {@code runtime/Unrolling}
     */
    Program after(String pass, Program input, Program result, Set<Invariant> invariants);
  }

  private final String list;
  private final Observer observer;
  private final EnumSet<Invariant> invariants;
  private Program program;

  private PassRunner(
      String list, Observer observer, EnumSet<Invariant> invariants, Program program) {
    this.list = list;
    this.observer = observer;
    this.invariants = invariants;
    this.program = program;
  }

  /** Starts from what the front end made. */
  public static PassRunner start(Program program, Observer observer) {
    return new PassRunner("front", observer, EnumSet.of(Invariant.PURE_EXPRESSIONS), program)
        .next("Translator", program);
  }

  /** Starts another list from where this one is now. */
  public PassRunner branch(String name) {
    return new PassRunner(name, observer, invariants.clone(), program);
  }

  public Program program() {
    return program;
  }

  /** Runs a pass, after which these invariants hold too. */
  public PassRunner run(String name, UnaryOperator<Program> pass, Invariant... established) {
    return next(name, pass.apply(program), established);
  }

  /** Runs a pass that rewrites each function's body by itself. */
  public PassRunner runOnBodies(
      String name, UnaryOperator<List<Stmt>> pass, Invariant... established) {
    return next(name, program.mapBodies(function -> pass.apply(function.body())), established);
  }

  /** Goes on from the result of a pass that the caller ran, since it gives more than a program. */
  public PassRunner next(String name, Program result, Invariant... established) {
    Collections.addAll(invariants, established);
    program = observer.after(list.concat("/").concat(name), program, result, invariants);
    return this;
  }

  /** Notes that the passes from here on do not keep an invariant. */
  public void abandon(Invariant invariant) {
    invariants.remove(invariant);
  }
}
