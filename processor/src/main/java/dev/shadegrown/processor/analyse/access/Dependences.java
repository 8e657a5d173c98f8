package dev.shadegrown.processor.analyse.access;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.analyse.access.Polynomial.Affine;
import dev.shadegrown.processor.analyse.access.Term.Input;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tests whether two accesses of one entry can name the same slot.
 *
 * <p>An index is read as a number whose digits are the item's axes and the loops' counters. If each
 * digit's weight exceeds all that the lower digits can add up to, the index gives the digits back,
 * and so two items never share it. That may depend on a dispatch's numbers, as in {@code y * width
 * + x}, where there must be no more than {@code width} items on the first axis.
 */
final class Dependences {
  /**
   * One digit.
   *
   * @param range how far apart its values in the two accesses can be; null if that is not known
   */
  private record Digit(Polynomial weight, @Nullable Polynomial range, @Nullable Input input) {}

  private static final Comparator<Digit> BY_WEIGHT =
      Comparator.comparingInt((Digit digit) -> digit.weight().degree())
          .thenComparingLong(digit -> digit.weight().leading())
          .thenComparingLong(digit -> digit.weight().constant());

  private final Terms terms;
  private final Items items;
  private final IdentityHashMap<Access, Bounds> bounds = new IdentityHashMap<>();
  private final Map<Term, Polynomial> polynomials = new HashMap<>();

  Dependences(Terms terms, Items items) {
    this.terms = terms;
    this.items = items;
  }

  private Polynomial polynomial(Term index) {
    return polynomials.computeIfAbsent(index, unused -> Polynomial.of(index, terms));
  }

  private Bounds bounds(Access access) {
    return bounds.computeIfAbsent(access, unused -> new Bounds(terms, items, access));
  }

  /** Whether they never name one slot, not even in one item. */
  boolean disjoint(Access a, Access b) {
    if (!a.alongside(b)) {
      return true;
    }
    for (int i = 0; i < a.sharedIndices(b); i++) {
      Polynomial first = polynomial(a.indices().get(i));
      Polynomial second = polynomial(b.indices().get(i));
      Polynomial difference = first.minus(second);
      long divisor = 0;
      for (Polynomial side : List.of(first, second, difference)) {
        for (Map.Entry<List<Term>, Long> monomial : side.monomials().entrySet()) {
          List<Term> product = monomial.getKey();
          // What is uniform has one value in both, and so may cancel.
          if (!product.isEmpty()
              && (side.equals(difference) || !Lists.all(product, Term::uniform))) {
            divisor = gcd(divisor, Math.abs(monomial.getValue()));
          }
        }
      }
      if ((divisor == 0 ? difference.constant() : difference.constant() % divisor) != 0) {
        return true;
      }
    }
    return false;
  }

