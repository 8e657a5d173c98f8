package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.uvec4;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.CompareFunction;
import dev.shadegrown.DepthTexture2D;
import dev.shadegrown.Format;
import dev.shadegrown.FragCoord;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Packed;
import dev.shadegrown.PerInstance;
import dev.shadegrown.Rgba8Unorm;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.TextureFormat;
import dev.shadegrown.UVec4;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexFormat;
import dev.shadegrown.runtime.Attachment;
import dev.shadegrown.runtime.Draw;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuTexture2D;
import dev.shadegrown.runtime.RenderBundle;
import dev.shadegrown.runtime.RenderPass;
import dev.shadegrown.runtime.Stencil;
import dev.shadegrown.runtime.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

final class RenderTest extends OnGpu {
  private static final Vec4 RED = vec4(1f, 0f, 0f, 1f);
  private static final Vec4 GREEN = vec4(0f, 1f, 0f, 1f);

  @Shader
  record Dots() {
    @Packed
    record Dot(Vec2 at, @Format(VertexFormat.UNORM8X4) Vec4 color) {}

    record Point(@ClipPosition Vec4 clip, Vec4 color) {}

    record Both(Vec4 color, UVec4 id) {}

    @VertexEntry
    Point vertex(float shift, @PerInstance Dot dot) {
      return new Point(vec4(dot.at().x() + shift, dot.at().y(), 0f, 1f), dot.color());
    }

    @FragmentEntry
    Vec4 plain(Point in) {
      return in.color();
    }

    @FragmentEntry
    Vec4 inverse(Point in) {
      return vec4(Vec3.ONE.sub(in.color().xyz()), 1f);
    }

    @FragmentEntry
    Both both(Point in) {
      return new Both(in.color(), uvec4(7, 0, 0, 0));
    }
  }

  @Shader
  record Relay(float[] from, float[] to) {
    @VertexEntry
    Vec4 vertex(Vec2 position) {
      return vec4(position, 0f, 1f);
    }

    @FragmentEntry
    Vec4 fragment() {
      to[0] = from[0] + 1f;
      return Vec4.ONE;
    }
  }

  @Shader
  record Ramp(float alpha) {
    @FragmentEntry
    Vec4 paint(Vec2 uv, @FragCoord Vec4 at) {
      return vec4(uv, at.x() > 2f ? 1f : 0f, alpha);
    }

    @FragmentEntry
    Vec4 needy(Vec4 color) {
      return color;
    }
  }

  @Shader
  record Fog(DepthTexture2D depth) {
    @VertexEntry
    Vec4 vertex(Vec2 position) {
      return vec4(position, 0f, 1f);
    }

    @FragmentEntry
    Vec4 fragment() {
      return vec4(depth.load(ivec2(0, 0)), 0f, 0f, 1f);
    }
  }

  private final GpuTexture2D<Rgba8Unorm> target = gpu.texture(GpuFormat.RGBA8_UNORM, 4, 4);
  private final GpuTexture2D<GpuFormat.Depth> depth =
      gpu.texture(GpuFormat.DEPTH24_PLUS_STENCIL8, 4, 4);
  private final GpuBuffer<Vec2[]> cover = Flat.cover(gpu);
  private final FlatGpu flat = FlatGpu.bind(gpu, RED, 0.5f);

  private String drawn(Draw draw) {
    gpu.render(target.clear(0, 0, 1, 1), pass -> pass.draw(draw));
    return pixel(target, 1, 1);
  }

  @Test
  void theNearerDrawWins() {
    gpu.render(
        target.clear(),
        depth.clear(),
        pass -> {
          pass.draw(flat.vertex(cover));
          pass.draw(flat.color(GREEN).depth(0.7f).vertex(cover));
          pass.scissor(2, 0, 2, 4);
          pass.draw(flat.depth(0.5f).pipeline(DrawState.OPAQUE.depthBias(-1000, 0)).vertex(cover));
        });
    assertThat(pixel(target, 1, 1)).isEqualTo("ffff0000");
    assertThat(pixel(target, 2, 1)).isEqualTo("ff00ff00");
  }

