package dev.shadegrown.runtime.compute;

import dev.shadegrown.internal.ProofEvaluator;
import dev.shadegrown.internal.Range;
import dev.shadegrown.internal.Schedule;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.runtime.binding.Bindings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses among an entry's schedules, from a dispatch's numbers and the device. */
final class ScheduleSelector {
  /** The position that stands for the plain code. */
  static final int PLAIN = -1;

  private static final String FORCE = "shadegrown.schedule";
  private static final String LOG = "shadegrown.logSchedules";

  /** The invocations that fill a large GPU. */
  private static final long FULL = 1 << 18;

  /** Fewer iterations, of all items together, are over before a second pipeline could pay. */
  private static final long MIN_WORK = 1 << 16;

  /** Each lane's share of a split loop, so that merging the results stays a small part. */
  private static final int MIN_TURNS = 8;

  /** So many neighbouring items load whole sectors of memory. */
  private static final int NEIGHBOURS = 16;

  /** The workgroups of the last choice. */
  int workgroups;

  /** Where the last choice splits a loop, the logarithm of each item's invocations. */
  int laneBits;

  private final String name;
  private final List<Schedule> schedules;
  private final ProofEvaluator[] formulas;
  private final boolean software;
  private final @Nullable String forced = System.getProperty(FORCE);
  private final boolean logs = Boolean.getBoolean(LOG);
  private int logged = Integer.MIN_VALUE;

  ScheduleSelector(String name, List<Schedule> schedules, boolean software) {
    this.name = name;
    this.schedules = schedules;
    this.software = software;
    formulas = new ProofEvaluator[schedules.size()];
    for (int i = 0; i < formulas.length; i++) {
      formulas[i] = new ProofEvaluator(schedules.get(i).formula());
    }
    if (forced != null && !forced.matches("PLAIN|(LARGE|SMALL)_TILES|SPLIT_(ROWS|LOOPS)")) {
      throw new IllegalArgumentException(
          "-D"
              + FORCE
              + " takes PLAIN, LARGE_TILES, SMALL_TILES, SPLIT_ROWS or SPLIT_LOOPS, not "
              + forced);
    }
  }

  int size() {
    return formulas.length;
  }

  VariantFlag flag(int position) {
    return schedules.get(position).flag();
  }

  /** The position of the first schedule that is safe and pays, or {@link #PLAIN}. */
  int choose(CheckSelector numbers, Bindings bindings, int[] counts, boolean needsPlain) {
    int chosen = PLAIN;
    // A processor's cores gain nothing from coalesced loads, and pay dearly for barriers.
    boolean open = !needsPlain && (forced != null || !software);
    for (int i = 0; open && chosen == PLAIN && i < formulas.length; i++) {
      if (forced == null || forced.equals(flag(i).name())) {
        boolean safe = (numbers.evaluate(formulas[i], bindings, counts) & Schedule.VIOLATIONS) == 0;
        chosen = safe && fits(schedules.get(i), formulas[i], counts) ? i : PLAIN;
      }
    }
    if (logs && chosen != logged) {
      logged = chosen;
      String reason = needsPlain ? ", since a check may fail or items may share a slot" : "";
      System.err.println(name + " runs as " + (chosen == PLAIN ? "PLAIN" + reason : flag(chosen)));
    }
    return chosen;
  }

  private boolean fits(Schedule schedule, ProofEvaluator formula, int[] counts) {
    long columns = counts[0];
    long rows = counts[1];
    long width = formula.range(Schedule.WIDTH);
    if (width != Range.EMPTY) {
      if (Range.min(width) != Range.max(width)) {
        return false;
      }
      columns = Range.max(width);
      rows = Math.ceilDiv(counts[0], columns);
    }
    double items = (double) counts[0] * counts[1] * counts[2];
    long loops = formula.range(Schedule.TRIPS);
    long trips = loops == Range.EMPTY ? Integer.MAX_VALUE : Math.max(1, Range.max(loops));
    boolean splits =
        schedule.flag() == VariantFlag.SPLIT_ROWS || schedule.flag() == VariantFlag.SPLIT_LOOPS;
    laneBits = splits ? laneBits(schedule, items, trips) : 0;
    int across = schedule.width() >> laneBits;
    double groups =
        (double) Math.ceilDiv(columns, across) * Math.ceilDiv(rows, schedule.height()) * counts[2];
    if (groups < 1 || groups > Integer.MAX_VALUE) {
      return false;
    }
    workgroups = (int) groups;
    return forced != null
        || (groups >= schedule.minWorkgroups()
            && trips >= schedule.minTrips()
            && items * (double) trips >= MIN_WORK
            && (!splits || laneBits >= 2)
            // Items outside the dispatch cost as much as those inside.
            && items * (schedule.height() > 1 ? 3 : 2) > groups * across * schedule.height());
  }

  private int laneBits(Schedule schedule, double items, long trips) {
    long most = Math.min(schedule.width(), trips / MIN_TURNS);
    if (forced != null) {
      most = Math.clamp(trips, 2, schedule.width());
    } else if (schedule.flag() == VariantFlag.SPLIT_LOOPS) {
      long wanted = (long) (FULL / Math.max(1, items));
      // Only a nearly empty GPU gains more from further lanes than from coalesced loads.
      long coalesced = Math.max(schedule.width() / NEIGHBOURS, wanted / 8);
      most = Math.min(most, Math.min(wanted, coalesced));
    }
    return Long.numberOfTrailingZeros(Long.highestOneBit(Math.max(1, most)));
  }
}
