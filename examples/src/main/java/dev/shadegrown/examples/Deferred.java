package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.cross;
import static dev.shadegrown.Builtins.dot;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.lengthSquared;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.pow;
import static dev.shadegrown.Builtins.saturate;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.DepthTexture2D;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.PerInstance;
import dev.shadegrown.Shader;
import dev.shadegrown.Texture2D;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.examples.Mesh.Vertex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.Window;
import dev.shadegrown.std.Rng;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Deferred shading: one pass notes each pixel's surface in several targets, and the next lights it.
 */
public final class Deferred {
  private Deferred() {}

  record Block(Vec3 centre, Vec3 halfSize, Vec3 albedo) {}

  record Lamp(Vec3 position, Vec3 color) {}

  @Shader
  record Survey(Camera camera) {
    record Varyings(@ClipPosition Vec4 clip, Vec3 albedo, Vec3 normal) {}

    /** A component for each colour target, in order. */
    record Surface(Vec4 albedo, Vec4 normal) {}

    @VertexEntry
    Varyings vertex(Vertex in, @PerInstance Block block) {
      return new Varyings(
          camera.clip(block.centre().add(in.position().mul(block.halfSize()))),
          block.albedo(),
          in.normal());
    }

    @FragmentEntry
    Surface fragment(Varyings in) {
      return new Surface(vec4(in.albedo(), 1), vec4(normalize(in.normal()), 0));
    }
  }

  @Shader
  record Light(
      Camera camera,
      Lamp[] lamps,
      Texture2D<Vec4> albedo,
      Texture2D<Vec4> normal,
      DepthTexture2D depth) {
    @VertexEntry
    Corner vertex(@VertexIndex int index) {
      return Corner.of(index);
    }

    @FragmentEntry
    Vec4 fragment(Corner in) {
      IVec2 pixel = ivec2(in.clip().xy());
      Vec3 world = camera.world(in.screen(), depth.load(pixel));
      return shade(lamps, camera.eye(), world, albedo.load(pixel).rgb(), normal.load(pixel).xyz());
    }
  }

  static Vec4 shade(Lamp[] lamps, Vec3 eye, Vec3 world, Vec3 albedo, Vec3 normal) {
    Vec3 toEye = normalize(eye.sub(world));
    Vec3 light = albedo.mul(Shading.ambient(normal)).mul(0.08f);
    for (Lamp lamp : lamps) {
      Vec3 toLamp = lamp.position().sub(world);
      float fade = saturate(1 - lengthSquared(toLamp) / 7);
      Vec3 reflected =
          Shading.glossy(albedo, normal, normalize(toLamp), toEye)
              .mul(fade * fade / (0.15f + lengthSquared(toLamp)));
      // The lamp itself shows as a spark, where the line of sight passes it.
      float spark =
          dot(toLamp, toEye) > 0 ? 0.0007f / (0.0002f + lengthSquared(cross(toLamp, toEye))) : 0;
      light = light.add(lamp.color().mul(reflected.add(spark)));
    }
    return Shading.display(light);
  }

  static Block[] city() {
    Rng rng = new Rng(2);
    List<Block> blocks =
        new ArrayList<>(List.of(new Block(vec3(0, -1, 0), vec3(40, 1, 40), vec3(0.4f))));
    for (int z = -7; z <= 7; z++) {
      for (int x = -7; x <= 7; x++) {
        float half = 0.05f + 0.7f * pow(rng.nextFloat(), 3);
        blocks.add(new Block(vec3(x, half, z), vec3(0.28f, half, 0.28f), vec3(0.8f)));
      }
    }
    return blocks.toArray(Block[]::new);
  }

  /** They drive up and down the streets. */
  static Lamp[] lamps(float seconds) {
    Lamp[] lamps = new Lamp[56];
    Arrays.setAll(
        lamps,
        i -> {
          Vec3 position = vec3(i / 2 % 14 - 6.5f, 0.55f, 7 * sin(0.12f * seconds + 2.4f * i));
          return new Lamp(
              i % 2 == 0 ? position : position.zyx(),
              pow(Shading.palette(0.618f * i), 1.5f).mul(1.2f));
        });
    return lamps;
  }

  static Camera camera(float seconds, float aspect) {
    return Camera.orbit(Vec3.ZERO, 8.5f, 6, 0.5f + 0.05f * seconds, aspect);
  }

  static void play(Gpu gpu, Window window) {
    Mesh.OnGpu cube = Mesh.cube().upload(gpu);
    GpuBuffer<Block[]> blocks = gpu.buffer(city());
    GpuBuffer<Lamp[]> lamps = gpu.buffer(lamps(0));
    var albedo = window.sized((width, height) -> gpu.texture(GpuFormat.RGBA8_UNORM, width, height));
    var normal =
        window.sized((width, height) -> gpu.texture(GpuFormat.RGBA16_FLOAT, width, height));
    var depth = window.sized(gpu::depthTexture);
    window.loop(
        frame -> {
          Camera camera = camera(frame.seconds(), frame.aspect());
          lamps.write(lamps(frame.seconds()));
          var survey = Deferred_SurveyGpu.bind(gpu, camera).pipeline(DrawState.OPAQUE.cullBack());
          gpu.render(
              albedo.get().clear(),
              normal.get().clear(),
              depth.get().clear(),
              pass -> pass.draw(survey.vertex(cube.vertices(), blocks).indices(cube.indices())));
          var light =
              Deferred_LightGpu.bind(gpu, camera, lamps, albedo.get(), normal.get(), depth.get())
                  .pipeline(DrawState.OPAQUE);
          gpu.render(frame.clear(0, 0, 0, 1), pass -> pass.draw(light.vertex().count(3)));
        });
  }

  public static void main(String[] args) throws IOException {
    Demo.show("deferred", 1, args, Deferred::play);
  }
}
