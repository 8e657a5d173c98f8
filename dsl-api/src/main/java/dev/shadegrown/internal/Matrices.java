package dev.shadegrown.internal;

import static dev.shadegrown.Builtins.cos;
import static dev.shadegrown.Builtins.mat2;
import static dev.shadegrown.Builtins.mat3;
import static dev.shadegrown.Builtins.mat4;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.tan;
import static dev.shadegrown.Builtins.vec3;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.Mat2;
import dev.shadegrown.Mat3;
import dev.shadegrown.Mat4;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;

/** Bodies of the matrix built-ins that WGSL lacks. The compiler translates this source. */
public final class Matrices {
  private Matrices() {}

  public static float determinant2(Mat2 m) {
    return m.c0().x() * m.c1().y() - m.c1().x() * m.c0().y();
  }

  public static float determinant3(Mat3 m) {
    return m.c0().cross(m.c1()).dot(m.c2());
  }

  public static float determinant4(Mat4 m) {
    return m.c0().xyz().cross(m.c1().xyz()).dot(wedge(m.c2(), m.c3()))
        + m.c2().xyz().cross(m.c3().xyz()).dot(wedge(m.c0(), m.c1()));
  }

  public static Mat2 inverse2(Mat2 m) {
    return mat2(m.c1().y(), -m.c0().y(), -m.c1().x(), m.c0().x()).mul(1 / m.determinant());
  }

  public static Mat3 inverse3(Mat3 m) {
    Mat3 cofactors = mat3(m.c1().cross(m.c2()), m.c2().cross(m.c0()), m.c0().cross(m.c1()));
    return cofactors.transpose().mul(1 / cofactors.c2().dot(m.c2()));
  }

  public static Mat4 inverse4(Mat4 m) {
    // The six 2 x 2 minors of the left two columns, and of the right two.
    Vec3 left = m.c0().xyz().cross(m.c1().xyz());
    Vec3 leftW = wedge(m.c0(), m.c1());
    Vec3 right = m.c2().xyz().cross(m.c3().xyz());
    Vec3 rightW = wedge(m.c2(), m.c3());
    Mat4 cofactors =
        mat4(
            cofactors(m.c1(), right, rightW),
            cofactors(m.c0(), right, rightW).negate(),
            cofactors(m.c3(), left, leftW),
            cofactors(m.c2(), left, leftW).negate());
    return cofactors.transpose().mul(1 / (left.dot(rightW) + right.dot(leftW)));
  }

  private static Vec3 wedge(Vec4 a, Vec4 b) {
    return a.xyz().mul(b.w()).sub(b.xyz().mul(a.w()));
  }

  private static Vec4 cofactors(Vec4 column, Vec3 minors, Vec3 minorsW) {
    return vec4(column.xyz().cross(minorsW).add(minors.mul(column.w())), -column.xyz().dot(minors));
  }

  public static Mat4 perspective(float fovY, float aspect, float near, float far) {
    float focal = 1 / tan(fovY / 2);
    // Written with near / far, so that a very distant far plane does not overflow.
    float depth = 1 / (near / far - 1);
    return mat4(
        vec4(focal / aspect, 0, 0, 0),
        vec4(0, focal, 0, 0),
        vec4(0, 0, depth, -1),
        vec4(0, 0, near * depth, 0));
  }

  public static Mat4 orthographic(
      float left, float right, float bottom, float top, float near, float far) {
    Vec3 size = vec3(right - left, top - bottom, far - near);
    return mat4(
        vec4(2 / size.x(), 0, 0, 0),
        vec4(0, 2 / size.y(), 0, 0),
        vec4(0, 0, -1 / size.z(), 0),
        vec4(vec3(right + left, top + bottom, near).div(size).negate(), 1));
  }

  public static Mat4 lookAt(Vec3 eye, Vec3 target, Vec3 up) {
    Vec3 back = eye.sub(target).normalize();
    Vec3 right = up.cross(back).normalize();
    Vec3 top = back.cross(right);
    return mat4(
            vec4(right, -right.dot(eye)),
            vec4(top, -top.dot(eye)),
            vec4(back, -back.dot(eye)),
            vec4(0, 0, 0, 1))
        .transpose();
  }

  public static Mat4 translation(Vec3 offset) {
    return mat4(vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0), vec4(offset, 1));
  }

  public static Mat4 translationXyz(float x, float y, float z) {
    return translation(vec3(x, y, z));
  }

  public static Mat4 scalingXyz(float x, float y, float z) {
    return mat4(vec4(x, 0, 0, 0), vec4(0, y, 0, 0), vec4(0, 0, z, 0), vec4(0, 0, 0, 1));
  }

  public static Mat4 scaling(Vec3 factors) {
    return scalingXyz(factors.x(), factors.y(), factors.z());
  }

  public static Mat4 uniformScaling(float factor) {
    return scalingXyz(factor, factor, factor);
  }

  public static Mat2 rotation2(float radians) {
    float c = cos(radians);
    float s = sin(radians);
    return mat2(c, s, -s, c);
  }

  public static Mat3 rotation3(Vec3 axis, float radians) {
    Vec3 unit = axis.normalize();
    float c = cos(radians);
    Vec3 s = unit.mul(sin(radians));
    Vec3 along = unit.mul(1 - c);
    return mat3(
        along.mul(unit.x()).add(vec3(c, s.z(), -s.y())),
        along.mul(unit.y()).add(vec3(-s.z(), c, s.x())),
        along.mul(unit.z()).add(vec3(s.y(), -s.x(), c)));
  }

  public static Mat3 rotationX3(float radians) {
    float c = cos(radians);
    float s = sin(radians);
    return mat3(vec3(1, 0, 0), vec3(0, c, s), vec3(0, -s, c));
  }

  public static Mat3 rotationY3(float radians) {
    float c = cos(radians);
    float s = sin(radians);
    return mat3(vec3(c, 0, -s), vec3(0, 1, 0), vec3(s, 0, c));
  }

  public static Mat3 rotationZ3(float radians) {
    return mat3(rotation2(radians));
  }

  public static Mat4 rotation4(Vec3 axis, float radians) {
    return mat4(rotation3(axis, radians));
  }

  public static Mat4 rotationX4(float radians) {
    return mat4(rotationX3(radians));
  }

  public static Mat4 rotationY4(float radians) {
    return mat4(rotationY3(radians));
  }

  public static Mat4 rotationZ4(float radians) {
    return mat4(rotation2(radians));
  }

  public static Vec3 transformPoint(Mat4 m, Vec3 point) {
    Vec4 moved = m.mul(vec4(point, 1));
    return moved.xyz().div(moved.w());
  }

  public static Vec3 transformDirection(Mat4 m, Vec3 direction) {
    return m.mul(vec4(direction, 0)).xyz();
  }
}
