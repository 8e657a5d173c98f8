package dev.shadegrown.processor.lower.schedule;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.analyse.item.Access;
import dev.shadegrown.processor.analyse.item.ItemCode;
import dev.shadegrown.processor.analyse.item.Variance;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Chooses tiles for an entry whose neighbouring items load the same elements, or the same lines.
 */
final class Tiling {
  /** What an invocation may keep for its items from one iteration to the next. */
  private static final int MAX_WORDS = 64;

  /** The same where no operand is staged, and so each item needs registers for its loads. */
  private static final int MAX_UNSTAGED_WORDS = 16;

  /** In expression nodes, of all the copies of the item's code. */
  private static final int MAX_SIZE = 10_000;

  /** Fewer workgroups than these leave a large GPU idle for longer than the tile saves. */
  private static final int MIN_LARGE_TILES = 128;

  private static final int MIN_SMALL_TILES = 32;
  private static final int MIN_UNSTAGED_TILES = 512;

  /** A shorter loop is over before its operands are staged. */
  private static final int MIN_STAGED_TRIPS = 8;

  private final Candidate entry;
  private final ItemCode code;
  private final Variance variance;
  private final List<SharedLoads> loops;

  /** The least and the greatest length of each row whose length it reads, which must be equal. */
  private final Set<Expr> rowLengths = new LinkedHashSet<>();

  private Tiling(Candidate given) {
    if (given.checks() != null) {
      throw new Obstacle(given.span(), "it has a check that no dispatch can rule out");
    }
    entry = given.with(rectangular(given.code()));
    code = entry.code();
    variance = new Variance(code, entry.looping(), Set.of());
    loops = SharedLoads.in(code, variance);
  }

  /** The tiles that may pay, largest first. */
  static List<Plan> of(Candidate entry) {
    Tiling tiling = new Tiling(entry);
    return entry.code().axes().size() == 1 ? tiling.onLine() : tiling.onPlane();
  }

  /** Gives all rows one length, so that loops over them have the same bounds. */
  private ItemCode rectangular(ItemCode given) {
    List<Stmt> body =
        Rewrites.bottomUp(
            given.body(),
            expr -> {
              if (!(expr instanceof Expr.Length it
                  && it.array() instanceof Expr.Index row
                  && requireNonNull(Exprs.root(row)).type().openDepth() > 1)) {
                return expr;
              }
              rowLengths.add(given.rowLengths(row));
              return Exprs.component(given.rowLengths(row), 0);
            });
    return rowLengths.isEmpty() ? given : given.withBody(body);
  }

  private List<Plan> onLine() {
    TileShape shape = shape(entry.invocations(), 4, 1);
    for (SharedLoads loads : loops) {
      if (!hasStrides() && Lists.any(loads.direct(), load -> !load.jumpsWith(code.axes().get(0)))) {
        return List.of(unstaged(shape, "which share a loop", loads.loop().loop().span()));
      }
    }
    return single();
  }

  /** Loops that load are written out for a dispatch's numbers only in a schedule. */
  private List<Plan> single() {
    for (SharedLoads loads : loops) {
      if (Lists.any(code.accesses(), access -> access.isIn(loads.loop().loop()))) {
        TileShape shape = shape(code.axes().size() == 1 ? entry.invocations() : 32, 1, 1);
        return List.of(
            unstaged(shape, "whose loops can be written out", loads.loop().loop().span()));
      }
    }
    throw new Obstacle(
        entry.span(), "its items share no loop that loads, and no access is strided");
  }

