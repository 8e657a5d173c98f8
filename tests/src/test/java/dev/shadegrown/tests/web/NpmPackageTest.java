package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.shadegrown.tests.web.Exports.npm;
import static dev.shadegrown.tests.web.Exports.read;
import static dev.shadegrown.tests.web.Exports.tsc;

import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Page;
import dev.shadegrown.testkit.Scratch;
import dev.shadegrown.testkit.Shaders;
import dev.shadegrown.tests.outside.Installation;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Packs the installed launcher's export with npm, installs it in a project, and uses it from there.
 */
class NpmPackageTest {
  private static final String SCALE =
      """
      package demo; import dev.shadegrown.*;

      @Shader
      public record Scale(float factor, float[] values) {
        @ComputeEntry
        void run(@dev.shadegrown.Index int i) {
          float secretSauce = util.Maths.cube(values[i]);
          if (secretSauce > 100) {
            values[i] = -17;
          } else if (secretSauce > 1) {
            values[i] = secretSauce * factor;
          }
        }
      }
      """;

  private static final String MATHS =
      "package util;"
          + "\n".repeat(40)
          + """
          public class Maths {
            public static float cube(float x) {
              float square = x * x;
              return square * x;
            }
          }
          """;

  private static final String PAINT =
      """
      package demo; import dev.shadegrown.*;
      @Shader public record NAME(float unusedTint) {
        @FragmentEntry Vec4 color() { return new Vec4(unusedTint, 0f, 0f, 1f); }
      }
      """;

  private static final Path PROJECT = Scratch.folder().resolve("my app");
  private static final Path INSTALLED = PROJECT.resolve("node_modules/@acme/shaders");

  @BeforeAll
  static void packAndInstall() {
    Path export = export();
    Scratch.write(PROJECT.resolve("package.json"), "{\"type\": \"module\"}");
    runNpm("pack", export);
    runNpm("install", "--offline", "--no-audit", "acme-shaders-1.2.0-beta.1.tgz");
  }

  @Test
  void thePackageHoldsNoJavaSourceAndValidShaders() {
    for (Path file : Scratch.filesUnder(INSTALLED)) {
      assertWithMessage("%s", file).that(read(file)).doesNotContain("util.Maths.cube");
    }
    Shaders.validate(INSTALLED);
  }

  @Test
  void typesResolveThroughEachKindOfImport() {
    Scratch.write(
        PROJECT.resolve("types.ts"),
        """
        import { Scale, demo_Index, demo_Package } from "@acme/shaders";
        import { wgsl } from "@acme/shaders/Paint";
        import { glsl } from "@acme/shaders/Paint.js";
        export const texts: string[] = [wgsl, glsl.color, demo_Index.wgsl, demo_Package.wgsl];
        // @ts-expect-error: it lacks the buffer.
        Scale.bind(await Scale.requestDevice(), { factor: 2 });
        """);
    tsc(
            List.of(
                "--strict --noEmit --target es2022 --module nodenext --skipDefaultLibCheck"
                    .split(" ")),
            "types.ts")
        .in(PROJECT)
        .run()
        .succeeded();
  }

  @Test
  void viteKeepsOnlyWhatIsUsedAndItRuns() {
    Scratch.write(PROJECT.resolve("index.html"), "<script type=module src=main.js></script>");
    Scratch.write(
        PROJECT.resolve("main.js"),
        """
        import { Scale } from "@acme/shaders";
        import code from "@acme/shaders/Scale.wgsl?raw";
        const device = await Scale.requestDevice();
        const values = Scale.buffers.values.createBuffer(device, [1, 2, 5]);
        Scale.bind(device, { factor: 3, values }).run(3);
        window.result = `${await values.read()} ${code.startsWith(Scale.wgsl)}`;
        """);
    Command.of(Tools.node(), npm("vite").resolve("bin/vite.js"), "build", "--base", "./")
        .in(PROJECT)
        .run()
        .succeeded();
    String bundle = read(Scratch.filesUnder(PROJECT.resolve("dist/assets")).getFirst());
    for (String unused : List.of("unusedTint", "#version", "drawArrays", "texImage2D")) {
      assertThat(read(INSTALLED.resolve("Paint.js")) + read(INSTALLED.resolve("shadegrown.js")))
          .contains(unused);
      assertWithMessage(unused).that(bundle.contains(unused)).isFalse();
    }
    try (Page page = Browser.shared().open(PROJECT.resolve("dist/index.html"))) {
      Exports.await(page, "window.result");
      assertThat(page.evaluate("return window.result;").getAsString()).isEqualTo("1,24,-17 true");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nodesOwnReaderFindsEachStatementsJavaLine(boolean minify) {
    Path export = minify ? export("--minify") : INSTALLED;
    Map<String, String> lines =
        Map.of(
            "-17", "demo/Scale.java:9",
            "> ?1\\b", "demo/Scale.java:10",
            "\\* ?\\w+\\.\\w+;", "demo/Scale.java:11",
            "@compute", "demo/Scale.java:6",
            "return \\w+ ?\\*", "util/Maths.java:44");
    String script =
        """
        const fs = require("fs"), { SourceMap } = require("module");
        const code = fs.readFileSync("Scale.wgsl", "utf8");
        const json = JSON.parse(fs.readFileSync(/sourceMappingURL=(.*)/.exec(code)[1], "utf8"));
        if (json.sourcesContent) throw new Error("it holds source text");
        for (const pattern of process.argv.slice(1)) {
          const before = code.slice(0, code.search(pattern)).split("\\n");
          const found = new SourceMap(json).findEntry(before.length - 1, before.at(-1).length);
          console.log(`${found.originalSource}:${found.originalLine + 1}`);
        }
        """;
    List<String> patterns = List.copyOf(lines.keySet());
    Command node = Command.of(Tools.node(), "-e", script, "--", patterns).in(export);
    assertThat(node.run().succeeded().out().lines().toList())
        .isEqualTo(patterns.stream().map(lines::get).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Shaders", "a b", "@acme", "a@1.2", "../a", "a\"@1.0.0"})
  void aNameThatNpmWouldRefuseIsAnError(String name) {
    Javac javac = new Javac().source(PAINT).options("-Ashadegrown.export=" + Scratch.folder());
    assertThat(javac.options("-Ashadegrown.npm=" + name).compileInMemory())
        .hadErrorContaining("takes a package's name");
  }

  private static Path export(String... options) {
    Path folder = Scratch.folder();
    Scratch.write(folder.resolve("src/demo/Scale.java"), SCALE);
    Scratch.write(folder.resolve("src/util/Maths.java"), MATHS);
    for (String name : List.of("Paint", "Index", "Package")) {
      Scratch.write(folder.resolve("src/demo/" + name + ".java"), PAINT.replace("NAME", name));
    }
    List<String> npm = List.of("--npm", "@acme/shaders@1.2.0-beta.1");
    Installation.get()
        .launcher(folder, "export", npm, List.of(options), "src", "-d", "package")
        .run()
        .succeeded();
    return folder.resolve("package");
  }

  private static void runNpm(Object... arguments) {
    Command.of(Tools.npm(), "--no-update-notifier", "--cache", Scratch.folder(), List.of(arguments))
        .env("PATH", Tools.node().getParent() + File.pathSeparator + System.getenv("PATH"))
        .in(PROJECT)
        .run()
        .succeeded();
  }
}
