package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.TAU_F;
import static dev.shadegrown.Builtins.cos;
import static dev.shadegrown.Builtins.dot;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.mix;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.pow;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.std.Colors;

/** Colour and light for the examples. These are ordinary static methods that shaders call. */
final class Shading {
  private Shading() {}

  /** Turns light of any brightness into a colour for the screen. */
  static Vec4 display(Vec3 light) {
    return vec4(Colors.linearToSrgb(Colors.aces(light)), 1);
  }

  /** A circle of hues, once around from 0 to 1, in linear light. */
  static Vec3 palette(float turn) {
    Vec3 wave = cos(vec3(0, 0.3f, 0.55f).add(turn).mul(TAU_F)).mul(0.42f).add(0.55f);
    return wave.mul(wave);
  }

  /**
   * What a glossy surface sends to the eye from a light of strength 1. Directions are of length 1.
   */
  static Vec3 glossy(Vec3 albedo, Vec3 normal, Vec3 toLight, Vec3 toEye) {
    float highlight = pow(max(dot(normal, normalize(toLight.add(toEye))), 0), 60);
    return albedo.add(0.6f * highlight).mul(max(dot(normal, toLight), 0));
  }

  /** Soft light from a blue sky above and warm ground below. */
  static Vec3 ambient(Vec3 normal) {
    return mix(vec3(0.07f, 0.05f, 0.04f), vec3(0.16f, 0.22f, 0.34f), 0.5f + 0.5f * normal.y());
  }

  /** The direction of a place, from -1 to 1 each way, on a face of a cube map. */
  static Vec3 cubeDirection(int face, Vec2 place) {
    float u = place.x();
    float v = place.y();
    return normalize(
        switch (face) {
          case 0 -> vec3(1, -v, -u);
          case 1 -> vec3(-1, -v, u);
          case 2 -> vec3(u, 1, v);
          case 3 -> vec3(u, -1, -v);
          case 4 -> vec3(u, -v, 1);
          default -> vec3(-u, -v, -1);
        });
  }
}
