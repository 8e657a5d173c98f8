package dev.shadegrown.cli.check;

import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuOptions;
import java.util.List;
import java.util.function.Consumer;

/**
 * One line of the report.
 *
 * @param needs the features without which it does not apply
 * @param options how its device is opened
 * @param body throws if the device gives a wrong answer
 */
record Check(String name, List<Feature> needs, GpuOptions options, Consumer<Gpu> body) {
  Check(String name, Consumer<Gpu> body) {
    this(name, List.of(), GpuOptions.DEFAULT, body);
  }

  Check needing(Feature... features) {
    return new Check(name, List.of(features), options, body);
  }

  Check without(Feature feature) {
    return new Check(name, needs, options.without(feature), body);
  }
}
