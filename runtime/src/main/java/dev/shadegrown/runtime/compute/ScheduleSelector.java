package dev.shadegrown.runtime.compute;

import dev.shadegrown.internal.EntrySchedule;
import dev.shadegrown.internal.Placeholders;
import dev.shadegrown.internal.ProofEvaluator;
import dev.shadegrown.internal.Range;
import dev.shadegrown.internal.Schedule;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.device.DeviceTraits;
import dev.shadegrown.runtime.device.LogicalDevice;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses among an entry's schedules, from a dispatch's numbers and the device. */
final class ScheduleSelector {
  /** The position that stands for the plain code. */
  static final int PLAIN = -1;

  /** More than the logarithm of any workgroup's invocations. */
  static final int LANE_CHOICES = 9;

  private static final String FORCE = "shadegrown.schedule";
  private static final String SPECIALISE = "shadegrown.specialise";
  private static final String LOG = "shadegrown.logSchedules";

  /** The invocations that fill a large GPU. */
  private static final long FULL = 1 << 18;

  /** Fewer iterations, of all items together, are over before a second pipeline could pay. */
  private static final long MIN_WORK = 1 << 16;

  /** Each lane's share of a split loop, so that merging the results stays a small part. */
  private static final int MIN_TURNS = 4;

  /** So many neighbouring items load whole sectors of memory. */
  private static final int NEIGHBOURS = 16;

  /** The invocations that share an item's ordered loop. The fewest load a sector of doubles. */
  private static final int MIN_ORDERED_LANES = 4;

  private static final int MAX_ORDERED_LANES = 32;

  /** The workgroups of the last choice. */
  int workgroups;

  /** Where the last choice splits a loop, the logarithm of each item's invocations. */
  int laneBits;

  /** Whether a pipeline is specialised from its first dispatch on, however small. */
  final boolean specialisesAtOnce = Boolean.getBoolean(SPECIALISE);

  /** The flags of the plain code. */
  final Set<VariantFlag> plain;

  private final String name;
  private final EntrySchedule entry;
  private final List<Schedule> schedules;
  private final ProofEvaluator[] formulas;
  private final boolean software;
  private final boolean hasDoubles;
  private final boolean specialises;

  /** The values of the entry's parameters that can be constants, then its loops' iterations. */
  private final int[] numbers;

  /** Whether a software driver chooses as a GPU would. */
  private final boolean bySize = "BY_SIZE".equals(System.getProperty(FORCE));

  private final @Nullable String forced = bySize ? null : System.getProperty(FORCE);
  private final boolean logs = Boolean.getBoolean(LOG);
  private int logged = Integer.MIN_VALUE;

  ScheduleSelector(String name, EntrySchedule entry, LogicalDevice device) {
    DeviceTraits traits = device.traits;
    hasDoubles = device.arithmetic.contains(VariantFlag.IEEE_F64);
    this.name = name;
    this.entry = entry;
    software = traits.isSoftware();
    // Metal may store a whole vector for the sake of one component.
    boolean merges = forced == null ? traits.isNvidia() : forced.equals("MERGED_LOADS");
    plain = merges ? Set.of(VariantFlag.MERGED_LOADS) : Set.of();
    schedules = entry.alternatives();
    specialises = System.getProperty(SPECIALISE) == null ? !software : specialisesAtOnce;
    formulas = new ProofEvaluator[schedules.size()];
    int loops = 0;
    for (int i = 0; i < formulas.length; i++) {
      formulas[i] = new ProofEvaluator(schedules.get(i).formula());
      loops = Math.max(loops, schedules.get(i).loops());
    }
    numbers = new int[entry.params().size() + loops];
    if (forced != null
        && !forced.matches("PLAIN|BLOCKS|MERGED_LOADS|(LARGE|SMALL)_TILES|SPLIT_(ROWS|LOOPS)")) {
      throw new IllegalArgumentException(
          "-D"
              + FORCE
              + " takes PLAIN, LARGE_TILES, SMALL_TILES, BLOCKS, SPLIT_ROWS, SPLIT_LOOPS,"
              + " MERGED_LOADS or BY_SIZE, not "
              + forced);
    }
  }

  int size() {
    return formulas.length;
  }

  /** Whether any dispatch could run something else than the plain code. */
  boolean hasChoices() {
    return formulas.length > 0 || entry.gains();
  }

  VariantFlag flag(int position) {
    return schedules.get(position).flag();
  }

  /** The position of the first schedule that is safe and pays, or {@link #PLAIN}. */
  int choose(CheckSelector inputs, Bindings bindings, int[] counts, boolean needsPlain) {
    // A processor's cores gain nothing from coalesced loads, and pay dearly for barriers.
    boolean open = !needsPlain && (forced != null || bySize || !software);
    for (int i = 0; open && i < formulas.length; i++) {
      if ((forced == null || forced.equals(flag(i).name()))
          && (inputs.evaluate(formulas[i], bindings, counts) & Schedule.VIOLATIONS) == 0
          && fits(schedules.get(i), formulas[i], counts)) {
        return i;
      }
    }
    laneBits = 0;
    return PLAIN;
  }

