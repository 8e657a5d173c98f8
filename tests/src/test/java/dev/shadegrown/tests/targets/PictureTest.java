package dev.shadegrown.tests.targets;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.mat2;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.Mat4;
import dev.shadegrown.Sampler;
import dev.shadegrown.Texture2D;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.Vec4;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.gl.Draw;
import dev.shadegrown.testkit.gl.Gl;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** GL draws what WebGPU specifies and wgpu-native draws, on the screen and into a texture. */
class PictureTest {
  private static final int WIDTH = 4;
  private static final int HEIGHT = 4;

  private interface Pixel {
    Vec4 at(int x, int y);
  }

  @ParameterizedTest
  @EnumSource
  void fragmentsCountFromTheTopAndKeepDepthAndWinding(Build build) {
    check(build, "coordinates", (x, y) -> vec4(x + 0.5f, y + 0.5f, 0.25f, 1f));
  }

  @ParameterizedTest
  @EnumSource
  void varyingsArePerspectiveLinearOrFlat(Build build) {
    // The triangle's u runs to 2 at its right corner, where w is 2 and not 1.
    check(
        build,
        "varyings",
        (x, y) -> {
          float share = (x + 0.5f) / WIDTH / 2;
          return vec4(share / (1 - share / 2), 2 * share, 0f, 0f);
        });
  }

  @ParameterizedTest
  @EnumSource
  void derivativesGrowDownwards(Build build) {
    check(build, "slopes", (x, y) -> vec4(1f, 1f, 0f, 1f));
  }

  @ParameterizedTest
  @EnumSource
  void oneTextureMeetsTwoSamplersAndALoad(Build build) {
    check(build, "textured", (x, y) -> vec4(row(x, y), 1.5f, y, 1f));
  }

  @ParameterizedTest
  @EnumSource
  void aStorageArrayIsReadAsADataTexture(Build build) {
    check(
        build,
        "lit",
        (x, y) -> {
          int light = 499 - x;
          float weight = y % 2 == 0 ? 2 : 9;
          return vec4(vec3(light * 2 + 3, 3 + 3, 2 * 4 + 3).mul(weight), 7 - light % 4);
        });
  }

  /** libGDX's SpriteBatch puts its sprites on the near plane, which is at -1. */
  @ParameterizedTest
  @EnumSource
  void anEngineThatSetsNoneOfOurUniformsGetsGlsDepthRange(Build build) {
    Compiled compiled = build.compiled();
    for (float z : new float[] {-1f, -0.5f, 0.5f}) {
      Object[] corners =
          array(
              compiled,
              "Scene$Vertex",
              Stream.of(vec2(-1f, 1f), vec2(-1f, -3f), vec2(3f, 1f))
                  .map(xy -> new Object[] {vec4(xy, z, 1f), xy}));
      Draw draw = Gl.draw(scene(compiled), "vertex", "coordinates").vertices(3, (Object) corners);
      // The alpha tells whether anything was drawn.
      assertThat(draw.toScreen(1, 1)[3]).isEqualTo(z < 0 ? 0f : 1f);
      assertThat(draw.asEngine().toScreen(1, 1))
          .usingTolerance(1e-6)
          .containsExactly(new float[] {0.5f, 0.5f, (z + 1) / 2, 1f})
          .inOrder();
    }
  }

  /** The row of the texture that perspective puts at a pixel. */
  private static float row(int x, int y) {
    float v = (y + 0.5f) / HEIGHT / (1 - (x + 0.5f) / WIDTH / 4);
    return Math.min(HEIGHT - 1, (int) (v * HEIGHT));
  }

  private static void check(Build build, String fragment, Pixel expected) {
    Compiled compiled = build.compiled();
    Object[] corners =
        array(
            compiled,
            "Scene$Vertex",
            Stream.of(
                new Object[] {vec4(-1f, 1f, 0.25f, 1f), vec2(0f, 0f)},
                new Object[] {vec4(-1f, -3f, 0.25f, 1f), vec2(0f, 2f)},
                new Object[] {vec4(6f, 2f, 0.5f, 2f), vec2(2f, 0f)}));
    Draw draw =
        Gl.draw(scene(compiled), "vertex", fragment).vertices(3, (Object) corners).cullBack();
    float[] onGpu =
        (float[]) compiled.call("Scene", "onGpu", scene(compiled), fragment, corners, WIDTH);
    for (float[] pixels :
        List.of(onGpu, draw.toScreen(WIDTH, HEIGHT), draw.toTexture(WIDTH, HEIGHT))) {
      for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assertWithMessage("pixel %s, %s", i % WIDTH, i / WIDTH)
            .that(Arrays.copyOfRange(pixels, 4 * i, 4 * i + 4))
            .usingTolerance(1e-3)
            .containsExactly(expected.at(i % WIDTH, i / WIDTH).toArray())
            .inOrder();
      }
    }
  }

  private static Object scene(Compiled compiled) {
    float[] rows = new float[WIDTH * HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
      Arrays.fill(rows, y * WIDTH, (y + 1) * WIDTH, y);
    }
    // More lights than one row of the data texture holds.
    Stream<Object[]> lights =
        IntStream.range(0, 500)
            .mapToObj(i -> new Object[] {vec3(i, 1f, 2f), -i, mat2(vec2(5f, 6f), vec2(7f, 8f))});
    Object tint = compiled.create("Scene$Tint", vec3(2f, 3f, 4f), true);
    return compiled.create(
        "Scene",
        compiled.create("Scene$Look", tint, mat2(vec2(1f, 2f), vec2(3f, 4f))),
        compiled.create("Scene$Engine", Mat4.IDENTITY, 9f),
        array(compiled, "Scene$Light", lights),
        Texture2D.of(TextureFormat.R16_FLOAT, WIDTH, HEIGHT, rows),
        Sampler.NEAREST,
        Sampler.LINEAR);
  }

  private static Object[] array(Compiled compiled, String type, Stream<Object[]> arguments) {
    return arguments
        .map(each -> compiled.create(type, each))
        .toArray(length -> (Object[]) Array.newInstance(compiled.load(type), length));
  }
}
