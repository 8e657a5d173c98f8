package dev.shadegrown.testkit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Each judge is shown something broken, to prove that it can fail. */
class ValidatorsTest {
  @Test
  void chromiumRefusesABarrierInNonUniformFlow() {
    String shader =
        """
        @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
          if (%s) { workgroupBarrier(); }
        }
        """;
    Shaders.validateWgsl(shader.formatted("true"));
    AssertionError error =
        assertThrows(
            AssertionError.class,
            () -> Shaders.validateWgsl(shader.formatted("true"), shader.formatted("i == 0")));
    assertThat(error).hasMessageThat().contains("uniform control flow");
  }

  @Test
  void glslangRefusesAnImplicitConversion() {
    String shader = "#version 300 es\nvoid main() { gl_PointSize = %s; }\n";
    Shaders.validateGlsl("vert", shader.formatted("1.0"));
    AssertionError error =
        assertThrows(
            AssertionError.class, () -> Shaders.validateGlsl("vert", shader.formatted("1")));
    assertThat(error).hasMessageThat().contains("cannot convert");
  }

  @Test
  void aFolderIsRefusedForOneBadFileOrForNone() {
    Path folder = Scratch.folder();
    assertThrows(AssertionError.class, () -> Shaders.validate(folder));
    Scratch.write(folder.resolve("A.wgsl"), "const a = 1;");
    Scratch.write(folder.resolve("A.one.vert"), "#version 300 es\nvoid main() {}");
    Scratch.write(folder.resolve("A.two.vert"), "#version 300 es\nvoid main() {}");
    Shaders.validate(folder);
    Scratch.write(folder.resolve("b/B.run.comp"), "#version 310 es\nvoid main() { x; }");
    assertThrows(AssertionError.class, () -> Shaders.validate(folder));
  }
}