  @Test
  void stateDecidesWhatIsDrawn() {
    assertThat(drawn(flat.pipeline(DrawState.OPAQUE.cullBack()).vertex(cover)))
        .isEqualTo("ffff0000");
    assertThat(drawn(flat.pipeline(DrawState.OPAQUE.cullFront()).vertex(cover)))
        .isEqualTo("ff0000ff");
    assertThat(drawn(flat.pipeline(DrawState.OPAQUE.cullBack().clockwise()).vertex(cover)))
        .isEqualTo("ff0000ff");
    assertThat(drawn(flat.pipeline(DrawState.ADDITIVE).vertex(cover))).isEqualTo("ffff00ff");
    assertThat(
            drawn(
                flat.pipeline(DrawState.OPAQUE.colorWrite(false, true, true, true)).vertex(cover)))
        .isEqualTo("ff000000");
    assertThat(
            drawn(flat.color(vec4(1f, 0f, 0f, 0.2f)).pipeline(DrawState.TRANSPARENT).vertex(cover)))
        .isEqualTo("ff3300cc");
  }

  @Test
  void indicesRangesAndIndirectCountsPickVertices() {
    GpuBuffer<Vec2[]> points =
        gpu.buffer(new Vec2[] {Vec2.ZERO, vec2(-1f, -1f), vec2(3f, -1f), vec2(-1f, 3f)});
    Draw draw = flat.vertex(points);
    GpuBuffer<short[]> shorts = gpu.buffer(new short[] {0, 1, 2});
    assertThat(drawn(draw.range(1, 3))).isEqualTo("ffff0000");
    assertThat(drawn(draw.indices(shorts).baseVertex(1))).isEqualTo("ffff0000");
    assertThat(drawn(draw.indirect(gpu.buffer(new int[] {3, 1, 1, 0})))).isEqualTo("ffff0000");
    assertThat(drawn(draw.indirect(gpu.buffer(new int[] {9, 3, 1, 0, 1, 0}), 1).indices(shorts)))
        .isEqualTo("ffff0000");
    FlatGpu strip = flat.pipeline(DrawState.OPAQUE.topology(Topology.TRIANGLE_STRIP));
    assertThat(drawn(strip.vertex(points).indices(gpu.buffer(new int[] {0, -1, 1, 2, 3}))))
        .isEqualTo("ffff0000");
    assertThat(drawn(draw.count(0))).isEqualTo("ff0000ff");
    refused(
        IndexOutOfBoundsException.class, () -> drawn(draw.range(2, 3)), "Flat.vertex", "have 4");
    refused(IndexOutOfBoundsException.class, () -> drawn(draw.indices(shorts).count(4)), "indices");
    invalid(() -> draw.indices(gpu.buffer(new float[3])), "int[]");
    invalid(
        () ->
            drawn(
                TexturedGpu.bind(gpu, gpu.texture(Rgba8Unorm.class, 1, 1), Sampler.LINEAR, 1)
                    .vertex()),
        ".count(");
  }

  @Test
  void instancesFeedSeveralTargets() {
    GpuBuffer<Dots.Dot[]> dots =
        gpu.buffer(
            new Dots.Dot[] {
              new Dots.Dot(vec2(-0.75f, 0.25f), RED), new Dots.Dot(vec2(0.25f, 0.25f), GREEN)
            });
    GpuBuffer<float[]> shifts = gpu.buffer(new float[] {0.5f});
    var points =
        RenderTest_DotsGpu.bind(gpu).pipeline(DrawState.OPAQUE.topology(Topology.POINT_LIST));
    var ids = gpu.texture(GpuFormat.R32_UINT, 4, 4);
    gpu.render(
        target.clear(),
        ids.clear(1, 0, 0, 0),
        depth.clear(),
        pass -> pass.draw(points.vertex(shifts, dots)));
    assertThat(pixel(target, 3, 1)).isEqualTo("ff00ff00");
    assertThat(Arrays.copyOfRange(ids.readInts(), 4, 8)).isEqualTo(new int[] {1, 7, 1, 7});
    assertThat(drawn(points.inverse().vertex(shifts, dots))).isEqualTo("ff00ffff");
    assertThat(drawn(points.plain().vertex(shifts, dots).instances(1, 1))).isEqualTo("ff0000ff");
    invalid(() -> drawn(points.vertex(shifts, dots)), "several fragment entries");
    invalid(() -> drawn(points.both().vertex(shifts, dots)), "Dots.both", "more colours");
  }

