package dev.shadegrown.tests.outside;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.testkit.Scratch;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.spi.ToolProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles a helper again without its shader, in the shader's module or as a library. */
class StaleCodeTest {
  private static final String HELPER =
      """
      package util;
      public class Helper {
        static final int BASE = 2, FACTOR = BASE * 5;
        public enum Mode { ADD, SUBTRACT }
        public static int f(int x) { return x * FACTOR + Mode.SUBTRACT.ordinal(); }
        public static int unused() { return 7; }
      }
      """;
  private static final String MAIN =
      """
      import dev.shadegrown.*; import dev.shadegrown.runtime.*;
      public class Main implements java.util.function.IntSupplier {
        @Shader record S(int[] out) {
          @ComputeEntry void run(@Index int i) { out[i] = util.Helper.f(out[i]); }
        }
        public int getAsInt() {
          int[] out = {3};
          try (Gpu gpu = Gpu.open()) { gpu.run(new S(out), 1); }
          return out[0];
        }
      }
      """;

  private final Path root = Scratch.folder();
  private final Path classes = root.resolve("target/my classes");
  private final Path library = root.resolve("library");

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyAChangeToReachedCodeSaysToRebuild(boolean asLibrary) throws Exception {
    Path main = Scratch.write(root.resolve("src/Main.java"), MAIN);
    Path helper = recompile(HELPER, asLibrary);
    javac(classes, "-proc:full", asLibrary ? List.of(main) : List.of(main, helper));
    assertThat(run()).isEqualTo(31);

    String harmless =
        HELPER.replace("7", "8").replace("x *", "x /* größe */\n\t*").replace("\n", "\r\n");
    recompile(harmless, asLibrary);
    assertThat(run()).isEqualTo(31);

    for (String changed :
        List.of(
            HELPER.replace("x *", "x +"),
            HELPER.replace("= 2", "= 20"),
            HELPER.replace("ADD, SUBTRACT", "SUBTRACT, ADD"))) {
      recompile(changed, asLibrary);
      assertThat(assertThrows(IllegalStateException.class, this::run))
          .hasMessageThat()
          .containsMatch("^util.Helper has changed since Main_SGpu .* rebuild");
    }

    // As once a program is shrunk, or deployed without its sources.
    recompile(HELPER, asLibrary);
    Files.delete(asLibrary ? library.resolve("util/Helper_ShaderSource.class") : helper);
    assertThat(run()).isEqualTo(31);
  }

  private Path recompile(String source, boolean asLibrary) {
    String marked = source.replace("public class", "@dev.shadegrown.ShaderLibrary public class");
    Path file = Scratch.write(root.resolve("src/util/Helper.java"), asLibrary ? marked : source);
    javac(asLibrary ? library : classes, asLibrary ? "-proc:full" : "-proc:none", List.of(file));
    return file;
  }

  private void javac(Path output, String processing, List<Path> files) {
    String classPath = library + File.pathSeparator + System.getProperty("java.class.path");
    Path generated = Scratch.folder();
    List<String> arguments =
        new ArrayList<>(
            List.of("-d", "" + output, "-s", "" + generated, "-cp", classPath, processing));
    files.forEach(file -> arguments.add(file.toString()));
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, arguments.toArray(String[]::new))).isEqualTo(0);
  }

  private int run() throws IOException, ReflectiveOperationException {
    URL[] path = {classes.toUri().toURL(), library.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
      return ((IntSupplier) loader.loadClass("Main").getConstructor().newInstance()).getAsInt();
    }
  }
}
