package dev.shadegrown.tests.targets;

import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The shaders under {@code targets} in the test resources, compiled once in each way. */
enum Build {
  ES("-Ashadegrown.glsl=es"),
  DESKTOP("-Ashadegrown.glsl=desktop", "-Ashadegrown.glslVersionLine=false"),
  MINIFIED("-Ashadegrown.minify");

  private static final Map<Build, Compiled> COMPILED = new HashMap<>();

  private final String options;

  Build(String... options) {
    this.options = String.join(" ", options);
  }

  Compiled compiled() {
    return COMPILED.computeIfAbsent(
        this,
        build -> {
          Javac javac = new Javac().options(options.split(" "));
          for (String name : List.of("Flow", "Early", "Awkward", "Shared", "Scene")) {
            javac.source(name + ".java", source(name));
          }
          return javac.run().succeeded();
        });
  }

  static Reflection reflection(Compiled compiled, String shader) {
    try {
      return (Reflection) compiled.load(shader + "Shader").getField("REFLECTION").get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(shader, e);
    }
  }

  private static String source(String name) {
    try (InputStream in = Build.class.getResourceAsStream("/targets/" + name + ".java")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
