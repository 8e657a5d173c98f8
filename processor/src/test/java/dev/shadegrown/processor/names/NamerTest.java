package dev.shadegrown.processor.names;

import static com.google.common.truth.Truth.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NamerTest {
  @Test
  void awkwardNamesBecomeLegalAndDistinct() {
    List<String> wanted =
        List.of(
            "sin",
            "target",
            "gl_x",
            "gl",
            "gl",
            "__a",
            "_a",
            "a$b",
            "a__b",
            "größe",
            "loop",
            "loop_",
            "_",
            "$",
            "webgl_x",
            "webgl",
            "webgl",
            "GL_ES",
            "数",
            "𝒳",
            "x".repeat(5000),
            "x".repeat(5001),
            "OVERRIDE_k");
    List<String> names = Namer.module().claimAll(wanted);
    assertThat(names).containsNoDuplicates();
    for (String name : names) {
      assertThat(name).matches("(?!gl_|GL_|webgl_|OVERRIDE_|.*__|_$)[A-Za-z_]\\w{0,200}");
    }
    assertThat(names).containsNoneOf("sin", "target", "loop");
    assertThat(names.get(wanted.indexOf("loop_"))).isEqualTo("loop_");
    assertThat(names.get(wanted.indexOf("_a"))).isEqualTo("_a");
  }

  @Test
  void aLocalHidesOnlyWhatItsFunctionDoesNotUse() {
    Namer function = Namer.function(Set.of("max"));
    assertThat(function.claimAll(List.of("min", "max", "float")))
        .containsExactly("min", "max_1", "float_")
        .inOrder();
  }

  @Test
  void manyWishesForOneNameAreNumbered() {
    List<String> names = Namer.module().claimAll(Collections.nCopies(100_000, "f"));
    assertThat(names.get(99_999)).isEqualTo("f_99999");
  }
}