  /** The numbers that a pipeline for the last choice would gain by having as constants, or null. */
  int @Nullable [] constants(int chosen, Bindings bindings, int[] counts) {
    boolean small = chosen == PLAIN && (double) counts[0] * counts[1] * counts[2] < FULL;
    if (!specialises || (small && !specialisesAtOnce)) {
      return null;
    }
    List<Integer> params = entry.params();
    for (int i = 0; i < params.size(); i++) {
      numbers[i] = bindings.params.getInt(params.get(i));
    }
    boolean gains = entry.gains();
    for (int n = 0; params.size() + n < numbers.length; n++) {
      int trips = chosen == PLAIN ? -1 : exactly(formulas[chosen].range(Schedule.loopBit(n)));
      boolean few = trips >= 0 && trips >> laneBits <= Placeholders.MAX_TURNS;
      numbers[params.size() + n] = few ? trips : -1;
      gains |= few;
    }
    return gains ? numbers : null;
  }

  /** The same numbers by their {@link Placeholders}' keys. */
  Map<Integer, Integer> byKey(int[] values) {
    Map<Integer, Integer> known = new HashMap<>(Map.of(Placeholders.LANE_BITS, laneBits));
    List<Integer> params = entry.params();
    for (int i = 0; i < values.length; i++) {
      known.put(
          i < params.size() ? params.get(i) : Placeholders.loopKey(i - params.size()), values[i]);
    }
    return known;
  }

  /** Prints a choice if the user wants that, and it differs from the last. */
  void log(int chosen, boolean needsPlain, boolean specialised) {
    int state = 2 * chosen + (specialised ? 1 : 0);
    if (logs && state != logged) {
      logged = state;
      String reason = needsPlain ? ", since a check may fail or items may share a slot" : "";
      String code = chosen == PLAIN ? "PLAIN" + reason : flag(chosen).name();
      System.err.println(name + " runs as " + code + (specialised ? ", specialised" : ""));
    }
  }

  /** The one value of a range; else -1. */
  private static int exactly(long range) {
    return range != Range.EMPTY && Range.min(range) == Range.max(range)
        ? (int) Range.max(range)
        : -1;
  }

  private boolean fits(Schedule schedule, ProofEvaluator formula, int[] counts) {
    long columns = counts[0];
    long rows = counts[1];
    long layers = counts[2];
    if (formula.range(Schedule.WIDTH) != Range.EMPTY) {
      columns = exactly(formula.range(Schedule.WIDTH));
      rows = Math.ceilDiv(counts[0], Math.max(1, columns));
    }
    if (formula.range(Schedule.HEIGHT) != Range.EMPTY) {
      long height = exactly(formula.range(Schedule.HEIGHT));
      layers = Math.ceilDiv(rows, Math.max(1, height));
      rows = height;
    }
    double items = (double) counts[0] * counts[1] * counts[2];
    long trips = trips(formula, items);
    boolean splits =
        schedule.flag() == VariantFlag.SPLIT_ROWS || schedule.flag() == VariantFlag.SPLIT_LOOPS;
    long lanes = splits ? lanes(schedule, items, trips) : 1;
    laneBits = Long.numberOfTrailingZeros(Long.highestOneBit(Math.max(1, lanes)));
    int across = schedule.width() >> laneBits;
    double groups =
        (double) Math.ceilDiv(columns, across)
            * Math.ceilDiv(rows, schedule.height())
            * Math.ceilDiv(layers, schedule.depth());
    if (columns < 1 || rows < 1 || groups < 1 || groups > Integer.MAX_VALUE) {
      return false;
    }
    workgroups = (int) groups;
    int lines = schedule.height() * schedule.depth();
    return forced != null
        || (groups >= schedule.minWorkgroups()
            && (hasDoubles || !schedule.doubles())
            && trips >= schedule.minTrips()
            && items * (double) trips >= MIN_WORK
            && (!splits || laneBits >= 2)
            // Items outside the dispatch cost as much as those inside.
            && items * (lines > 1 ? 3 : 2) > groups * across * lines);
  }

  /**
   * Where loops differ in length, few items wait for the longest, and many for a typical one. If
   * data decides, that may be near the shortest, and to split short loops is many times slower.
   */
  private static long trips(ProofEvaluator formula, double items) {
    long range = formula.range(Schedule.TRIPS);
    if (range == Range.EMPTY) {
      return Integer.MAX_VALUE;
    }
    long most = Math.max(1, Range.max(range));
    long least = Math.max(1, Range.min(range));
    double typical = Math.sqrt((double) most * least);
    if (formula.range(Schedule.DATA_DEPENDENT) != Range.EMPTY) {
      typical = Math.min(typical, 2.0 * least);
    }
    return items < FULL / 32.0 ? most : (long) typical;
  }

  /** How many invocations should share an item. */
  private long lanes(Schedule schedule, double items, long trips) {
    boolean rows = schedule.flag() == VariantFlag.SPLIT_ROWS;
    long wanted = (long) (FULL / Math.max(1, items));
    if (schedule.ordered()) {
      // All of them repeat the ordered steps, so more pay only where the GPU is nearly empty.
      long lanes = forced != null ? trips : wanted / (rows ? 4 : 16);
      return rows || forced != null || wanted >= 16
          ? Math.clamp(
              lanes,
              rows && schedule.doubles() ? MIN_ORDERED_LANES : 2 * MIN_ORDERED_LANES,
              MAX_ORDERED_LANES)
          : 1;
    } else if (forced != null) {
      return Math.clamp(trips, 2, schedule.width());
    }
    long most = Math.min(schedule.width(), trips / MIN_TURNS);
    // Only a nearly empty GPU gains more from further lanes than from coalesced loads.
    long coalesced = Math.max(schedule.width() / NEIGHBOURS, wanted / 8);
    return rows ? most : Math.min(most, Math.min(wanted, coalesced));
  }
}
