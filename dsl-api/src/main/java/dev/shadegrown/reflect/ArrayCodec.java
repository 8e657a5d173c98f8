package dev.shadegrown.reflect;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * The codec of an array of any length, which can also work on a range of it. Two are equal when
 * they give the same bytes.
 *
 * @param <A> the array type, such as {@code float[]} or {@code Particle[]}
 */
public abstract class ArrayCodec<A> extends Codec<A> {
  private final Object elementKind;

  /** Two codecs of one type and stride are equal if their {@code elementKind} is. */
  protected ArrayCodec(Class<A> type, int elementStride, Object elementKind) {
    super(type, 0, 0, elementStride);
    this.elementKind = elementKind;
  }

  /** Returns the distance in bytes between elements. */
  public final int elementStride() {
    return tailStride();
  }

  /** Returns whether the bytes are those of the Java array itself on a little-endian machine. */
  public boolean isPlainCopy() {
    return false;
  }

  /** Returns a new array. */
  public final A newArray(int length) {
    return type()
        .cast(
            type().isArray()
                ? Array.newInstance(type().getComponentType(), length)
                : new AtomicIntegerArray(length));
  }

  @Override
  public final int tailLength(A values) {
    return values instanceof AtomicIntegerArray atomics
        ? atomics.length()
        : Array.getLength(values);
  }

  /** Writes {@code count} elements, from {@code values[from]} on, the first of them at offset. */
  public final void write(ByteBuffer buffer, int offset, A values, int from, int count) {
    checkRange(buffer, offset, values, from, count);
    putRange(buffer, offset, values, from, from + count);
  }

  /** Reads {@code count} elements in place, the one at offset into {@code values[from]}. */
  public final void read(ByteBuffer buffer, int offset, A values, int from, int count) {
    checkRange(buffer, offset, values, from, count);
    getRange(buffer, offset, values, from, from + count);
  }

  /** Returns the codec of arrays of exactly this length, which may be elements in their turn. */
  public final Codec<A> fixed(int length) {
    return new FixedArrayCodec<>(this, length);
  }

  /** Writes {@code values[from..to)}, which are known to fit. */
  protected abstract void putRange(ByteBuffer buffer, int offset, A values, int from, int to);

  /** Reads {@code values[from..to)} in place. */
  protected abstract void getRange(ByteBuffer buffer, int offset, A values, int from, int to);

  @Override
  protected final void put(ByteBuffer buffer, int offset, A values) {
    putRange(buffer, offset, values, 0, tailLength(values));
  }

  @Override
  protected final A get(ByteBuffer buffer, int offset, @Nullable A into) {
    A values = into != null ? into : newArray((buffer.limit() - offset) / elementStride());
    getRange(buffer, offset, values, 0, tailLength(values));
    return values;
  }

  private void checkRange(ByteBuffer buffer, int offset, A values, int from, int count) {
    Objects.checkFromIndexSize(from, count, tailLength(present(values)));
    checkRoom(buffer, offset, (long) count * elementStride());
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof ArrayCodec<?> that
        && type() == that.type()
        && elementStride() == that.elementStride()
        && elementKind.equals(that.elementKind);
  }

  @Override
  public final int hashCode() {
    return (type().hashCode() * 31 + elementStride()) * 31 + elementKind.hashCode();
  }
}
