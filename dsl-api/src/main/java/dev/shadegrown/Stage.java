package dev.shadegrown;

/** A programmable stage of a pipeline. */
public enum Stage {
  /** Runs for each vertex. */
  VERTEX,
  /** Runs for each fragment. */
  FRAGMENT,
  /** Runs for each invocation of a dispatch. */
  COMPUTE
}
