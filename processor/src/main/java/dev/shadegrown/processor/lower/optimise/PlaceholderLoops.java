package dev.shadegrown.processor.lower.optimise;

import dev.shadegrown.internal.Placeholders;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.List;

/** Makes the loops that the runtime writes out. No jump may leave one. */
public final class PlaceholderLoops {
  private static final String TURNS = "turns";

  private PlaceholderLoops() {}

  /** Repeats a turn an unsigned number of times; see {@link Placeholders.Loop} for the rest. */
  public static List<Stmt> repeat(
      Expr turns, List<Stmt> turn, int most, int key, int scale, CodeSize sizes) {
    List<Stmt> own = Stmts.flatMap(turn, it -> isOne(it) ? List.of() : List.of(it));
    String template =
        new Placeholders.Loop((int) sizes.ofNative(own), (int) sizes.of(own), most, key, scale)
            .template();
    Variable left = new Variable(TURNS, turns.type(), Variable.Kind.VAR);
    Expr test =
        new Expr.Apply(
            Builtin.of(TURNS, template, ""), List.of(left.read()), Scalar.BOOL, Span.NONE);
    return List.of(
        new Stmt.Declare(left, turns, Span.NONE),
        new Stmt.Loop(new Label("loop"), List.of(), test, turn, List.of(), Exprs.TRUE, Span.NONE));
  }

  static boolean isOne(Stmt statement) {
    return statement instanceof Stmt.Loop loop
        && loop.condition() instanceof Expr.Apply test
        && test.builtin().name().equals(TURNS);
  }
}
