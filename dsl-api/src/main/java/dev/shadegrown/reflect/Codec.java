package dev.shadegrown.reflect;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads values of one type as the bytes that a shader expects under one {@link Packing}.
 *
 * <p>Offsets are absolute. A codec writes little-endian whatever the buffer's byte order, changes
 * neither its position nor its limit, and leaves padding as it finds it. Writing allocates nothing.
 * Codecs have no state, so threads may share one, and may work on separate parts of one buffer.
 *
 * <p>The compiler generates {@code TypeCodec} for each struct in a shader's interface. {@link
 * Codecs} has those of the built-in types, and finds any by its class.
 *
 * @param <T> the Java type
 */
public abstract class Codec<T> {
  private final Class<T> type;
  private final int size;
  private final int stride;
  private final int tailStride;

  /** Describes the type; see the accessors of the same names. */
  protected Codec(Class<T> type, int size, int stride, int tailStride) {
    this.type = type;
    this.size = size;
    this.stride = stride;
    this.tailStride = tailStride;
  }

  /** Returns the class of the values. */
  public final Class<T> type() {
    return type;
  }

  /** Returns the size of a value in bytes, not counting the elements of a runtime-sized array. */
  public final int size() {
    return size;
  }

  /** Returns the distance in bytes between values in an array. */
  public final int stride() {
    return stride;
  }

  /**
   * Returns the distance between the elements of the runtime-sized array that a value is or ends
   * in, or 0 if all values have one size.
   */
  public final int tailStride() {
    return tailStride;
  }

  /** Returns the length of the runtime-sized array that a value is or ends in, or else 0. */
  public int tailLength(T value) {
    return 0;
  }

  /** Returns the bytes that this value takes. */
  public final long sizeOf(T value) {
    return size + (long) tailStride * tailLength(present(value));
  }

  /**
   * Writes a value.
   *
   * @throws NullPointerException if any part of it is null
   * @throws IllegalArgumentException if an array in it has the wrong length
   * @throws IndexOutOfBoundsException if it does not fit below the buffer's limit
   */
  public final void write(ByteBuffer buffer, int offset, T value) {
    checkRoom(buffer, offset, sizeOf(value));
    put(buffer, offset, value);
  }

  /**
   * Reads a new value. A runtime-sized array takes as many elements as lie below the limit.
   *
   * @throws IllegalArgumentException if the bytes of an enum are no ordinal of it
   */
  public final T read(ByteBuffer buffer, int offset) {
    checkRoom(buffer, offset, size);
    return get(buffer, offset, null);
  }

  /**
   * Reads a value in place: the arrays and mutable objects of {@code into} are updated, so that
   * references to them see the result. A runtime-sized array keeps its length.
   *
   * @return {@code into}, or a new value if a part of it that cannot be assigned has changed
   */
  public final T read(ByteBuffer buffer, int offset, T into) {
    checkRoom(buffer, offset, sizeOf(into));
    return get(buffer, offset, into);
  }

  /** Returns a new direct buffer that holds the value, ready for {@code glBufferData}. */
  public final ByteBuffer encode(T value) {
    long bytes = sizeOf(value);
    if (bytes > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          this + " takes " + bytes + " bytes, more than a ByteBuffer holds; write it in parts");
    }
    ByteBuffer buffer = ByteBuffer.allocateDirect((int) bytes).order(ByteOrder.LITTLE_ENDIAN);
    put(buffer, 0, value);
    return buffer;
  }

  /** Returns this codec, or for a fixed array, the codec of such arrays of any length. */
  public Codec<T> anyLength() {
    return this;
  }

  /** Returns the codec of arrays of these values, of any length. */
  public final ArrayCodec<T[]> array() {
    return array(stride);
  }

  /** Returns the codec of arrays with a wider stride, such as a dynamic offset needs. */
  public final ArrayCodec<T[]> array(int elementStride) {
    if (tailStride != 0) {
      throw new IllegalArgumentException(
          this + " has no fixed size, so it cannot be an element; give its array a @Length");
    }
    if (elementStride < size) {
      throw new IllegalArgumentException(
          this + " takes " + size + " bytes, more than the stride " + elementStride);
    }
    return new ObjectArrayCodec<>(this, elementStride);
  }

  /** Writes a value that is known to be present and to fit. */
  protected abstract void put(ByteBuffer buffer, int offset, T value);

  /** Reads a value that is known to fit, reusing what is mutable in {@code into}. */
  protected abstract T get(ByteBuffer buffer, int offset, @Nullable T into);

  /** Writes {@code values[from..to)}. Overriding it with the same loop lets the JIT inline put. */
  @SuppressWarnings("unchecked") // it came from a T[]
  protected void putAll(ByteBuffer buffer, int offset, int step, T[] values, int from, int to) {
    for (int i = from; i < to; i++, offset += step) {
      put(buffer, offset, (T) element(values, i));
    }
  }

  /** Reads {@code values[from..to)} in place. Overridden for the same reason as {@link #putAll}. */
  protected void getAll(ByteBuffer buffer, int offset, int step, T[] values, int from, int to) {
    for (int i = from; i < to; i++, offset += step) {
      values[i] = get(buffer, offset, values[i]);
    }
  }

  /** Returns an element that must be present. Were it generic, each call would slow javac. */
  protected static Object element(Object[] values, int index) {
    Object value = values[index];
    if (value == null) {
      throw new NullPointerException(
          "element " + index + " of the " + values.getClass().getSimpleName() + Bytes.IS_NULL);
    }
    return value;
  }

  final T present(@Nullable T value) {
    if (value == null) {
      throw new NullPointerException("the " + this + Bytes.IS_NULL);
    }
    return value;
  }

  final void checkRoom(ByteBuffer buffer, int offset, long bytes) {
    if (offset < 0 || offset + bytes > buffer.limit()) {
      throw new IndexOutOfBoundsException(
          this
              + " takes "
              + bytes
              + " bytes at offset "
              + offset
              + ", but the buffer's limit is "
              + buffer.limit());
    }
  }

  @Override
  public String toString() {
    return type.getSimpleName();
  }
}