  @Test
  void aFragmentEntryAloneCoversTheTarget() {
    var ramp = RenderTest_RampGpu.bind(gpu, 1);
    assertThat(drawn(ramp.pipeline(DrawState.OPAQUE.cullBack()).paint())).isEqualTo("ff606000");
    assertThat(pixel(target, 3, 0)).isEqualTo("ffdf20ff");
    invalid(() -> drawn(ramp.needy()), "Ramp.needy", "@VertexEntry");
  }

  @Test
  void theStencilMasksLaterDraws() {
    gpu.render(
        depth.clear(),
        pass -> {
          pass.stencilReference(3);
          pass.viewport(0, 0, 2, 4);
          pass.draw(
              flat.depthOnly()
                  .pipeline(DrawState.OPAQUE.noDepth().stencil(Stencil.WRITE))
                  .vertex(cover));
        });
    Draw masked =
        flat.pipeline(DrawState.OPAQUE.stencil(Stencil.test(CompareFunction.EQUAL))).vertex(cover);
    gpu.render(
        target.clear(),
        depth.keep(),
        pass -> {
          pass.stencilReference(3);
          pass.draw(masked);
        });
    assertThat(pixel(target, 1, 1)).isEqualTo("ffff0000");
    assertThat(pixel(target, 2, 1)).isEqualTo("00000000");
    invalid(() -> drawn(masked), "stencil");
  }

  @Test
  void samplesAreResolved() {
    var samples = gpu.textures(GpuFormat.RGBA8_UNORM).multisampled(4, 4, 4);
    GpuBuffer<Vec2[]> half = gpu.buffer(new Vec2[] {vec2(-1f, -1f), vec2(1f, -1f), vec2(-1f, 1f)});
    gpu.render(samples.clear(0, 0, 0, 1).resolveTo(target), pass -> pass.draw(flat.vertex(half)));
    assertThat(pixel(target, 1, 1)).isAnyOf("ff7f0000", "ff800000");
    invalid(
        () -> gpu.render(samples.clear(), depth.clear(), pass -> {}),
        "sample count",
        "has 4",
        "multisampled(");
    invalid(() -> samples.clear().resolveTo(gpu.texture(GpuFormat.R8_UNORM, 4, 4)), "must match");
    invalid(samples::read, "resolve");
  }

  @Test
  void callsBetweenDrawsTakeEffectThere() {
    var picture = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    Draw draw =
        TexturedGpu.bind(gpu, picture, Sampler.NEAREST, 1)
            .pipeline(DrawState.ADDITIVE)
            .vertex()
            .count(3);
    gpu.render(
        target.clear(),
        pass -> {
          pass.scissor(0, 0, 2, 4);
          picture.write(new byte[] {1, 0, 0, 0});
          pass.draw(draw);
          gpu.render(picture.clear(0, 1, 0, 1), inner -> {});
          pass.draw(draw);
        });
    assertThat(pixel(target, 1, 1)).isEqualTo("ff01ff00");
    assertThat(pixel(target, 2, 1)).isEqualTo("00000000");
  }

  @Test
  void aDrawSeesWhatAnEarlierOneWrote() {
    GpuBuffer<float[]> a = gpu.buffer(new float[1]);
    GpuBuffer<float[]> b = gpu.buffer(new float[1]);
    var relay = RenderTest_RelayGpu.bind(gpu, a, b);
    gpu.render(
        target.clear(),
        pass -> {
          pass.draw(relay.vertex(cover));
          pass.draw(relay.from(b).to(a).vertex(cover));
        });
    assertThat(a.read()).isEqualTo(new float[] {2});
  }

