package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.cos;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.radians;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.Mat4;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;

/**
 * Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
 */
record Camera(Mat4 viewProjection, Mat4 inverse, Vec3 eye) {
  /** Looks at {@code target} from a circle around it, {@code height} above it. */
  static Camera orbit(Vec3 target, float radius, float height, float angle, float aspect) {
    Vec3 eye = target.add(vec3(radius * sin(angle), height, radius * cos(angle)));
    Mat4 view = Mat4.lookAt(eye, target, vec3(0, 1, 0));
    Mat4 viewProjection = Mat4.perspective(radians(40), aspect, 0.5f, 200).mul(view);
    return new Camera(viewProjection, viewProjection.inverse(), eye);
  }

  Vec4 clip(Vec3 world) {
    return viewProjection.mul(vec4(world, 1));
  }

  /** The point that is drawn at a place on the screen, from -1 to 1 each way, with this depth. */
  Vec3 world(Vec2 screen, float depth) {
    Vec4 point = inverse.mul(vec4(screen, depth, 1));
    return point.xyz().div(point.w());
  }

  /** The direction in which the eye looks through a place on the screen. */
  Vec3 ray(Vec2 screen) {
    return normalize(world(screen, 0.9f).sub(eye));
  }
}
