package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** ESLint on the JavaScript that we ship: its sources, and the modules of an export. */
class LintTest {
  private static final Path SOURCES =
      Exports.ROOT.resolve("processor/src/main/resources/dev/shadegrown/processor/emit/web");

  private static Command.Result eslint(Path folder) throws IOException {
    Path packages =
        Tools.nodeModules(
            "eslint@10.17.0",
            "@eslint/js@10.0.1",
            "eslint-plugin-import-x@4.20.5",
            "globals@17.15.1");
    // Node looks for the configuration's imports beside it.
    Path config = Scratch.folder().resolve("eslint.config.mjs");
    Files.copy(Exports.RESOURCES.resolve(config.getFileName()), config);
    Files.createSymbolicLink(config.resolveSibling("node_modules"), packages);
    return Command.of(
            Tools.node(),
            packages.resolve("eslint/bin/eslint.js"),
            "--max-warnings=0",
            "-c",
            config)
        .in(folder)
        .run();
  }

  @Test
  void theSourcesPass() throws IOException {
    eslint(SOURCES).succeeded();
  }

  @Test
  void anExportPasses() throws IOException {
    eslint(Exports.samples()).succeeded();
  }

  @Test
  void aCycleAndMissingNamesFail() throws IOException {
    Path folder = Scratch.folder();
    Scratch.write(folder.resolve("a.js"), "import { b } from './b.js'; export const a = b + c;");
    Scratch.write(folder.resolve("b.js"), "import { a, d } from './a.js'; export const b = a + d;");
    Command.Result result = eslint(folder);
    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.out()).contains("imports/no-cycle");
    assertThat(result.out()).contains("imports/named");
    assertThat(result.out()).contains("no-undef");
  }
}
