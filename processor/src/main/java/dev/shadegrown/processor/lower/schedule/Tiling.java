package dev.shadegrown.processor.lower.schedule;

import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.analyse.access.ElementAccess;
import dev.shadegrown.processor.analyse.access.ItemCode;
import dev.shadegrown.processor.analyse.access.Variance;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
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

  /** In expression nodes. Shorter code gains even if its items share only the counting of turns. */
  private static final int MAX_SHORT = 60;

  /** Fewer workgroups than these leave a large GPU idle for longer than the tile saves. */
  private static final int MIN_LARGE_TILES = 256;

  private static final int MIN_SMALL_TILES = 48;
  private static final int MIN_UNSTAGED_TILES = 512;

  /** A shorter loop is over before its operands are staged. */
  private static final int MIN_STAGED_TRIPS = 8;

  private final Candidate entry;
  private final ItemCode code;
  private final Variance variance;
  private final List<SharedLoads> loops;

  private final UniformBounds bounds;

  private Tiling(Candidate entry, UniformBounds bounds) {
    this.entry = entry;
    this.bounds = bounds;
    code = entry.code();
    variance = new Variance(code, entry.looping(), Set.of());
    loops = SharedLoads.in(code, variance);
  }

  /** The tiles that may pay, largest first. */
  static List<Plan> of(Candidate entry) {
    if (entry.checks() != null) {
      throw new Obstacle(entry.span(), "it has a check that no dispatch can rule out");
    }
    List<Tiling> tilings = new ArrayList<>();
    for (ItemCode code : planes(entry.code())) {
      UniformBounds bounds = new UniformBounds();
      Tiling tiling = new Tiling(entry.with(bounds.align(code)), bounds);
      if (code.axes().size() == 1) {
        return tiling.onLine();
      }
      ItemCode widened = tiling.staging().isEmpty() ? bounds.widen(tiling.code) : null;
      Tiling other = widened == null ? tiling : new Tiling(entry.with(widened), bounds);
      tilings.add(other.staging().isEmpty() ? tiling : other);
    }
    Tiling best = Collections.max(tilings, Comparator.comparingInt(Tiling::promise));
    return best.staging().isEmpty() ? best.unstagedOnPlane() : best.stagedOnPlane();
  }

  /** The code with each two of its axes first. */
  private static List<ItemCode> planes(ItemCode code) {
    List<Variable> axes = code.axes();
    return axes.size() < 3
        ? List.of(code)
        : List.of(
            code,
            code.withAxes(List.of(axes.get(0), axes.get(2), axes.get(1))),
            code.withAxes(List.of(axes.get(1), axes.get(2), axes.get(0))));
  }

  /** How well its plane suits the accesses: most of all, they should not jump from item to item. */
  private int promise() {
    int promise = 0;
    for (ElementAccess access : code.accesses()) {
      Variable x = code.axes().get(0);
      Variable y = code.axes().get(1);
      boolean staged = Lists.any(loops, it -> it.staged().contains(access));
      boolean near = access.walksAlong(x) || access.walksAlong(y);
      boolean alike = !access.dependsOn(x) && !access.dependsOn(y);
      promise += (staged || near || alike ? 1 : 0) * (access.loops().isEmpty() ? 1 : 8);
      // A tile gains most where each axis has a load to share.
      promise += staged ? 4 : 0;
    }
    return promise;
  }

  private List<SharedLoads> staging() {
    return Lists.filter(loops, it -> !it.staged().isEmpty());
  }

  private List<Plan> onLine() {
    TileShape shape = shape(entry.invocations(), 4, 1);
    for (SharedLoads loads : loops) {
      boolean shares =
          Lists.any(loads.direct(), load -> !load.jumpsWith(code.axes().get(0)))
              || (ItemCode.size(code.body()) <= MAX_SHORT
                  && !Stmts.anyExpression(code.body(), variance::mayNotEnd));
      if (shares && !hasStrides()) {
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

  private List<Plan> stagedOnPlane() {
    TileShape large = shape(16, 8, 8);
    TileShape small = shape(16, 4, 4);
    List<Plan> plans = new ArrayList<>();
    if (!large.equals(small)) {
      plans.add(staged(VariantFlag.LARGE_TILES, large));
    }
    plans.add(staged(VariantFlag.SMALL_TILES, small));
    plans.add(unstaged(small, "for a short loop", staging().get(0).loop().loop().span()));
    return plans;
  }

  private List<Plan> unstagedOnPlane() {
    Variable fast = code.axes().get(fastAxis());
    Variable slow = code.axes().get(1 - fastAxis());
    for (ElementAccess access : code.accesses()) {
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
        Tiling swapped = new Tiling(entry.with(LoopInterchange.lower(code, slow)), bounds);
        return List.of(swapped.unstaged(shape, "which share a loop", loads.loop().loop().span()));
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
    List<ElementAccess> stores = Lists.filter(code.accesses(), ElementAccess::stores);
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
    int room = staging().isEmpty() ? MAX_UNSTAGED_WORDS : MAX_WORDS;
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

  private Plan staged(VariantFlag flag, TileShape shape) {
    Set<String> arrays = new LinkedHashSet<>();
    for (SharedLoads loads : staging()) {
      loads.staged().forEach(load -> arrays.add(load.array().name()));
    }
    return plan(
        flag,
        shape,
        flag == VariantFlag.LARGE_TILES ? MIN_LARGE_TILES : MIN_SMALL_TILES,
        MIN_STAGED_TRIPS,
        "with " + String.join(" and ", arrays) + " in workgroup memory",
        staging().get(0).loop().loop().span());
  }

  private Plan unstaged(TileShape shape, String reason, Span span) {
    return plan(VariantFlag.BLOCKS, shape, MIN_UNSTAGED_TILES, 0, reason, span);
  }

  private Plan plan(
      VariantFlag flag, TileShape shape, int minTiles, int minTrips, String reason, Span span) {
    Conditions conditions = entry.conditions();
    bounds.require(conditions);
    staging().forEach(it -> conditions.measure(it.loop()));
    Inputs inputs = entry.inputs();
    List<SharedLoads> shared =
        flag == VariantFlag.BLOCKS ? Lists.map(loops, SharedLoads::unstaged) : loops;
    List<Stmt> body =
        new TileWriter(code, variance, shared, shape, inputs, entry.loops(conditions))
            .write(bounds);
    return new Plan(
        conditions.schedule(flag, shape.size(0), shape.size(1), minTiles, minTrips, false),
        inputs,
        body,
        "tiles of " + shape.size(0) + " x " + shape.size(1) + " items, " + reason,
        span);
  }
}
