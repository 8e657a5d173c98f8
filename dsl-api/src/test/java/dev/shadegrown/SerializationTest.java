package dev.shadegrown;

import static com.google.common.truth.Truth.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class SerializationTest {
  @Test
  void vectorsAndMatricesSurviveIt() throws IOException, ClassNotFoundException {
    List<Object> values =
        List.of(
            new Vec3(1, -0f, Float.NaN),
            new IVec2(1, -2),
            new UVec4(1, 2, 3, -1),
            new BVec2(true, false),
            Mat4.IDENTITY,
            new Mat2x3(Vec3.ONE, Vec3.ZERO));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(values);
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      assertThat(in.readObject()).isEqualTo(values);
    }
  }
}
