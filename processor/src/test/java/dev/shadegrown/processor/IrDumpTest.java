package dev.shadegrown.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IrDumpTest {
  @TempDir Path root;

  private Project project() throws IOException {
    return new Project(root).with("app.S", Project.shader("i % 7"));
  }

  @Test
  void writesTheIrAfterEachPass() throws IOException {
    Path folder = root.resolve("my dumps/ir");
    project().build("-Ashadegrown.dump=" + folder);
    String dump = Files.readString(folder.resolve("app.S.ir"));
    assertThat(dump)
        .startsWith(
            "=== front/Translator\nbinding out: int[]\nfn run(i: int) {\n  out[i] = i % 7\n}\n");
    assertThat(dump)
        .contains("=== portable/FlagFolding (no change)\n=== portable/CheckInsertion\n");
    assertThat(dump).contains("=== glsl run/GlslMain\n");
  }

  @Test
  void saysWhyItCannot() throws IOException {
    Path file = Files.writeString(root.resolve("a file"), "");
    assertThat(project().compile("-Ashadegrown.dump=" + file))
        .contains("[output] the IR cannot be written to " + file);
    assertThat(project().compile("-Ashadegrown.dump")).contains("-Ashadegrown.dump takes a folder");
  }

  @Test
  void validatesInTestsUnlessToldNotTo() {
    assertThat(Options.of(Map.of(), problem -> {}).validate()).isTrue();
    assertThat(Options.of(Map.of("shadegrown.validate", "false"), problem -> {}).validate())
        .isFalse();
  }
}
