package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;

import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Page;
import dev.shadegrown.testkit.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a second export does to the folder of the first. */
class FolderTest {
  private static final String NO_SHADER = "@dev.shadegrown.ShaderLibrary class None {}";

  private final Path folder = Scratch.folder().resolve("my shaders");

  private static String shader(String packageName, String name, int value) {
    return """
    package %s;
    import dev.shadegrown.*;
    /** Fills
     * in. */
    @Shader public record %s(Shared shared, int[] out) {
      @BindGroup public record Shared(int[] in) {}
      @ComputeEntry void run(@Index int i) { out[i] = shared.in()[i] + %s; }
    }
    """
        .formatted(packageName, name, value);
  }

  private static Javac export(Path to, String... sources) {
    Javac javac = new Javac().options("-Ashadegrown.export=" + to);
    Stream.of(sources).forEach(javac::source);
    return javac;
  }

  private static Map<String, String> contents(Path root) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(root)) {
      all.skip(1)
          .forEach(
              file ->
                  files.put(
                      root.relativize(file).toString(),
                      Files.isDirectory(file) ? "" : Exports.read(file)));
    }
    return files;
  }

  @Test
  void theBytesDependOnTheSourceAlone() throws IOException {
    export(folder, shader("a", "Init", 1), shader("b", "Two", 2)).run().succeeded();
    Path other = Scratch.folder();
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR"));
    try {
      export(
              other,
              shader("b", "Two", 2).replace("\n", "\r\n"),
              shader("a", "Init", 1).replace("  @", "\t@"))
          .run()
          .succeeded();
    } finally {
      Locale.setDefault(before);
    }
    assertThat(contents(other)).isEqualTo(contents(folder));
    assertThat(contents(folder).keySet())
        .containsAtLeast(
            "Init.js",
            "Init.d.ts",
            "Init.wgsl",
            "Init.json",
            "Init.run.comp",
            "Init_Shared.js",
            "index.html");
  }

  @Test
  void onlyItsOwnUneditedFilesAreRemoved() throws IOException {
    export(folder, shader("a", "Old", 1)).run().succeeded();
    Scratch.write(folder.resolve("Mine.js"), "mine");
    Scratch.write(folder.resolve("Old.wgsl"), "edited");
    Scratch.write(
        folder.resolve("Old.js"), Exports.read(folder.resolve("Old.js")).replace("\n", "\r\n"));
    export(folder, shader("a", "Fresh", 1)).run().succeeded();
    assertThat(contents(folder).keySet().stream().filter(name -> name.startsWith("Old")).toList())
        .containsExactly("Old.wgsl");

    export(folder, NO_SHADER).run().succeeded();
    assertThat(contents(folder)).containsExactly("Mine.js", "mine", "Old.wgsl", "edited");
  }

  @Test
  void aFileInTheWayStopsTheExportButAPageDoesNot() throws IOException {
    Scratch.write(folder.resolve("index.html"), "my page");
    Scratch.write(folder.resolve("Fill.js"), "my code");
    assertThat(export(folder, shader("a", "Fill", 1)).compileInMemory())
        .hadErrorContaining("Fill.js was not written by the export, and would be lost");
    assertThat(contents(folder)).containsExactly("index.html", "my page", "Fill.js", "my code");

    Files.delete(folder.resolve("Fill.js"));
    assertThat(export(folder, shader("a", "Fill", 1)).compileInMemory())
        .hadNoteContaining("the exported page is shadegrown.html");
    assertThat(contents(folder)).containsEntry("index.html", "my page");
    assertThat(contents(folder)).containsKey("shadegrown.html");
  }

  @Test
  void aFailedBuildChangesNothing() throws IOException {
    export(folder, shader("a", "Fill", 1)).run().succeeded();
    Map<String, String> before = contents(folder);
    assertThat(
            export(
                    folder,
                    shader("a", "Fill", 2)
                        .replace("+ 2", "+ \"\".hashCode() + (int) Math.random()"),
                    shader("a", "Good", 1))
                .compileInMemory())
        .failed();
    assertThat(contents(folder)).isEqualTo(before);
    assertThat(export(folder.resolve("Fill.js"), shader("a", "Fill", 1)).compileInMemory())
        .hadErrorContaining("is a file; export to a folder");
  }

  @Test
  void anIncrementalBuildWithANameClashEqualsAFullOne() throws IOException {
    String first = shader("a", "Fill", 1);
    String second = shader("b.c", "FILL", 2);
    String third = shader("d", "Shadegrown", 3);
    Path classes = export(folder, first).run().succeeded().output();
    Map<String, String> alone = contents(folder);
    export(folder, second, third).library(classes).run().succeeded();
    Path full = Scratch.folder();
    export(full, first, second, third).run().succeeded();
    assertThat(contents(folder)).isEqualTo(contents(full));
    assertThat(contents(folder).keySet())
        .containsAtLeast("a/Fill.js", "b.c/FILL.js", "d/Shadegrown.js");

    String script =
        """
        const gpu = await device();
        const results = [];
        for (const path of ["a/Fill.js", "b.c/FILL.js", "d/Shadegrown.js"]) {
          const { bind, buffers, Shared } = await import(input + path);
          const out = buffers.out.zeroBuffer(gpu, 1);
          bind(gpu, { out, shared: Shared.bind(gpu, { in: Shared.buffers.in.createBuffer(gpu, [10]) }) }).run(1);
          results.push(...await out.read());
        }
        return results;
        """;
    assertThat(
            Browser.shared().evaluate(script, Browser.shared().serve(folder).toString()).toString())
        .isEqualTo("[11,12,13]");
    try (Page page = Browser.shared().open(folder.resolve("index.html"))) {
      Exports.await(page, "document.querySelectorAll('nav a').length === 3");
    }

    export(folder, NO_SHADER).library(classes).run().succeeded();
    assertThat(contents(folder)).isEqualTo(alone);
  }
}
