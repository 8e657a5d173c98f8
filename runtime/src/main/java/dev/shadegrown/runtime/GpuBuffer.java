package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.Codec;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.resource.BufferCopies;
import dev.shadegrown.runtime.resource.BufferData;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.transfer.HostData;
import dev.shadegrown.runtime.transfer.Readback;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Typed data that stays on the device: an array, or one value such as a record. It can be bound as
 * storage or as a uniform, or hold vertices, indices or the arguments of indirect work.
 *
 * <p>A write takes its data at once and happens in order with dispatches and draws. A read waits
 * for all that came before it. It throws if any of this thread's work failed, or any work that had
 * a part in the contents.
 *
 * @param <T> the type of the whole contents, such as {@code float[]} or {@code Camera}
 */
public final class GpuBuffer<T> extends GpuResource {

  private static final String THIS = "this buffer";

  final BufferView<T> view;
  private final BufferData<T> data;

  private final int length;

  GpuBuffer(BufferView<T> view) {
    super(view.data.transfers);
    this.view = view;
    data = view.data;
    length = view.length();
  }

  /** Returns the length of the array that it holds, or that its value ends in; else 0. */
  public int length() {
    return length;
  }

  /** Returns the class of the whole contents, such as {@code float[].class}. */
  public Class<T> type() {
    try (var _ = device.lock()) {
      return data.codec.type();
    }
  }

  /** Returns the size of its contents in bytes. */
  public long byteSize() {
    try (var _ = device.lock()) {
      return view.bytes();
    }
  }

  /** Returns the byte at which a slice starts in the whole buffer; else 0. */
  public long byteOffset() {
    try (var _ = device.lock()) {
      return view.offset();
    }
  }

  /** Returns a copy of the contents. */
  public T read() {
    try (var _ = device.lock()) {
      return transfers.downloads.get(fetch(0, length));
    }
  }

  /** Returns a copy of {@code count} elements, starting at {@code from}. */
  public T read(int from, int count) {
    try (var _ = device.lock()) {
      checkRange(from, count);
      return transfers.downloads.get(fetch(from, count));
    }
  }

  /**
   * Copies the contents into an array of the same length, or into a mutable value, and returns it.
   * Mutable elements are updated in place.
   */
  public T readInto(T target) {
    try (var _ = device.lock()) {
      checkLength(target);
      if (!data.isArray()) {
        Codec<T> codec = data.codec;
        List<T> value = new ArrayList<>(1);
        Readback<T> read = this.<T>startRead().yielding(value::getFirst);
        int size = HostData.checkedSize(codec, view.bytes());
        transfers.downloads.copy(
            read, data.memory, 0, size, (bytes, at) -> value.add(codec.read(bytes, at, target)));
        return transfers.downloads.get(read);
      }
      receive(view.offset(), new HostData().of(data.codec, target));
      return target;
    }
  }

  /**
   * Asks for a copy of the contents as they are after the calls so far, without waiting. Reads that
   * are asked for together share one wait.
   */
  public CompletableFuture<T> readAsync() {
    try (var _ = device.lock()) {
      return transfers.later(fetch(0, length));
    }
  }

  /** Like {@link #readAsync()}, for {@code count} elements, starting at {@code from}. */
  public CompletableFuture<T> readAsync(int from, int count) {
    try (var _ = device.lock()) {
      checkRange(from, count);
      return transfers.later(fetch(from, count));
    }
  }

  /** Returns one element, boxed if it is a primitive: {@code float x = buffer.get(3)}. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Java cannot name T's element.
  public <E> E get(int index) {
    return (E) Array.get(read(index, 1), 0);
  }

  /** Replaces the contents with a value, or with an array of the same length. */
  public void write(T value) {
    try (var _ = device.lock()) {
      checkLength(value);
      data.write(view.offset(), value);
    }
  }

  /** Replaces the elements from {@code at} on with all of {@code values}. */
  public void write(int at, T values) {
    try (var _ = device.lock()) {
      checkArray();
      checkRange(at, data.lengthOf(requireNonNull(values, "values")));
      data.checkRows(view.first() + at, values);
      data.write(data.offsetOf(view.first() + at), values);
    }
  }

