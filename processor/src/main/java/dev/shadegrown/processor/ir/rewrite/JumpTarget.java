package dev.shadegrown.processor.ir.rewrite;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Stmt;
import org.jspecify.annotations.Nullable;

/** Where a break, a continue or a return with no value goes. */
public record JumpTarget(@Nullable Label target, boolean continues) {
  public static final JumpTarget RETURN = new JumpTarget(null, false);

  public static JumpTarget leave(Label target) {
    return new JumpTarget(target, false);
  }

  /** The jump that a statement is, or null. */
  public static @Nullable JumpTarget of(Stmt statement) {
    if (statement instanceof Stmt.Break jump) {
      return leave(jump.target());
    }
    if (statement instanceof Stmt.Continue jump) {
      return new JumpTarget(jump.target(), true);
    }
    return statement instanceof Stmt.Return exit && exit.value() == null ? RETURN : null;
  }

  public Stmt statement() {
    if (target == null) {
      return new Stmt.Return(null, Span.NONE);
    }
    return continues ? new Stmt.Continue(target, Span.NONE) : new Stmt.Break(target, Span.NONE);
  }
}
