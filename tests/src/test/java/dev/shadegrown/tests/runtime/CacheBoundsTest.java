package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.AddressMode;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Constant;
import dev.shadegrown.FilterMode;
import dev.shadegrown.Index;
import dev.shadegrown.Sampler;
import dev.shadegrown.SamplerState;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Draw;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.RenderBundle;
import dev.shadegrown.runtime.wgpu.Instance;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

/**
 * Each cache stays bounded over any number of distinct keys. For a long run, which prints the
 * process's memory as it goes, set {@code -Dshadegrown.keys=100000}.
 */
final class CacheBoundsTest extends OnGpu {
  private static final int KEYS = Integer.getInteger("shadegrown.keys", 0);

  @Shader
  record Add(@Constant int amount, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] += amount;
    }
  }

  /** Uses distinct keys, and checks how many objects of a kind that adds to wgpu's. */
  private static void staysBelow(int bound, String kind, int keys, IntConsumer use) {
    long before = Instance.get().objectCounts().get(kind);
    for (int key = 1; key <= Math.max(keys, KEYS); key++) {
      use.accept(key);
      if (KEYS > 0 && key % (KEYS / 10) == 0) {
        System.out.println(kind + " after " + key + " keys: " + SteadyLoops.residentKib() + " KiB");
      }
    }
    gpu.finish();
    // Caches are trimmed as a batch ends, and a new pipeline may come just after that.
    assertWithMessage(kind)
        .that(Instance.get().objectCounts().get(kind) - before)
        .isAtMost(bound + 16);
  }

  private static Sampler upToLevel(float level) {
    FilterMode linear = FilterMode.LINEAR;
    AddressMode repeat = AddressMode.REPEAT;
    return Sampler.of(
        new SamplerState(linear, linear, linear, repeat, repeat, repeat, 0, level, 1));
  }

  @Test
  void pipelinesOfConstants() {
    GpuBuffer<int[]> out = gpu.buffer(int[].class, 1);
    var add = CacheBoundsTest_AddGpu.bind(gpu, 0, out);
    int[] sum = {0};
    staysBelow(
        256,
        "computePipelines",
        330,
        key -> {
          add.amount(key).run(1);
          sum[0] += key;
        });
    // The first has been dropped, and is made again.
    add.amount(1).run(1);
    assertThat(out.read()).isEqualTo(new int[] {sum[0] + 1});
  }

  @Test
  void pipelinesOfDrawStates() {
    FlatGpu flat = FlatGpu.bind(gpu, Vec4.ONE, 0.5f);
    GpuBuffer<Vec2[]> mesh = Flat.cover(gpu);
    var target = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    var depth = gpu.depthTexture(1, 1);
    Draw first = flat.vertex(mesh);
    gpu.render(target.clear(), depth.clear(), pass -> pass.draw(first));
    staysBelow(
        256,
        "renderPipelines",
        330,
        key -> {
          Draw draw = flat.pipeline(DrawState.OPAQUE.depthBias(key, 0)).vertex(mesh);
          gpu.render(target.clear(), depth.clear(), pass -> pass.draw(draw));
        });
    gpu.render(target.clear(), depth.clear(), pass -> pass.draw(first));
    assertThat(pixel(target, 0, 0)).isEqualTo("ffffffff");
  }

  @Test
  void samplersAndTheirBindGroups() {
    var picture = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    picture.write(new byte[] {1, 2, 3, -1});
    var target = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    var textured = TexturedGpu.bind(gpu, picture, Sampler.LINEAR, 1);
    Draw draw = textured.vertex().count(3);
    staysBelow(
        512,
        "samplers",
        700,
        key -> {
          textured.sampler(upToLevel(1 + key / 1e5f));
          gpu.render(target.clear(), pass -> pass.draw(draw));
        });
    assertThat(pixel(target, 0, 0)).isEqualTo("ff010203");
  }

  @Test
  void bindGroupsOfSlices() {
    int slices = 1 << 10;
    GpuBuffer<int[]> from = gpu.buffer(int[].class, slices);
    GpuBuffer<int[]> to = gpu.buffer(int[].class, slices);
    MixGpu mix = MixGpu.bind(gpu, 1, from, to);
    staysBelow(
        64 << 10,
        "bindGroups",
        70_000,
        key -> mix.from(from.slice(0, 1 + key % slices)).to(to.slice(0, 1 + key / slices)).run(1));
  }

  /** On lavapipe each bind group holds a memory mapping, and it crashes when none is left. */
  @Test
  void bundlesThatAreLeftOpen() {
    int samplers = 500;
    var picture = gpu.textures(GpuFormat.RGBA8_UNORM).of2D(1, 1);
    picture.write(new byte[] {1, 2, 3, -1});
    var target = gpu.texture(GpuFormat.RGBA8_UNORM, 1, 1);
    List<RenderBundle> open = new ArrayList<>();
    var textured = TexturedGpu.bind(gpu, picture, Sampler.LINEAR, 1);
    for (int bundle = 0; bundle < 150; bundle++) {
      open.add(
          gpu.bundle(
              list -> {
                for (int i = 0; i < samplers; i++) {
                  list.draw(textured.sampler(upToLevel(1 + i / 100f)).vertex().count(3));
                }
              }));
      gpu.render(target.clear(), pass -> pass.draw(open.getLast()));
    }
    gpu.render(target.clear(), pass -> pass.draw(open.getFirst()));
    assertThat(pixel(target, 0, 0)).isEqualTo("ff010203");
    open.forEach(RenderBundle::close);
  }
}