  @Test
  void aPassOutlastsManyBatches() {
    var sum = gpu.texture(GpuFormat.RGBA16_FLOAT, 1, 1);
    Draw draw = flat.pipeline(DrawState.ADDITIVE).vertex(cover);
    gpu.render(
        sum.clear(),
        pass -> {
          for (int i = 0; i < 40_000; i++) {
            flat.color(i % 100 == 0 ? RED : Vec4.ZERO);
            pass.draw(draw);
          }
        });
    assertThat(sum.readFloats()).isEqualTo(new float[] {400, 0, 0, 400});
  }

  @Test
  void bundlesKeepTheirValuesAndSeeNewContents() {
    try (RenderBundle bundle =
        gpu.bundle(
            list -> {
              list.draw(flat.vertex(cover));
              list.draw(
                  flat.color(GREEN)
                      .pipeline(DrawState.ADDITIVE)
                      .vertex(cover)
                      .indices(gpu.buffer(new int[] {0, 1, 2})));
            })) {
      flat.color(vec4(0f, 0f, 1f, 1f));
      gpu.render(
          target.clear(),
          pass -> {
            pass.draw(bundle);
            pass.draw(flat.pipeline(DrawState.ADDITIVE).vertex(cover));
          });
      assertThat(pixel(target, 1, 1)).isEqualTo("ffffffff");
      cover.write(new Vec2[] {Vec2.ZERO, Vec2.ZERO, Vec2.ZERO});
      gpu.render(target.clear(), depth.clear(), pass -> pass.draw(bundle));
      assertThat(pixel(target, 1, 1)).isEqualTo("00000000");
      cover.close();
      refused(
          IllegalStateException.class,
          () -> gpu.render(target.clear(), pass -> pass.draw(bundle)),
          "position is closed");
    }
    gpu.render(target.clear(), pass -> pass.draw(gpu.bundle(list -> {})));
  }

  /** lavapipe maps memory for each draw of a batch, and Linux allows 65,530 mappings. */
  @Test
  void aBundleMayHoldAnyNumberOfDraws() {
    var faint = flat.color(vec4(1f, 0f, 0f, 0f)).pipeline(DrawState.ADDITIVE).vertex(cover);
    var count = gpu.texture(GpuFormat.R32_FLOAT, 1, 1);
    try (RenderBundle bundle =
        gpu.bundle(
            list -> {
              for (int i = 0; i < 70_000; i++) {
                list.draw(faint);
              }
            })) {
      gpu.render(count.clear(), pass -> pass.draw(bundle));
    }
    assertThat(count.readFloats()).isEqualTo(new float[] {70_000});
  }

  @Test
  void aBufferThatComesToHoldArgumentsStillServesItsOtherUsers() {
    GpuBuffer<int[]> words = gpu.buffer(new int[] {0, 0, 0, 3, 1, 0, 0});
    var indexed = flat.vertex(cover).indices(words).count(3);
    RenderBundle bundle = gpu.bundle(list -> list.draw(indexed));
    gpu.render(target.clear(), pass -> pass.draw(bundle));
    assertThat(pixel(target, 1, 1)).isEqualTo("00000000");
    gpu.render(
        target.clear(),
        pass -> {
          pass.draw(indexed);
          pass.draw(flat.vertex(cover).indirect(words, 3));
        });
    assertThat(pixel(target, 1, 1)).isEqualTo("ffff0000");
    words.write(0, new int[] {0, 1, 2});
    gpu.render(target.clear(), pass -> pass.draw(bundle));
    assertThat(pixel(target, 1, 1)).isEqualTo("ffff0000");
    assertThat(drawn(indexed)).isEqualTo("ffff0000");
  }

  @Test
  void aBundleFitsEveryKindOfDepth() {
    RenderBundle bundle = gpu.bundle(list -> list.draw(flat.vertex(cover)));
    for (TextureFormat format : TextureFormat.values()) {
      if (format.hasDepth() || format.hasStencil()) {
        var other = gpu.texture(GpuFormat.of(format), 4, 4);
        for (Attachment attachment :
            List.of(other.clear(), other.keep(), other.keep().readOnly())) {
          gpu.render(target.keep(), attachment, pass -> pass.draw(bundle));
        }
      }
    }
    assertThat(pixel(target, 1, 1)).isEqualTo("ffff0000");
  }