  private List<Plan> onPlane() {
    List<SharedLoads> staging = Lists.filter(loops, it -> !it.staged().isEmpty());
    if (!staging.isEmpty()) {
      TileShape large = shape(16, 8, 8);
      TileShape small = shape(16, 4, 4);
      Plan always = staged(VariantFlag.SMALL_TILES, small, staging);
      return large.equals(small)
          ? List.of(always)
          : List.of(staged(VariantFlag.LARGE_TILES, large, staging), always);
    }
    Variable fast = code.axes().get(fastAxis());
    Variable slow = code.axes().get(1 - fastAxis());
    for (Access access : code.accesses()) {
      if (access.walksAlong(slow) && access.jumpsWith(fast)) {
        // A subgroup then covers whole sectors of memory in both directions.
        return List.of(unstaged(shape(16, 2, 4), "for a strided access", access.span()));
      }
    }
    if (hasStrides()) {
      return single();
    }
    TileShape shape = shape(32, 1, 8);
    for (SharedLoads loads : loops) {
      if (Lists.any(code.accesses(), access -> access.isIn(loads.loop().loop()))) {
        return List.of(unstaged(shape, "which share a loop", loads.loop().loop().span()));
      }
    }
    if (fastAxis() == 1) {
      return List.of(unstaged(shape(32, 1, 4), "with neighbours along y", entry.span()));
    }
    return single();
  }

  /** With more items in flight, the lines that such a load comes back to would leave the cache. */
  private boolean hasStrides() {
    Variable fast = code.axes().get(fastAxis());
    return Lists.any(code.accesses(), it -> !it.loops().isEmpty() && it.stridesWith(fast));
  }

  /** The axis along which the stores lie side by side. */
  private int fastAxis() {
    List<Access> stores = Lists.filter(code.accesses(), Access::stores);
    return code.axes().size() > 1
            && Lists.any(stores, store -> store.walksAlong(code.axes().get(1)))
            && !Lists.any(stores, store -> store.walksAlong(code.axes().get(0)))
        ? 1
        : 0;
  }

  /** This shape, with as many items for each invocation as its registers and the code allow. */
  private TileShape shape(int fastLanes, int fastItems, int slowItems) {
    Set<Variable> carried = new HashSet<>();
    Stmts.walk(
        code.body(),
        statement -> {
          if (statement instanceof Stmt.Loop loop) {
            carried.addAll(Stmts.changed(loop.body()));
          }
        });
    int words = 0;
    for (Variable variable : carried) {
      words += variable.local() && variance.of(variable) != 0 ? Emit.words(variable.type()) : 0;
    }
    int room = Lists.any(loops, it -> !it.staged().isEmpty()) ? MAX_WORDS : MAX_UNSTAGED_WORDS;
    int most = Math.min(room / Math.max(1, words), MAX_SIZE / ItemCode.size(code.body()));
    int along = fastItems;
    int across = slowItems;
    while (along * across > Math.max(1, most)) {
      if (along >= across) {
        along /= 2;
      } else {
        across /= 2;
      }
    }
    return TileShape.of(fastAxis(), entry.invocations(), fastLanes, along, across);
  }

  private Plan staged(VariantFlag flag, TileShape shape, List<SharedLoads> staging) {
    Set<String> arrays = new LinkedHashSet<>();
    for (SharedLoads loads : staging) {

      loads.staged().forEach(load -> arrays.add(load.array().name()));
    }
    return plan(
        flag,
        shape,
        flag == VariantFlag.LARGE_TILES ? MIN_LARGE_TILES : MIN_SMALL_TILES,
        MIN_STAGED_TRIPS,
        "with " + String.join(" and ", arrays) + " in workgroup memory",
        staging.get(0).loop().loop().span());
  }

  private Plan unstaged(TileShape shape, String reason, Span span) {
    return plan(VariantFlag.SMALL_TILES, shape, MIN_UNSTAGED_TILES, 0, reason, span);
  }

  private Plan plan(
      VariantFlag flag, TileShape shape, int minTiles, int minTrips, String reason, Span span) {
    Conditions conditions = entry.conditions();
    for (Expr lengths : rowLengths) {
      conditions.atLeast(Exprs.component(lengths, 0), Exprs.component(lengths, 1));
    }
    Lists.filter(loops, it -> !it.staged().isEmpty()).forEach(it -> conditions.measure(it.loop()));
    Inputs inputs = entry.inputs();
    List<Stmt> body =
        new TileWriter(code, variance, loops, shape, inputs, entry.loops(conditions)).write();
    return new Plan(
        conditions.schedule(flag, shape.size(0), shape.size(1), minTiles, minTrips, false),
        inputs,
        body,
        "tiles of " + shape.size(0) + " x " + shape.size(1) + " items, " + reason,
        span);
  }
}
