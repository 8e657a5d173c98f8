package dev.shadegrown.processor.lower.schedule;

import static dev.shadegrown.processor.lower.schedule.Emit.both;
import static dev.shadegrown.processor.lower.schedule.Emit.less;
import static dev.shadegrown.processor.lower.schedule.Emit.minus;
import static dev.shadegrown.processor.lower.schedule.Emit.plus;

import dev.shadegrown.internal.Operation;
import dev.shadegrown.processor.analyse.access.CountedLoop;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.analyse.access.Polynomial;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives loops the same bounds for all the items of a tile, so that they go through together. */
final class UniformBounds {
  /** Bounds within this cannot wrap, nor can their difference. */
  private static final int SAFE = 1 << 29;

  /** A longer window may be clamped to a small part of its length. */
  private static final int MAX_UNCLAMPED = 129;

  /** For x and y, the coordinates of the tile's first item, and of its last. */
  final List<Variable> first = corner("first");

  final List<Variable> last = corner("last");

  /** The least and the greatest length of each row whose length is read, which must be equal. */
  private final Set<Expr> rowLengths = new LinkedHashSet<>();

  /** Those that are now taken not to wrap. */
  private final List<Expr> bounds = new ArrayList<>();

  /** The lengths of the windows that now run past the ends that clamp them. */
  private final List<Expr> unclamped = new ArrayList<>();

  /** Makes all rows of an array equally long, and counts a window around the item from zero. */
  ItemCode align(ItemCode given) {
    List<Stmt> body = Rewrites.bottomUp(given.body(), expr -> sameLength(expr, given));
    ItemCode code = rowLengths.isEmpty() ? given : given.withBody(body);
    body = alignWindows(code.body(), code);
    return bounds.isEmpty() ? code : code.withBody(body);
  }

  /**
   * Makes each innermost loop whose bounds grow or shrink along an axis, as in a triangular matrix,
   * run for as long as any item of the tile needs; null if there is none.
   */
  @Nullable ItemCode widen(ItemCode code) {
    int before = bounds.size();
    List<Stmt> body = Stmts.flatMap(code.body(), it -> List.of(widened(it, code)));
    return bounds.size() == before ? null : code.withBody(body);
  }

  void require(Conditions conditions) {
    for (Expr lengths : rowLengths) {
      conditions.atLeast(Exprs.component(lengths, 0), Exprs.component(lengths, 1));
    }
    unclamped.forEach(trips -> conditions.atLeast(Exprs.of(MAX_UNCLAMPED), trips));
    for (Expr bound : bounds) {
      conditions.atLeast(bound, Exprs.of(-SAFE));
      conditions.atLeast(Exprs.of(SAFE), bound);
    }
  }

  private Expr sameLength(Expr expr, ItemCode code) {
    if (!(expr instanceof Expr.Length it
        && it.array() instanceof Expr.Index row
        && row.type().openDepth() > 0)) {
      return expr;
    }
    rowLengths.add(code.rowLengths(row));
    return Exprs.component(code.rowLengths(row), 0);
  }

  /**
   * A loop from {@code from} to {@code to}, a known distance apart, but for the clamps of its ends.
   */
  private record Window(CountedLoop loop, Expr start, Expr end, Expr from, Expr to, Expr trips) {}

  /** Most tiles lie where no clamp acts, and get a copy of the loops that tests none. */
  private List<Stmt> alignWindows(List<Stmt> statements, ItemCode code) {
    return Lists.map(
        statements,
        statement -> {
          if (window(statement, code) == null) {
            return Stmts.mapBlocks(statement, block -> alignWindows(block, code));
          }
          Expr[] inside = {Exprs.TRUE};
          Stmts.walk(List.of(statement), it -> inside[0] = both(inside[0], note(it, code)));
          List<Stmt> anywhere = fromZero(statement, true, code);
          if (inside[0].equals(Exprs.TRUE)) {
            return anywhere.get(0);
          }
          List<Stmt> interior =
              new Rewriter().copying().statements(fromZero(statement, false, code));
          return new Stmt.If(inside[0], interior, anywhere, Span.NONE);
        });
  }

  private static @Nullable Window window(Stmt statement, ItemCode code) {
    CountedLoop loop = code.counted(statement);
    if (loop == null || !variesByItem(loop, code)) {
      return null;
    }
    Expr start = code.resolve(loop.start());
    Expr end = code.resolve(loop.end());
    for (Expr from : choices(start, Operation.MAX)) {
      for (Expr to : ItemCode.knownToHost(from) ? List.<Expr>of() : choices(end, Operation.MIN)) {
        Expr trips = code.polynomial(minus(to, from)).toExpr();
        if (ItemCode.knownToHost(trips)) {
          return new Window(loop, start, end, from, to, trips);
        }
      }
    }
    return null;
  }

