package dev.shadegrown.processor.lower.optimise;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtins;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Library;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Writes out several iterations of each short innermost loop whose length is not known. Drivers
 * would do so themselves, but for the trip counter that wgpu-native adds, which costs four
 * instructions an iteration.
 */
public final class PartialUnrolling {
  private static final int FACTOR = 4;

  /** In expression nodes, with calls inlined. */
  private static final int MAX_SIZE = 300;

  /** Of all the loops that are written out. It bounds the driver's compile time. */
  private static final int MAX_TOTAL = 3000;

  private final CodeSize sizes = new CodeSize(MAX_SIZE);
  private final ShaderInterface shader;
  private final Library library;
  private long total;

  private PartialUnrolling(Library library, ShaderInterface shader) {
    this.library = library;
    this.shader = shader;
  }

  public static Program lower(Program program, ShaderInterface shader) {
    return program.mapBodies(new PartialUnrolling(program.library(), shader)::lower);
  }

  private List<Stmt> lower(Function function) {
    if (function.signature().span().equals(Span.NONE)) {
      // The compiler's own helpers loop only to report a failure.
      return function.body();
    }
    sizes.add(function.signature(), function.body());
    return Stmts.flatMap(
        function.body(),
        statement -> {
          if (!(statement instanceof Stmt.Loop loop && fits(loop))) {
            return List.of(statement);
          }
          return sizes.of(loop.body()) + sizes.of(loop.update()) <= MAX_SIZE
              ? unroll(loop)
              : CodeSize.ifNative(library, unroll(loop), loop);
        });
  }

  private boolean fits(Stmt.Loop loop) {
    return loop.repeat().equals(Exprs.TRUE)
        && !PlaceholderLoops.isOne(loop)
        && total < MAX_TOTAL
        && sizes.ofNative(loop.body()) + sizes.ofNative(loop.update()) <= MAX_SIZE
        && !Exprs.any(loop.condition(), Expr.Call.class::isInstance)
        && Lists.all(loop.update(), Stmt.Assign.class::isInstance)
        && !Stmts.endsInJump(loop.body())
        && !Stmts.any(loop.body(), Stmt.Continue.class::isInstance);
  }

  private List<Stmt> unroll(Stmt.Loop loop) {
    total += Math.min(sizes.of(loop.body()), MAX_SIZE);
    if (!counts(loop, shader)) {
      Stmt leave =
          Rewrites.when(Exprs.not(loop.condition()), new Stmt.Break(loop.label(), loop.span()));
      List<Stmt> between =
          loop.condition().equals(Exprs.TRUE)
              ? loop.update()
              : Rewrites.concat(loop.update(), List.of(leave));
      return List.of(
          loop(
              loop.label(),
              loop.init(),
              loop.condition(),
              iterations(loop, FACTOR, between),
              loop));
    }
    // A loop from a fixed start tends to be long; one over a row or a window, short.
    boolean fromFixed =
        loop.init().size() == 1
            && loop.init().get(0) instanceof Stmt.Declare start
            && start.value() instanceof Expr.Literal;
    int count = fromFixed && sizes.of(loop.body()) <= MAX_SIZE / 2 ? 2 * FACTOR : FACTOR;
    Expr.Binary test = (Expr.Binary) loop.condition();
    int margin = test.op() == Operator.LESS ? count - 1 : count - 2;
    Expr safe = Builtins.max(test.right(), Exprs.of(Integer.MIN_VALUE + margin));
    Variable limit = new Variable("limit", Type.Scalar.INT, Variable.Kind.LET);
    Expr enough = Exprs.binary(Operator.LESS, test.left(), limit.read());
    return Rewrites.concat(
        loop.init(),
        List.of(
            new Stmt.Declare(
                limit, Exprs.binary(Operator.SUBTRACT, safe, Exprs.of(margin)), Span.NONE),
            loop(
                new Label(loop.label().name()),
                List.of(),
                enough,
                iterations(loop, count, loop.update()),
                loop),
            loop(loop.label(), List.of(), test, loop.body(), loop)));
  }

  private static List<Stmt> iterations(Stmt.Loop loop, int count, List<Stmt> between) {
    List<Stmt> iterations = new ArrayList<>(Unrolling.iteration(loop));
    for (int iteration = 1; iteration < count; iteration++) {
      iterations.addAll(between);
      iterations.addAll(Unrolling.iteration(loop));
    }
    return iterations;
  }

  private static Stmt loop(
      Label label, List<Stmt> init, Expr test, List<Stmt> body, Stmt.Loop like) {
    return new Stmt.Loop(label, init, test, body, like.update(), Exprs.TRUE, like.span());
  }

  /** Whether a loop counts up by one to a fixed bound and is never left, and so needs few tests. */
  static boolean counts(Stmt.Loop loop, ShaderInterface shader) {
    if (!(loop.condition() instanceof Expr.Binary test
            && (test.op() == Operator.LESS || test.op() == Operator.LESS_EQUAL)
            && test.left() instanceof Expr.Read counter
            && counter.type() == Type.Scalar.INT
            && loop.update().size() == 1
            && loop.update().get(0).expressions().get(0).equals(counter)
            && loop.update().get(0).expressions().get(1) instanceof Expr.Binary next
            && next.op() == Operator.ADD
            && next.operands().equals(List.of(counter, Exprs.of(1))))
        || Stmts.any(
            loop.body(), inner -> inner instanceof Stmt.Break || inner instanceof Stmt.Return)) {
      return false;
    }
    Set<Variable> changed = Stmts.changed(loop.body());
    return changed.add(counter.variable()) && !LoopInvariance.varies(test.right(), changed, shader);
  }
}
