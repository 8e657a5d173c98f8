package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs {@code doctor --check} on a driver that is right, and on one that is known to be wrong. */
class DoctorCheckTest {
  private final Command check = Installation.get().launcher(Scratch.folder(), "doctor", "--check");

  @Test
  void everyCheckPassesOnTheTestsDevice() {
    String report = check.run().succeeded().out();
    assertThat(report).containsMatch("(?s)Driver .*LARGE_TILES: a matrix product +ok.* 0 failed");
    assertThat(report).doesNotContain("plain code");
    assertThat(report).doesNotContain(System.getProperty("java.home"));
  }

  @Test
  @Tag("tools")
  void findsTheLoopFaultOfDebian12sLavapipe() {
    Tools.distributionLavapipe().forEach(check::env);
    Command.Result result = check.run();
    if (!result.out().contains("Mesa 22.")) {
      result.succeeded();
      return;
    }
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.out()).containsMatch("a loop of 2,000,000 iterations +FAILED\n.*65,535");
    assertThat(result.out()).contains(" 1 failed");
  }
}
