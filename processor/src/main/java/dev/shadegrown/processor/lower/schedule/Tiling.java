package dev.shadegrown.processor.lower.schedule;

import dev.shadegrown.internal.Schedule;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.analyse.item.Access;
import dev.shadegrown.processor.analyse.item.ItemCode;
import dev.shadegrown.processor.analyse.item.Variance;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Variable;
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

  /** In expression nodes. A staged iteration is long, and its reads must still start early. */
  private static final int MAX_UNROLLED_STAGED = 1200;

  private static final int MAX_UNROLLED = 160;

  /** A shorter loop is over before its operands are staged. */
  private static final int MIN_STAGED_TRIPS = 8;

  private final Candidate entry;
  private final ItemCode code;
  private final Variance variance;
  private final List<SharedLoads> loops;
  private final Conditions conditions;

  private Tiling(Candidate entry, Conditions conditions) {
    this.entry = entry;
    this.conditions = conditions;
    code = entry.code();
    variance = new Variance(code, entry.looping(), Set.of());
    loops = SharedLoads.in(code, variance);
  }

  /** The tiles that may pay, largest first. */
  static List<Plan> of(Candidate entry, Conditions conditions) {
    Tiling tiling =
        new Tiling(entry.with(SlotPromotion.promote(entry.code(), conditions)), conditions);
    return entry.code().axes().size() == 1 ? tiling.onLine() : tiling.onPlane();
  }

  private List<Plan> onLine() {
    List<SharedLoads> staging = Lists.filter(loops, it -> !it.staged().isEmpty());
    if (!staging.isEmpty()) {
      return List.of(staged(VariantFlag.SMALL_TILES, shape(entry.invocations(), 1, 1), staging));
    }
    refuseStrides();
    for (SharedLoads loads : loops) {
      TileShape shape = shape(entry.invocations(), 4, 1);
      if (shape.block().get(0) > 1
          && Lists.any(loads.direct(), load -> !load.jumpsWith(code.axes().get(0)))) {
        return List.of(unstaged(shape, "which share a loop", loads.loop().loop().span()));
      }
    }
    throw new Obstacle(entry.span(), "no loop with the same bounds for all items shares a load");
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
    refuseStrides();

    TileShape shape = shape(32, 1, 8);
    for (SharedLoads loads : loops) {
      if (Lists.any(code.accesses(), access -> access.isIn(loads.loop().loop()))) {
        return List.of(unstaged(shape, "which share a loop", loads.loop().loop().span()));
      }
    }
    if (fastAxis() == 1) {
      return List.of(unstaged(shape(32, 1, 4), "with neighbours along y", entry.span()));
    }
    throw new Obstacle(entry.span(), "its items share no loop, and no access is strided");
  }

  /** With more items in flight, the lines that such a load comes back to would leave the cache. */
  private void refuseStrides() {
    for (Access access : code.accesses()) {
      if (!access.loops().isEmpty() && access.stridesWith(code.axes().get(fastAxis()))) {
        throw new Obstacle(access.span(), "a loop has a strided access that cannot be staged");
      }
    }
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
      conditions.measure(code, loads.loop());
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
    Schedule schedule =
        new Schedule(flag, shape.size(0), shape.size(1), minTiles, minTrips, conditions.build());
    String summary = "tiles of " + shape.size(0) + " x " + shape.size(1) + " items, " + reason;
    return new Plan(
        schedule,
        inputs -> new TileWriter(code, variance, loops, shape, inputs).write(),
        minTrips > 0 ? MAX_UNROLLED_STAGED : MAX_UNROLLED,
        summary,
        span);
  }
}
