package dev.shadegrown;

import java.util.Locale;

/** A programmable stage of a pipeline, in the order in which reflection lists them. */
public enum Stage {
  /** Runs for each vertex. */
  VERTEX,
  /** Runs for each fragment. */
  FRAGMENT,
  /** Runs for each invocation of a dispatch. */
  COMPUTE;

  /** Returns WebGPU's name, such as {@code vertex}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
