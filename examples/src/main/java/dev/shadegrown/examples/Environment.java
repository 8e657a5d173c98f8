package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.PI_F;
import static dev.shadegrown.Builtins.TAU_F;
import static dev.shadegrown.Builtins.abs;
import static dev.shadegrown.Builtins.acos;
import static dev.shadegrown.Builtins.atan2;
import static dev.shadegrown.Builtins.clamp;
import static dev.shadegrown.Builtins.cos;
import static dev.shadegrown.Builtins.cross;
import static dev.shadegrown.Builtins.dot;
import static dev.shadegrown.Builtins.fract;
import static dev.shadegrown.Builtins.log2;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.mix;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.pow;
import static dev.shadegrown.Builtins.reflect;
import static dev.shadegrown.Builtins.saturate;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.smoothstep;
import static dev.shadegrown.Builtins.sqrt;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.AddressMode;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Rgba16Float;
import dev.shadegrown.Sampler;
import dev.shadegrown.SamplerState;
import dev.shadegrown.Shader;
import dev.shadegrown.TexelFormat;
import dev.shadegrown.Texture2D;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuTexture2D;
import dev.shadegrown.runtime.GpuTextureCube;

/** Turns a panorama into a cube map, each of whose mip levels is what a rougher surface mirrors. */
final class Environment {
  static final int LEVELS = 6;
  private static final int SAMPLES = 96;

  private Environment() {}

  /** A sky with a few bright clouds, over dark ground. */
  @Shader
  record Daylight() {
    @FragmentEntry
    Vec4 fragment(Vec2 uv) {
      float up = cos(uv.y() * PI_F);
      Vec3 sky = mix(vec3(0.62f, 0.62f, 0.6f), vec3(0.16f, 0.28f, 0.55f), sqrt(max(up, 0f)));
      float cloud = smoothstep(0.55f, 0.9f, sin(3 * TAU_F * uv.x()) * sin(TAU_F * up));
      return vec4(
          mix(vec3(0.11f, 0.1f, 0.09f), sky.add(1.2f * cloud), smoothstep(-0.06f, 0.02f, up)), 1);
    }
  }

  /** Draws one face of one level, by sampling directions as often as microfacets mirror them. */
  @Shader
  record Blur(Texture2D<Vec4> panorama, Sampler linear, int face, float roughness) {
    @FragmentEntry
    Vec4 fragment(Vec2 uv) {
      Vec3 normal = Shading.cubeDirection(face, uv.fma(2, -1));
      Vec3 tangent =
          normalize(cross(abs(normal.y()) < 0.9f ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
      Vec3 bitangent = cross(normal, tangent);
      float spread = pow(max(roughness, 0.04f), 4);
      float texel = 4 * PI_F / (panorama.width() * panorama.height());
      Vec4 sum = Vec4.ZERO;
      for (int i = 0; i < SAMPLES; i++) {
        float share = (i + 0.5f) / SAMPLES;
        float along = sqrt((1 - share) / mix(1, spread, share));
        float turn = TAU_F * fract(i * 0.618034f);
        Vec3 aside = tangent.mul(cos(turn)).addScaled(bitangent, sin(turn));
        Vec3 toLight =
            reflect(
                normal.negate(),
                normal.mul(along).addScaled(aside, sqrt(saturate(1 - along * along))));
        // A sample that stands for a wide patch of sky is read from a level as coarse.
        float patch = 4 / (SAMPLES * facets(along, spread));
        Vec3 light = lookUp(toLight, 0.5f * log2(patch / texel) + 1);
        sum = sum.addScaled(vec4(light, 1), saturate(dot(normal, toLight)));
      }
      return sum.div(sum.w());
    }

    private Vec3 lookUp(Vec3 direction, float level) {
      float around = atan2(direction.x(), -direction.z()) / TAU_F + 0.5f;
      return panorama
          .sampleLevel(linear, vec2(around, acos(clamp(direction.y(), -1f, 1f)) / PI_F), level)
          .rgb();
    }
  }

  /**
   * GGX's density of the microfacets at an angle to the normal, where spread is roughness to the
   * fourth.
   */
  static float facets(float cosine, float spread) {
    float slope = mix(1, spread, cosine * cosine);
    return spread / (PI_F * max(slope * slope, 1e-14f));
  }

  static GpuTexture2D<Rgba16Float> daylight(Gpu gpu) {
    var panorama = gpu.textures(GpuFormat.RGBA16_FLOAT).mipmapped().of2D(512, 256);
    gpu.render(panorama.clear(), pass -> pass.draw(Environment_DaylightGpu.bind(gpu).fragment()));
    panorama.generateMipmaps();
    return panorama;
  }

  /** Takes a mipmapped panorama whose rows run from straight up to straight down. */
  static GpuTextureCube<Rgba16Float> of(
      Gpu gpu, GpuTexture2D<? extends TexelFormat<Vec4>> panorama, int size) {
    var cube = gpu.textures(GpuFormat.RGBA16_FLOAT).mipLevels(LEVELS).ofCube(size);
    SamplerState around =
        Sampler.LINEAR
            .state()
            .withAddress(AddressMode.REPEAT, AddressMode.CLAMP_TO_EDGE, AddressMode.CLAMP_TO_EDGE);
    var blur = Environment_BlurGpu.bind(gpu, panorama, Sampler.of(around), 0, 0);
    for (int level = 0; level < LEVELS; level++) {
      for (int face = 0; face < 6; face++) {
        blur.face(face).roughness(level / (LEVELS - 1f));
        gpu.render(cube.face(face).level(level).clear(), pass -> pass.draw(blur.fragment()));
      }
    }
    return cube;
  }
}
