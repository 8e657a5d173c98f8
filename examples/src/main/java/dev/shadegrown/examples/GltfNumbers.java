package dev.shadegrown.examples;

import de.javagl.jgltf.model.AccessorData;
import de.javagl.jgltf.model.AccessorDatas;
import de.javagl.jgltf.model.AccessorModel;
import de.javagl.jgltf.model.GltfConstants;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads a glTF accessor on the JVM. */
final class GltfNumbers {
  private GltfNumbers() {}

  /** Its elements, with no gaps between them. */
  static ByteBuffer bytes(AccessorModel accessor) {
    AccessorData data = accessor.getAccessorData();
    if (data == null) {
      // The reader gives a sparse accessor only a view, in which it is written out.
      data = AccessorDatas.create(accessor, accessor.getBufferViewModel().getBufferViewData());
    }
    return data.createByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  static boolean isSigned(AccessorModel accessor) {
    return accessor.getComponentType() == GltfConstants.GL_BYTE
        || accessor.getComponentType() == GltfConstants.GL_SHORT;
  }

  static int[] ints(AccessorModel accessor) {
    ByteBuffer bytes = bytes(accessor);
    int[] numbers = new int[bytes.remaining() / accessor.getComponentSizeInBytes()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] =
          switch (accessor.getComponentType()) {
            case GltfConstants.GL_BYTE -> bytes.get();
            case GltfConstants.GL_UNSIGNED_BYTE -> Byte.toUnsignedInt(bytes.get());
            case GltfConstants.GL_SHORT -> bytes.getShort();
            case GltfConstants.GL_UNSIGNED_SHORT -> bytes.getChar();
            default -> bytes.getInt();
          };
    }
    return numbers;
  }

  static float[] floats(AccessorModel accessor) {
    int[] stored = ints(accessor);
    int bits = 8 * accessor.getComponentSizeInBytes() - (isSigned(accessor) ? 1 : 0);
    float[] numbers = new float[stored.length];
    for (int i = 0; i < numbers.length; i++) {
      if (accessor.getComponentType() == GltfConstants.GL_FLOAT) {
        numbers[i] = Float.intBitsToFloat(stored[i]);
      } else {
        numbers[i] =
            accessor.isNormalized() ? Math.max(-1, stored[i] / ((1 << bits) - 1f)) : stored[i];
      }
    }
    return numbers;
  }
}
