package dev.shadegrown.std;

import static dev.shadegrown.Builtins.bvec3;
import static dev.shadegrown.Builtins.floor;
import static dev.shadegrown.Builtins.fract;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.ivec3;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.min;
import static dev.shadegrown.Builtins.mix;
import static dev.shadegrown.Builtins.sqrt;
import static dev.shadegrown.Builtins.unpack2x16unorm;
import static dev.shadegrown.Builtins.unpack4x8unorm;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.IVec2;
import dev.shadegrown.IVec3;
import dev.shadegrown.ShaderLibrary;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;

/** Smooth pseudo-random fields, with features about one unit apart. They need no tables. */
@ShaderLibrary
public final class Noise {
  private Noise() {}

  /** Returns value noise, from -1 to 1. */
  public static float value(Vec2 p) {
    return blend(p, (cell, offset) -> 2 * Hashes.unit(Hashes.hash(cell)) - 1);
  }

  /** Returns value noise, from -1 to 1. */
  public static float value(Vec3 p) {
    return blend(p, (cell, offset) -> 2 * Hashes.unit(Hashes.hash(cell)) - 1);
  }

  /** Returns Perlin's gradient noise, from -1 to 1. It is 0 at whole coordinates. */
  public static float perlin(Vec2 p) {
    return blend(p, (cell, offset) -> gradient(cell).dot(offset)) * sqrt(2);
  }

  /** Returns Perlin's gradient noise, from -1 to 1. It is 0 at whole coordinates. */
  public static float perlin(Vec3 p) {
    return blend(p, (cell, offset) -> gradient(cell).dot(offset)) * (2 / sqrt(3));
  }

  /** Returns simplex noise, from -1 to 1, which shows the axes less than the others. */
  public static float simplex(Vec2 p) {
    float unskew = (3 - sqrt(3)) / 6;
    Vec2 cell = p.add((p.x() + p.y()) * ((sqrt(3) - 1) / 2)).floor();
    Vec2 offset = p.sub(cell).add((cell.x() + cell.y()) * unskew);
    IVec2 first = ivec2(cell);
    IVec2 middle = offset.x() > offset.y() ? ivec2(1, 0) : ivec2(0, 1);
    return 99
        * (bump(first, offset)
            + bump(first.add(middle), offset.sub(vec2(middle)).add(unskew))
            + bump(first.add(1), offset.add(2 * unskew - 1)));
  }

  /** Returns simplex noise, from -1 to 1, which shows the axes less than the others. */
  public static float simplex(Vec3 p) {
    Vec3 cell = p.add(p.dot(vec3(1f / 3))).floor();
    Vec3 offset = p.sub(cell).add(cell.dot(vec3(1f / 6)));
    // The corners are reached along the axes in the order of the offset's components.
    IVec3 ahead =
        ivec3(bvec3(offset.x() >= offset.y(), offset.y() >= offset.z(), offset.z() > offset.x()));
    IVec3 others = ivec3(1).sub(ahead.zxy());
    IVec3 second = ahead.min(others);
    IVec3 third = ahead.max(others);
    IVec3 first = ivec3(cell);
    return 107
        * (bump(first, offset)
            + bump(first.add(second), offset.sub(vec3(second)).add(1f / 6))
            + bump(first.add(third), offset.sub(vec3(third)).add(1f / 3))
            + bump(first.add(1), offset.sub(0.5f)));
  }

  /** Returns cellular noise: the distance, up to 1, to the nearest of one point in each cell. */
  public static float worley(Vec2 p) {
    IVec2 home = ivec2(p.floor());
    float nearest = 1;
    for (int y = -1; y <= 1; y++) {
      for (int x = -1; x <= 1; x++) {
        Vec2 point = vec2(x, y).add(unpack2x16unorm(Hashes.hash(home.add(ivec2(x, y)))));
        nearest = min(nearest, point.sub(p.fract()).lengthSquared());
      }
    }
    return sqrt(nearest);
  }

  /** Returns cellular noise: the distance, up to 1, to the nearest of one point in each cell. */
  public static float worley(Vec3 p) {
    IVec3 home = ivec3(p.floor());
    float nearest = 1;
    for (int z = -1; z <= 1; z++) {
      for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
          Vec3 point =
              vec3(x, y, z).add(unpack4x8unorm(Hashes.hash(home.add(ivec3(x, y, z)))).xyz());
          nearest = min(nearest, point.sub(p.fract()).lengthSquared());
        }
      }
    }
    return sqrt(nearest);
  }

  /** Sums octaves of Perlin noise, each twice as fine and half as strong; from -1 to 1. */
  public static float fbm(Vec2 p, int octaves) {
    float sum = 0;
    float strength = 0.5f;
    Vec2 at = p;
    for (int octave = 0; octave < octaves; octave++) {
      sum += strength * perlin(at);
      strength /= 2;
      // The shift keeps the octaves' zeros apart.
      at = at.mul(2).add(17.375f);
    }
    return sum;
  }

  /** Sums octaves of Perlin noise, each twice as fine and half as strong; from -1 to 1. */
  public static float fbm(Vec3 p, int octaves) {
    float sum = 0;
    float strength = 0.5f;
    Vec3 at = p;
    for (int octave = 0; octave < octaves; octave++) {
      sum += strength * perlin(at);
      strength /= 2;
      at = at.mul(2).add(17.375f);
    }
    return sum;
  }

  private interface Corner<C, V> {
    float at(C cell, V offset);
  }

  private static float blend(Vec2 p, Corner<IVec2, Vec2> corner) {
    IVec2 cell = ivec2(p.floor());
    Vec2 f = p.fract();
    Vec2 low = vec2(corner.at(cell, f), corner.at(cell.add(ivec2(1, 0)), f.sub(vec2(1, 0))));
    Vec2 high =
        vec2(corner.at(cell.add(ivec2(0, 1)), f.sub(vec2(0, 1))), corner.at(cell.add(1), f.sub(1)));
    Vec2 row = low.mix(high, fade(f.y()));
    return mix(row.x(), row.y(), fade(f.x()));
  }

  private static float blend(Vec3 p, Corner<IVec3, Vec3> corner) {
    int z = (int) floor(p.z());
    float f = fract(p.z());
    float near = blend(p.xy(), (cell, offset) -> corner.at(ivec3(cell, z), vec3(offset, f)));
    float far = blend(p.xy(), (cell, offset) -> corner.at(ivec3(cell, z + 1), vec3(offset, f - 1)));
    return mix(near, far, fade(f));
  }

  private static float fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
  }

  private static float bump(IVec2 cell, Vec2 offset) {
    float falloff = max(0.5f - offset.lengthSquared(), 0);
    return falloff * falloff * falloff * falloff * gradient(cell).dot(offset);
  }

  private static float bump(IVec3 cell, Vec3 offset) {
    float falloff = max(0.5f - offset.lengthSquared(), 0);
    return falloff * falloff * falloff * falloff * gradient(cell).dot(offset);
  }

  // No unpacked component is exactly a half, so these vectors are never zero.
  private static Vec2 gradient(IVec2 cell) {
    return unpack4x8unorm(Hashes.hash(cell)).xy().sub(0.5f).normalize();
  }

  private static Vec3 gradient(IVec3 cell) {
    return unpack4x8unorm(Hashes.hash(cell)).xyz().sub(0.5f).normalize();
  }
}
