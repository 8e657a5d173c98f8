package dev.shadegrown.reflect;

/** How one number is stored. All are little-endian. */
public enum ScalarType {
  F32,
  F16,
  I32,
  U32,
  /** A {@code long}: two 32-bit words, the low one first. */
  I64,
  /** A {@code double}: the bits of IEEE 754 binary64, held as a {@code long} is. */
  F64,
  /** A {@code short} in an array in a storage buffer. */
  I16,
  /** A {@code char} in an array in a storage buffer. */
  U16,
  /** A {@code byte} in an array in a storage buffer. */
  I8,
  /** A 32-bit word that is 0 for false, and anything else for true. */
  BOOL;

  /** Returns its size in bytes. */
  public int size() {
    return switch (this) {
      case I8 -> 1;
      case F16, I16, U16 -> 2;
      case F32, I32, U32, BOOL -> 4;
      case I64, F64 -> 8;
    };
  }

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
