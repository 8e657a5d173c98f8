package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.dot;
import static dev.shadegrown.Builtins.exp;
import static dev.shadegrown.Builtins.length;
import static dev.shadegrown.Builtins.lengthSquared;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.mix;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.saturate;
import static dev.shadegrown.Builtins.smoothstep;
import static dev.shadegrown.Builtins.sqrt;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.IVec3;
import dev.shadegrown.Index;
import dev.shadegrown.Rgba8Unorm;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.StorageTexture3D;
import dev.shadegrown.Texture3D;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.Window;
import dev.shadegrown.std.Noise;
import java.io.IOException;

/** A cloud in a 3D texture: one shader fills and lights it, and another looks through it. */
public final class Volume {
  private static final Vec3 SUN = normalize(vec3(-0.85f, 0.55f, -0.1f));

  /** How much light a unit length of the thickest cloud takes. */
  private static final float OPACITY = 18;

  private Volume() {}

  /** The texture spans -1 to 1. It holds the light that a place gives off, and its density. */
  @Shader
  record Fill(StorageTexture3D<Rgba8Unorm> cloud) {
    @ComputeEntry
    void run(@Index IVec3 voxel) {
      Vec3 p = vec3(voxel).add(0.5f).div(vec3(cloud.size())).mul(2).sub(1);
      float shade = 0;
      for (int step = 1; step <= 8; step++) {
        shade += 0.06f * density(p.add(SUN.mul(0.06f * step)));
      }
      Vec3 light =
          mix(vec3(0.04f, 0.035f, 0.09f), vec3(1, 0.55f, 0.3f), exp(-0.8f * OPACITY * shade));
      cloud.store(voxel, vec4(light, density(p)));
    }

    private static float density(Vec3 p) {
      return saturate(
          14 * (0.74f - length(p.mul(vec3(1, 1.6f, 1.2f))) + 0.6f * Noise.fbm(p.mul(3.2f), 5)));
    }
  }

  @Shader
  record Look(Camera camera, Texture3D<Vec4> cloud, Sampler linear) {
    private static final float STEP = 0.02f;

    @VertexEntry
    Corner vertex(@VertexIndex int index) {
      return Corner.of(index);
    }

    @FragmentEntry
    Vec4 fragment(Corner in) {
      Vec3 ray = camera.ray(in.screen());
      float middle = -dot(camera.eye(), ray);
      float half = sqrt(max(1 - lengthSquared(camera.eye().add(ray.mul(middle))), 0));
      Vec3 light = Vec3.ZERO;
      float clear = 1;
      for (float t = middle - half; t < middle + half && clear > 0.002f; t += STEP) {
        // Neighbouring pixels leave this loop at different times, so it must name its mip level.
        Vec4 voxel = cloud.sampleLevel(linear, camera.eye().add(ray.mul(t)).mul(0.5f).add(0.5f), 0);
        float taken = clear * (1 - exp(-OPACITY * STEP * voxel.a()));
        light = light.add(voxel.rgb().mul(1.3f * taken));
        clear -= taken;
      }
      Vec3 sky =
          mix(
              vec3(0.3f, 0.13f, 0.16f),
              vec3(0.015f, 0.04f, 0.14f),
              smoothstep(-0.6f, 0.25f, ray.y()));
      return Shading.display(light.add(sky.mul(clear)));
    }
  }

  static Camera camera(float seconds, float aspect) {
    return Camera.orbit(Vec3.ZERO, 2, 0.2f, 0.2f * seconds, aspect);
  }

  static void play(Gpu gpu, Window window, int size) {
    var cloud = gpu.textures(GpuFormat.RGBA8_UNORM).of3D(size, size, size);
    Volume_FillGpu.bind(gpu, cloud).run(size, size, size);
    window.loop(
        frame -> {
          var look =
              Volume_LookGpu.bind(
                      gpu, camera(frame.seconds(), frame.aspect()), cloud, Sampler.LINEAR)
                  .pipeline(DrawState.OPAQUE);
          gpu.render(frame.clear(0, 0, 0, 1), pass -> pass.draw(look.vertex().count(3)));
        });
  }

  public static void main(String[] args) throws IOException {
    Demo.show("volume", 1, args, (gpu, window) -> play(gpu, window, 112));
  }
}
