package dev.shadegrown.tests.numbers;

import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.GpuOptions;

/** The options that choose how a device computes with longs and doubles. */
public final class Forms {
  public static final GpuOptions PORTABLE =
      GpuOptions.DEFAULT.without(Feature.SHADER_F64).without(Feature.SHADER_INT64);

  private Forms() {}
}
