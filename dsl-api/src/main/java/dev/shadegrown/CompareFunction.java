package dev.shadegrown;

/** When a new or reference value passes against a stored one. */
public enum CompareFunction {
  /** Never. */
  NEVER,
  /** If it is less. */
  LESS,
  /** If it is equal. */
  EQUAL,
  /** If it is less or equal. */
  LESS_EQUAL,
  /** If it is greater. */
  GREATER,
  /** If it differs. */
  NOT_EQUAL,
  /** If it is greater or equal. */
  GREATER_EQUAL,
  /** Always. */
  ALWAYS
}
