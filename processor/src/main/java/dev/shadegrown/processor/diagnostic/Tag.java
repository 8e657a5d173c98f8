package dev.shadegrown.processor.diagnostic;

import java.util.Locale;

/**
 * A kind of diagnostic. Each stage lists its own in an enum, whose constants are {@link Explained}.
 */
public interface Tag {
  /** The enum constant's name. */
  String name();

  /** The stable spelling that messages show in brackets. */
  default String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
