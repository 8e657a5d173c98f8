package dev.shadegrown.reflect;

import java.util.Locale;

/** WebGPU's way of writing an enum value. */
final class Spelling {
  private Spelling() {}

  static String of(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
