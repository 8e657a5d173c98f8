package dev.shadegrown.processor.print;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.lower.target.Target;

/** How one language spells types and literals. */
interface Syntax {
  Target target();

  String type(Type type);

  /**
   * Spells a literal that has no name.
   *
   * @param typed whether it must state its type, since what is around it does not
   */
  String literal(Expr.Literal literal, boolean typed);

  /** Spells the bits of an unsigned integer. */
  static String unsigned(int bits) {
    return (bits >>> 28 == 0 ? Integer.toString(bits) : "0x" + Integer.toHexString(bits)) + "u";
  }

  /** The bits of a long or a double. */
  static long bits(Object wide) {
    return wide instanceof Double number ? Double.doubleToLongBits(number) : (Long) wide;
  }
}
