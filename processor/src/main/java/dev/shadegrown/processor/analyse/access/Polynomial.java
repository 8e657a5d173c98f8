package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An integer as a sum of products of terms that are no sums or products themselves. It ignores
 * wrapping, which an index in bounds does not do.
 *
 * @param monomials the factor of each product, never zero; a product's terms are in order
 */
public record Polynomial(Map<List<Term>, Long> monomials) {
  static final Polynomial ZERO = new Polynomial(Map.of());

  /** A larger sum or product is treated as one term. */
  private static final int MAX_SIZE = 16;

  private static final int MAX_DEPTH = 12;

  static Polynomial of(long constant) {
    return constant == 0 ? ZERO : new Polynomial(Map.of(List.of(), constant));
  }

  static Polynomial of(Term term, Terms terms) {
    return of(term, terms, 0);
  }

  private static Polynomial of(Term term, Terms terms, int depth) {
    Integer constant = term.intValue();
    if (constant != null) {
      return of(constant);
    }
    Polynomial expanded =
        depth < MAX_DEPTH && term.key instanceof Operator op && Exprs.word(term.type)
            ? expand(op, term, terms, depth + 1)
            : null;
    return expanded == null || expanded.monomials.size() > MAX_SIZE || expanded.degree() > MAX_SIZE
        ? atom(term)
        : expanded;
  }

  private static @Nullable Polynomial expand(Operator op, Term term, Terms terms, int depth) {
    Term left = term.operands.get(0);
    Term right = term.operands.get(1);
    Integer count = right.intValue();
    return switch (op) {
      case ADD -> of(left, terms, depth).plus(of(right, terms, depth));
      case SUBTRACT -> of(left, terms, depth).minus(of(right, terms, depth));
      case MULTIPLY -> of(left, terms, depth).times(of(right, terms, depth));
      case SHIFT_LEFT -> count == null ? null : of(left, terms, depth).times(of(1 << count));
      // So that i / n * n + i % n is i.
      case REMAINDER ->
          term.uniform()
              ? null
              : of(left, terms, depth)
                  .minus(
                      of(right, terms, depth)
                          .times(atom(terms.binary(Operator.DIVIDE, left, right))));
      default -> null;
    };
  }

  static Polynomial atom(Term term) {
    return new Polynomial(Map.of(List.of(term), 1L));
  }

  Polynomial plus(Polynomial other) {
    Map<List<Term>, Long> sum = new LinkedHashMap<>(monomials);
    other.monomials.forEach((product, factor) -> add(sum, product, factor));
    return new Polynomial(sum);
  }

  public Polynomial minus(Polynomial other) {
    return plus(other.times(of(-1)));
  }

  Polynomial times(Polynomial other) {
    Map<List<Term>, Long> result = new LinkedHashMap<>();
    monomials.forEach(
        (first, a) ->
            other.monomials.forEach(
                (second, b) -> {
                  List<Term> product = new ArrayList<>(first);
                  product.addAll(second);
                  product.sort(Comparator.comparingInt(term -> term.number));
                  add(result, product, a * b);
                }));
    return new Polynomial(result);
  }

  private static void add(Map<List<Term>, Long> sum, List<Term> product, long factor) {
    // As in Java, only the low 32 bits of a factor count.
    long total = (int) (sum.getOrDefault(product, 0L) + factor);
    if (total == 0) {
      sum.remove(product);
    } else {
      sum.put(product, total);
    }
  }

  /** Its value, if it has no term. */
  public @Nullable Integer value() {
    return degree() == 0 ? Integer.valueOf((int) constant()) : null;
  }

  /** What is always left when it is divided by a power of two; null if that varies. */
  public @Nullable Integer remainder(int divisor) {
    boolean fixed =
        Lists.all(
            monomials.entrySet(), it -> it.getKey().isEmpty() || it.getValue() % divisor == 0);
    return fixed ? Integer.valueOf(Math.floorMod(constant(), divisor)) : null;
  }

  /** How much it grows when a variable grows by one; null unless it is affine in that variable. */
  public @Nullable Polynomial stride(Variable variable) {
    Map<List<Term>, Long> stride = new LinkedHashMap<>();
    for (Map.Entry<List<Term>, Long> monomial : monomials.entrySet()) {
      List<Term> product = monomial.getKey();
      List<Term> others =
          Lists.filter(product, it -> !Exprs.dependsOn(Terms.spell(it), variable::equals));
      if (others.size() + 1 == product.size() && has(product, variable)) {
        stride.put(others, monomial.getValue());
      } else if (others.size() < product.size()) {
        return null;
      }
    }
    return new Polynomial(stride);
  }

