package dev.shadegrown.tests.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shadegrown.runtime.Gpu;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.function.Consumer;

/** Runs work on a device that takes one schedule wherever it is safe. Its tests are isolated. */
final class ForcedSchedule {
  private ForcedSchedule() {}

  /** Returns what the device logged of its choices. */
  static String run(String schedule, boolean specialise, Consumer<Gpu> work) {
    Map<String, String> properties =
        Map.of(
            "shadegrown.schedule",
            schedule,
            "shadegrown.specialise",
            String.valueOf(specialise),
            "shadegrown.logSchedules",
            "true");
    properties.forEach(System::setProperty);
    PrintStream err = System.err;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, UTF_8));
    try (Gpu gpu = Gpu.open()) {
      work.accept(gpu);
    } finally {
      System.setErr(err);
      properties.keySet().forEach(System::clearProperty);
    }
    return log.toString(UTF_8);
  }
}
