package dev.shadegrown.runtime.resource;

import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.transfer.HostData;
import dev.shadegrown.runtime.transfer.Readback;
import dev.shadegrown.runtime.transfer.Transfers;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a buffer and its slices share: native memory, and the layout of its bytes.
 *
 * <p>A Java type may have several layouts, as a uniform, as storage or as packed vertices. A buffer
 * starts in the storage layout, and is converted if its first use needs another. From then on its
 * layout is fixed.
 */
public final class BufferData<T> {
  /** The elements of an array, or of the array that a struct ends in. */
  final long length;

  public BufferMemory memory;
  public Codec<T> codec;

  public final Transfers transfers;
  private @Nullable String fixedBy;

  /** Lives as long as any buffer that shows this memory. */
  private final Object anchor;

  BufferData(Transfers transfers, Codec<T> codec, int length) {
    this.transfers = transfers;
    this.length = length;
    this.codec = codec;
    anchor = new Object();
    memory = allocate(codec);
  }

  /** Memory that the runtime owns, as an array. */
  BufferData(Transfers transfers, BufferMemory memory, Codec<T> codec, int length) {
    this.transfers = transfers;
    this.length = length;
    this.codec = codec;
    this.memory = memory;
    anchor = memory;
  }

  /** The same memory as ints. */
  private BufferData(BufferData<?> source, Codec<T> codec) {
    transfers = source.transfers;
    length = source.bytes() / Integer.BYTES;
    memory = source.memory;
    fixedBy = source.fixedBy;
    anchor = source.anchor;
    this.codec = codec;
  }

  /** The storage layout of a value; nested arrays have the lengths of their first rows. */
  @SuppressWarnings("unchecked") // It is the codec of the value's own class.
  public static <T> Codec<T> codecOf(T value) {
    if (value instanceof ByteBuffer || value instanceof MemorySegment) {
      throw new IllegalArgumentException(
          "say what the bytes hold, as in gpu.buffer(float[].class, bytes)");
    }
    Codec<?> row =
        value instanceof Object[] rows && rows.length > 0 && rows[0] != null
            ? codecOfRow(rows[0])
            : null;
    if (row != null) {
      return (Codec<T>) row.array();
    }
    return (Codec<T>) Codecs.of(value.getClass());
  }

  private static <R> @Nullable Codec<R> codecOfRow(R row) {
    return row.getClass().isArray() && codecOf(row) instanceof ArrayCodec<R> array
        ? array.fixed(array.tailLength(row))
        : null;
  }

  BufferData<int[]> asInts() {
    if (!(codec instanceof ArrayCodec<T> array
        && array.type().componentType().isPrimitive()
        && array.elementStride() >= Integer.BYTES
        && (array.isPlainCopy() || array.type() == boolean[].class))) {
      throw new IllegalStateException(
          "only plain ints, floats, longs, doubles and booleans can be seen as ints, not " + codec);
    }
    fix("its view as ints");
    return new BufferData<>(this, Codecs.of(int[].class));
  }

  long bytes() {
    return codec.size() + codec.tailStride() * length;
  }

  /** Fixes the layout as it is. */
  public void fix(String user) {
    fixedBy = fixedBy == null ? user : fixedBy;
  }

  boolean isFixed() {
    return fixedBy != null;
  }

  /** Fixes the layout as {@code user} needs it. */
  void adopt(Codec<?> wanted, String user) {
    if (!codec.equals(wanted)) {
      convert(wanted, user);
    }
    fix(user);
  }

  /** Writes at any byte offset. */
  public void write(long offset, HostData hostData) {
    long end = offset + hostData.count() * hostData.unit();
    if (end > offset) {
      int head = offset % 4 == 0 ? 0 : wordAt(offset);
      int tail = end % 4 == 0 || end == bytes() ? 0 : wordAt(end);
      transfers.uploads.write(memory, offset, hostData, head, tail);
      memory.written(offset == 0 && end == bytes());
    }
  }

  public void write(long offset, T value) {
    try {
      write(offset, transfers.uploads.hostData.of(codec, value));
    } finally {
      transfers.uploads.hostData.forget();
    }
  }

  /** Adds to a read the elements, or the whole value, and returns where they will be. */
  public Supplier<T> fetch(Readback<?> read, long first, int count) {
    if (codec instanceof ArrayCodec<T> array) {
      T values = array.newArray(count);
      transfers.downloads.copy(
          read, memory, first * array.elementStride(), new HostData().of(array, values));
      return () -> values;
    }
    Codec<T> layout = codec;
    int size = HostData.checkedSize(codec, bytes());
    List<T> value = new ArrayList<>(1);
    transfers.downloads.copy(
        read, memory, 0, size, (bytes, at) -> value.add(layout.read(bytes.slice(at, size), 0)));
    return value::getFirst;
  }

  private BufferMemory allocate(Codec<T> layout) {
    // Room for one element keeps an empty array bindable.
    long size = layout.size() + layout.tailStride() * Math.max(1, length);
    BufferMemory made =
        new BufferMemory(
            transfers.device,
            layout.toString(),
            BufferMemory.roundUp(size, 16),
            BufferMemory.GENERAL);
    transfers.device.allocations.watch(anchor, made);
    return made;
  }

  private int wordAt(long offset) {
    int[] word = new int[1];
    Readback<@Nullable Void> read = transfers.startPlainRead();
    transfers.downloads.copy(
        read, memory, offset & ~3, 4, (ByteBuffer bytes, int at) -> word[0] = bytes.getInt(at));
    transfers.downloads.await(read);
    read.check();
    return word[0];
  }

  @SuppressWarnings("unchecked") // The codecs' classes are compared first.
  private void convert(Codec<?> wanted, String user) {
    if (wanted.type() != codec.type()) {
      throw new IllegalArgumentException(
          user + " takes a buffer of " + wanted + ", not of " + codec);
    }
    if (fixedBy != null) {
      throw new IllegalArgumentException(
          user
              + " lays "
              + wanted
              + " out otherwise than "
              + fixedBy
              + ", which this buffer already serves; give each a buffer of its own");
    }
    Readback<T> read = transfers.startRead();
    read.from(memory);
    T value = transfers.downloads.get(read.yielding(fetch(read, 0, (int) length)));
    BufferMemory old = memory;
    Codec<T> oldCodec = codec;
    memory = allocate((Codec<T>) wanted);
    codec = (Codec<T>) wanted;
    try {
      write(0, value);
    } catch (RuntimeException refused) {
      memory.close();
      memory = old;
      codec = oldCodec;
      throw refused;
    }
    old.close();
  }
}