  /** What is left when a variable, in which it is affine, is zero. */
  public Polynomial without(Variable variable) {
    Map<List<Term>, Long> rest = new LinkedHashMap<>(monomials);
    rest.keySet().removeIf(product -> has(product, variable));
    return new Polynomial(rest);
  }

  private static boolean has(List<Term> product, Variable variable) {
    return Lists.any(product, term -> variable.read().equals(term.code));
  }

  /** The quotient of two products, if the second divides this one; else null. */
  @Nullable Term over(Polynomial divisor, Terms terms) {
    if (monomials.size() != 1
        || divisor.monomials.size() != 1
        || leading() % divisor.leading() != 0) {
      return null;
    }
    List<Term> rest = new ArrayList<>(monomials.keySet().iterator().next());
    if (!Lists.all(divisor.monomials.keySet().iterator().next(), rest::remove)) {
      return null;
    }
    Term quotient = terms.of((int) (leading() / divisor.leading()));
    for (Term term : rest) {
      quotient = terms.binary(Operator.MULTIPLY, quotient, term);
    }
    return quotient;
  }

  /** Takes one whose terms {@link Terms#spell} can write. */
  public Expr toExpr() {
    Expr sum = Exprs.of(0);
    for (Map.Entry<List<Term>, Long> monomial : monomials.entrySet()) {
      Expr product = Exprs.of(monomial.getValue().intValue());
      for (Term term : monomial.getKey()) {
        Expr factor = Terms.spell(term);
        product =
            product.equals(Exprs.of(1)) ? factor : Exprs.binary(Operator.MULTIPLY, product, factor);
      }
      sum = Exprs.sum(sum, product);
    }
    return sum;
  }

  long constant() {
    return monomials.getOrDefault(List.of(), 0L);
  }

  int degree() {
    int degree = 0;
    for (List<Term> product : monomials.keySet()) {
      degree = Math.max(degree, product.size());
    }
    return degree;
  }

  /** The factor of a product of the highest degree. */
  long leading() {
    int degree = degree();
    long leading = 0;
    for (Map.Entry<List<Term>, Long> monomial : monomials.entrySet()) {
      if (monomial.getKey().size() == degree && (leading <= 0 || monomial.getValue() > leading)) {
        leading = monomial.getValue();
      }
    }
    return leading;
  }

  /** Itself or its negation, whichever is likelier to be positive. */
  Polynomial magnitude() {
    return leading() < 0 ? ZERO.minus(this) : this;
  }

  /**
   * A sum of varying terms, each times something uniform, and a uniform rest.
   *
   * @param factors by varying term
   */
  record Affine(Map<Term, Polynomial> factors, Polynomial rest) {}

  /** Null if two varying terms are multiplied. */
  @Nullable Affine affine() {
    Map<Term, Polynomial> factors = new LinkedHashMap<>();
    Polynomial rest = ZERO;
    for (Map.Entry<List<Term>, Long> monomial : monomials.entrySet()) {
      List<Term> varying = Lists.filter(monomial.getKey(), term -> !term.uniform());
      Polynomial factor =
          new Polynomial(
              Map.of(Lists.filter(monomial.getKey(), Term::uniform), monomial.getValue()));
      if (varying.size() > 1) {
        return null;
      } else if (varying.isEmpty()) {
        rest = rest.plus(factor);
      } else {
        factors.merge(varying.get(0), factor, Polynomial::plus);
      }
    }
    return new Affine(factors, rest);
  }

  /** The test that it is not negative; null if one of its terms has no code. */
  @Nullable Expr isNatural() {
    Map<List<Term>, Long> positive = new LinkedHashMap<>(monomials);
    positive.values().removeIf(factor -> factor < 0);
    Polynomial gains = new Polynomial(positive);
    return Lists.all(monomials.keySet(), product -> Lists.all(product, term -> term.code != null))
        ? Exprs.binary(Operator.GREATER_EQUAL, gains.toExpr(), gains.minus(this).toExpr())
        : null;
  }
}
