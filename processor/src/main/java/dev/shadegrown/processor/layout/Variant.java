package dev.shadegrown.processor.layout;

/** Who a shader's code is for. */
public enum Variant {
  /** The files that any host may use. */
  PUBLIC,
  /** The runtime's own code, which has run-time checks and exact lengths. */
  RUNTIME
}
