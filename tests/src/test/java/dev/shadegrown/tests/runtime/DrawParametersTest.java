package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.*;

import dev.shadegrown.*;
import dev.shadegrown.runtime.*;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each draw sees its own plain values, whether they are pushed or come from a buffer. */
final class DrawParametersTest {
  private static final int PIXELS = 256;
  private static final DrawState POINTS = DrawState.OPAQUE.topology(Topology.POINT_LIST);

  static Vec4 centreOf(int pixel) {
    return vec4((2 * pixel + 1f) / PIXELS - 1, 0f, 0f, 1f);
  }

  enum Side {
    LEFT,
    RIGHT
  }

  record Inner(Vec3 colour, boolean on) {}

  record Table(@Length(4) Vec4[] rows) {}

  record Pick(Vec4 colour) {}

  @BindGroup
  record Scene(float[] gain) {}

  @Shader
  record Mixed(Scene scene, int pixel, Mat2 m, Inner inner, long wide, double exact, Side side) {
    @VertexEntry
    Vec4 vertex() {
      return centreOf(pixel);
    }

    @FragmentEntry
    Vec4 fragment() {
      return vec4(
          m.mul(vec2(1f, 2f)).y() * scene.gain()[0],
          inner.on() ? inner.colour().z() : -1,
          (int) (wide >> 32) + (float) exact,
          side == Side.RIGHT ? 1f : 0f);
    }
  }

  @Shader
  record Picked(Scene scene, int pixel, @Uniform(dynamic = true) Pick pick) {
    @VertexEntry
    Vec4 vertex() {
      return centreOf(pixel);
    }

    @FragmentEntry
    Vec4 fragment() {
      return pick.colour().mul(scene.gain()[0]);
    }
  }

  /** Has an array, which is never pushed. */
  @Shader
  record Indexed(Scene scene, int pixel, Table table) {
    @VertexEntry
    Vec4 vertex() {
      return centreOf(pixel);
    }

    @FragmentEntry
    Vec4 fragment(@FragCoord Vec4 at) {
      return table.rows()[(int) at.x() & 3].mul(scene.gain()[0]);
    }
  }

  /** Has more bytes than lavapipe or NVIDIA's driver can push. */
  @Shader
  record Large(Mat4 a, Mat4 b, Mat4 c, Mat4 d, Vec4 colour, int pixel) {
    @VertexEntry
    Vec4 vertex() {
      return centreOf(pixel);
    }

    @FragmentEntry
    Vec4 fragment() {
      return a.mul(b.mul(c.mul(d.mul(colour))));
    }
  }

  /** Its dispatches take from a buffer what its draws are pushed. */
  @Shader
  record Both(int pixel, float value, float[] stored) {
    @ComputeEntry
    void store(@Index int i) {
      stored[i] = value;
    }

    @VertexEntry
    Vec4 vertex() {
      return centreOf(pixel);
    }

    @FragmentEntry
    Vec4 fragment() {
      return vec4(value, 0f, 0f, 1f);
    }
  }

  /** Each draws one pixel with new values, and returns the colour that it should have. */
  private static List<BiFunction<DrawList, Integer, Vec4>> painters(Gpu gpu) {
    var scene = DrawParametersTest_SceneGpu.bind(gpu, gpu.buffer(new float[] {2}));
    var mixed =
        DrawParametersTest_MixedGpu.bind(
                gpu, scene, 0, Mat2.IDENTITY, new Inner(Vec3.ZERO, false), 0, 0, Side.LEFT)
            .pipeline(POINTS);
    var picks = gpu.buffer(new Pick[] {new Pick(vec4(3f)), new Pick(vec4(5f))});
    var picked = DrawParametersTest_PickedGpu.bind(gpu, scene, 0, picks).pipeline(POINTS);
    var indexed = DrawParametersTest_IndexedGpu.bind(gpu, scene, 0, table(0)).pipeline(POINTS);
    Mat4 one = Mat4.IDENTITY;
    var large =
        DrawParametersTest_LargeGpu.bind(gpu, one, one, one, one, Vec4.ZERO, 0).pipeline(POINTS);
    return List.of(
        (list, i) -> {
          mixed.pixel(i).m(mat2(9f, i, 9f, 3f)).inner(new Inner(vec3(9f, 9f, i), i % 3 == 0));
          mixed.wide((long) i << 32).exact(i + 0.5).side(Side.values()[i % 2]);
          list.draw(mixed.vertex().count(1));
          return vec4(2f * (i + 6), i % 3 == 0 ? i : -1, 2 * i + 0.5f, i % 2);
        },
        (list, i) -> {
          list.draw(picked.pixel(i).pick(i % 2).vertex().count(1));
          return vec4(i % 2 == 0 ? 6f : 10f);
        },
        (list, i) -> {
          list.draw(indexed.pixel(i).table(table(i)).vertex().count(1));
          return vec4(2f * (i + i % 4));
        },
        (list, i) -> {
          list.draw(large.pixel(i).colour(vec4(i + 1f)).vertex().count(1));
          return vec4(i + 1f);
        });
  }