  static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
  }

  /**
   * The tests of a dispatch under which no two items name one slot through these accesses; none if
   * they never do. Null if they may whatever the dispatch.
   */
  @Nullable Set<Expr> separation(Access a, Access b) {
    Set<Expr> tests = separationOnAxes(a, b);
    FlatAxes flat =
        tests == null ? items.flatAxes(Rewrites.concat(a.indices(), b.indices())) : null;
    Items split = flat == null ? null : items.on(flat);
    if (flat == null || split == null) {
      return tests;
    }
    tests = new Dependences(terms, split).separationOnAxes(a.on(flat), b.on(flat));
    Polynomial area = Polynomial.of(1);
    for (Term side : tests == null ? List.<Term>of() : flat.sides) {
      area = area.times(polynomial(side));
      Expr positive = area.minus(Polynomial.of(1)).isNatural();
      if (positive == null) {
        return null;
      } else if (area.degree() > 0 || area.constant() < 1) {
        requireNonNull(tests).add(positive);
      }
    }
    return tests;
  }

  private @Nullable Set<Expr> separationOnAxes(Access a, Access b) {
    Set<Expr> tests = new LinkedHashSet<>();
    if (disjoint(a, b)) {
      return tests;
    }
    Set<Input> agreed = new HashSet<>();
    for (Affine fixed : bounds(a).zero) {
      fixed
          .factors()
          .forEach(
              (term, factor) -> {
                if (term.key instanceof Input input
                    && factor.degree() == 0
                    && bounds(b).zero.contains(fixed)) {
                  agreed.add(input);
                }
              });
    }
    for (int i = 0; i < a.sharedIndices(b) && !items.identifiedBy(agreed); i++) {
      List<Digit> digits = digits(a, b, i);
      Set<Expr> needed = digits == null ? null : tests(digits);
      if (digits != null && needed != null) {
        tests.addAll(needed);
        digits.forEach(digit -> agreed.add(digit.input()));
      }
    }
    return items.identifiedBy(agreed) ? tests : null;
  }

  /** In order of weight; null if the two indices are not made of digits in the same way. */
  private @Nullable List<Digit> digits(Access a, Access b, int position) {
    Affine first = polynomial(a.indices().get(position)).affine();
    Affine second = polynomial(b.indices().get(position)).affine();
    if (first == null || second == null) {
      return null;
    }
    List<Digit> digits = new ArrayList<>();
    Map<Term, Polynomial> others = new LinkedHashMap<>(second.factors());
    for (Map.Entry<Term, Polynomial> entry : first.factors().entrySet()) {
      Term term = entry.getKey();
      Polynomial weight = entry.getValue();
      Input input = term.key instanceof Input own ? own : null;
      // Counters of one weight, even of two loops, make one digit.
      Term twin = input != null ? term : null;
      for (Term other : others.keySet()) {
        if (twin == null && !(other.key instanceof Input) && weight.equals(others.get(other))) {
          twin = other;
        }
      }
      Polynomial range = bounds(a).greatest(term);
      if (!Bounds.isNatural(term)
          || (twin != null && !(Bounds.isNatural(twin) && others.remove(twin, weight)))) {
        return null;
      } else if (twin != null) {
        range = larger(range, bounds(b).greatest(twin));
      }
      digits.add(new Digit(weight.magnitude(), range, input));
    }
    for (Map.Entry<Term, Polynomial> entry : others.entrySet()) {
      if (entry.getKey().key instanceof Input || !Bounds.isNatural(entry.getKey())) {
        return null;
      }
      digits.add(new Digit(entry.getValue().magnitude(), bounds(b).greatest(entry.getKey()), null));
    }
    Polynomial offset = first.rest().minus(second.rest());
    if (!offset.equals(Polynomial.ZERO)) {
      digits.add(new Digit(offset.magnitude(), Polynomial.of(1), null));
    }
    digits.sort(BY_WEIGHT);
    return digits;
  }

  private static @Nullable Polynomial larger(@Nullable Polynomial a, @Nullable Polynomial b) {
    if (a == null || b == null) {
      return null;
    }
    Polynomial gap = a.minus(b);
    // Neither is negative, so their sum is at least each.
    return gap.degree() > 0 ? a.plus(b) : gap.constant() > 0 ? a : b;
  }

  /** What must hold for the digits to give the items' axes back; null if nothing would do. */
  private static @Nullable Set<Expr> tests(List<Digit> digits) {
    Set<Expr> tests = new LinkedHashSet<>();
    Polynomial below = Polynomial.ZERO;
    boolean pastItem = false;
    for (Digit digit : digits) {
      if (below == null) {
        return null;
      }
      pastItem |= digit.input() != null;
      Polynomial margin = digit.weight().minus(below).minus(Polynomial.of(1));
      // A digit below the item's only widens the span, for which its weight must not be negative.
      if (!pastItem && (margin.degree() > 0 || margin.constant() < 0)) {
        margin = digit.weight();
      }
      if (margin.degree() > 0 || margin.constant() < 0) {
        Expr test = isHopeless(margin) ? null : margin.isNatural();
        if (test == null) {
          return null;
        }
        tests.add(test);
      }
      below = digit.range() == null ? null : below.plus(digit.weight().times(digit.range()));
    }
    return tests;
  }

  /** Whether a value is negative with two items on each axis, and parameters of two or more. */
  private static boolean isHopeless(Polynomial margin) {
    long atTwo = 0;
    Polynomial twoItems = Polynomial.ZERO;
    for (Map.Entry<List<Term>, Long> monomial : margin.monomials().entrySet()) {
      List<Term> rest = Lists.filter(monomial.getKey(), term -> !Items.isExtent(term));
      long factor = monomial.getValue() << (monomial.getKey().size() - rest.size());
      twoItems = twoItems.plus(new Polynomial(Map.of(rest, factor)));
    }
    for (Map.Entry<List<Term>, Long> monomial : twoItems.monomials().entrySet()) {
      if (monomial.getValue() > 0 && !monomial.getKey().isEmpty()) {
        return false;
      }
      atTwo += monomial.getValue() << monomial.getKey().size();
    }
    return atTwo < 0;
  }
}
