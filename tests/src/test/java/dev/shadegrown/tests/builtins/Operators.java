package dev.shadegrown.tests.builtins;

import static dev.shadegrown.Builtins.ivec3;
import static dev.shadegrown.Builtins.mat4x3;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.IVec3;
import dev.shadegrown.Mat4x3;
import dev.shadegrown.ShaderLibrary;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.std.Rng;
import dev.shadegrown.std.Sdf;

/** The operators and casts that the prelude implements, and the library's stateful parts. */
@ShaderLibrary
public final class Operators {
  private Operators() {}

  public static long arithmetic(long a, long b) {
    return (((a + b) * (a - b)) ^ (-a & ~b)) | (a < b ? 1 : a == b ? 2 : 4);
  }

  public static long divide(long a, long b) {
    return a / b;
  }

  public static long rest(long a, long b) {
    return a % b;
  }

  public static long shifts(long a, int count) {
    return (a << count) + 3 * (a >> count) + 5 * (a >>> count);
  }

  public static float remainder(float a, float b) {
    return a % b;
  }

  public static int toInt(float x) {
    return (int) x;
  }

  public static long toLong(float x) {
    return (long) x;
  }

  public static float toFloat(long x) {
    return (float) x;
  }

  public static IVec3 integers(int seed, int stream) {
    Rng rng = new Rng(seed, stream);
    return ivec3(rng.nextInt(), rng.nextInt(1000), rng.nextBoolean() ? 1 : 0);
  }

  public static Mat4x3 distributions(int seed) {
    Rng rng = new Rng(seed);
    return mat4x3(
        vec3(rng.inDisk(), rng.nextGaussian()),
        rng.nextVec3().add(vec3(rng.nextVec2(), 0)),
        rng.inSphere(),
        rng.cosineHemisphere(vec3(0, 1, 0)));
  }

  public static Vec4 tangentPlane(Vec3 from) {
    Sdf.Field ball = p -> Sdf.sphere(p, 0.2f);
    return vec4(Sdf.normal(ball, from), Sdf.march(ball, from, from.normalize().negate(), 10));
  }
}
