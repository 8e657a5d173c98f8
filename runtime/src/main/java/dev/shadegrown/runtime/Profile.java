package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNullElse;

import dev.shadegrown.runtime.transfer.Profiler;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The time that the device spent on each dispatch and each render pass of some work.
 *
 * @param sections in the order in which they ran
 */
public record Profile(List<Section> sections) {
  /**
   * One dispatch or render pass.
   *
   * @param name the shader and its entry, or the label of the pass, which by default is {@code
   *     render}
   * @param time by the device's own clock
   */
  public record Section(String name, Duration time) {}

  static Profile of(List<Profiler.Section> timed) {
    if (!timed.isEmpty() && timed.stream().allMatch(section -> section.time() == null)) {
      throw new UnsupportedOperationException(
          "the work ran, but the driver gave no timestamps for it, as happens on macOS 26; time it"
              + " with System.nanoTime() around the work and gpu.finish()");
    }
    return new Profile(
        timed.stream()
            .map(each -> new Section(each.name(), requireNonNullElse(each.time(), Duration.ZERO)))
            .toList());
  }

  /** Returns the time of all sections together. */
  public Duration total() {
    return sections.stream().map(Section::time).reduce(Duration.ZERO, Duration::plus);
  }

  /** Returns a line for each name, with how often it ran and its time in all. */
  @Override
  public String toString() {
    StringBuilder table = new StringBuilder();
    sections.stream()
        .collect(
            Collectors.groupingBy(
                Section::name,
                LinkedHashMap::new,
                Collectors.summarizingLong(s -> s.time.toNanos())))
        .forEach(
            (name, times) ->
                table.append(
                    String.format(
                        Locale.ROOT,
                        "%10.3f ms %6d x %s%n",
                        times.getSum() / 1e6,
                        times.getCount(),
                        name)));
    return table.toString();
  }
}
