package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.internal.Operation;
import dev.shadegrown.processor.analyse.access.Term.Op;
import dev.shadegrown.processor.analyse.access.Term.Variation;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes terms. Integer conversions vanish, and vectors are taken apart where that is plain. */
final class Terms {
  /** Keeps the recursion over a term shallow. */
  private static final int MAX_DEPTH = 100;

  private record Key(Object key, List<Term> operands) {}

  private final Map<Key, Term> made = new HashMap<>();

  /** What two expressions must share, besides their operands, to be the same operation. */
  static Object operation(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return literal.value();
    } else if (expr instanceof Expr.Read read) {
      return read.variable();
    } else if (expr instanceof Expr.Binary binary) {
      boolean signMatters =
          binary.op().comparison() || binary.op().divides() || binary.op() == Operator.SHIFT_RIGHT;
      return signMatters && binary.left().type().scalar() == Scalar.UINT
          ? binary.op().symbol()
          : binary.op();
    } else if (expr instanceof Expr.Field field) {
      return field.member();
    } else if (expr instanceof Expr.Swizzle swizzle) {
      return swizzle.components();
    } else if (expr instanceof Expr.Unary unary) {
      return unary.symbol() == '!' ? Op.NOT : unary.symbol();
    } else if (expr instanceof Expr.Call call) {
      return call.callee();
    } else if (expr instanceof Expr.Apply apply) {
      Operation known = apply.builtin().operation();
      boolean signed = expr.type() == Scalar.INT;
      return signed && known == Operation.MIN
          ? Op.MIN
          : signed && known == Operation.MAX ? Op.MAX : apply.builtin();
    } else if (expr instanceof Expr.Select) {
      return Op.SELECT;
    } else if (expr instanceof Expr.Construct) {
      return Op.CONSTRUCT;
    }
    return expr instanceof Expr.Convert ? expr.type() : expr.getClass();
  }

  /** The {@code INT} code of a term that has some, or is arithmetic on such terms. */
  static Expr spell(Term term) {
    return term.code != null
        ? Exprs.convert(Scalar.INT, term.code)
        : Exprs.binary(
            (Operator) term.key, spell(term.operands.get(0)), spell(term.operands.get(1)));
  }

  Term of(int value) {
    return make(value, List.of(), Scalar.INT, Variation.UNIFORM, Exprs.of(value));
  }

  Term make(Object key, List<Term> operands, Type type, Variation own, @Nullable Expr code) {
    Key whole = new Key(key, operands);
    Term term = made.get(whole);
    if (term == null || !sameKind(term.type, type)) {
      term = new Term(key, operands, type, own, made.size(), code);
      if (term.depth > MAX_DEPTH) {
        term = new Term(new Object(), List.of(), type, Variation.UNKNOWN, made.size(), null);
      }
      made.put(made.containsKey(whole) ? new Key(new Object(), List.of()) : whole, term);
    }
    return term;
  }

  private static boolean sameKind(Type a, Type b) {
    return a.equals(b) || (Exprs.word(a) && Exprs.word(b) && size(a) == size(b));
  }

  private static int size(Type type) {
    return type instanceof Type.Vector vector ? vector.size() : 1;
  }

  /** Something that depends on its operands, and on more. */
  Term unknown(Object key, List<Term> operands, Type type) {
    return make(List.of(key), operands, type, Variation.UNKNOWN, null);
  }

  Term not(Term condition) {
    return condition.key == Op.NOT
        ? condition.operands.get(0)
        : make(Op.NOT, List.of(condition), Scalar.BOOL, Variation.UNIFORM, null);
  }

  Term binary(Operator op, Term left, Term right) {
    Type type = op.comparison() ? Scalar.BOOL : left.type;
    return make(op, List.of(left, right), type, Variation.UNIFORM, null);
  }

  Term select(Term condition, Term ifTrue, Term ifFalse) {
    return ifTrue == ifFalse
        ? ifTrue
        : make(
            Op.SELECT, List.of(condition, ifTrue, ifFalse), ifTrue.type, Variation.UNIFORM, null);
  }

  Term construct(Type type, List<Term> parts) {
    return make(Op.CONSTRUCT, parts, type, Variation.UNIFORM, null);
  }

  /** An operation with no effects, on operands that are already terms. */
  Term apply(Expr expr, List<Term> operands) {
    if (expr instanceof Expr.Convert && sameKind(expr.type(), operands.get(0).type)) {
      return operands.get(0);
    } else if (expr instanceof Expr.Swizzle swizzle) {
      List<Term> parts = new ArrayList<>();
      for (char name : swizzle.components().toCharArray()) {
        parts.add(component(operands.get(0), "xyzw".indexOf(name)));
      }
      return parts.size() == 1 ? parts.get(0) : construct(expr.type(), parts);
    } else if (expr instanceof Expr.Field field
        && operands.get(0).key == Op.CONSTRUCT
        && !operands.get(0).operands.isEmpty()) {
      return operands.get(0).operands.get(field.index());
    }
    return make(operation(expr), operands, expr.type(), Variation.UNIFORM, code(expr, operands));
  }

  private static @Nullable Expr code(Expr expr, List<Term> operands) {
    boolean safe =
        expr instanceof Expr.Binary binary
            ? !binary.op().divides()
                || Objects.requireNonNullElse(operands.get(1).intValue(), 0) > 0
            : !(expr instanceof Expr.Call || expr instanceof Expr.Index);
    List<Expr> codes = new ArrayList<>();
    for (Term operand : operands) {
      if (!safe || operand.code == null) {
        return null;
      }
      codes.add(Exprs.convert(expr.operands().get(codes.size()).type(), operand.code));
    }
    return safe ? expr.withOperands(codes) : null;
  }

  Term component(Term vector, int axis) {
    if (!(vector.type instanceof Type.Vector type)) {
      return vector;
    }
    List<Term> parts = vector.operands;
    if (vector.key == Op.CONSTRUCT && Lists.all(parts, part -> part.type instanceof Scalar)) {
      if (!parts.isEmpty() && sameKind(parts.get(0).type, type.element())) {
        return parts.get(parts.size() == 1 ? 0 : axis);
      }
    } else if (vector.key instanceof Operator op && Exprs.word(type)) {
      return binary(op, component(parts.get(0), axis), component(parts.get(1), axis));
    }
    Expr code = vector.code == null ? null : Exprs.component(vector.code, axis);
    return make("xyzw".charAt(axis), List.of(vector), type.element(), Variation.UNIFORM, code);
  }
}
