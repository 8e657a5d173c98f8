package dev.shadegrown.processor.lower.common;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Stmt;
import org.jspecify.annotations.Nullable;

/** Where a break, a continue or a return with no value goes. */
record Jump(@Nullable Label target, boolean continues) {
  static final Jump RETURN = new Jump(null, false);

  static Jump leave(Label target) {
    return new Jump(target, false);
  }

  /** The jump that a statement is, or null. */
  static @Nullable Jump of(Stmt statement) {
    if (statement instanceof Stmt.Break jump) {
      return leave(jump.target());
    }
    if (statement instanceof Stmt.Continue jump) {
      return new Jump(jump.target(), true);
    }
    return statement instanceof Stmt.Return exit && exit.value() == null ? RETURN : null;
  }

  Stmt statement() {
    if (target == null) {
      return new Stmt.Return(null, Span.NONE);
    }
    return continues ? new Stmt.Continue(target, Span.NONE) : new Stmt.Break(target, Span.NONE);
  }
}