  private static Table table(float first) {
    return new Table(new Vec4[] {vec4(first), vec4(first + 1), vec4(first + 2), vec4(first + 3)});
  }

  private static Gpu open(boolean pushes) {
    GpuOptions options = GpuOptions.DEFAULT;
    return Gpu.open(
        pushes
            ? options.require(Feature.PUSH_CONSTANTS).unchecked()
            : options.without(Feature.PUSH_CONSTANTS).unchecked());
  }

  private static float[] drawn(Gpu gpu, Consumer<RenderPass> body) {
    var target = gpu.texture(GpuFormat.RGBA32_FLOAT, PIXELS, 1);
    gpu.render(target.clear(), body);
    return target.readFloats();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void shadersTakeTurnsInAPassAndInABundle(boolean pushes) {
    try (Gpu gpu = open(pushes)) {
      var painters = painters(gpu);
      float[] expected = new float[4 * PIXELS];
      Consumer<DrawList> picture =
          list -> {
            SplittableRandom random = new SplittableRandom(1);
            for (int i = 0; i < PIXELS; i++) {
              Vec4 colour = painters.get(random.nextInt(painters.size())).apply(list, i);
              float[] parts = {colour.x(), colour.y(), colour.z(), colour.w()};
              System.arraycopy(parts, 0, expected, 4 * i, 4);
            }
          };
      assertThat(drawn(gpu, picture::accept)).isEqualTo(expected);
      RenderBundle bundle = gpu.bundle(picture);
      assertThat(drawn(gpu, pass -> pass.draw(bundle))).isEqualTo(expected);
    }
  }

  @Test
  void valuesThatDidNotChangeOutlastAnotherPipelineAndABundle() {
    try (Gpu gpu = open(true)) {
      var both = DrawParametersTest_BothGpu.bind(gpu, 0, 7, gpu.buffer(new float[1]));
      Draw draw = both.pipeline(POINTS).vertex().count(1);
      var mixed = painters(gpu).getFirst();
      Consumer<DrawList> other =
          list -> {
            var _ = mixed.apply(list, 0);
          };
      RenderBundle bundle = gpu.bundle(other);
      List<Consumer<RenderPass>> overwriting = List.of(other::accept, pass -> pass.draw(bundle));
      for (Consumer<RenderPass> between : overwriting) {
        float[] pixels =
            drawn(
                gpu,
                pass -> {
                  pass.draw(draw);
                  between.accept(pass);
                  pass.draw(draw);
                  pass.draw(draw);
                });
        assertThat(pixels[0]).isEqualTo(7f);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDispatchBetweenTwoDrawsHasItsOwnValues(boolean pushes) {
    try (Gpu gpu = open(pushes)) {
      GpuBuffer<float[]> stored = gpu.buffer(new float[1]);
      var both = DrawParametersTest_BothGpu.bind(gpu, 0, 1, stored).pipeline(POINTS);
      float[] pixels =
          drawn(
              gpu,
              pass -> {
                pass.draw(both.vertex().count(1));
                both.value(2).store(1);
                pass.draw(both.pixel(1).value(3).vertex().count(1));
              });
      assertThat(new float[] {pixels[0], stored.read()[0], pixels[4]})
          .isEqualTo(new float[] {1, 2, 3});
    }
  }
}
