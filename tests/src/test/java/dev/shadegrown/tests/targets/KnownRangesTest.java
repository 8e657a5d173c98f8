package dev.shadegrown.tests.targets;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.clamp;
import static dev.shadegrown.Builtins.floor;
import static dev.shadegrown.Builtins.fract;
import static dev.shadegrown.Builtins.saturate;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.FragCoord;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.Texture2D;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Shaders;
import dev.shadegrown.testkit.gl.Gl;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Helpers are left out where the range of an operand allows it, and only there. */
final class KnownRangesTest {
  private static final int[] WORDS = {0, 1, -1, 7, -7, 0x80000001, 0x7FFFFFFF, 0xFFFFFF7F};
  private static final float[] FLOATS = {0, 0.999f, -3.5f, 300, 1e20f, -1e20f, 0.5f, 255.5f};

  @Shader
  record Known(int[] words, float[] floats, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      int word = words[i];
      float x = floats[i];
      int at = 12 * i;
      out[at] = Float.floatToRawIntBits((float) Integer.toUnsignedLong(word));
      out[at + 1] = Float.floatToRawIntBits((float) (word & 0xFFFFFFFFL));
      out[at + 2] = Math.floorMod(word, 8);
      out[at + 3] = Math.floorDiv(word, 4);
      out[at + 4] = Math.floorMod(i, 3) + Math.floorDiv(i, 3) + i / 5;
      out[at + 5] = Integer.remainderUnsigned(word, 10);
      out[at + 6] = Integer.divideUnsigned(word, 10);
      out[at + 7] = (int) clamp(x, -2f, 255f);
      float level = saturate(x) * 255f + 0.5f;
      out[at + 8] = (int) level % 16;
      out[at + 9] = (int) floor((word >> 20) * 0.25f);
      out[at + 10] = Float.floatToRawIntBits((i * 1.25f) % 2f);
      out[at + 11] = (int) (fract(i * 0.25f) * 8f);
    }
  }

  @Shader
  record Unknown(int[] words, float[] floats, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      float sum = 0;
      for (int k = 0; k < 3 + i; k++) {
        sum += 1e9f;
      }
      float chosen = 1;
      if (i > 2) {
        chosen = floats[i];
      }
      float zero = i * 0f;
      int at = 6 * i;
      out[at] = (int) sum;
      out[at + 1] = (int) chosen;
      out[at + 2] = (int) (float) words[i];
      out[at + 3] = (int) Math.min(Math.max(zero / floats[0], -5f), 5f);
      out[at + 4] = Float.floatToRawIntBits((float) (words[i] & -2L));
      out[at + 5] = (int) (saturate(floats[i]) * 4f - 3f) % 2;
    }
  }

  @Shader
  record Tiles(Texture2D<Vec4> image) {
    @FragmentEntry
    Vec4 paint(@FragCoord Vec4 at) {
      int x = (int) at.x();
      int y = (int) at.y();
      return image
          .load(x % image.width(), y % image.height())
          .mul(vec4((float) ((x / 8 + y / 8) % 2)));
    }
  }

  private static void assertAgreesWithTheJvm(Function<int[], Object> shader) {
    int[] jvm = new int[12 * WORDS.length];
    Cpu.run(shader.apply(jvm), WORDS.length);
    int[] gl = new int[jvm.length];
    Gl.run(shader.apply(gl), WORDS.length);
    assertThat(gl).isEqualTo(jvm);
    int[] device = new int[jvm.length];
    try (Gpu gpu = Gpu.open()) {
      gpu.run(shader.apply(device), WORDS.length);
    }
    assertThat(device).isEqualTo(jvm);
  }

  @Test
  void knownRangesNeedNoHelper() {
    assertAgreesWithTheJvm(out -> new Known(WORDS, FLOATS, out));
    Shaders.validateWgsl(KnownRangesTest_KnownShader.WGSL, KnownRangesTest_TilesShader.WGSL);
    assertThat(KnownRangesTest_KnownShader.WGSL).doesNotContainMatch("fn (?!run)");
    assertThat(KnownRangesTest_TilesShader.WGSL).doesNotContainMatch("fn (?!paint)");
    assertThat(KnownRangesTest_TilesShader.GLSL.get("paint"))
        .doesNotContainMatch("divide|remainder|toInt");
  }

  @Test
  void otherRangesKeepJavasAnswers() {
    assertAgreesWithTheJvm(out -> new Unknown(WORDS, FLOATS, out));
  }
}
