package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.gson.JsonElement;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs each function of {@code cases.js} in Chromium. */
class ModulesTest {
  private static final String RUN =
      """
      const modules = {};
      for (const name of input.modules) modules[name] = await import(`${input.export}${name}.js`);
      const gpu = await device();
      gpu.pushErrorScope("validation");
      await (await import(input.cases))[input.name](gpu, modules);
      const error = await gpu.popErrorScope();
      if (error) throw new Error(error.message);
      """;

  @TestFactory
  Stream<DynamicTest> readable() {
    return cases(Exports.samples());
  }

  /** The export's GLSL is for browsers, whatever the build wants beside its classes. */
  @TestFactory
  Stream<DynamicTest> minifiedInADesktopBuild() {
    Path folder =
        Exports.export(
            Exports.RESOURCES.resolve("Samples.java"),
            Scratch.folder(),
            "-Ashadegrown.minify=true",
            "-Ashadegrown.glsl=desktop",
            "-Ashadegrown.glslVersionLine=false");
    for (String file :
        List.of(
            "Engine.js", "Engine.wgsl", "Engine.json", "Engine.fragment.frag", "shadegrown.js")) {
      assertThat(Exports.read(folder.resolve(file)).length())
          .isLessThan(Exports.read(Exports.samples().resolve(file)).length());
    }
    return cases(folder);
  }

  private static Stream<DynamicTest> cases(Path folder) {
    Browser browser = Browser.shared();
    String cases = browser.serve(Exports.RESOURCES).resolve("cases.js").toString();
    String export = browser.serve(folder).toString();
    List<String> modules =
        List.of(
            "Copy",
            "Engine",
            "Gradient",
            "Graph",
            "Halves",
            "Hostile",
            "Packed4",
            "Palette",
            "Quad",
            "Scale",
            "Sprite",
            "Table",
            "Totals",
            "Visit");
    return browser
        .evaluate("return Object.keys(await import(input));", cases)
        .getAsJsonArray()
        .asList()
        .stream()
        .map(JsonElement::getAsString)
        .map(
            name ->
                dynamicTest(
                    name,
                    () ->
                        browser.evaluate(
                            RUN,
                            Map.of(
                                "cases", cases, "export", export, "modules", modules, "name",
                                name))));
  }
}
