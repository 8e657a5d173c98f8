package dev.shadegrown.processor.ir.pass;

/** What a pass promises of its result, beyond types and scopes, and later passes keep. */
public enum Invariant {
  /** A call with effects is the whole value of a statement. */
  PURE_EXPRESSIONS,
  /** No {@code Report} is left, and every {@code Evaluate} is a call. */
  CHECKS_INSERTED,
  /** No variant flag is read. */
  ONE_VARIANT,
  /** No {@code PARAM} is read: buffers are reached through their stored types. */
  BUFFERS_LOWERED,
  /** Each built-in input that a function reads is one of its own parameters, or spelled out. */
  INPUTS_DECLARED,
  /** No {@code Block} is left, and a jump names the innermost statement that it can. */
  STRUCTURED_JUMPS
}
