package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.PI_F;
import static dev.shadegrown.Builtins.clamp;
import static dev.shadegrown.Builtins.cross;
import static dev.shadegrown.Builtins.discard;
import static dev.shadegrown.Builtins.dot;
import static dev.shadegrown.Builtins.dpdx;
import static dev.shadegrown.Builtins.dpdy;
import static dev.shadegrown.Builtins.exp2;
import static dev.shadegrown.Builtins.inverseSqrt;
import static dev.shadegrown.Builtins.length;
import static dev.shadegrown.Builtins.mat3;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.min;
import static dev.shadegrown.Builtins.mix;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.pow;
import static dev.shadegrown.Builtins.reflect;
import static dev.shadegrown.Builtins.saturate;
import static dev.shadegrown.Builtins.sign;
import static dev.shadegrown.Builtins.sqrt;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.BindGroup;
import dev.shadegrown.ClipPosition;
import dev.shadegrown.ComparisonSampler;
import dev.shadegrown.DepthTexture2D;
import dev.shadegrown.Fallback;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.FrontFacing;
import dev.shadegrown.Mat3;
import dev.shadegrown.Mat4;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.Texture2D;
import dev.shadegrown.TextureCube;
import dev.shadegrown.UVec4;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;

/**
 * The glTF viewer's shaders: skinned meshes with metallic-roughness materials, and their shadows.
 */
final class Pbr {
  private Pbr() {}

  /** A texture, and which of a vertex's two sets of coordinates it takes. */
  record Layer(Texture2D<Vec4> image, Sampler sampler, boolean secondSet) {
    Vec2 place(Vec4 uvs) {
      return secondSet ? uvs.zw() : uvs.xy();
    }

    Vec4 at(Vec4 uvs) {
      return image.sample(sampler, place(uvs));
    }
  }

  /**
   * Each texture scales its factor, so the white of one that is left out changes nothing.
   *
   * @param cutoff the alpha below which there is no surface
   * @param blended whether alpha is also how much it covers
   */
  record Material(
      Vec4 color,
      Layer colorMap,
      float metallic,
      float roughness,
      Layer metallicRoughnessMap,
      float normalScale,
      @Fallback({0.5f, 0.5f, 1, 1}) Layer normalMap,
      float occlusion,
      Layer occlusionMap,
      Vec3 emission,
      Layer emissionMap,
      float cutoff,
      boolean blended) {
    Vec4 baseColor(Varyings in) {
      return color.mul(in.color()).mul(colorMap.at(in.uvs()));
    }

    /** The normal that the normal map makes of the mesh's own. */
    Vec3 bend(Vec3 normal, Varyings in) {
      Vec3 local = normalMap.at(in.uvs()).xyz().fma(2, -1).mul(vec3(normalScale, normalScale, 1));
      // A mesh with no tangents gets those in which its coordinates grow on the screen.
      Vec2 uv = normalMap.place(in.uvs());
      Vec3 across = cross(normal, dpdy(in.world()));
      Vec3 down = cross(dpdx(in.world()), normal);
      Vec3 tangent = across.mul(dpdx(uv).x()).addScaled(down, dpdy(uv).x());
      Vec3 bitangent = across.mul(dpdx(uv).y()).addScaled(down, dpdy(uv).y()).negate();
      float flip = -sign(dot(normal, cross(dpdx(in.world()), dpdy(in.world()))));
      if (in.tangent().w() != 0) {
        tangent = in.tangent().xyz();
        bitangent = cross(normal, tangent).mul(in.tangent().w());
        flip = 1;
      }
      Vec3 tilt = unit(tangent).mul(local.x()).addScaled(unit(bitangent), local.y());
      return normalize(normal.mul(local.z()).addScaled(tilt, flip));
    }
  }

  /** What changes from frame to frame. */
  record View(Camera camera, Mat4 sunView, Vec3 toSun, Vec3 sunlight) {}

  /** All light. Each mip level of {@code sky} is what a rougher surface mirrors. */
  record Lights(
      TextureCube<Vec4> sky, Sampler linear, DepthTexture2D shadows, ComparisonSampler nearer) {
    Vec3 skylight(Vec3 direction, float roughness) {
      return sky.sampleLevel(linear, direction, roughness * (Environment.LEVELS - 1)).rgb();
    }

    /** How much of the sun reaches a point, given as the sun sees it. */
    float unshadowed(Vec3 seen) {
      Vec2 uv = seen.xy().fma(vec2(0.5f, -0.5f), 0.5f);
      float lit = 0;
      for (int tap = 0; tap < 9; tap++) {
        Vec2 step = vec2(tap % 3 - 1, tap / 3 - 1).div(vec2(shadows.size()));
        lit += shadows.sampleCompareLevel(nearer, uv.addScaled(step, 1.5f), min(seen.z(), 1f));
      }
      return lit / 9;
    }
  }

  /** Both passes take it, though one of them draws its shadow map. */
  @BindGroup
  record World(View view, Lights lights, Mat4[] joints) {}

  /** A mesh with no skin has one joint, which is its node. */
  record Vertex(
      Vec3 position,
      Vec3 normal,
      Vec4 tangent,
      Vec2 uv,
      Vec2 secondUv,
      Vec4 color,
      UVec4 joints,
      Vec4 weights) {
    Varyings posed(Mat4[] matrices, int firstJoint, Mat4 viewProjection) {
      Mat4 pose = matrices[firstJoint + joints.x()].mul(weights.x());
      for (int i = 1; i < 4; i++) {
        pose = pose.add(matrices[firstJoint + joints.get(i)].mul(weights.get(i)));
      }
      Vec3 world = pose.transformPoint(position);
      Mat3 linear = mat3(pose);
      return new Varyings(
          viewProjection.mul(vec4(world, 1)),
          world,
          unit(normal.mul(linear.inverse())),
          vec4(unit(linear.mul(tangent.xyz())), tangent.w() * sign(linear.determinant())),
          vec4(uv, secondUv),
          color);
    }
  }

