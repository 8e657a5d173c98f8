package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.RaisedLimits;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.GpuFormat;
import org.junit.jupiter.api.Test;

/** wgpu-native reports no limit on varyings, and has one of its own on their components. */
final class VaryingsTest extends OnGpu {

  record SeventeenOut(
      @ClipPosition Vec4 clip,
      Vec3 a,
      Vec3 b,
      Vec3 c,
      Vec3 d,
      Vec3 e,
      Vec3 f,
      Vec3 g,
      Vec3 h,
      Vec3 i,
      Vec3 j,
      Vec3 k,
      Vec3 l,
      Vec3 m,
      Vec3 n,
      Vec3 o,
      Vec3 p,
      Vec3 q) {}

  @Shader
  @RaisedLimits
  record Seventeen() {
    @VertexEntry
    SeventeenOut vertex(@VertexIndex int i) {
      Vec3 v = vec3(0f);
      return new SeventeenOut(corner(i), v, v, v, v, v, v, v, v, v, v, v, v, v, v, v, v, vec3(1f));
    }

    @FragmentEntry
    Vec4 fragment(SeventeenOut in) {
      return vec4(in.q().x(), in.a().x(), 0f, 1f);
    }
  }

  record WideOut(
      @ClipPosition Vec4 clip,
      Vec4 a,
      Vec4 b,
      Vec4 c,
      Vec4 d,
      Vec4 e,
      Vec4 f,
      Vec4 g,
      Vec4 h,
      Vec4 i,
      Vec4 j,
      Vec4 k,
      Vec4 l,
      Vec4 m,
      Vec4 n,
      Vec4 o,
      Vec4 p) {}

  @Shader
  record Wide() {
    @VertexEntry
    WideOut vertex(@VertexIndex int i) {
      Vec4 v = vec4(0f);
      return new WideOut(corner(i), v, v, v, v, v, v, v, v, v, v, v, v, v, v, v, vec4(1f));
    }

    @FragmentEntry
    Vec4 fragment(WideOut in) {
      return vec4(in.p().x(), in.a().x(), 0f, 1f);
    }
  }

  static Vec4 corner(int i) {
    return vec4(i == 1 ? 3f : -1f, i == 2 ? 3f : -1f, 0f, 1f);
  }

  @Test
  void seventeenAreDrawn() {
    var picture = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    var shader = VaryingsTest_SeventeenGpu.bind(gpu);
    gpu.render(picture.clear(), pass -> pass.draw(shader.vertex().count(3)));
    assertThat(pixel(picture, 0, 0)).isEqualTo("ffff0000");
  }

  @Test
  void moreThanSixtyNumbersAreRefusedWithTheFix() {
    var picture = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    var shader = VaryingsTest_WideGpu.bind(gpu);
    refused(
        GpuException.class,
        () -> gpu.render(picture.clear(), pass -> pass.draw(shader.vertex().count(3))),
        "at most 60 numbers");
  }
}
