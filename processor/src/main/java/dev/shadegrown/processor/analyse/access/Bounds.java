package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.processor.analyse.access.Polynomial.Affine;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the conditions around an access say of items and counters, none of which is negative. */
final class Bounds {
  private static final int MAX_DEPTH = 4;

  private final Terms terms;
  private final Items items;

  /** Each is at least zero. */
  private final List<Affine> natural = new ArrayList<>();

  /** Each is zero, and has one varying term. */
  final List<Affine> zero = new ArrayList<>();

  Bounds(Terms terms, Items items, Access access) {
    this.terms = terms;
    this.items = items;
    access.conditions().forEach(condition -> learn(condition, true));
  }

  private void learn(Term condition, boolean holds) {
    List<Term> sides = condition.operands;
    if (condition.key == Term.Op.NOT) {
      learn(sides.get(0), !holds);
    }
    if (!(condition.key instanceof Operator op) || condition.type != Scalar.BOOL) {
      return;
    }
    if (holds
        ? op == Operator.LOGICAL_AND || op == Operator.AND
        : op == Operator.LOGICAL_OR || op == Operator.OR) {
      sides.forEach(side -> learn(side, holds));
    } else if (op.comparison() && Exprs.word(sides.get(0).type)) {
      Polynomial gap = Polynomial.of(sides.get(1), terms).minus(Polynomial.of(sides.get(0), terms));
      if (op == Operator.EQUAL || op == Operator.NOT_EQUAL) {
        Affine affine = gap.magnitude().affine();
        if ((op == Operator.EQUAL) == holds && affine != null && affine.factors().size() == 1) {
          zero.add(affine);
        }
        return;
      }
      boolean less = (op == Operator.LESS || op == Operator.LESS_EQUAL) == holds;
      boolean strict = (op == Operator.LESS || op == Operator.GREATER) == holds;
      Affine affine =
          (less ? gap : Polynomial.ZERO.minus(gap)).minus(Polynomial.of(strict ? 1 : 0)).affine();
      if (affine != null && Lists.all(affine.factors().values(), factor -> factor.degree() == 0)) {
        natural.add(affine);
      }
    }
  }

  /** Whether a varying term is never negative. */
  static boolean isNatural(Term term) {
    return term.key instanceof Term.Input || term.key instanceof Term.Counter || mask(term) >= 0;
  }

  private static int mask(Term term) {
    Integer mask = term.key == Operator.AND ? term.operands.get(1).intValue() : null;
    return mask == null ? -1 : mask;
  }

  /** A uniform value that a term never passes; null if none is known. */
  @Nullable Polynomial greatest(Term term) {
    return greatest(term, 0);
  }

  private @Nullable Polynomial greatest(Term term, int depth) {
    if (mask(term) >= 0) {
      return Polynomial.of(mask(term));
    }
    for (Affine fact : natural) {
      if (Polynomial.of(-1).equals(fact.factors().get(term))
          && (term.key instanceof Term.Counter || fact.factors().size() == 1)
          && depth < MAX_DEPTH) {
        Polynomial bound = greatestOfRest(fact, term, depth + 1);
        if (bound != null) {
          return bound;
        }
      }
    }
    return term.key instanceof Term.Input input
        ? items.extent(input).minus(Polynomial.of(1))
        : null;
  }

  private @Nullable Polynomial greatestOfRest(Affine fact, Term without, int depth) {
    Polynomial bound = fact.rest();
    for (Map.Entry<Term, Polynomial> other : fact.factors().entrySet()) {
      if (!isNatural(other.getKey())) {
        return null;
      } else if (other.getKey() != without && other.getValue().constant() > 0) {
        Polynomial most = greatest(other.getKey(), depth);
        if (most == null) {
          return null;
        }
        bound = bound.plus(most.times(other.getValue()));
      }
    }
    return bound;
  }
}
