package dev.shadegrown.tests.fuzz;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.testkit.Javac;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What a library stores of random programs translates to the same code as their whole source. */
class RandomLibrariesTest {
  private static final String SHADER =
      Javac.IMPORTS
          + """
          @Shader record S(int[] in, int[] out) {
            @ComputeEntry void run(@Index int i) { new fuzz.B(in, out).run(i); }
          }
          """;

  @Test
  void givesTheSameWgsl() {
    long seed = Long.getLong("shadegrown.fuzz.seed", 1);
    Batch batch = new Batch("B", LongStream.range(seed, seed + 8).mapToObj(Genome::new).toList());
    String programs =
        batch.source().replace("@Shader", "@ShaderLibrary").replaceFirst("@ComputeEntry.*", "");
    String support =
        Batch.SUPPORT.replace(
            "final class Support", "@dev.shadegrown.ShaderLibrary final class Support");
    Javac apart = new Javac().library(Javac.compile(programs, support).succeeded().output());
    assertThat(apart.source(SHADER).run().text("S.wgsl"))
        .isEqualTo(Javac.compile(programs, support, SHADER).text("S.wgsl"));
  }
}
