package dev.shadegrown.tests.builtins;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StaticImportTest {
  private static final String USES =
      """
      class Uses {
        static float all(float x, int i, long l, short s, Vec3 v) {
          int a = min(i, 1) + max(s, i) + abs(i) + abs(s) + clamp(i, 0, 1);
          long b = min(l, 1) + max(i, l) + abs(l) + clamp(l, 0L, 1L);
          float c = min(x, 1) + max(0, x) + abs(x) + round(x) + clamp(x, 0, 1) + fma(x, x, 1);
          float d = sin(x) + sqrt(x) + pow(x, 2) + atan2(x, x) + floor(x) + exp(x) + log(x);
          return a + b + c + d + min(v, 1).add(abs(v)).add(round(v)).add(clamp(v, 0, 1)).x();
        }
      }
      """;

  @Test
  void builtinsAreUnambiguousWithAndWithoutMath() {
    for (String release : List.of("17", String.valueOf(Runtime.version().feature()))) {
      Compiled compiled =
          new Javac()
              .source("package alone; " + Javac.IMPORTS + USES)
              .source("package both; import static java.lang.Math.*; " + Javac.IMPORTS + USES)
              .options("--release", release)
              .run();
      assertThat(compiled.call("alone.Uses", "all", 2f, -3, 4L, (short) 5, vec3(1)))
          .isEqualTo(compiled.call("both.Uses", "all", 2f, -3, 4L, (short) 5, vec3(1)));
    }
  }

  @Test
  void noTypeSharesANameWithACommonPackage() throws Exception {
    Path classes =
        Path.of(System.getProperty("shadegrown.root"), "dsl-api/target/classes/dev/shadegrown");
    try (Stream<Path> files = Files.list(classes)) {
      List<String> names =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.matches("\\w+\\.class"))
              .toList();
      assertThat(names).contains("Vec3.class");
      for (String jdk :
          List.of("java/lang/", "java/util/", "java/awt/", "java/nio/", "java/nio/file/")) {
        assertThat(
                names.stream()
                    .filter(name -> ClassLoader.getSystemResource(jdk + name) != null)
                    .toList())
            .isEmpty();
      }
    }
  }
}
