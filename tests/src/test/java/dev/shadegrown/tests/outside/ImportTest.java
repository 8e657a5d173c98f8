package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.testkit.Command.Result;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Follows the manual's page on WGSL with the launcher. */
class ImportTest {
  private static final String PAGE = "docs/wgsl.md";
  private static final String FALL = Manual.block(PAGE, "struct Particle");

  private final Path folder = Scratch.folder();
  private final Path copy = folder.resolve("app/fall.wgsl");
  private final Path declaration = folder.resolve("app/Fall.java");

  private Result launch(Object... arguments) {
    return Installation.get().launcher(folder, arguments).run();
  }

  private Result importing(String wgsl) {
    Scratch.write(folder.resolve("fall.wgsl"), wgsl);
    return launch("import", "fall.wgsl", "-d", "app");
  }

  @Test
  void goesFromAFileToARunningProgram() {
    importing("\uFEFF" + FALL.replace("\n", "\r\n")).succeeded();
    assertThat(Manual.read(declaration)).contains(Manual.block(PAGE, "record Fall"));
    Scratch.write(folder.resolve("app/Drop.java"), Manual.block(PAGE, "class Drop"));
    assertThat(launch("run", "app/Drop.java").succeeded().out()).isEqualTo("98.0\n88.0\n");

    Scratch.write(copy, FALL.replace("  gravity:", "  drag: f32,\n  gravity:"));
    assertThat(launch("run", "app/Drop.java").err())
        .startsWith(Manual.block(PAGE, "[wgsl-mismatch]"));
  }

  @Test
  void replacesOnlyWhatNobodyHasEdited() {
    importing(FALL).succeeded();
    String newer = FALL.replace("delta_time", "dt");
    importing(newer).succeeded();
    assertThat(Manual.read(declaration)).contains("float dt");

    for (Path file : new Path[] {copy, declaration}) {
      String before = Manual.read(file);
      Scratch.write(file, before + "// Mine.\n");
      Result refused = importing(FALL);
      assertThat(refused.exit()).isEqualTo(1);
      assertThat(refused.err()).contains(file.getFileName() + " has been edited");
      assertThat(Manual.read(file)).endsWith("// Mine.\n");
      assertThat(Manual.read(copy)).startsWith(newer);
      Scratch.write(file, before);
    }
  }

  @Test
  void aMalformedFileGetsItsLineAndNothingIsWritten() {
    Result result = importing(FALL.replace("f32,", "f32;"));
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).startsWith("fall.wgsl:5:18: error: expected ',' or '}'");
    assertThat(folder.resolve("app").toFile().exists()).isFalse();
  }
}
