package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.processor.analyse.AnalysisTag;
import dev.shadegrown.processor.analyse.access.Access.Kind;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Refuses certain races. A race is certain if it has a witness: two neighbours among the first few
 * items that must both reach their accesses and then name one slot, whatever the data and for two
 * unlike sets of large parameters.
 */
final class Races {
  /** The items tried on each axis. A race between items further apart depends on the count. */
  private static final int[] ITEMS = {5, 3, 2};

  private static final int MAX_DISTANCE = 3;
  private static final int MAX_COUNTERS = 2;

  /** Bounds the work; what is left is not decided. */
  private static final int MAX_PAIRS = 2_000;

  private final Items items;
  private final Dependences dependences;
  private final Diagnostics diagnostics;
  private final String item;

  /** By access, the trials in which it runs, without and with mirrored parameters. */
  private final IdentityHashMap<Access, List<List<Trial>>> runs = new IdentityHashMap<>();

  Races(ShaderDecl.Entry entry, Items items, Dependences dependences, Diagnostics diagnostics) {
    this.items = items;
    this.dependences = dependences;
    this.diagnostics = diagnostics;
    item = entry.index() == null ? "invocation" : "item";
  }

  /**
   * Reports the first race on each binding.
   *
   * @param barriers whether the entry has any, which may order two accesses
   */
  void check(List<Access> accesses, boolean barriers) {
    Set<Variable> reported = new HashSet<>();
    int pairs = 0;
    for (int i = 0; i < accesses.size(); i++) {
      Access write = accesses.get(i);
      for (int j = 0; j < accesses.size() && write.kind() != Kind.READ; j++) {
        Access other = accesses.get(j);
        if (write.alongside(other)
            && (other.kind() == Kind.READ || j <= i)
            && (i == j || !barriers)
            && conflict(write, other, i < j)
            && !reported.contains(write.binding())
            && ++pairs <= MAX_PAIRS
            && dependences.separation(write, other) == null
            && witnessed(write, other, 0, barriers)
            && witnessed(write, other, 1, barriers)) {
          reported.add(write.binding());
          report(write, other);
        }
      }
    }
  }

  /** Whether the order of the two would matter on one slot. */
  private static boolean conflict(Access write, Access other, boolean writeFirst) {
    if (write.update() != null && other.update() != null) {
      return write.update().combiner() != other.update().combiner();
    } else if (other.kind() != Kind.READ || write.kind() != Kind.WRITE) {
      return true;
    }
    // Every item stores the same value there before it reads it.
    boolean sameForAll =
        writeFirst && write.value().uniform() && Lists.all(write.indices(), Term::uniform);
    return !sameForAll && !keepsPart(write.value(), write, 0);
  }

  /**
   * Whether a record or a vector is stored with a part unchanged, which may be all that is read.
   */
  private static boolean keepsPart(Term value, Access write, int depth) {
    boolean moves =
        value.key == Term.Op.CONSTRUCT
            || value.key instanceof Type.Member
            || value.key instanceof Character
            || (value.key instanceof Signature && value.type instanceof Type.Struct);
    if (moves) {
      return depth < 4 && Lists.any(value.operands, part -> keepsPart(part, write, depth + 1));
    }
    return value.variation == Term.Variation.UNKNOWN && value.operands.equals(write.indices());
  }

  private boolean witnessed(Access a, Access b, int parameters, boolean sameIteration) {
    for (Trial first : runs(a).get(parameters)) {
      for (Trial second : runs(b).get(parameters)) {
        if (neighbours(first.position, second.position, axes(a) & axes(b))
            && (!sameIteration || first.iterations() == second.iterations())
            && sameSlot(a, first, b, second)
            && (a.kind() != Kind.WRITE
                || b.kind() != Kind.WRITE
                || first.value(a.value()) != second.value(b.value()))) {
          return true;
        }
      }
    }
    return false;
  }

  /** The axes on which a dispatch surely has several items: the first, and those in the index. */
  private static int axes(Access access) {
    int axes = 1;
    for (Term index : access.indices()) {
      axes |= index.axes;
    }
    return axes;
  }

  private static boolean neighbours(int[] a, int[] b, int axes) {
    for (int axis = 0; axis < a.length; axis++) {
      if (Math.abs(a[axis] - b[axis]) > ((axes >> axis & 1) == 0 ? 0 : MAX_DISTANCE)) {
        return false;
      }
    }
    return !Arrays.equals(a, b);
  }

  private static boolean sameSlot(Access a, Trial first, Access b, Trial second) {
    for (int i = 0; i < a.sharedIndices(b); i++) {
      if (first.value(a.indices().get(i)) != second.value(b.indices().get(i))) {
        return false;
      }
    }
    return true;
  }

  private List<List<Trial>> runs(Access access) {
    return runs.computeIfAbsent(
        access, unused -> List.of(trials(access, false), trials(access, true)));
  }

  private List<Trial> trials(Access access, boolean mirrored) {
    List<Trial> trials = new ArrayList<>();
    if (Lists.any(access.indices(), index -> index.variation == Term.Variation.UNKNOWN)) {
      return trials;
    }
    List<Term> counters = new ArrayList<>();
    Set<Term> seen = new HashSet<>();
    access.indices().forEach(index -> counters(index, counters, seen));
    int positions = 1;
    for (int axis = 0; axis < items.axes(); axis++) {
      positions *= ITEMS[axis];
    }
    for (int n = 0; n < positions; n++) {
      int[] position = {n % ITEMS[0], n / ITEMS[0] % ITEMS[1], n / ITEMS[0] / ITEMS[1]};
      for (int iterations = 0; iterations < 1 << counters.size(); iterations++) {
        Trial trial = new Trial(items, position, counters, iterations, mirrored);
        if (Lists.all(access.conditions(), trial::holds)) {
          trials.add(trial);
        }
      }
    }
    return trials;
  }

  private static void counters(Term term, List<Term> found, Set<Term> seen) {
    if (!term.uniform() && seen.add(term)) {
      if (term.key instanceof Term.Counter counter
          && counter.repeats()
          && found.size() < MAX_COUNTERS) {
        found.add(term);
      }
      term.operands.forEach(operand -> counters(operand, found, seen));
    }
  }

  private void report(Access write, Access other) {
    String name = write.binding().name();
    String message;
    if (other.kind() == Kind.READ) {
      message =
          "one %1$s reads a slot of %2$s here that another %1$s writes, in no fixed order; "
              + (write.kind() == Kind.UPDATE
                  ? "read the total in a later dispatch, or use an AtomicInteger to take turns"
                  : Lists.all(write.indices(), Term::uniform)
                      ? "update it only with +=, -=, &=, |=, ^=, Math.min or Math.max, and read it"
                          + " in a later dispatch"
                      : "write to a second array, or for a running total use Parallel.prefixSum");
    } else if (write.kind() == Kind.WRITE && other.kind() == Kind.WRITE) {
      message =
          "%1$ss store different values in one slot of %2$s, and any of them may come last; give"
              + " each its own slot, combine them with += or Math.max, or let one %1$s store";
    } else {
      message =
          "%1$ss change one slot of %2$s in two ways, whose order is not fixed; set it before the"
              + " dispatch, and update it with one operation";
    }
    String text = String.format(Locale.ROOT, message, item, name);
    if (write.span().equals(other.span())) {
      diagnostics.error(AnalysisTag.RACE, other.span(), text);
    } else {
      Diagnostic.Note note =
          new Diagnostic.Note(write.span(), "the other " + item + " writes here");
      diagnostics.error(AnalysisTag.RACE, other.span(), text, note);
    }
  }
}
