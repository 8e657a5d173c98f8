package dev.shadegrown;

import java.util.List;

/** Maps between directions and the faces of a cube texture. */
final class CubeFaces {
  /** For each face, the directions in which u and v grow, and the one it faces. */
  private static final List<Mat3> AXES =
      List.of(
          Builtins.mat3(0, 0, -1, 0, -1, 0, 1, 0, 0),
          Builtins.mat3(0, 0, 1, 0, -1, 0, -1, 0, 0),
          Builtins.mat3(1, 0, 0, 0, 0, 1, 0, 1, 0),
          Builtins.mat3(1, 0, 0, 0, 0, -1, 0, -1, 0),
          Builtins.mat3(1, 0, 0, 0, -1, 0, 0, 0, 1),
          Builtins.mat3(-1, 0, 0, 0, -1, 0, 0, 0, -1));

  private CubeFaces() {}

  static int faceOf(Vec3 direction) {
    Vec3 size = direction.abs();
    int axis = size.z() >= Math.max(size.x(), size.y()) ? 2 : size.y() >= size.x() ? 1 : 0;
    return 2 * axis + (direction.get(axis) < 0 ? 1 : 0);
  }

  /** The u and v at which a direction meets the plane of a face. */
  static Vec3 project(int face, Vec3 direction) {
    Vec3 local = direction.mul(AXES.get(face));
    return local.div(local.z()).add(1).mul(0.5f).withZ(0);
  }

  /** The x, y and face of a texel that may lie just over an edge, on the next face. */
  static IVec3 wrap(int face, int x, int y, int size) {
    Vec2 centre = new IVec2(x, y).toVec2().add(0.5f).div((float) size);
    Vec3 direction = AXES.get(face).mul(Builtins.vec3(centre.mul(2).sub(1), 1));
    int next = faceOf(direction);
    return project(next, direction).mul((float) size).toIVec3().clamp(0, size - 1).withZ(next);
  }
}
