package dev.shadegrown.reflect;

import java.nio.ByteBuffer;

/** Arrays of vectors, matrices, enums, structs and fixed arrays. */
final class ObjectArrayCodec<T> extends ArrayCodec<T[]> {
  private final Codec<T> element;

  @SuppressWarnings("unchecked") // the array type of Class<T> is Class<T[]>
  ObjectArrayCodec(Codec<T> element, int stride) {
    super((Class<T[]>) element.type().arrayType(), stride, element);
    this.element = element;
  }

  @Override
  protected void putRange(ByteBuffer buffer, int offset, T[] values, int from, int to) {
    element.putAll(buffer, offset, elementStride(), values, from, to);
  }

  @Override
  protected void getRange(ByteBuffer buffer, int offset, T[] values, int from, int to) {
    element.getAll(buffer, offset, elementStride(), values, from, to);
  }
}
