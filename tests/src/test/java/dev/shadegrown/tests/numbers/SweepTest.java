package dev.shadegrown.tests.numbers;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.testkit.gl.Gl;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The short run; {@link Sweep} is the long one. */
class SweepTest {
  private final Sweep sweep = new Sweep(20_000);

  private void assertWithinBounds(List<Swept> all, GpuOptions options) {
    try (Gpu gpu = Gpu.open(options)) {
      assertThat(sweep.failures(all, gpu::run, line -> {})).isEmpty();
    }
  }

  @Test
  void floats() {
    assertWithinBounds(Swept.FLOATS, GpuOptions.DEFAULT);
  }

  /** The runtime has shorter forms of these on drivers that it knows. */
  @Test
  void exportedFloats() {
    List<Swept> some =
        Swept.FLOATS.stream()
            .filter(swept -> swept.expression().matches(".*\\.(round|exp|pow|cos)\\(.*"))
            .toList();
    assertThat(some).hasSize(7);
    assertThat(sweep.failures(some, Gl::run, line -> {})).isEmpty();
  }

  /** Each takes a software driver up to seconds to compile, so only the commonest run here. */
  @Test
  void doubles() {
    assertWithinBounds(Swept.EXACT_DOUBLES.subList(0, 4), GpuOptions.DEFAULT);
    assertWithinBounds(Swept.EXACT_DOUBLES.subList(0, 4), Forms.PORTABLE);
    assertWithinBounds(Swept.DOUBLE_FUNCTIONS.subList(0, 1), GpuOptions.DEFAULT);
  }

  @Test
  void doublesRoundToWholeNumbers() {
    assertWithinBounds(
        Stream.of("rint", "floor", "ceil")
            .map(name -> new Swept(double.class, "Math." + name + "(a)", 0))
            .toList(),
        GpuOptions.DEFAULT);
  }

  @Test
  void aFunctionThatTestsAFlagWorksInBothForms() {
    List<Swept> sine = List.of(new Swept(double.class, "StrictMath.sin(a)", 2));
    assertWithinBounds(sine, GpuOptions.DEFAULT);
    assertWithinBounds(sine, Forms.PORTABLE);
  }

  @Test
  void theDevicesOwnSineIsNoticed() {
    try (Gpu gpu = Gpu.open()) {
      assertThat(
              sweep.failures(List.of(new Swept(float.class, "sin(a)", 1e-6)), gpu::run, line -> {}))
          .hasSize(1);
    }
  }
}
