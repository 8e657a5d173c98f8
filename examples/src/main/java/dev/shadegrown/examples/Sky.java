package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.abs;
import static dev.shadegrown.Builtins.dot;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.mix;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.pow;
import static dev.shadegrown.Builtins.reflect;
import static dev.shadegrown.Builtins.smoothstep;
import static dev.shadegrown.Builtins.sqrt;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.CompareFunction;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.IVec3;
import dev.shadegrown.Index;
import dev.shadegrown.Rgba16Float;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.StorageTexture2DArray;
import dev.shadegrown.TextureCube;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.examples.Mesh.Vertex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.Window;
import dev.shadegrown.std.Noise;
import java.io.IOException;

/**
 * A cube map: a compute shader paints its six faces once, and it is then the sky and a reflection.
 */
public final class Sky {
  private static final Vec3 SUN = normalize(vec3(0.42f, 0.13f, -1));

  private Sky() {}

  @Shader
  record Paint(StorageTexture2DArray<Rgba16Float> faces) {
    @ComputeEntry
    void run(@Index IVec3 texel) {
      Vec2 place = vec2(texel.xy()).add(0.5f).div(vec2(faces.size())).mul(2).sub(1);
      faces.store(texel.xy(), texel.z(), vec4(sunset(Shading.cubeDirection(texel.z(), place)), 1));
    }
  }

  /** The light from a direction: clouds and hills, and the lake that mirrors them. */
  static Vec3 sunset(Vec3 direction) {
    Vec3 up = direction.withY(abs(direction.y()));
    float toSun = max(dot(up, SUN), 0);
    Vec3 light =
        mix(vec3(0.9f, 0.3f, 0.12f), vec3(0.03f, 0.1f, 0.32f), sqrt(smoothstep(0, 0.45f, up.y())));
    light = light.add(vec3(1, 0.55f, 0.2f).mul(0.8f * pow(toSun, 40) + 8 * pow(toSun, 2500)));
    float cloud = smoothstep(0, 0.35f, Noise.fbm(up.xz().div(up.y() + 0.12f).mul(1.1f), 5));
    light =
        mix(
            light,
            mix(vec3(0.35f, 0.17f, 0.24f), vec3(1.3f, 0.55f, 0.25f), pow(toSun, 8)),
            0.8f * cloud);
    float hills = 0.06f + 0.13f * Noise.fbm(up.xz().mul(3.5f), 4);
    light = mix(vec3(0.04f, 0.025f, 0.06f), light, smoothstep(0, 0.006f, up.y() - hills));
    return light.mul(mix(0.3f, 1, smoothstep(-0.01f, 0, direction.y())));
  }

  @Shader
  record Backdrop(Camera camera, TextureCube<Vec4> sky, Sampler linear) {
    @VertexEntry
    Corner vertex(@VertexIndex int index) {
      return Corner.of(index);
    }

    @FragmentEntry
    Vec4 fragment(Corner in) {
      return Shading.display(sky.sample(linear, camera.ray(in.screen())).rgb());
    }
  }

  @Shader
  record Chrome(Camera camera, TextureCube<Vec4> sky, Sampler linear) {
    record Varyings(@ClipPosition Vec4 clip, Vec3 world, Vec3 normal) {}

    @VertexEntry
    Varyings vertex(Vertex in) {
      return new Varyings(camera.clip(in.position()), in.position(), in.normal());
    }

    @FragmentEntry
    Vec4 fragment(Varyings in) {
      Vec3 mirrored = reflect(in.world().sub(camera.eye()), normalize(in.normal()));
      return Shading.display(sky.sample(linear, mirrored).rgb().mul(0.9f));
    }
  }

  static Camera camera(float seconds, float aspect) {
    return Camera.orbit(Vec3.ZERO, 4.6f, -0.3f, 0.2f * seconds, aspect);
  }

  static void play(Gpu gpu, Window window, int faceSize) {
    var faces = gpu.textures(GpuFormat.RGBA16_FLOAT).of2DArray(faceSize, faceSize, 6);
    Sky_PaintGpu.bind(gpu, faces).run(faceSize, faceSize, 6);
    var sky = faces.asCube(0);
    Mesh.OnGpu knot = Mesh.knot().upload(gpu);
    window
        .samples(4)
        .loop(
            frame -> {
              Camera camera = camera(frame.seconds(), frame.aspect());
              var chrome =
                  Sky_ChromeGpu.bind(gpu, camera, sky, Sampler.LINEAR)
                      .pipeline(DrawState.OPAQUE.cullBack());
              // The sky lies at the far plane, so it shades only the pixels that are left.
              var backdrop =
                  Sky_BackdropGpu.bind(gpu, camera, sky, Sampler.LINEAR)
                      .pipeline(DrawState.OPAQUE.depthCompare(CompareFunction.LESS_EQUAL));
              gpu.render(
                  frame.clear(0, 0, 0, 1),
                  frame.depth().clear(),
                  pass -> {
                    pass.draw(chrome.vertex(knot.vertices()).indices(knot.indices()));
                    pass.draw(backdrop.vertex().count(3));
                  });
            });
  }

  public static void main(String[] args) throws IOException {
    Demo.show("sky", 1, args, (gpu, window) -> play(gpu, window, 768));
  }
}
