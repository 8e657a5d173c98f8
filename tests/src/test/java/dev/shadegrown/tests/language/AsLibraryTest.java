package dev.shadegrown.tests.language;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.testkit.Javac;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a library stores of each language case translates to the same code as the whole file. */
class AsLibraryTest {
  private static final String SHADER =
      Javac.IMPORTS
          + """
          @Shader record S(int[] in, int[] out) {
            @ComputeEntry void run(@Index int i) { new Cases(in, out).run(i); }
          }
          """;

  @ParameterizedTest
  @ValueSource(strings = {"numbers", "flow", "objects", "sealed"})
  void givesTheSameWgsl(String file) {
    String library =
        MeaningTest.source(Case.read(file))
            .replaceFirst("@Shader", "@ShaderLibrary")
            .replaceFirst("@ComputeEntry", "")
            .replaceAll("int case(\\d+)\\(\\) \\{", "private $0");
    Javac apart = new Javac().library(Javac.compile(library).succeeded().output());
    assertThat(apart.source(SHADER).run().text("S.wgsl"))
        .isEqualTo(Javac.compile(library, SHADER).text("S.wgsl"));
  }
}