  /** Notes what a window needs of a dispatch, and returns whether no item of the tile clamps it. */
  private Expr note(Stmt statement, ItemCode code) {
    Window it = window(statement, code);
    if (it == null) {
      return Exprs.TRUE;
    }
    bounds.addAll(List.of(it.from, it.to, it.start, it.end));
    List<Expr> overlaps = new ArrayList<>();
    Lists.filter(choices(it.start, Operation.MAX), clamp -> !clamp.equals(it.from))
        .forEach(clamp -> overlaps.add(minus(clamp, it.from)));
    Lists.filter(choices(it.end, Operation.MIN), clamp -> !clamp.equals(it.to))
        .forEach(clamp -> overlaps.add(minus(it.to, clamp)));
    Expr inside = Exprs.TRUE;
    for (Expr overlap : overlaps) {
      unclamped.add(it.trips);
      Expr most = extreme(overlap, true, code);
      inside = both(inside, most == null ? Exprs.FALSE : less(most, Exprs.of(1)));
    }
    return inside;
  }

  private static List<Stmt> fromZero(Stmt outermost, boolean clamps, ItemCode code) {
    return Stmts.flatMap(
        List.of(outermost),
        statement -> {
          Window it = window(statement, code);
          if (it == null) {
            return List.of(statement);
          }
          Variable step = new Variable("step", Scalar.INT, Variable.Kind.VAR);
          List<Stmt> body = ((Stmt.Loop) statement).body();
          Expr own = within(it.loop, !it.from.equals(it.start), !it.to.equals(it.end));
          if (clamps && !own.equals(Exprs.TRUE)) {
            body = List.of(Rewrites.when(own, body));
          }
          Expr counter = plus(it.from, step.read());
          body = new Rewriter(Map.of(it.loop.counter(), counter)).statements(body);
          return List.of(CountedLoop.write(it.loop.loop(), step, Exprs.of(0), it.trips, body));
        });
  }

  /** The values of which a bound is the least, or the greatest. */
  private static List<Expr> choices(Expr bound, Operation extreme) {
    List<Expr> operands = bound.operands();
    if (bound instanceof Expr.Apply apply && apply.builtin().operation() == extreme) {
      return Rewrites.concat(choices(operands.get(0), extreme), choices(operands.get(1), extreme));
    }
    return bound instanceof Expr.Binary sum && sum.op() == Operator.ADD
        ? Lists.map(choices(sum.left(), extreme), it -> sum.withOperands(List.of(it, sum.right())))
        : List.of(bound);
  }

  /** The test of a counter against its start, its end, or both. */
  private static Expr within(CountedLoop loop, boolean start, boolean end) {
    Expr at = loop.counter().read();
    return both(
        start ? Exprs.not(less(at, loop.start())) : Exprs.TRUE,
        end ? less(at, loop.end()) : Exprs.TRUE);
  }

  private Stmt widened(Stmt statement, ItemCode code) {
    CountedLoop loop = code.counted(statement);
    if (loop == null
        || !variesByItem(loop, code)
        || Stmts.any(loop.loop().body(), Stmt.Loop.class::isInstance)) {
      return statement;
    }
    Expr start = code.resolve(loop.start());
    Expr end = code.resolve(loop.end());
    Expr least = extreme(start, false, code);
    Expr greatest = extreme(end, true, code);
    if (least == null || greatest == null) {
      return statement;
    }
    Expr own = within(loop, !ItemCode.knownToHost(start), !ItemCode.knownToHost(end));
    List<Stmt> body = List.of(Rewrites.when(own, loop.loop().body()));
    return CountedLoop.write(loop.loop(), loop.counter(), least, greatest, body);
  }

  /** The least or the greatest value of a bound over the tile; null if it cannot be found. */
  private @Nullable Expr extreme(Expr bound, boolean greatest, ItemCode code) {
    Operation operation =
        bound instanceof Expr.Apply apply ? apply.builtin().operation() : Operation.OTHER;
    if (operation == Operation.MIN
        || operation == Operation.MAX
        || (bound instanceof Expr.Binary sum && sum.op() == Operator.ADD)) {
      Expr left = extreme(bound.operands().get(0), greatest, code);
      Expr right = extreme(bound.operands().get(1), greatest, code);
      bounds.add(bound);
      return left == null || right == null ? null : bound.withOperands(List.of(left, right));
    }
    Map<Variable, Expr> corner = new HashMap<>();
    for (int axis = 0; axis < Math.min(2, code.axes().size()); axis++) {
      Polynomial stride = code.polynomial(bound).stride(code.axes().get(axis));
      Integer step = stride == null ? null : stride.value();
      if (step == null) {
        return null;
      }
      corner.put(code.axes().get(axis), ((step > 0) == greatest ? last : first).get(axis).read());
    }
    bounds.add(bound);
    return new Rewriter(corner).expression(bound);
  }

  /** Whether its bounds are a function of the item, and not the same for all. */
  private static boolean variesByItem(CountedLoop loop, ItemCode code) {
    Expr both = minus(code.resolve(loop.end()), code.resolve(loop.start()));
    return ItemCode.dependsOnlyOn(both, code.axes()) && !ItemCode.knownToHost(both);
  }

  private static List<Variable> corner(String name) {
    return Lists.map(
        List.of("X", "Y"), it -> new Variable(name + it, Scalar.INT, Variable.Kind.LET));
  }
}
