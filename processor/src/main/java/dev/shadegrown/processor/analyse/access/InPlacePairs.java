package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.analyse.Reach;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds an entry's inputs that may be the same array as one of its outputs. */
public final class InPlacePairs {
  /**
   * An array that the entry only reads, and one of the same type that it writes.
   *
   * @param apart holds in a dispatch whose items each keep to their own elements
   */
  public record Pair(Variable input, Variable output, Expr apart) {}

  /** Bounds the time that an entry takes; past it, the arrays must differ. */
  private static final int MAX_COMPARISONS = 2_000;

  private final Terms terms;
  private final AccessFinder finder;
  private final List<Access> accesses;
  private final Dependences dependences;
  private int comparisons;

  private InPlacePairs(Terms terms, Items items, AccessFinder finder, List<Access> accesses) {
    this.terms = terms;
    this.finder = finder;
    this.accesses = accesses;
    dependences = new Dependences(terms, items);
  }

  /** Takes the program as the front end gives it. */
  public static List<Pair> of(Program program, Program.Entry entry, Reach reach) {
    List<Variable> arrays =
        Lists.filter(
            reach.globals().keySet(),
            global -> global.kind() == Variable.Kind.BINDING && global.type().openDepth() > 0);
    List<Pair> candidates = new ArrayList<>();
    Set<Variable> inputs = new HashSet<>();
    for (Variable output : Lists.filter(arrays, reach::writes)) {
      for (Variable input : arrays) {
        if (!reach.writes(input) && input.type().equals(output.type())) {
          candidates.add(new Pair(input, output, Exprs.FALSE));
          inputs.add(input);
        }
      }
    }
    if (candidates.isEmpty()
        || entry.trusted()
        || entry.decl().stage() != Stage.COMPUTE
        || reach.raw()) {
      return List.of();
    }
    Terms terms = new Terms();
    Items items = new Items(terms, entry.decl());
    AccessFinder finder =
        new AccessFinder(
            terms,
            program.index(),
            new IdentityHashMap<>(),
            Set.of(),
            global -> inputs.contains(global) || reach.writes(global));
    List<Access> accesses = finder.find(entry, items);
    if (accesses == null) {
      return List.of();
    }
    InPlacePairs analysis = new InPlacePairs(terms, items, finder, accesses);
    List<Pair> pairs = new ArrayList<>();
    for (Pair pair : candidates) {
      Set<Expr> tests = analysis.tests(pair.input, pair.output);
      if (tests != null) {
        pairs.add(new Pair(pair.input, pair.output, SharedSlots.allOf(tests)));
      }
    }
    return pairs;
  }

  /** What a dispatch must pass; null if a read could see a write whatever the dispatch. */
  private @Nullable Set<Expr> tests(Variable input, Variable output) {
    Set<Expr> tests = new LinkedHashSet<>();
    for (int r = 0; r < accesses.size(); r++) {
      Access read = accesses.get(r).binding().equals(input) ? accesses.get(r).in(output) : null;
      for (int w = 0; read != null && w < accesses.size(); w++) {
        Access write = accesses.get(w);
        if (write.kind() == Access.Kind.READ || !write.binding().equals(output)) {
          continue;
        }
        Set<Expr> needed =
            ++comparisons > MAX_COMPARISONS ? null : dependences.separation(read, write);
        if (needed == null || (mayPrecede(w, r) && !dependences.disjoint(read, write))) {
          return null;
        }
        tests.addAll(needed);
      }
    }
    return tests;
  }

  /** Whether one item could make one access and then another, by their positions in the code. */
  private boolean mayPrecede(int first, int second) {
    if (finder.shareLoop(first, second)) {
      return true;
    }
    List<Term> later = accesses.get(second).conditions();
    return first < second
        && !Lists.any(accesses.get(first).conditions(), test -> later.contains(terms.not(test)));
  }
}
