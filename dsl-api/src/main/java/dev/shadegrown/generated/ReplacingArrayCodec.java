package dev.shadegrown.generated;

import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.Codec;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Reads an array whose slots a shader may have filled with new objects. The old ones stay as they
 * were, as on the JVM: a slot whose bytes changed gets a new one, and any other keeps its own.
 */
final class ReplacingArrayCodec<T> extends ArrayCodec<T[]> {
  private final Codec<T> element;
  private final ArrayCodec<T[]> plain;

  ReplacingArrayCodec(Codec<T> element, int stride) {
    super(element.array(stride).type(), stride, element);
    this.element = element;
    plain = element.array(stride);
  }

  @Override
  protected void putRange(ByteBuffer buffer, int offset, T[] values, int from, int to) {
    plain.write(buffer, offset, values, from, to - from);
  }

  @Override
  protected void getRange(ByteBuffer buffer, int offset, T[] values, int from, int to) {
    byte[] after = new byte[element.size()];
    ByteBuffer before = ByteBuffer.allocate(after.length);
    for (int i = from; i < to; i++, offset += elementStride()) {
      if (values[i] != null) {
        // Starting from the new bytes makes the padding agree.
        buffer.get(offset, after);
        element.write(before.put(0, after), 0, values[i]);
      }
      if (values[i] == null || !Arrays.equals(before.array(), after)) {
        values[i] = element.read(buffer, offset);
      }
    }
  }
}
