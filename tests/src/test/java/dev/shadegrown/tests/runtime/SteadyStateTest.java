package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.testkit.Command;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** For a long run, set {@code -Dshadegrown.frames=100000}. */
final class SteadyStateTest {
  private static final int FRAMES = Integer.getInteger("shadegrown.frames", 600);

  private static List<String> values(String output, String name) {
    return output
        .lines()
        .filter(line -> line.startsWith(name + "="))
        .map(line -> line.substring(name.length() + 1))
        .toList();
  }

  @Test
  void loopsNeitherAllocateNorLeak() {
    // A heap of fixed size leaves native memory as the only thing that can grow.
    String output =
        Command.java(
                "-Xms96m",
                "-Xmx96m",
                "-XX:+AlwaysPreTouch",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                System.getProperty("java.class.path"),
                SteadyLoops.class.getName(),
                FRAMES)
            .limit(Duration.ofHours(1))
            .run()
            .succeeded()
            .out();
    assertWithMessage(output).that(values(output, "allocated")).containsExactly("0");
    List<String> objects = values(output, "objects");
    assertWithMessage(output).that(objects.get(2)).isEqualTo(objects.get(1));
    List<String> resident = values(output, "resident");
    assertWithMessage(output)
        .that(Long.parseLong(resident.get(2)) - Long.parseLong(resident.get(1)))
        .isLessThan(8 << 10);
    assertThat(values(output, "freed").getFirst()).startsWith("true");
  }
}
