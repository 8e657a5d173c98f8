package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Command;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What a fresh JVM does as it opens its first device. */
final class StartTest {
  /** Opens two devices. */
  public static void main(String[] args) {
    Gpu.open().close();
    try (Gpu gpu = Gpu.open()) {
      OnGpu.assertWorks(gpu);
      System.out.print(gpu.adapter().type());
    }
  }

  private static Command child() {
    return Command.java(
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        System.getProperty("java.class.path"),
        StartTest.class.getName());
  }

  @Test
  void saysOnceThatItRunsInSoftware() {
    Command.Result result = child().run().succeeded();
    assertThat(result.err().lines().filter(line -> line.contains("in software")).count())
        .isEqualTo(result.out().equals("SOFTWARE") ? 1 : 0);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void saysWhatToInstallWhenThereIsNoAdapter(@TempDir Path folder) {
    Command.Result result = child().env("VK_DRIVER_FILES", folder.resolve("none.json")).run();
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).contains("GpuException: no GPU adapter");
    assertThat(result.err()).contains("mesa-lavapipe");
  }
}
