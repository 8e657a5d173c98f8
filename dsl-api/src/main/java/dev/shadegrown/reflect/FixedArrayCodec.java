package dev.shadegrown.reflect;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An array with a {@code @Length}. */
final class FixedArrayCodec<A> extends Codec<A> {
  private final ArrayCodec<A> array;
  private final int length;

  FixedArrayCodec(ArrayCodec<A> array, int length) {
    // Bytes and shorts end at a whole word, and only halves may end inside one.
    super(
        array.type(),
        bytes(array, length),
        array.isPlainCopy() ? (bytes(array, length) + 3) & -4 : bytes(array, length),
        0);
    this.array = array;
    this.length = length;
  }

  private static int bytes(ArrayCodec<?> array, int length) {
    if (length < 1) {
      throw new IllegalArgumentException("a fixed array needs an element, not length " + length);
    }
    return Math.multiplyExact(array.elementStride(), length);
  }

  @Override
  public Codec<A> anyLength() {
    return array;
  }

  @Override
  protected void put(ByteBuffer buffer, int offset, A values) {
    array.putRange(buffer, offset, checked(values), 0, length);
  }

  @Override
  protected A get(ByteBuffer buffer, int offset, @Nullable A into) {
    A values = into == null ? array.newArray(length) : checked(into);
    array.getRange(buffer, offset, values, 0, length);
    return values;
  }

  private A checked(A values) {
    int actual = array.tailLength(values);
    if (actual != length) {
      throw Bytes.wrongLength("the " + this, length, actual);
    }
    return values;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FixedArrayCodec<?> that
        && length == that.length
        && array.equals(that.array);
  }

  @Override
  public int hashCode() {
    return array.hashCode() * 31 + length;
  }
}
