package dev.shadegrown.processor.ir;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;

/** Lets a pass read a built-in input in an entry's body, whether or not the entry declares it. */
public final class SystemInputs {
  private static final Map<SystemValue, Variable> VARIABLES = new EnumMap<>(SystemValue.class);

  static {
    for (SystemValue value : SystemValue.values()) {
      VARIABLES.put(value, new Variable(value.wgsl(), value.type(), Variable.Kind.PARAMETER));
    }
  }

  private SystemInputs() {}

  /** The variable that stands for an input, in WGSL's type, until a target declares it. */
  public static Variable of(SystemValue value) {
    return requireNonNull(VARIABLES.get(value));
  }
}
