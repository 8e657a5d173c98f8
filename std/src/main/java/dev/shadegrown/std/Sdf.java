package dev.shadegrown.std;

import static dev.shadegrown.Builtins.abs;
import static dev.shadegrown.Builtins.ivec3;
import static dev.shadegrown.Builtins.max;
import static dev.shadegrown.Builtins.min;
import static dev.shadegrown.Builtins.saturate;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.ShaderLibrary;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;

/**
 * Signed distances, which are negative inside a shape. Shapes sit at the origin: subtract a
 * position from the point to move one.
 */
@ShaderLibrary
public final class Sdf {
  /** A scene, as the signed distance from any point. */
  @FunctionalInterface
  public interface Field {
    /** Returns the signed distance from {@code p} to the nearest surface. */
    float distance(Vec3 p);
  }

  private static final int MAX_STEPS = 256;

  private Sdf() {}

  /** Returns the distance to a circle. */
  public static float circle(Vec2 p, float radius) {
    return p.length() - radius;
  }

  /** Returns the distance to a rectangle that reaches {@code halfSize} each way. */
  public static float box(Vec2 p, Vec2 halfSize) {
    Vec2 beyond = p.abs().sub(halfSize);
    return beyond.max(0).length() + min(max(beyond.x(), beyond.y()), 0);
  }

  /** Returns the distance to a box that reaches {@code halfSize} each way. */
  public static float box(Vec3 p, Vec3 halfSize) {
    Vec3 beyond = p.abs().sub(halfSize);
    return beyond.max(0).length() + min(max(beyond.x(), max(beyond.y(), beyond.z())), 0);
  }

  /** Returns the distance to a rectangle with rounded corners. */
  public static float roundedBox(Vec2 p, Vec2 halfSize, float radius) {
    return box(p, halfSize.sub(radius)) - radius;
  }

  /** Returns the distance to a box with rounded edges. */
  public static float roundedBox(Vec3 p, Vec3 halfSize, float radius) {
    return box(p, halfSize.sub(radius)) - radius;
  }

  /** Returns the distance to the line from {@code a} to {@code b}. */
  public static float segment(Vec2 p, Vec2 a, Vec2 b) {
    return capsule(vec3(p, 0), vec3(a, 0), vec3(b, 0), 0);
  }

  /** Returns the distance to a sphere. */
  public static float sphere(Vec3 p, float radius) {
    return p.length() - radius;
  }

  /** Returns the distance to the plane that lies {@code offset} along its unit {@code normal}. */
  public static float plane(Vec3 p, Vec3 normal, float offset) {
    return p.dot(normal) - offset;
  }

  /** Returns the distance to a ring about the y axis. */
  public static float torus(Vec3 p, float ringRadius, float tubeRadius) {
    return circle(vec2(circle(p.xz(), ringRadius), p.y()), tubeRadius);
  }

  /** Returns the distance to a capped cylinder along the y axis. */
  public static float cylinder(Vec3 p, float radius, float halfHeight) {
    return box(vec2(p.xz().length(), p.y()), vec2(radius, halfHeight));
  }

  /** Returns the distance to all within {@code radius} of the line from {@code a} to {@code b}. */
  public static float capsule(Vec3 p, Vec3 a, Vec3 b, float radius) {
    Vec3 along = b.sub(a);
    float t = saturate(p.sub(a).dot(along) / max(along.lengthSquared(), Float.MIN_NORMAL));
    return p.distance(a.add(along.mul(t))) - radius;
  }

  /** Returns what is in either shape. */
  public static float union(float a, float b) {
    return min(a, b);
  }

  /** Returns what is in both shapes. */
  public static float intersection(float a, float b) {
    return max(a, b);
  }

  /** Returns {@code a} with {@code b} cut out. */
  public static float subtraction(float a, float b) {
    return max(a, -b);
  }

  /** Returns a union that melts together where the distances are within {@code width}. */
  public static float smoothUnion(float a, float b, float width) {
    float overlap = max(width - abs(a - b), 0);
    return min(a, b) - overlap * overlap / max(4 * width, Float.MIN_NORMAL);
  }

  /** Returns an intersection whose edges are rounded over {@code width}. */
  public static float smoothIntersection(float a, float b, float width) {
    return -smoothUnion(-a, -b, width);
  }

  /** Returns a subtraction whose edges are rounded over {@code width}. */
  public static float smoothSubtraction(float a, float b, float width) {
    return smoothIntersection(a, -b, width);
  }

  /** Folds the plane, so that a shape at the origin repeats every {@code spacing}. */
  public static Vec2 repeat(Vec2 p, Vec2 spacing) {
    return p.sub(p.div(spacing).round().mul(spacing));
  }

  /** Folds space, so that a shape at the origin repeats every {@code spacing}. */
  public static Vec3 repeat(Vec3 p, Vec3 spacing) {
    return p.sub(p.div(spacing).round().mul(spacing));
  }

  /** Returns the unit normal of a scene at {@code p}, from the corners of a small tetrahedron. */
  public static Vec3 normal(Field scene, Vec3 p) {
    Vec3 sum = vec3(0);
    for (int i = 0; i < 4; i++) {
      Vec3 corner = vec3(ivec3(i, i >> 1, i ^ (i >> 1)).and(1)).mul(2).sub(1);
      sum = sum.add(corner.mul(scene.distance(p.add(corner.mul(0.001f)))));
    }
    return sum.normalize();
  }

  /**
   * Returns how far along a unit {@code direction} a ray meets the scene, or {@code limit} if it
   * does not within that distance or 256 steps.
   */
  public static float march(Field scene, Vec3 origin, Vec3 direction, float limit) {
    float travelled = 0;
    for (int i = 0; i < MAX_STEPS && travelled < limit; i++) {
      float clearance = scene.distance(origin.add(direction.mul(travelled)));
      if (clearance < 0.0001f * max(travelled, 1)) {
        return travelled;
      }
      travelled += clearance;
    }
    return limit;
  }
}
