package dev.shadegrown.internal;

/**
 * A choice between two forms of a shader's code, which the runtime makes for each pipeline. The
 * portable code has every flag off.
 */
public enum VariantFlag {
  /** The device has {@code f64}. */
  NATIVE_F64,
  /** The device has {@code i64}. */
  NATIVE_I64
}
