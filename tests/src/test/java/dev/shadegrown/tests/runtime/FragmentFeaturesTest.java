package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.BlendSource;
import dev.shadegrown.ClipPosition;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.InstanceIndex;
import dev.shadegrown.PrimitiveIndex;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.runtime.Blend;
import dev.shadegrown.runtime.Blend.Factor;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuOptions;
import dev.shadegrown.runtime.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The primitive index, two blend sources, and masks for each target and each sample. */
final class FragmentFeaturesTest extends OnGpu {
  private static final DrawState TINTING =
      DrawState.OPAQUE.blend(Blend.of(Factor.ONE, Factor.SRC1));

  @Shader
  record Picker(int[] ids) {
    @VertexEntry
    Vec4 vertex(Vec2 position) {
      return vec4(position, 0f, 1f);
    }

    @FragmentEntry
    int fragment(@PrimitiveIndex int primitive) {
      return ids[primitive];
    }
  }

  /** Has entries after one with two sources, which naga cannot take in one module. */
  @Shader
  record Glass(Vec4 reflection, Vec4[] tints) {
    record Output(Vec4 color, @BlendSource Vec4 transmitted) {}

    record Reversed(@BlendSource Vec4 transmitted, Vec4 color) {}

    record Corner(@ClipPosition Vec4 at, int tint) {}

    @FragmentEntry
    Output plain() {
      return new Output(reflection, vec4(1f, 0.5f, 0f, 1f));
    }

    @FragmentEntry
    Reversed checked(Corner in) {
      return new Reversed(tint(in.tint()), reflection);
    }

    Vec4 tint(int index) {
      return tints[index];
    }

    @VertexEntry
    Corner vertex(@VertexIndex int i, @InstanceIndex int instance) {
      return new Corner(vec4(i == 1 ? 3f : -1f, i == 2 ? 3f : -1f, 0f, 1f), instance);
    }
  }

  @Shader
  record White() {
    record Both(Vec4 first, Vec4 second) {}

    @FragmentEntry
    Both two() {
      return new Both(Vec4.ONE, Vec4.ONE);
    }

    @FragmentEntry
    Vec4 one() {
      return Vec4.ONE;
    }
  }

  @Test
  void eachPrimitiveHasItsNumber() {
    var points = gpu.buffer(new Vec2[] {vec2(0.75f, 0f), vec2(-0.75f, 0f), vec2(0.25f, 0f)});
    var picker =
        FragmentFeaturesTest_PickerGpu.bind(gpu, gpu.buffer(new int[] {10, 11, 12}))
            .pipeline(DrawState.OPAQUE.topology(Topology.POINT_LIST));
    var ids = gpu.texture(GpuFormat.R32_SINT, 4, 1);
    gpu.render(ids.clear(), pass -> pass.draw(picker.vertex(points)));
    assertThat(ids.readInts()).isEqualTo(new int[] {11, 0, 12, 10});
  }

  private static FragmentFeaturesTest_GlassGpu glass(Gpu on) {
    var tints = on.buffer(new Vec4[] {vec4(1f, 0.5f, 0f, 1f)});
    return FragmentFeaturesTest_GlassGpu.bind(on, vec4(0f, 0f, 0.25f, 0f), tints);
  }

  @Test
  void theSecondSourceWeighsWhatIsBehind() {
    var glass = glass(gpu).pipeline(TINTING);
    var picture = gpu.texture(GpuFormat.RGBA16_FLOAT, 1, 1);
    for (var entry : List.of(glass.plain(), glass.checked())) {
      gpu.render(picture.clear(0.5, 0.5, 0.5, 1), pass -> pass.draw(entry.vertex().count(3)));
      assertThat(picture.readFloats()).isEqualTo(new float[] {0.5f, 0.25f, 0.25f, 1});
    }
    gpu.render(picture.clear(), pass -> pass.draw(glass.checked().vertex().count(3).instances(2)));
    refused(ArrayIndexOutOfBoundsException.class, gpu::finish, "Index 1", "pixel (0, 0)");
  }

  @Test
  void aBlendAndItsEntryMustAgreeOnTheSecondSource() {
    var unblended = glass(gpu).plain().vertex().count(3);
    var white = FragmentFeaturesTest_WhiteGpu.bind(gpu).pipeline(TINTING);
    var picture = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    invalid(() -> gpu.render(picture.clear(), pass -> pass.draw(unblended)), "plain", "SRC1");
    invalid(() -> gpu.render(picture.clear(), pass -> pass.draw(white.one())), "no @BlendSource");
    try (Gpu lesser = Gpu.open(GpuOptions.DEFAULT.without(Feature.DUAL_SOURCE_BLENDING))) {
      refused(UnsupportedOperationException.class, () -> glass(lesser), "dual-source-blending");
    }
  }

  @Test
  void eachTargetHasItsOwnBlendAndMask() {
    DrawState state =
        DrawState.OPAQUE
            .blend(Blend.NONE, Blend.ADD)
            .colorWrite(true, false, false, true)
            .colorWrite(1, false, true, true, false);
    var white = FragmentFeaturesTest_WhiteGpu.bind(gpu).pipeline(state);
    var first = gpu.texture(GpuFormat.RGBA16_FLOAT, 1, 1);
    var second = gpu.texture(GpuFormat.RGBA16_FLOAT, 1, 1);
    gpu.render(first.clear(2, 2, 2, 2), second.clear(2, 2, 2, 2), pass -> pass.draw(white.two()));
    assertThat(first.readFloats()).isEqualTo(new float[] {1, 2, 2, 1});
    assertThat(second.readFloats()).isEqualTo(new float[] {2, 3, 3, 2});
    refused(IndexOutOfBoundsException.class, () -> state.colorWrite(8, true, true, true, true));
  }

  @Test
  void aSampleMaskLeavesSamplesOut() {
    var white =
        FragmentFeaturesTest_WhiteGpu.bind(gpu).pipeline(DrawState.OPAQUE.sampleMask(0b0111));
    var samples = gpu.textures(GpuFormat.RGBA16_FLOAT).multisampled(1, 1, 4);
    var picture = gpu.texture(GpuFormat.RGBA16_FLOAT, 1, 1);
    gpu.render(samples.clear().resolveTo(picture), pass -> pass.draw(white.one()));
    assertThat(picture.readFloats()[0]).isEqualTo(0.75f);
  }

  @Test
  void aCompressedVolumeIsRefusedWithAWayRound() {
    refused(
        UnsupportedOperationException.class,
        () -> gpu.textures(GpuFormat.compressed("bc4-r-unorm")).of3D(4, 4, 4),
        "2D array");
  }
}
