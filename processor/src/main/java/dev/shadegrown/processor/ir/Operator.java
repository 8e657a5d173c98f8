package dev.shadegrown.processor.ir;

import dev.shadegrown.internal.RangeOp;
import java.util.List;

/** Binary operators. Integer ones wrap; signedness follows the operands' type. */
public enum Operator {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  REMAINDER("%"),
  AND("&"),
  OR("|"),
  XOR("^"),
  SHIFT_LEFT("<<"),
  SHIFT_RIGHT(">>"),
  EQUAL("=="),
  NOT_EQUAL("!="),
  LESS("<"),
  LESS_EQUAL("<="),
  GREATER(">"),
  GREATER_EQUAL(">="),
  LOGICAL_AND("&&"),
  LOGICAL_OR("||");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  /** The operator with this spelling. */
  public static Operator of(String symbol) {
    return Lists.first(List.of(values()), op -> op.symbol.equals(symbol));
  }

  public String symbol() {
    return symbol;
  }

  public boolean comparison() {
    return compareTo(EQUAL) >= 0 && compareTo(GREATER_EQUAL) <= 0;
  }

  public boolean shift() {
    return this == SHIFT_LEFT || this == SHIFT_RIGHT;
  }

  public boolean bitwise() {
    return this == AND || this == OR || this == XOR;
  }

  public boolean logical() {
    return this == LOGICAL_AND || this == LOGICAL_OR;
  }

  public boolean divides() {
    return this == DIVIDE || this == REMAINDER;
  }

  /** The same operation on ranges of signed or unsigned words. */
  public RangeOp onRanges(boolean unsigned) {
    return RangeOp.valueOf(
        unsigned && (divides() || this == SHIFT_RIGHT) ? "UNSIGNED_".concat(name()) : name());
  }
}
