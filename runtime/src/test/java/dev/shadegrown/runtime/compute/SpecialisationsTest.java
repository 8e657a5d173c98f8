package dev.shadegrown.runtime.compute;

import static com.google.common.truth.Truth.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class SpecialisationsTest {
  @Test
  void onlyTheThirdDispatchInARowWantsAPipeline() {
    Specialisations forms = new Specialisations();
    assertThat(
            IntStream.of(5, 5, 6, 5, 5, 5)
                .mapToObj(number -> forms.wants(new int[] {number}, false))
                .toList())
        .containsExactly(false, false, false, false, false, true)
        .inOrder();
  }
}
