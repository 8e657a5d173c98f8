package dev.shadegrown.tests.web;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.shadegrown.setup.Tools;
import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Command;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.JsValue;
import dev.shadegrown.testkit.Page;
import dev.shadegrown.testkit.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the tests of the web export share. */
final class Exports {
  static final Path ROOT = Path.of(System.getProperty("shadegrown.root"));
  static final Path RESOURCES = ROOT.resolve("tests/src/test/resources/dev/shadegrown/tests/web");

  static final Path EXAMPLES = ROOT.resolve("examples/target/web");
  static final String DRAWN = "document.querySelector('canvas')?.dataset.drawn";

  private static Path samples;
  private static Path knobs;

  private Exports() {}

  /** The export of {@code Samples.java}. */
  static synchronized Path samples() {
    if (samples == null) {
      samples = export(RESOURCES.resolve("Samples.java"), Scratch.folder());
    }
    return samples;
  }

  /** The export of {@code Knobs.java}. */
  static synchronized Path knobs() {
    if (knobs == null) {
      knobs = export(RESOURCES.resolve("Knobs.java"), Scratch.folder());
    }
    return knobs;
  }

  /** Serves an export, and opens its page at a shader. */
  static Page open(Path export, String shader) {
    return open(export, shader, "");
  }

  static Page open(Path export, String shader, String firstScript) {
    Browser browser = Browser.shared();
    Page page = browser.open(browser.serve(export).resolve("index.html#" + shader), firstScript);
    await(page, "document.querySelector('h1')");
    return page;
  }

  static void show(Page page, String shader) {
    page.evaluate("location.hash = input;", shader);
    await(page, "document.querySelector('h1').textContent === " + JsValue.of(shader));
  }

  static List<String> shaderNames(Page page) {
    return page
        .evaluate(
            "return [...document.querySelectorAll('nav option:enabled')].map(it => it.value);")
        .getAsJsonArray()
        .asList()
        .stream()
        .map(JsonElement::getAsString)
        .toList();
  }

  static String text(Page page, String selector) {
    return page.evaluate("return document.querySelector(input).textContent;", selector)
        .getAsString();
  }

  /** Waits until the middle of the canvas has this colour on the screen. */
  static void awaitColor(Page page, int expected) {
    await(page, DRAWN);
    int seen = colorAt(page, 0.5, 0.5);
    for (int tries = 0; tries < 50 && distance(seen, expected) > 2; tries++) {
      await(page, DRAWN);
      seen = colorAt(page, 0.5, 0.5);
    }
    assertWithMessage("%s, not %s", Integer.toHexString(seen), Integer.toHexString(expected))
        .that(distance(seen, expected))
        .isAtMost(2);
  }

  static Path export(Path source, Path folder, String... options) {
    new Javac()
        .source(source.getFileName().toString(), read(source))
        .options("-Ashadegrown.export=" + folder)
        .options(options)
        .run()
        .succeeded();
    return folder;
  }

  /** A copy of one of the web examples. */
  static Path example(String name) throws IOException {
    Path copy = Scratch.folder();
    try (var files =
        Files.newDirectoryStream(ROOT.resolve("examples/web/" + name), Files::isRegularFile)) {
      for (Path file : files) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }
    return copy;
  }

  /** The folder of a package, in the version that the Vite example names. */
  static Path npm(String name) {
    String version =
        JsonParser.parseString(read(ROOT.resolve("examples/web/vite/package.json")))
            .getAsJsonObject()
            .getAsJsonObject("devDependencies")
            .get(name)
            .getAsString();
    return Tools.nodeModules(name + "@" + version).resolve(name);
  }

  static Command tsc(Object... arguments) {
    return Command.of(Tools.node(), npm("typescript").resolve("bin/tsc"), List.of(arguments));
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until a script's expression is true, and then until the next frame has been shown. */
  static void await(Page page, String condition) {
    page.evaluate(
        """
        const frame = () => new Promise(requestAnimationFrame);
        for (const end = performance.now() + 60000; !(%s); await frame()) {
          if (performance.now() > end) throw new Error("Still waiting: " + document.body.innerText.slice(0, 2000));
        }
        await frame();
        await frame();
        """
            .formatted(condition));
  }

  /** The colour on the screen at a place in the canvas, given in fractions of its size. */
  static int colorAt(Page page, double x, double y) {
    var place =
        page.evaluate(
                """
                const box = document.querySelector("canvas").getBoundingClientRect();
                return [box.left + input[0] * box.width, box.top + input[1] * box.height].map(Math.floor);
                """,
                new double[] {x, y})
            .getAsJsonArray();
    return page.screenshot().getRGB(place.get(0).getAsInt(), place.get(1).getAsInt()) & 0xffffff;
  }

  /** The greatest difference in one channel of two colours. */
  static int distance(int first, int second) {
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      most = Math.max(most, Math.abs((first >> shift & 255) - (second >> shift & 255)));
    }
    return most;
  }
}
