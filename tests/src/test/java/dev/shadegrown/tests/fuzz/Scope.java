package dev.shadegrown.tests.fuzz;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a place in a random program may name.
 *
 * @param jumps the statements that may end a block here
 * @param helpers forms that call the program's earlier methods
 */
record Scope(List<Local> locals, List<String> jumps, List<String> helpers) {
  /** A variable; a fixed one is final, and a loop's counter is neither fixed nor assignable. */
  record Local(String name, Kind kind, boolean assignable, boolean fixed) {}

  Scope with(Local local) {
    return new Scope(Stream.concat(locals.stream(), Stream.of(local)).toList(), jumps, helpers);
  }

  Scope withJumps(String... more) {
    return new Scope(locals, Stream.concat(jumps.stream(), Stream.of(more)).toList(), helpers);
  }

  /** No jump leaves a switch expression. */
  Scope inExpression() {
    return new Scope(locals, List.of(), helpers);
  }

  Scope inLambda() {
    return new Scope(locals.stream().filter(Local::fixed).toList(), List.of(), helpers);
  }

  List<String> names(Kind kind, boolean changeable) {
    return locals.stream()
        .filter(local -> local.kind == kind && (!changeable || local.assignable || kind.mutable()))
        .map(Local::name)
        .toList();
  }
}