  /** Replaces one element. */
  public void set(int index, Object element) {
    try (var _ = device.lock()) {
      checkArray();
      T one = data.codec.type().cast(Array.newInstance(data.codec.type().componentType(), 1));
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

  /**
   * Writes bytes that are already in the buffer's layout, little-endian, at a byte offset. The
   * bytes of {@code @Packed} vertices are packed, unless the buffer has been used otherwise.
   */
  public void writeBytes(long offset, MemorySegment source) {
    try (var _ = device.lock()) {
      checkBytes(offset, source.byteSize());
      try {
        data.write(view.offset() + offset, transfers.uploads.hostData.of(source));
      } finally {
        transfers.uploads.hostData.forget();
      }
    }
  }

  /** Writes the bytes between a buffer's position and its limit, and moves neither. */
  public void writeBytes(long offset, ByteBuffer source) {
    writeBytes(offset, Arguments.remaining(source, data.codec.type() != byte[].class));
  }

  /** Fills a segment with the bytes from a byte offset on. */
  public void readBytes(long offset, MemorySegment target) {
    try (var _ = device.lock()) {
      checkBytes(offset, target.byteSize());
      receive(view.offset() + offset, new HostData().of(target));
    }
  }

  /** Fills a buffer between its position and its limit, and moves neither. */
  public void readBytes(long offset, ByteBuffer target) {
    readBytes(offset, Arguments.remaining(target, data.codec.type() != byte[].class));
  }

  /** Sets every byte to zero. */
  public void clear() {
    try (var _ = device.lock()) {
      check();
      BufferCopies.clear(view);
    }
  }

  /** Copies the contents, on the device, into another buffer of the same length. */
  public void copyTo(GpuBuffer<T> target) {
    try (var _ = device.lock()) {
      if (target.length != length) {
        throw new IllegalArgumentException(
            "cannot copy "
                + length
                + " elements over "
                + target.length
                + "; name a range, or take a slice");
      }
      check();
      BufferCopies.copy(view, 0, target.view, 0, length);
    }
  }

  /**
   * Copies {@code count} elements, on the device, as {@link System#arraycopy} does, into another
   * buffer. Devices copy whole words, so a range of bytes or shorts must start and end on one.
   */
  public void copyTo(int from, GpuBuffer<T> target, int to, int count) {
    try (var _ = device.lock()) {
      checkRange(from, count);
      Objects.checkFromIndexSize(to, count, target.length);
      BufferCopies.copy(view, from, target.view, to, count);
    }
  }

  /** Returns a buffer that is {@code count} elements of this one, starting at {@code from}. */
  public GpuBuffer<T> slice(int from, int count) {
    try (var _ = device.lock()) {
      checkRange(from, count);
      return new GpuBuffer<>(view.slice(from, count));
    }
  }

  /**
   * Returns a view of the elements' bits as ints: one for each float, int or boolean, and two for
   * each long or double, the low half first.
   */
  public GpuBuffer<int[]> asInts() {
    try (var _ = device.lock()) {
      check();
      return new GpuBuffer<>(view.asInts());
    }
  }

  @Override
  public String toString() {
    return view.toString();
  }

  @Override
  BufferView<T> view() {
    return view;
  }

  private Readback<T> fetch(int from, int count) {
    Readback<T> read = startRead();
    return read.yielding(data.fetch(read, view.first() + from, count));
  }

  private void receive(long offset, HostData into) {
    Readback<@Nullable Void> read = startRead();
    transfers.downloads.copy(read, data.memory, offset, into);
    transfers.downloads.await(read);
    read.check();
  }

  private <R extends @Nullable Object> Readback<R> startRead() {
    check();
    Readback<R> read = transfers.startRead();
    read.from(data.memory);
    return read;
  }

  private void check() {
    data.memory.check(device, THIS);
  }

  private void checkArray() {
    if (!data.isArray()) {
      throw new IllegalStateException(
          "this buffer holds one " + data.codec + ", and no array; read or write all of it");
    }
  }

  private void checkRange(int from, int count) {
    check();
    checkArray();
    Objects.checkFromIndexSize(from, count, length);
  }

  private void checkLength(T value) {
    check();
    int given = data.lengthOf(requireNonNull(value, "value"));
    if (given != length) {
      throw new IllegalArgumentException(
          "this buffer has "
              + length
              + " elements, not "
              + given
              + "; name a range, or make a new buffer");
    }
    data.checkRows(view.first(), value);
  }

  private void checkBytes(long offset, long size) {
    check();
    data.fixBytes("the raw bytes that were moved");
    Objects.checkFromIndexSize(offset, size, view.bytes());
  }
}
