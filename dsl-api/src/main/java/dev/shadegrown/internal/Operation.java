package dev.shadegrown.internal;

/** The built-ins that the compiler reasons about. Passes know them by this, never by spelling. */
public enum Operation {
  /** One that the compiler knows only by its traits. */
  OTHER,
  /** The first operand has the result's type; a vector's other operands may be scalars. */
  MIN,
  MAX,
  CLAMP,
  ABS,
  SATURATE,
  FRACT,
  /** The whole number just below or just above a float. */
  WHOLE,
  /** A sine or a cosine. */
  SINUSOID,
  TEXTURE_SIZE,
  /** The long whose low word is an int, and whose high word is 0. */
  ZERO_EXTEND,
  ANY,
  ALL,
  /** Of the value if false, the value if true, and the condition. */
  SELECT,
  SMOOTHSTEP,
  LDEXP,
  EXTRACT_BITS,
  INSERT_BITS,
  /** A derivative down the screen, at any grain. */
  DERIVATIVE_Y,
  WORKGROUP_UNIFORM_LOAD,
  SUBGROUP_BALLOT,
  SUBGROUP_SHUFFLE,
  /** A shuffle up, down or by exclusive or, whose distance must be uniform. */
  SUBGROUP_SHUFFLE_RELATIVE,
  /** One atomic instruction, which gives the old value. */
  ATOMIC,
  /** An atomic addition of the second operand, which gives the new value. */
  ATOMIC_ADD_AND_GET,
  ATOMIC_INCREMENT_AND_GET,
  ATOMIC_DECREMENT_AND_GET,
  /** Combines the second operand into the storage slot that the first names. */
  ACCUMULATE,
  /** One word of the storage slot that the first operand names, as an atomic. */
  SLOT_WORD,
  /** The first bit of a byte, a short or a char in its {@link #SLOT_WORD}. */
  SLOT_SHIFT,
  /** The value of a {@link VariantFlag}. */
  VARIANT_FLAG
}