  @Test
  void oneBufferIsStorageAndVertices() {
    GpuBuffer<float[]> shifts = gpu.buffer(new float[1]);
    SaxpyGpu.bind(gpu, 0.5f, gpu.buffer(new float[] {1}), shifts).run(1);
    var points =
        RenderTest_DotsGpu.bind(gpu).pipeline(DrawState.OPAQUE.topology(Topology.POINT_LIST));
    assertThat(
            drawn(
                points
                    .plain()
                    .vertex(
                        shifts,
                        gpu.buffer(new Dots.Dot[] {new Dots.Dot(vec2(-0.75f, 0.25f), RED)}))))
        .isEqualTo("ffff0000");
  }

  @Test
  void occlusionQueriesTellWhatWasVisible() {
    List<CompletableFuture<Long>> counts = new ArrayList<>();
    gpu.render(
        target.clear(),
        depth.clear(),
        pass -> {
          counts.add(
              pass.countSamples(
                  () -> {
                    pass.draw(flat.vertex(cover));
                    gpu.flush();
                    pass.draw(flat.depth(0.8f).vertex(cover));
                  }));
          counts.add(pass.countSamples(() -> pass.draw(flat.vertex(cover))));
          counts.add(pass.countSamples(() -> {}));
        });
    assertThat(counts.stream().map(count -> count.join() > 0))
        .containsExactly(true, false, false)
        .inOrder();
  }

  @Test
  void aTargetCannotAlsoBeBoundUnlessItIsReadOnly() {
    invalid(
        () -> drawn(TexturedGpu.bind(gpu, target, Sampler.LINEAR, 1).vertex().count(3)),
        "Textured.picture",
        "target");
    gpu.render(depth.clearDepth(0.2), pass -> {});
    Draw fog = RenderTest_FogGpu.bind(gpu, depth).vertex(cover);
    invalid(() -> gpu.render(target.clear(), depth.keep(), pass -> pass.draw(fog)), "Fog.depth");
    RenderBundle bundle = gpu.bundle(list -> list.draw(fog));
    gpu.render(target.clear(), depth.keep().readOnly(), pass -> pass.draw(bundle));
    assertThat(pixel(target, 1, 1)).isEqualTo("ff330000");
  }

  @Test
  void samplersAddressAsTheirStateSays() {
    var stripes = gpu.texture(GpuFormat.R8_UNORM, 2, 1);
    stripes.write(new float[] {0, 1});
    TexturedGpu textured = TexturedGpu.bind(gpu, stripes, Sampler.NEAREST, 2);
    List<String> third = new ArrayList<>();
    for (Sampler sampler : List.of(Sampler.NEAREST, Sampler.NEAREST.repeat())) {
      drawn(textured.sampler(sampler).vertex().count(3));
      third.add(pixel(target, 2, 0));
    }
    assertThat(third).containsExactly("ffff0000", "ff000000").inOrder();
  }

  @Test
  void misusedPassesAreRefused() {
    List<RenderPass> escaped = new ArrayList<>();
    gpu.render(target.clear(), escaped::add);
    refused(
        IllegalStateException.class, () -> escaped.getFirst().draw(flat.vertex(cover)), "ended");
    invalid(() -> gpu.render(target.clear(), target.keep(), pass -> {}), "twice");
    invalid(
        () -> gpu.render(target.clear(), gpu.depthTexture(2, 2).clear(), pass -> {}), "one size");
    invalid(() -> gpu.render(List.of(), pass -> {}), "needs a target");
    invalid(() -> gpu.render(target.clear(), pass -> pass.scissor(2, 2, 3, 1)), "scissor");
    invalid(
        () -> gpu.render(target.clear(), pass -> pass.viewport(0, 0, Float.NaN, 1)), "viewport");
    invalid(() -> depth.clearDepth(2), "0 to 1");
    invalid(() -> depth.clear(0, 0, 0, 1), "no colour");
    invalid(
        () ->
            gpu.render(
                gpu.texture(GpuFormat.R32_UINT, 1, 1).clear(),
                pass -> pass.draw(flat.vertex(cover))),
        "Flat.fragment",
        "r32uint");
  }
}
