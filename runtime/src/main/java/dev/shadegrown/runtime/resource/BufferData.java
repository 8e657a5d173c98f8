package dev.shadegrown.runtime.resource;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.transfer.HostData;
import dev.shadegrown.runtime.transfer.NestedCodec;
import dev.shadegrown.runtime.transfer.Readback;
import dev.shadegrown.runtime.transfer.RowShape;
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
 * layout is fixed. An array of arrays whose rows differ in length has its table after its elements.
 */
public final class BufferData<T> {
  /** The elements of an array, or of the array that a struct ends in. */
  final long length;

  public BufferMemory memory;
  public Codec<T> codec;

  public final Transfers transfers;
  private @Nullable String fixedBy;

  /** Of an array of arrays that was made from one, two rows that were one Java array. */
  public @Nullable String sharedRows;

  private final @Nullable RowShape shape;

  /** Lives as long as any buffer that shows this memory. */
  private final Object anchor;

  BufferData(Transfers transfers, Codec<T> codec, int length, @Nullable RowShape shape) {
    this.shape = shape;
    this.transfers = transfers;
    this.length = length;
    this.codec = codec;
    anchor = new Object();
    memory = allocate(codec, transfers.device.failures.caller().label);
  }

  /** Memory that the runtime owns, as an array. */
  BufferData(Transfers transfers, BufferMemory memory, Codec<T> codec, int length) {
    this.transfers = transfers;
    this.length = length;
    this.codec = codec;
    this.memory = memory;
    anchor = memory;
    shape = null;
  }

  /** The same memory as ints. */
  private BufferData(BufferData<?> source, Codec<T> codec) {
    transfers = source.transfers;
    length = source.bytes() / Integer.BYTES;
    memory = source.memory;
    fixedBy = source.fixedBy;
    anchor = source.anchor;
    shape = null;
    this.codec = codec;
  }

  /** The storage layout of a value, with rows of any lengths. */
  @SuppressWarnings("unchecked") // It is the codec of the value's own class.
  static <T> Codec<T> codecOf(T value) {
    if (value instanceof ByteBuffer || value instanceof MemorySegment) {
      throw new IllegalArgumentException(
          "say what the bytes hold, as in gpu.buffer(float[].class, bytes)");
    }
    int depth = depthOf(value.getClass());
    if (depth < 2) {
      return (Codec<T>) Codecs.of(value.getClass());
    }
    Class<?> row = value.getClass();
    while (depthOf(row) > 1) {
      row = row.componentType();
    }
    return (Codec<T>) NestedCodec.of(Codecs.array(row, Packing.STORAGE), depth);
  }

  /** The layout of raw bytes: packed for an array of vertices that ask for it, else storage. */
  public static <T> Codec<T> codecOfBytes(Class<T> type) {
    return Codecs.of(type, Codecs.isPacked(type) ? Packing.VERTEX : Packing.STORAGE);
  }

  static int depthOf(Class<?> type) {
    return type.isArray() ? 1 + depthOf(type.componentType()) : 0;
  }

  boolean hasShape() {
    return shape != null;
  }

  /** The lengths of its rows, once it is known to be an array of arrays. */
  public RowShape shape() {
    return requireNonNull(shape);
  }

  /** Where an element of its outermost array starts, counted from the first. */
  public long offsetOf(long index) {
    return offsetOf(codec, index);
  }

  private long offsetOf(Codec<?> layout, long index) {
    long before = layout instanceof NestedCodec ? shape().elementsBefore((int) index) : index;
    return before * layout.tailStride();
  }

  /** Where its table is; a shader never reads that of rows of one length. */
  public long tableOffset() {
    return tableOffset(codec);
  }

  private long tableOffset(Codec<?> layout) {
    return needsTable(layout)
        ? BufferMemory.roundUp(offsetOf(layout, length), BufferView.BINDING_ALIGNMENT)
        : 0;
  }

  public long tableBytes() {
    return needsTable(codec) ? 4L * shape().tableLength() : 4;
  }

  private boolean needsTable(Codec<?> layout) {
    return layout instanceof NestedCodec && shape().isJagged();
  }

  /** Whether it holds an array, with elements or rows that can be named by their index. */
  public boolean isArray() {
    return codec instanceof ArrayCodec || codec instanceof NestedCodec;
  }

  /** The length that {@link #length} would be for a value. */
  public int lengthOf(T value) {
    return codec instanceof NestedCodec ? ((Object[]) value).length : codec.tailLength(value);
  }

  /** Throws unless the rows of a value, if it has any, are as long as those from an index on. */
  public void checkRows(long index, T value) {
    if (codec instanceof NestedCodec<T> nested) {
      RowShape given = RowShape.of(value, nested.depth);
      shape().requireSame((int) index, given, 0, given.length());
    }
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
    return codec.size() + offsetOf(length);
  }

  /** Fixes the layout as it is. */
  public void fix(String user) {
    fixedBy = fixedBy == null ? user : fixedBy;
  }

  /** Fixes the layout for a user of its raw bytes. */
  public void fixBytes(String user) {
    if (fixedBy == null && Codecs.isPacked(codec.type())) {
      adopt(codecOfBytes(codec.type()), user);
    }
    fix(user);
  }

  boolean isFixed() {
    return fixedBy != null;
  }

  /** Fixes the layout as {@code user} needs it. */
  void adopt(Codec<?> wanted, String user) {
    if (!codec.equals(wanted) && !hasBytesOf(wanted)) {
      convert(wanted, user);
    }
    fix(user);
  }

  /** Rows of a fixed length with no gaps between them also serve as rows of any length. */
  private boolean hasBytesOf(Codec<?> wanted) {
    return wanted instanceof NestedCodec<?> nested
        && shape != null
        && shape.depth() == nested.depth
        && codec.equals(nested.withFixedRows(shape))
        && offsetOf(1) == offsetOf(nested, 1);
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
    if (isArray()) {
      T values =
          codec instanceof ArrayCodec<T> array
              ? array.newArray(count)
              : shape().newRows(codec.type(), (int) first, count);
      transfers.downloads.copy(read, memory, offsetOf(first), new HostData().of(codec, values));
      return () -> values;
    }
    Codec<T> layout = codec;
    int size = HostData.checkedSize(codec, bytes());
    List<T> value = new ArrayList<>(1);
    transfers.downloads.copy(
        read, memory, 0, size, (bytes, at) -> value.add(layout.read(bytes.slice(at, size), 0)));
    return value::getFirst;
  }

  private BufferMemory allocate(Codec<T> layout, @Nullable String label) {
    // Room for one element keeps an empty array bindable.
    long size = layout.size() + Math.max(layout.tailStride(), offsetOf(layout, length));
    if (needsTable(layout)) {
      size = tableOffset(layout) + 4L * shape().tableLength();
    }
    BufferMemory made =
        new BufferMemory(
            transfers.device,
            requireNonNullElse(label, layout.toString()),
            BufferMemory.roundUp(size, 16),
            BufferMemory.GENERAL);
    made.label = label;
    transfers.device.allocations.watch(anchor, made);
    if (needsTable(layout)) {
      HostData table = new HostData().of(Codecs.of(int[].class), shape().table());
      transfers.uploads.write(made, tableOffset(layout), table, 0, 0);
    }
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
    if (wanted.type() != codec.type() || (wanted instanceof NestedCodec && shape == null)) {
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
    memory = allocate((Codec<T>) wanted, old.label);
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
