package dev.shadegrown.processor;

import java.util.Map;
import java.util.Set;

/**
 * The processor's {@code -A} options.
 *
 * @param layouts whether to print each buffer's layout, with its padding
 * @param trace whether an internal failure shows its stack trace
 */
record Options(boolean layouts, boolean trace) {
  private static final String LAYOUTS = "shadegrown.layouts";
  private static final String TRACE = "shadegrown.trace";

  static final Set<String> NAMES = Set.of(LAYOUTS, TRACE);

  static Options of(Map<String, String> given) {
    return new Options(flag(given, LAYOUTS), flag(given, TRACE));
  }

  private static boolean flag(Map<String, String> given, String name) {
    return given.containsKey(name) && !"false".equals(given.get(name));
  }
}
