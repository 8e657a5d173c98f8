package dev.shadegrown.std;

import static dev.shadegrown.Builtins.PI_F;
import static dev.shadegrown.Builtins.cos;
import static dev.shadegrown.Builtins.log;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.pow;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.sqrt;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.ShaderLibrary;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;

/**
 * A PCG random number generator. Make one in each invocation, as in {@code new Rng(seed, index)},
 * or keep an array of them in a buffer. Each stream repeats after 2^32 numbers. Not for secrets.
 */
@ShaderLibrary
public final class Rng {
  /** The position in the stream. */
  public int state;

  /** Which stream this is; any odd number. */
  public int increment;

  /** Starts stream 0 of a seed. */
  public Rng(int seed) {
    this(seed, 0);
  }

  /** Starts one of the many streams of a seed, such as the one for an item or a pixel. */
  public Rng(int seed, int stream) {
    state = Hashes.hash(seed, stream);
    increment = Hashes.hash(stream) | 1;
  }

  /** Returns 32 random bits. */
  public int nextInt() {
    state = state * 747796405 + increment;
    return Hashes.permute(state);
  }

  /** Returns a number from 0 to below a positive {@code bound}, biased by at most bound / 2^32. */
  public int nextInt(int bound) {
    if (bound <= 0) {
      throw new IllegalArgumentException("bound must be positive");
    }
    return (int) ((Integer.toUnsignedLong(nextInt()) * Integer.toUnsignedLong(bound)) >> 32);
  }

  /** Returns true or false, each half the time. */
  public boolean nextBoolean() {
    return nextInt() < 0;
  }

  /** Returns a float from 0 to below 1. */
  public float nextFloat() {
    return Hashes.unit(nextInt());
  }

  /** Returns a float from {@code low} to {@code high}. */
  public float nextFloat(float low, float high) {
    return low + (high - low) * nextFloat();
  }

  /** Returns a normally distributed float with mean 0 and deviation 1. */
  public float nextGaussian() {
    // A GPU's logarithm may be slightly positive near 1.
    return sqrt(max(-2 * log(1 - nextFloat()), 0)) * onCircle().x();
  }

  /** Returns a point in the unit square. */
  public Vec2 nextVec2() {
    return vec2(nextFloat(), nextFloat());
  }

  /** Returns a point in the unit cube. */
  public Vec3 nextVec3() {
    return vec3(nextFloat(), nextFloat(), nextFloat());
  }

  /** Returns a direction in the plane. */
  public Vec2 onCircle() {
    float angle = nextFloat(-PI_F, PI_F);
    return vec2(cos(angle), sin(angle));
  }

  /** Returns a point in the disk of radius 1, evenly by area. */
  public Vec2 inDisk() {
    return onCircle().mul(sqrt(nextFloat()));
  }

  /** Returns a direction in space. */
  public Vec3 onSphere() {
    float z = nextFloat(-1, 1);
    return vec3(onCircle().mul(sqrt(1 - z * z)), z);
  }

  /** Returns a point in the ball of radius 1, evenly by volume. */
  public Vec3 inSphere() {
    return onSphere().mul(pow(1 - nextFloat(), 1f / 3));
  }

  /** Returns a direction about a unit {@code normal}, weighted by the cosine: a diffuse bounce. */
  public Vec3 cosineHemisphere(Vec3 normal) {
    // Slightly inside the sphere, so that the sum is never zero.
    return normal.add(onSphere().mul(0.9999f)).normalize();
  }
}
