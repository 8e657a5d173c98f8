package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.Codec;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Typed data that stays on the device: an array, or one value such as a record. It can be bound as
 * storage or as a uniform, or hold vertices, indices or the arguments of indirect work.
 *
 * <p>A write takes its data at once and happens in order with dispatches and draws. A read waits
 * for all that came before it, and throws if any of that failed.
 *
 * @param <T> the type of the whole contents, such as {@code float[]} or {@code Camera}
 */
public final class GpuBuffer<T> extends GpuResource {
  /** What the offset of a slice is a multiple of; every device accepts it. */
  private static final int SLICE_ALIGNMENT = 256;

  private static final String THIS = "this buffer";

  final BufferData<T> data;
  private final boolean owner;
  private final int first;
  private final int length;

  /** A buffer whose contents are undefined until the caller has written all of it. */
  GpuBuffer(Context context, Codec<T> codec, int length) {
    this(context, new BufferData<>(context, codec, length), true, 0, length);
  }

  private GpuBuffer(Context context, BufferData<T> data, boolean owner, int first, int length) {
    super(context);
    this.data = data;
    this.owner = owner;
    this.first = first;
    this.length = length;
  }

  /** Shows memory that the runtime owns. */
  static <T> GpuBuffer<T> over(BufferMemory memory, Codec<T> codec, int length) {
    return new GpuBuffer<>(
        memory.context, new BufferData<>(memory, codec, length), false, 0, length);
  }

  static <T> GpuBuffer<T> zeroed(Context context, Codec<T> codec, int length) {
    GpuBuffer<T> buffer = new GpuBuffer<>(context, codec, length);
    if (buffer.data.memory.reused) {
      BufferCopies.clear(buffer);
    }
    return buffer;
  }

  static <T> GpuBuffer<T> of(Context context, Codec<T> codec, T value) {
    if (value instanceof Object[] objects && Arrays.stream(objects).allMatch(Objects::isNull)) {
      return zeroed(context, codec, objects.length);
    }
    GpuBuffer<T> buffer = new GpuBuffer<>(context, codec, codec.tailLength(value));
    try {
      buffer.data.write(0, value);
    } catch (RuntimeException refused) {
      buffer.close();
      throw refused;
    }
    return buffer;
  }

  /** Returns the length of the array that it holds, or that its value ends in; else 0. */
  public int length() {
    return length;
  }

  /** Returns the size of its contents in bytes. */
  public long byteSize() {
    synchronized (context) {
      return bytes();
    }
  }

  /** Returns a copy of the contents. */
  public T read() {
    synchronized (context) {
      return context.downloads.get(fetch(0, length));
    }
  }

  /** Returns a copy of {@code count} elements, starting at {@code from}. */
  public T read(int from, int count) {
    synchronized (context) {
      checkRange(from, count);
      return context.downloads.get(fetch(from, count));
    }
  }

  /**
   * Copies the contents into an array of the same length, or into a mutable value, and returns it.
   * Mutable elements are updated in place.
   */
  public T readInto(T target) {
    synchronized (context) {
      checkLength(target);
      if (!(data.codec instanceof ArrayCodec)) {
        Codec<T> codec = data.codec;
        List<T> value = new ArrayList<>(1);
        Read<T> read = this.<T>startRead().yielding(value::getFirst);
        int size = Payload.checkedSize(codec, bytes());
        context.downloads.copy(
            read, data.memory, 0, size, (bytes, at) -> value.add(codec.read(bytes, at, target)));
        return context.downloads.get(read);
      }
      receive(offset(), new Payload().of(data.codec, target));
      return target;
    }
  }

  /**
   * Asks for a copy of the contents as they are after the calls so far, without waiting. Reads that
   * are asked for together share one wait.
   */
  public CompletableFuture<T> readAsync() {
    synchronized (context) {
      return context.downloads.later(fetch(0, length));
    }
  }

  /** Like {@link #readAsync()}, for {@code count} elements, starting at {@code from}. */
  public CompletableFuture<T> readAsync(int from, int count) {
    synchronized (context) {
      checkRange(from, count);
      return context.downloads.later(fetch(from, count));
    }
  }

  /** Returns one element, boxed if it is a primitive: {@code float x = buffer.get(3)}. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Java cannot name T's element.
  public <E> E get(int index) {
    return (E) Array.get(read(index, 1), 0);
  }

  /** Replaces the contents with a value, or with an array of the same length. */
  public void write(T value) {
    synchronized (context) {
      checkLength(value);
      data.write(offset(), value);
    }
  }

  /** Replaces the elements from {@code at} on with all of {@code values}. */
  public void write(int at, T values) {
    synchronized (context) {
      checkRange(at, array().tailLength(requireNonNull(values, "values")));
      data.write(offset() + (long) at * data.codec.tailStride(), values);
    }
  }

