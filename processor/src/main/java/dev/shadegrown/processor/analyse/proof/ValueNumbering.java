package dev.shadegrown.processor.analyse.proof;

import dev.shadegrown.internal.Range;
import dev.shadegrown.internal.RangeOp;
import dev.shadegrown.processor.analyse.proof.Symbolic.Plain;
import dev.shadegrown.processor.analyse.proof.Symbolic.Word;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes values, so that equal operations on the same words are one word. */
final class ValueNumbering {
  /** A longer chain of operations is summed up by its range, or dropped. */
  private static final int MAX_DEPTH = 24;

  private static final int MAX_FACTORS = 5;

  final Formula formula;
  private final Map<Object, Word> words = new HashMap<>();

  ValueNumbering(Formula formula) {
    this.formula = formula;
  }

  /** Whether values of a type can bear on an index. */
  static boolean followed(Type type) {
    return Exprs.word(type) || type.scalar() == Scalar.BOOL || type instanceof Type.Struct;
  }

  /** The types of a vector's components or a struct's members; none for all else. */
  static List<Type> partsOf(Type type) {
    if (type instanceof Type.Struct struct) {
      return Lists.map(struct.members(), Type.Member::type);
    }
    return type instanceof Type.Vector vector
        ? Collections.nCopies(vector.size(), vector.element())
        : List.of();
  }

  Word of(int value) {
    return words.computeIfAbsent(value, unused -> new Word(formula.range(Range.of(value)), true));
  }

  /** A value as a word, of which nothing may be known. */
  Word word(Symbolic value) {
    return value instanceof Word word ? word : new Word(formula.any, false);
  }

  Symbolic unknown(Type type) {
    if (type instanceof Type.Struct || (type instanceof Type.Vector && Exprs.word(type))) {
      return new Symbolic.Parts(i -> unknown(partsOf(type).get(i)));
    }
    return Exprs.word(type) ? word(Plain.OPAQUE) : Plain.OPAQUE;
  }

  /** A scalar, or a vector or a struct of the parts that {@code maker} gives. */
  Symbolic each(Type type, IntFunction<Symbolic> maker) {
    if (!(type instanceof Type.Vector || type instanceof Type.Struct)) {
      return maker.apply(0);
    }
    List<Symbolic> parts = new ArrayList<>();
    for (int count = partsOf(type).size(); parts.size() < count; formula.spend(1)) {
      parts.add(maker.apply(parts.size()));
    }
    return new Symbolic.Parts(parts::get);
  }

  Word apply(RangeOp op, Symbolic left, Symbolic right, PathCondition pathCondition) {
    Word first = word(left);
    Word second = word(right);
    Word divisor = op == RangeOp.SUBTRACT ? divisorOfMultiple(first, second) : null;
    if (divisor != null) {
      return apply(RangeOp.REMAINDER, first, divisor, pathCondition);
    }
    Word result =
        words.computeIfAbsent(List.of(op, first, second), unused -> new Word(op, first, second));
    return result.depth > MAX_DEPTH ? new Word(pathCondition.range(result), false) : result;
  }

  /** The {@code n} of a word that is {@code a / n * n}; else null. */
  private static @Nullable Word divisorOfMultiple(Word a, Word multiple) {
    for (Word quotient : factors(multiple)) {
      if (quotient.op == RangeOp.DIVIDE && quotient.operands.get(0).equals(a)) {
        List<Word> rest = factors(multiple);
        rest.remove(quotient);
        if (Lists.all(factors(quotient.operands.get(1)), rest::remove) && rest.isEmpty()) {
          return quotient.operands.get(1);
        }
      }
    }
    return null;
  }

  /** Those of a product of a few. */
  private static List<Word> factors(Word word) {
    List<Word> factors = new ArrayList<>(List.of(word));
    for (int i = 0; i < factors.size() && factors.size() < MAX_FACTORS; ) {
      if (factors.get(i).op == RangeOp.MULTIPLY) {
        factors.addAll(factors.remove(i).operands);
      } else {
        i++;
      }
    }
    return factors;
  }

  static Symbolic not(Symbolic condition) {
    return choose(condition, Plain.FALSE, Plain.TRUE);
  }

  /** A boolean. */
  @SuppressWarnings("ReferenceEquality") // One object is one value.
  static Symbolic choose(Symbolic condition, Symbolic ifTrue, Symbolic ifFalse) {
    if (condition instanceof Symbolic.Choice negation
        && negation.ifTrue() == Plain.FALSE
        && negation.ifFalse() == Plain.TRUE) {
      return choose(negation.condition(), ifFalse, ifTrue);
    }
    // All that is opaque is one object, though not one value.
    boolean known = condition != Plain.OPAQUE;
    int depth = 1 + Math.max(depth(condition), Math.max(depth(ifTrue), depth(ifFalse)));
    return depth > MAX_DEPTH
        ? Plain.OPAQUE
        : new Symbolic.Choice(
            condition,
            known && ifTrue == condition ? Plain.TRUE : ifTrue,
            known && ifFalse == condition ? Plain.FALSE : ifFalse,
            depth);
  }

  /**
   * The value where two paths meet.
   *
   * @param condition holds on the first path and not on the second; opaque if there is none
   */
  @SuppressWarnings("ReferenceEquality") // One object is one value.
  Symbolic join(
      Type type,
      Symbolic condition,
      Symbolic a,
      PathCondition first,
      Symbolic b,
      PathCondition second) {
    if (a == b || !followed(type)) {
      return a == b ? a : Plain.OPAQUE;
    } else if (type == Scalar.BOOL) {
      return choose(condition, a, b);
    } else if (type instanceof Type.Vector || type instanceof Type.Struct) {
      List<Type> parts = partsOf(type);
      return each(type, i -> join(parts.get(i), condition, a.part(i), first, b.part(i), second));
    }
    int either =
        formula.apply(
            RangeOp.JOIN,
            first.ifReached(first.range(word(a))),
            second.ifReached(second.range(word(b))));
    return new Word(either, false);
  }

  private static int depth(Symbolic value) {
    return value instanceof Symbolic.Choice choice ? choice.depth() : 0;
  }
}
