import static dev.shadegrown.Builtins.*;

import dev.shadegrown.*;
import dev.shadegrown.runtime.*;
import java.util.*;
import java.util.concurrent.atomic.*;

class Runs {
  @Size(64)
  record Step(Mat2 turn, @Offset(32) @Size(12) float dt, @Half float gain) {}

  @Size(96)
  record Particle(Vec2 at, @Size(32) @Length(3) int[] tags, @Offset(64) Vec3 speed) {}

  static class World {
    int moved;

    @Offset(64)
    Particle[] particles;
  }

  record FrozenWorld(int moved, @Offset(64) Particle[] particles) {}

  @Shader(wgsl = "particles.wgsl")
  record Move(World world, Step stepParams, AtomicInteger total, float[] unused, float scale) {}

  @Shader(wgsl = "particles.wgsl", entries = "main")
  record Frozen(FrozenWorld world, Step step_params, @Length(1) int[] total, float scale, int lanes) {}

  static final Step STEP = new Step(new Mat2(vec2(0f, 1f), vec2(-1f, 0f)), 0.5f, 7f);

  static Particle[] particles() {
    Particle[] all = new Particle[3];
    Arrays.setAll(all, i -> new Particle(vec2(i, 1f), new int[] {0, 0, 10 + i}, vec3(1f, 2f, 3f)));
    return all;
  }

  static List<Object> dispatch(Gpu gpu) {
    World world = new World();
    world.particles = particles();
    AtomicInteger total = new AtomicInteger(100);
    gpu.dispatch(new Move(world, STEP, total, new float[1], 3), 2);
    return List.of(world.moved, world.particles[2].at(), world.particles[2].speed(), total.get());
  }

  static List<Object> binder(Gpu gpu) {
    GpuBuffer<FrozenWorld> world = gpu.buffer(new FrozenWorld(0, particles()));
    GpuBuffer<int[]> total = gpu.buffer(new int[1]);
    Runs_FrozenGpu.bind(gpu, world, gpu.buffer(STEP), total, 3, 1).main(2).lanes(3).main(1, 1, 1);
    return List.of(world.read().moved(), total.read()[0]);
  }

  static void empty(Gpu gpu) {
    World world = new World();
    world.particles = new Particle[0];
    gpu.dispatch(new Move(world, STEP, new AtomicInteger(), new float[0], 3), 1);
  }

  static void lostResult(Gpu gpu) {
    gpu.dispatch(new Frozen(new FrozenWorld(0, particles()), STEP, new int[1], 1, 1), 1);
  }

  @Shader(wgsl = "hazards.wgsl", entries = {"zeroed", "loops"})
  record Hazards(int[] out, @Constant int size) {}

  @Shader(wgsl = "hazards.wgsl", entries = "pointer")
  record Pointer(int[] out) {}

  @Shader(wgsl = "hazards.wgsl", entries = "mistyped")
  record Mistyped(int[] out) {}

  static int[] hazards(Gpu gpu, String entry, int workgroups, int size) {
    int[] out = new int[64];
    out[1] = 3;
    gpu.dispatch(new Hazards(out, size), entry, workgroups);
    return out;
  }

  static void slice(Gpu gpu, int from) {
    Runs_HazardsGpu.bind(gpu, gpu.buffer(new int[128]).slice(from, 8), 8).loops(1);
  }

  record Shift(float by) {}

  @Shader(wgsl = "scale.wgsl")
  record Scale(float[] values, Shift shift, float factor) {}

  record Camera(Vec2 shift) {}

  @BindGroup
  record View(Camera camera, float unknownToTheFile) {}

  @Packed
  record Vertex(Vec2 position, Vec3 normal, @Format(VertexFormat.UNORM8X4) Vec4 tint) {}

  @Shader(wgsl = "draw.wgsl")
  record Draw(View view, Texture2D<Vec4> image, Sampler linear, Texture2D<Vec4> mask) {
    @VertexEntry
    void vsMain(Vertex vertex) {}
  }

  @Shader(wgsl = "draw.wgsl")
  record Apart(Camera camera, Texture2D<Vec4> image, Sampler linear, Texture2D<Vec4> mask) {}

  static GpuTexture2D<Rgba8Unorm> filled(Gpu gpu, Vec4 color) {
    GpuTexture2D<Rgba8Unorm> texture = gpu.texture(GpuFormat.RGBA8_UNORM, 2, 1);
    gpu.render(texture.clear(color), pass -> {});
    return texture;
  }

  /** Both shaders draw the right half; returns the two pixels of each. */
  static List<String> draw(Gpu gpu) {
    Vec2[] corners = {vec2(-1f, -9f), vec2(-1f, 9f), vec2(9f, 0f)};
    Vec4 tint = vec4(1f, 1f, 0f, 1f);
    var vertices = gpu.buffer(Arrays.stream(corners).map(at -> new Vertex(at, Vec3.ONE, tint)).toArray(Vertex[]::new));
    var camera = gpu.buffer(new Camera(vec2(1f, 0f)));
    var image = filled(gpu, vec4(0f, 1f, 1f, 1f));
    var mask = filled(gpu, Vec4.ONE);
    var view = Runs_ViewGpu.bind(gpu, camera, gpu.buffer(0f));
    List<String> pixels = new ArrayList<>();
    for (var draw :
        List.of(
            Runs_DrawGpu.bind(gpu, view, image, Sampler.LINEAR, mask).vsMain(vertices),
            Runs_ApartGpu.bind(gpu, camera, image, Sampler.LINEAR, mask)
                .vs_main(gpu.buffer(new Vec4[] {tint, tint, tint}), gpu.buffer(corners)))) {
      var target = filled(gpu, Vec4.ZERO);
      gpu.render(target.clear(Vec4.ZERO), pass -> pass.draw(draw));
      pixels.add("%08x %08x".formatted(target.toImage().getRGB(0, 0), target.toImage().getRGB(1, 0)));
    }
    return pixels;
  }

  @Shader
  record Lighting(float gain, float[] out, Texture2D<Vec4> image, Sampler linear) {
    @ComputeEntry
    void run(@Index int i) {
      var light = new Lights.Light(vec3(0f, 0f, 1f), gain, new int[] {4, 5});
      Lights.Lit lit = Lights.run(light, vec3(0f, 0f, 0.5f));
      int[] state = {i + 7};
      int first = Lights.nextRandom(state);
      int second = Lights.nextRandom(state);
      Lights.Lamp lamp = new Lights.Lamp();
      lamp.power = 12;
      Lights.dim(lamp);
      Lights.dim(lamp);
      float[] all = {
        lit.color().x(), lit.color().y(), lit.filter().bands()[0], first, second, lamp.power,
        Lights.center(image, linear)
      };
      for (int k = 0; k < all.length; k++) {
        out[8 * i + k] = all[k];
      }
    }
  }

  static float[] functions(Gpu gpu) {
    GpuBuffer<float[]> out = gpu.buffer(new float[16]);
    Runs_LightingGpu.bind(gpu, 3, out, filled(gpu, Vec4.ONE), Sampler.LINEAR).run(2);
    return Arrays.copyOfRange(out.read(), 8, 15);
  }

  @Shader
  record CallsWrong(float[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = Lights.wrong(out[i]);
    }
  }
}
