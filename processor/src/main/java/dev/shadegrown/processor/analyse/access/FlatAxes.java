package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The two or three axes into which an entry takes its one index apart, as in {@code i / n, i % n}.
 * With sides {@code w} and {@code h} that are at least 1, the index is {@code x + w * (y + h * z)}.
 */
final class FlatAxes {
  private static final int MAX_DIVISORS = 4;

  /** The extents of all axes but the last. */
  final List<Term> sides;

  private final Terms terms;
  private final Map<Term, Term> rewritten = new HashMap<>();

  /** By dividend and divisor. */
  private final Map<List<Polynomial>, Term> quotients = new HashMap<>();

  private int divisionsSaved;

  private FlatAxes(Terms terms, Term index, List<Term> axes, List<Term> sides) {
    this.terms = terms;
    this.sides = sides;
    Term w = sides.get(0);
    Term rows = sides.size() == 1 ? axes.get(1) : digits(axes.get(1), sides.get(1), axes.get(2));
    Term whole = digits(axes.get(0), w, rows);
    rewritten.put(index, whole);
    quotient(whole, w, rows);
    if (sides.size() > 1) {
      quotient(whole, terms.binary(Operator.MULTIPLY, w, sides.get(1)), axes.get(2));
      quotient(digits(axes.get(0), w, axes.get(1)), w, axes.get(1));
      quotient(rows, sides.get(1), axes.get(2));
    }
  }

  /**
   * The sides that do away with the most divisions in some terms; null if none do.
   *
   * @param axes three terms to stand for x, y and z
   */
  static @Nullable FlatAxes of(Terms terms, Term index, List<Term> axes, List<Term> uses) {
    Set<Term> found = new LinkedHashSet<>();
    Set<Term> seen = new HashSet<>();
    uses.forEach(use -> findDivisors(use, found, seen));
    List<Term> divisors = List.copyOf(found).subList(0, Math.min(found.size(), MAX_DIVISORS));
    List<List<Term>> choices = new ArrayList<>(Lists.map(divisors, List::of));
    for (Term w : divisors) {
      for (Term other : divisors) {
        choices.add(List.of(w, other));
        Term h = Polynomial.of(other, terms).over(Polynomial.of(w, terms), terms);
        if (h != null && other != w) {
          choices.add(List.of(w, h));
        }
      }
    }
    FlatAxes best = null;
    for (List<Term> sides : choices) {
      FlatAxes flat = new FlatAxes(terms, index, axes, sides);
      uses.forEach(flat::rewrite);
      best = flat.divisionsSaved > (best == null ? 0 : best.divisionsSaved) ? flat : best;
    }
    return best;
  }

  /** The same value in terms of the axes. */
  Term rewrite(Term term) {
    Term known = term.uniform() ? term : rewritten.get(term);
    if (known == null) {
      List<Term> operands = Lists.map(term.operands, this::rewrite);
      Term quotient = divides(term) ? quotients.get(key(operands.get(0), operands.get(1))) : null;
      if (quotient == null) {
        known =
            operands.equals(term.operands)
                ? term
                : terms.make(term.key, operands, term.type, term.variation, null);
      } else {
        divisionsSaved++;
        Term multiple = terms.binary(Operator.MULTIPLY, operands.get(1), quotient);
        known =
            term.key == Operator.DIVIDE
                ? quotient
                : terms.binary(Operator.SUBTRACT, operands.get(0), multiple);
      }
      rewritten.put(term, known);
    }
    return known;
  }

  static boolean divides(Term term) {
    return term.key instanceof Operator op && op.divides() && term.type == Scalar.INT;
  }

  private static void findDivisors(Term term, Set<Term> found, Set<Term> seen) {
    if (!term.uniform() && seen.add(term)) {
      term.operands.forEach(operand -> findDivisors(operand, found, seen));
      if (divides(term) && term.operands.get(1).uniform()) {
        found.add(term.operands.get(1));
      }
    }
  }

  private Term digits(Term low, Term base, Term high) {
    return terms.binary(Operator.ADD, low, terms.binary(Operator.MULTIPLY, base, high));
  }

  private void quotient(Term dividend, Term divisor, Term result) {
    quotients.put(key(dividend, divisor), result);
  }

  private List<Polynomial> key(Term dividend, Term divisor) {
    return List.of(Polynomial.of(dividend, terms), Polynomial.of(divisor, terms));
  }
}
