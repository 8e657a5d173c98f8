package dev.shadegrown.processor.lower.check;

/** What a lowering of a function does where Java would throw. */
enum CheckMode {
  /** Nothing. */
  UNCHECKED,
  /** It notes the site and the operands of the first failure. */
  PRECISE,
  /** It only raises a flag, after which the invocation is run again, precisely. */
  QUICK
}