  /** Replaces one element. */
  public void set(int index, Object element) {
    synchronized (context) {
      T one = array().newArray(1);
      try {
        Array.set(one, 0, requireNonNull(element, "element"));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "a buffer of " + data.codec + " cannot hold a " + element.getClass().getSimpleName(),
            e);
      }
      write(index, one);
    }
  }

  /** Writes bytes that are already in the buffer's layout, little-endian, at a byte offset. */
  public void writeBytes(long offset, MemorySegment source) {
    synchronized (context) {
      checkBytes(offset, source.byteSize());
      try {
        data.write(offset() + offset, context.uploads.payload.of(source));
      } finally {
        context.uploads.payload.forget();
      }
    }
  }

  /** Writes the bytes between a buffer's position and its limit, and moves neither. */
  public void writeBytes(long offset, ByteBuffer source) {
    writeBytes(offset, Misuse.remaining(source, data.codec.type() != byte[].class));
  }

  /** Fills a segment with the bytes from a byte offset on. */
  public void readBytes(long offset, MemorySegment target) {
    synchronized (context) {
      checkBytes(offset, target.byteSize());
      receive(offset() + offset, new Payload().of(target));
    }
  }

  /** Fills a buffer between its position and its limit, and moves neither. */
  public void readBytes(long offset, ByteBuffer target) {
    readBytes(offset, Misuse.remaining(target, data.codec.type() != byte[].class));
  }

  /** Sets every byte to zero. */
  public void clear() {
    synchronized (context) {
      check();
      BufferCopies.clear(this);
    }
  }

  /** Copies the contents, on the device, into another buffer of the same length. */
  public void copyTo(GpuBuffer<T> target) {
    synchronized (context) {
      if (target.length != length) {
        throw new IllegalArgumentException(
            "cannot copy "
                + length
                + " elements over "
                + target.length
                + "; name a range, or take a slice");
      }
      check();
      BufferCopies.copy(this, 0, target, 0, length);
    }
  }

  /**
   * Copies {@code count} elements, on the device, as {@link System#arraycopy} does, into another
   * buffer. Devices copy whole words, so a range of bytes or shorts must start and end on one.
   */
  public void copyTo(int from, GpuBuffer<T> target, int to, int count) {
    synchronized (context) {
      checkRange(from, count);
      Objects.checkFromIndexSize(to, count, target.length);
      BufferCopies.copy(this, from, target, to, count);
    }
  }

  /**
   * Returns a buffer that is {@code count} elements of this one, starting at {@code from}.
   *
   * @throws IllegalArgumentException unless it starts at a multiple of 256 bytes
   */
  public GpuBuffer<T> slice(int from, int count) {
    synchronized (context) {
      checkRange(from, count);
      GpuBuffer<T> slice = new GpuBuffer<>(context, data, false, first + from, count);
      slice.checkAligned("a slice");
      return slice;
    }
  }

  /** Returns a view of a buffer of floats or ints in which each element is its bits, as an int. */
  public GpuBuffer<int[]> asInts() {
    synchronized (context) {
      check();
      return new GpuBuffer<>(context, data.asInts(), false, first, length);
    }
  }

  @Override
  public String toString() {
    return "GpuBuffer<"
        + data.codec
        + ">"
        + (data.codec.tailStride() == 0 ? "" : " of length " + length);
  }

  @Override
  BufferMemory allocation() {
    return data.memory;
  }

  @Override
  boolean isOwner() {
    return owner;
  }

  @Override
  boolean overlaps(GpuResource other) {
    GpuBuffer<?> that = (GpuBuffer<?>) other;
    return owner || that.owner || (first < that.first + that.length && that.first < first + length);
  }

  /** Where it starts in its memory; an empty slice starts where there is room to bind it. */
  long offset() {
    return length == 0 ? 0 : (long) first * data.codec.tailStride();
  }

  long bytes() {
    return data.codec.size() + (long) data.codec.tailStride() * length;
  }

  /** Makes it fit a user with this layout, or throws. */
  void serve(Context user, Codec<?> codec, String name) {
    data.memory.check(user, name);
    data.adopt(codec, name);
    checkAligned(name);
  }

  private void checkAligned(String what) {
    if (offset() % SLICE_ALIGNMENT != 0) {
      int stride = data.codec.tailStride();
      throw new IllegalArgumentException(
          what
              + " must start at a multiple of "
              + SLICE_ALIGNMENT
              + " bytes, but element "
              + first
              + " is at byte "
              + offset()
              + "; start at a multiple of "
              + SLICE_ALIGNMENT / Math.min(SLICE_ALIGNMENT, Integer.lowestOneBit(stride))
              + " elements");
    }
  }

  private Read<T> fetch(int from, int count) {
    Read<T> read = startRead();
    return read.yielding(data.fetch(read, first + from, count));
  }

  private void receive(long offset, Payload into) {
    Read<@Nullable Void> read = startRead();
    context.downloads.copy(read, data.memory, offset, into);
    context.downloads.await(read);
    read.check();
  }

  private <R extends @Nullable Object> Read<R> startRead() {
    check();
    Read<R> read = context.downloads.start();
    read.from(data.memory);
    return read;
  }

  private void check() {
    data.memory.check(context, THIS);
  }

  private ArrayCodec<T> array() {
    if (data.codec instanceof ArrayCodec<T> array) {
      return array;
    }
    throw new IllegalStateException(
        "this buffer holds one " + data.codec + ", and no array; read or write all of it");
  }

  private void checkRange(int from, int count) {
    check();
    array();
    Objects.checkFromIndexSize(from, count, length);
  }

  private void checkLength(T value) {
    check();
    int given = data.codec.tailLength(requireNonNull(value, "value"));
    if (given != length) {
      throw new IllegalArgumentException(
          "this buffer has "
              + length
              + " elements, not "
              + given
              + "; name a range, or make a new buffer");
    }
  }

  private void checkBytes(long offset, long size) {
    check();
    Objects.checkFromIndexSize(offset, size, bytes());
    data.fix("the raw bytes that were moved");
  }
}
