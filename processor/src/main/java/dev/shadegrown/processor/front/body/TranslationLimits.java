package dev.shadegrown.processor.front.body;

/** Bounds, far above real use, past which compilers and drivers downstream would hang or crash. */
final class TranslationLimits {
  static final int TREE_DEPTH = 4_000;
  static final int CALL_DEPTH = 100;
  static final int SPECIALISATIONS = 10_000;

  /** Drivers inline every call. */
  static final int INLINED_STATEMENTS = 500_000;

  /** WGSL's limit on parameters. */
  static final int LEAVES = 255;

  static final int SHAPE_PARTS = 5_000;

  /** Tint builds no longer array from a constructor. */
  static final int ARRAY_ELEMENTS = 32_767;

  /** WGSL cannot size a local array by an override, so portable code gives it this much room. */
  static final int PORTABLE_LENGTH = 256;

  /** Past this, drivers take many seconds over an array, since each invocation has its own. */
  static final int QUICK_ARRAY_ELEMENTS = 4_096;

  /** A GPU sets the stack aside for every invocation that it can hold, which may be 250,000. */
  static final int STACK_BYTES = 65_536;

  private TranslationLimits() {}
}
