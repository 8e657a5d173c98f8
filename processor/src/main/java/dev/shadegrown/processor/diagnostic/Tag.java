package dev.shadegrown.processor.diagnostic;

import java.util.Locale;

/** A kind of diagnostic. Each stage lists its own in an enum. */
public interface Tag {
  /** The enum constant's name. */
  String name();

  /** What the diagnostic refuses, for the manual. */
  String summary();

  /** How to mend it, for the manual. */
  String fix();

  /** The stable spelling that messages show in brackets. */
  default String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
