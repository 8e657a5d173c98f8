package dev.shadegrown.processor.ir;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.List;

/** An expression. A {@code Read} under any {@code Field}s and {@code Index}es is also a place. */
public sealed interface Expr {
  Type type();

  /** The operands, in evaluation order. */
  default List<Expr> operands() {
    return List.of();
  }

  /** The same operation on other operands. */
  default Expr withOperands(List<Expr> operands) {
    return this;
  }

  /**
   * A scalar or an enum constant.
   *
   * @param value a Boolean, Float, Long or Double; an Integer for all else (bits, or the ordinal)
   */
  record Literal(Type type, Object value) implements Expr {}

  /** A variable; for a {@code POINTER}, what it points to. */
  record Read(Variable variable) implements Expr {
    @Override
    public Type type() {
      return variable.type();
    }
  }

  /** A struct's member. */
  record Field(Expr base, int index) implements Expr {
    public Type.Member member() {
      return ((Type.Struct) base.type()).members().get(index);
    }

    @Override
    public Type type() {
      return member().type();
    }

    @Override
    public List<Expr> operands() {
      return List.of(base);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Field(operands.get(0), index);
    }
  }

  /** An array's element, a matrix's column or a vector's component. */
  record Index(Expr base, Expr index, Check check) implements Expr {
    /** An access with a check of its own. */
    public Index(Expr base, Expr index, Span span) {
      this(base, index, Check.at(span));
    }

    public Span span() {
      return check.span();
    }

    @Override
    public Type type() {
      return base.type().indexed();
    }

    @Override
    public List<Expr> operands() {
      return List.of(base, index);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Index(operands.get(0), operands.get(1), check);
    }
  }

  /** One to four components of a vector, spelled in {@code xyzw}. */
  record Swizzle(Expr base, String components) implements Expr {
    @Override
    public Type type() {
      Scalar element = base.type().scalar();
      return components.length() == 1 ? element : new Type.Vector(element, components.length());
    }

    @Override
    public List<Expr> operands() {
      return List.of(base);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Swizzle(operands.get(0), components);
    }
  }

  /** The {@code INT} length of a runtime-sized array. */
  record Length(Expr array) implements Expr {
    @Override
    public Type type() {
      return Scalar.INT;
    }

    @Override
    public List<Expr> operands() {
      return List.of(array);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Length(operands.get(0));
    }
  }

  /** {@code -}, {@code ~} or {@code !} on a scalar or a vector; never {@code -} on unsigned. */
  record Unary(char symbol, Expr operand) implements Expr {
    @Override
    public Type type() {
      return operand.type();
    }

    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Unary(symbol, operands.get(0));
    }
  }

  /**
   * A binary operation. Both sides have one type, except that arithmetic may pair a vector with a
   * scalar, a matrix multiplies as in WGSL, and a shift count is {@code INT} or {@code UINT} of the
   * left side's size. Comparisons of vectors give vectors. {@code AND} and {@code OR} also take
   * booleans. The right side of a logical operator is safe to evaluate either way.
   */
  record Binary(Operator op, Expr left, Expr right, Type type, Span span, Check check)
      implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(left, right);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Binary(op, operands.get(0), operands.get(1), type, span, check);
    }
  }

  /** {@code ?:} on scalars, enums or vectors, whose arms are safe to evaluate either way. */
  record Select(Expr condition, Expr ifTrue, Expr ifFalse) implements Expr {
    @Override
    public Type type() {
      return ifTrue.type();
    }

    @Override
    public List<Expr> operands() {
      return List.of(condition, ifTrue, ifFalse);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Select(operands.get(0), operands.get(1), operands.get(2));
    }
  }

  /**
   * The target's own conversion between scalars, or vectors of one size. Between integer types and
   * enums it keeps the bits: the value is already in a narrow type's range. A 64-bit scalar also
   * converts to and from the two {@code INT}s that hold it.
   */
  record Convert(Type type, Expr operand) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Convert(type, operands.get(0));
    }
  }

  /**
   * A vector (from scalars and vectors, or one scalar for all), a matrix (from columns or scalars),
   * an array or a struct. With no operands, its zero value.
   */
  record Construct(Type type, List<Expr> operands) implements Expr {
    @Override
    public Expr withOperands(List<Expr> others) {
      return new Construct(type, others);
    }
  }

  /** A call; the operand for a {@code POINTER} parameter is the {@code Read} of a local place. */
  record Call(Signature callee, List<Expr> operands, Span span) implements Expr {
    @Override
    public Type type() {
      return callee.result();
    }

    @Override
    public Expr withOperands(List<Expr> others) {
      return new Call(callee, others, span);
    }
  }

  /** A built-in; an atomic or a resource operand is its place. */
  record Apply(Builtin builtin, List<Expr> operands, Type type, Span span) implements Expr {
    @Override
    public Expr withOperands(List<Expr> others) {
      return new Apply(builtin, others, type, span);
    }
  }
}
