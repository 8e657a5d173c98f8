package dev.shadegrown.testkit.gl;

import dev.shadegrown.reflect.ScalarType;
import dev.shadegrown.reflect.TypeLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.lwjgl.opengl.GL45C;

/** Sets plain uniforms from the bytes that a block would hold. */
final class LooseUniforms {
  private interface Setter<T> {
    void set(int location, T values);
  }

  private interface MatrixSetter {
    void set(int location, boolean transpose, float[] values);
  }

  private static final List<Setter<float[]>> FLOATS =
      List.of(GL45C::glUniform1fv, GL45C::glUniform2fv, GL45C::glUniform3fv, GL45C::glUniform4fv);
  private static final List<Setter<int[]>> SIGNED =
      List.of(GL45C::glUniform1iv, GL45C::glUniform2iv, GL45C::glUniform3iv, GL45C::glUniform4iv);
  private static final List<Setter<int[]>> UNSIGNED =
      List.of(
          GL45C::glUniform1uiv, GL45C::glUniform2uiv, GL45C::glUniform3uiv, GL45C::glUniform4uiv);
  private static final List<List<MatrixSetter>> MATRICES =
      List.of(
          List.of(
              GL45C::glUniformMatrix2fv, GL45C::glUniformMatrix2x3fv, GL45C::glUniformMatrix2x4fv),
          List.of(
              GL45C::glUniformMatrix3x2fv, GL45C::glUniformMatrix3fv, GL45C::glUniformMatrix3x4fv),
          List.of(
              GL45C::glUniformMatrix4x2fv, GL45C::glUniformMatrix4x3fv, GL45C::glUniformMatrix4fv));

  private LooseUniforms() {}

  static void set(int location, TypeLayout type, ByteBuffer bytes, int at) {
    if (type instanceof TypeLayout.Matrix matrix) {
      float[] values = new float[matrix.columns() * matrix.rows()];
      for (int i = 0; i < values.length; i++) {
        values[i] =
            bytes.getFloat(at + i / matrix.rows() * matrix.columnStride() + i % matrix.rows() * 4);
      }
      MATRICES.get(matrix.columns() - 2).get(matrix.rows() - 2).set(location, false, values);
      return;
    }
    ScalarType scalar =
        switch (type) {
          case TypeLayout.Scalar one -> one.type();
          case TypeLayout.Vector vector -> vector.type();
          default -> ScalarType.I32;
        };
    int count = type.size() / 4;
    ByteBuffer own = bytes.slice(at, type.size()).order(ByteOrder.LITTLE_ENDIAN);
    if (scalar == ScalarType.F32) {
      float[] values = new float[count];
      own.asFloatBuffer().get(values);
      FLOATS.get(count - 1).set(location, values);
    } else {
      int[] values = new int[count];
      own.asIntBuffer().get(values);
      (scalar == ScalarType.U32 ? UNSIGNED : SIGNED).get(count - 1).set(location, values);
    }
  }
}
