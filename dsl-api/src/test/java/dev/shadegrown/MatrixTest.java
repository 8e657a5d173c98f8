package dev.shadegrown;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.mat3;
import static dev.shadegrown.Builtins.mat4;
import static dev.shadegrown.Builtins.vec3;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class MatrixTest {
  private static final float QUARTER = Builtins.PI_F / 2;

  @Test
  void inversesUndo() {
    Mat4 m = mat4(2, 1, 0, 3, -1, 4, 2, 1, 5, 0, 1, -2, 1, 1, 3, 2);
    assertClose(m.mul(m.inverse()).toArray(), Mat4.IDENTITY.toArray());
    assertClose(mat3(m).mul(mat3(m).inverse()).toArray(), Mat3.IDENTITY.toArray());
    assertClose(
        Builtins.mat2(m).inverse().mul(Builtins.mat2(m)).toArray(), Mat2.IDENTITY.toArray());
    assertThat(Mat4.scaling(2, 3, 4).mul(Mat4.rotation(vec3(1, 2, 3), 1)).determinant())
        .isWithin(1e-4f)
        .of(24);
  }

  @Test
  void projectionsMapDepthFromZeroToOne() {
    Mat4 perspective = Mat4.perspective(QUARTER, 2, 1, 10);
    assertClose(perspective.transformPoint(vec3(2, 1, -1)).toArray(), 1, 1, 0);
    assertClose(perspective.transformPoint(vec3(0, -10, -10)).toArray(), 0, -1, 1);
    Mat4 box = Mat4.orthographic(1, 3, 2, 6, 1, 5);
    assertClose(box.transformPoint(vec3(1, 2, -1)).toArray(), -1, -1, 0);
    assertClose(box.transformPoint(vec3(3, 6, -5)).toArray(), 1, 1, 1);
  }

  @Test
  void viewsAndTurnsAreRightHanded() {
    assertClose(
        Mat4.lookAt(vec3(5, 0, 0), Vec3.ZERO, vec3(0, 1, 0))
            .transformPoint(vec3(0, 2, -1))
            .toArray(),
        1,
        2,
        -5);
    assertClose(Mat4.rotationZ(QUARTER).transformDirection(vec3(1, 0, 0)).toArray(), 0, 1, 0);
    assertClose(Mat4.rotationX(1).toArray(), Mat4.rotation(vec3(2, 0, 0), 1).toArray());
    assertClose(Mat4.rotationY(1).toArray(), Mat4.rotation(vec3(0, 2, 0), 1).toArray());
    assertClose(Mat4.rotationZ(1).toArray(), Mat4.rotation(vec3(0, 0, 2), 1).toArray());
    assertClose(
        Mat4.translation(1, 2, 3).mul(Mat4.scaling(2)).transformPoint(Vec3.ONE).toArray(), 3, 4, 5);
  }

  private static void assertClose(float[] actual, float... expected) {
    for (int i = 0; i < expected.length; i++) {
      assertWithMessage(Arrays.toString(actual)).that(actual[i]).isWithin(1e-5f).of(expected[i]);
    }
  }
}
