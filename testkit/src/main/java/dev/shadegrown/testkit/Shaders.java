package dev.shadegrown.testkit;

import static dev.shadegrown.testkit.Scratch.unchecked;

import com.google.gson.JsonElement;
import dev.shadegrown.setup.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Judges shader text: WGSL with Chromium's compiler, and GLSL with glslang. */
public final class Shaders {
  /** The core storage formats of WebGPU, by the names of their types. */
  public static final List<String> STORAGE_FORMATS =
      List.of(
          "Rgba8Unorm",
          "Rgba8Snorm",
          "Rgba8Uint",
          "Rgba8Sint",
          "Rgba16Uint",
          "Rgba16Sint",
          "Rgba16Float",
          "R32Uint",
          "R32Sint",
          "R32Float",
          "Rg32Uint",
          "Rg32Sint",
          "Rg32Float",
          "Rgba32Uint",
          "Rgba32Sint",
          "Rgba32Float");

  private static final String COMPILE_EACH =
      """
      const gpu = await device();
      return Promise.all(input.map(async code => {
        gpu.pushErrorScope('validation');
        const module = gpu.createShaderModule({code});
        const error = await gpu.popErrorScope();
        return error ? error.message : '';
      }));
      """;

  private Shaders() {}

  /** Checks every shader file under a folder, and fails if one is refused or there is none. */
  public static void validate(Path folder) {
    List<Path> files = Scratch.filesUnder(folder);
    List<String> wgsl =
        files.stream()
            .filter(file -> file.toString().endsWith(".wgsl"))
            .map(file -> unchecked(() -> Files.readString(file)))
            .toList();
    if (wgsl.isEmpty()) {
      throw new AssertionError("No WGSL under " + folder);
    }
    validateWgsl(wgsl.toArray(String[]::new));
    validateGlsl(
        files.stream().filter(file -> file.toString().matches(".*\\.(vert|frag|comp)")).toList());
  }

  /** Creates a module from each source, and fails with the first that Chromium refuses. */
  public static void validateWgsl(String... sources) {
    List<String> errors = wgslErrors(sources);
    for (int i = 0; i < sources.length; i++) {
      if (!errors.get(i).isEmpty()) {
        throw new AssertionError(errors.get(i) + "\n" + numbered(sources[i]));
      }
    }
  }

  /** Returns Chromium's error for each source, which is empty if it is valid. */
  public static List<String> wgslErrors(String... sources) {
    JsonElement errors = Browser.shared().evaluate(COMPILE_EACH, sources);
    return errors.getAsJsonArray().asList().stream().map(JsonElement::getAsString).toList();
  }

  /** Checks one GLSL source, whose stage is {@code vert}, {@code frag} or {@code comp}. */
  public static void validateGlsl(String stage, String source) {
    validateGlsl(List.of(Scratch.write(Scratch.folder().resolve("shader." + stage), source)));
  }

  /** Checks GLSL files, whose extensions give their stages, each alone but in one process. */
  public static void validateGlsl(List<Path> files) {
    if (files.isEmpty() || Command.of(Tools.glslang(), files).run().exit() == 0) {
      return;
    }
    for (Path file : files) {
      Command.Result result = Command.of(Tools.glslang(), file).run();
      if (result.exit() != 0) {
        String source = unchecked(() -> Files.readString(file));
        throw new AssertionError(result.out() + result.err() + numbered(source));
      }
    }
    throw new AssertionError("glslang refused these files together, but none alone: " + files);
  }

  private static String numbered(String source) {
    List<String> lines = source.lines().toList();
    return IntStream.range(0, lines.size())
        .mapToObj(i -> (i + 1) + "\t" + lines.get(i))
        .collect(Collectors.joining("\n"));
  }
}