  record Varyings(
      @ClipPosition Vec4 clip, Vec3 world, Vec3 normal, Vec4 tangent, Vec4 uvs, Vec4 color) {}

  /** How one point of a surface reflects light towards the eye. */
  record Surface(Vec3 diffuse, Vec3 specular, float roughness, Vec3 normal, Vec3 toEye) {
    static Surface of(Vec3 color, float metallic, float roughness, Vec3 normal, Vec3 toEye) {
      return new Surface(
          color.mul(1 - metallic),
          mix(vec3(0.04f), color, metallic),
          clamp(roughness, 0.05f, 1f),
          normal,
          toEye);
    }

    /**
     * Of a light of strength 1: GGX's microfacets, with Smith's masking and Schlick's Fresnel term.
     */
    Vec3 fromLight(Vec3 toLight) {
      Vec3 halfway = unit(toLight.add(toEye));
      float lit = saturate(dot(normal, toLight));
      float seen = facing();
      float spread = pow(roughness, 4);
      float masking =
          0.5f / (lit * sqrt(mix(seen * seen, 1, spread)) + seen * sqrt(mix(lit * lit, 1, spread)));
      Vec3 fresnel = mix(specular, Vec3.ONE, pow(1 - saturate(dot(toEye, halfway)), 5));
      float facets = Environment.facets(saturate(dot(normal, halfway)), spread);
      return mix(diffuse.div(PI_F), vec3(facets * masking), fresnel).mul(lit);
    }

    /** Of the sky, with Karis's fit to the integral of the specular term. */
    Vec3 fromSky(Lights lights) {
      Vec4 fit =
          vec4(-1, -0.0275f, -0.572f, 0.022f).fma(roughness, vec4(1, 0.0425f, 1.04f, -0.04f));
      float edge = min(fit.x() * fit.x(), exp2(-9.28f * facing())) * fit.x() + fit.y();
      Vec3 mirrored = specular.fma(fit.z() - 1.04f * edge, fit.w() + 1.04f * edge);
      Vec3 reflection = lights.skylight(reflect(toEye.negate(), normal), roughness);
      return mix(diffuse.mul(lights.skylight(normal, 1)), reflection, mirrored);
    }

    private float facing() {
      return max(dot(normal, toEye), 1e-3f);
    }
  }

  /** Like {@code normalize}, but leaves a vector of no length alone. */
  static Vec3 unit(Vec3 v) {
    return v.mul(inverseSqrt(max(dot(v, v), 1e-36f)));
  }

  @Shader
  record Cast(World world, Material material, int firstJoint) {
    @VertexEntry
    Varyings vertex(Vertex in) {
      return in.posed(world.joints(), firstJoint, world.view().sunView());
    }

    @FragmentEntry
    void fragment(Varyings in) {
      if (material.baseColor(in).w() < (material.blended() ? 0.5f : material.cutoff())) {
        discard();
      }
    }
  }

  @Shader
  record Lit(World world, Material material, int firstJoint) {
    @VertexEntry
    Varyings vertex(Vertex in) {
      return in.posed(world.joints(), firstJoint, world.view().camera().viewProjection());
    }

    @FragmentEntry
    Vec4 fragment(Varyings in, @FrontFacing boolean front) {
      View view = world.view();
      Vec3 toEye = normalize(view.camera().eye().sub(in.world()));
      // Where a mesh has no normals it is flat, and lines and points face the eye.
      Vec3 flat = unit(cross(dpdy(in.world()), dpdx(in.world()))).mul(front ? 1 : -1);
      Vec3 smooth = length(in.normal()) > 0 ? in.normal() : length(flat) > 0.5f ? flat : toEye;
      Vec3 normal = material.bend(normalize(smooth), in).mul(front ? 1 : -1);
      Vec4 color = material.baseColor(in);
      Vec4 finish = material.metallicRoughnessMap().at(in.uvs());
      float open = mix(1, material.occlusionMap().at(in.uvs()).x(), material.occlusion());
      Vec3 emitted = material.emission().mul(material.emissionMap().at(in.uvs()).rgb());
      if (color.w() < material.cutoff()) {
        discard();
      }
      Surface surface =
          Surface.of(
              color.rgb(),
              material.metallic() * finish.z(),
              material.roughness() * finish.y(),
              normal,
              toEye);
      // Stepping off the surface keeps it from shadowing itself.
      float step = (front ? 6f : -6f) / world.lights().shadows().width();
      Vec3 above = in.world().addScaled(normalize(smooth), step);
      float sun = world.lights().unshadowed(view.sunView().transformPoint(above));
      Vec3 light =
          emitted
              .addScaled(surface.fromLight(view.toSun()).mul(view.sunlight()), sun)
              .addScaled(surface.fromSky(world.lights()), open);
      return Shading.display(light).withW(material.blended() ? saturate(color.w()) : 1);
    }
  }

  @Shader
  record Backdrop(World world) {
    @VertexEntry
    Corner vertex(@VertexIndex int index) {
      return Corner.of(index);
    }

    @FragmentEntry
    Vec4 fragment(Corner in) {
      return Shading.display(world.lights().skylight(world.view().camera().ray(in.screen()), 0.2f));
    }
  }
}
