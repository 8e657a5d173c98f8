package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.testkit.Shaders;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Every example's shaders, as browsers and the reference GLSL compiler judge them. */
final class ShadersTest {
  @Test
  void chromiumAndGlslangAcceptThem() throws Exception {
    Path classes = Path.of(Saxpy.class.getResource("Saxpy.wgsl").toURI()).getParent();
    assertThat(Files.exists(classes.resolve("PathTracer_Trace.run.comp"))).isTrue();
    Shaders.validate(classes);
  }
}
