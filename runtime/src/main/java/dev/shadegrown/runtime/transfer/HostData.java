package dev.shadegrown.runtime.transfer;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.Codec;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The host's side of a transfer, as equal units that can be moved in any order: the elements of an
 * array, bytes, or one whole value. It can be refilled, so that a steady loop allocates none.
 */
public final class HostData {
  private @Nullable Codec<Object> codec;
  private @Nullable Object data;

  /** If the data is the innermost rows of an array of arrays, where each starts. */
  private int @Nullable [] rowStarts;

  private boolean nullsAreZeros;
  private int unit;
  private long count;
  private @Nullable Shared shared;

  /** A move on several threads. */
  private final class Shared implements CopyThreads.Slice {
    private final CopyThreads.Job job = new CopyThreads.Job(this);
    private boolean upload;
    private @Nullable ByteBuffer bytes;
    private MemorySegment segment = MemorySegment.NULL;
    private int offset;
    private long first;

    void move(
        boolean upload,
        ByteBuffer bytes,
        MemorySegment segment,
        int offset,
        long first,
        int units) {
      this.upload = upload;
      this.bytes = bytes;
      this.segment = segment;
      this.offset = offset;
      this.first = first;
      job.run(units, unit);
    }

    @Override
    public void run(int from, int units) {
      moveHere(upload, requireNonNull(bytes), segment, offset + from * unit, first + from, units);
    }
  }

  /** All of a value or an array. */
  @SuppressWarnings("unchecked") // The codec is only ever given this value.
  public <T> HostData of(Codec<T> valueCodec, T value) {
    codec = (Codec<Object>) valueCodec;
    data = value;
    rowStarts = null;
    if (valueCodec instanceof NestedCodec<T> nested) {
      return of(nested, value, RowShape.of(value, nested.depth));
    } else if (valueCodec instanceof ArrayCodec<T> array) {
      unit = array.elementStride();
      count = array.tailLength(value);
    } else {
      unit = checkedSize(valueCodec, valueCodec.sizeOf(value));
      count = 1;
    }
    return this;
  }

  /** All the innermost elements of an array of arrays whose shape is known. */
  public HostData of(NestedCodec<?> nested, Object value, RowShape shape) {
    codec = nested.row;
    data = RowShape.itemsAt(value, nested.depth - 2);
    rowStarts = shape.innermostStarts();
    unit = nested.tailStride();
    count = shape.elementsBefore(shape.length());
    return this;
  }

  public HostData of(MemorySegment bytes) {
    rowStarts = null;
    codec = null;
    data = bytes;
    unit = 1;
    count = bytes.byteSize();
    return this;
  }

  public HostData of(SegmentArray array) {
    rowStarts = null;
    codec = null;
    data = array;
    unit = array.unit;
    count = array.length();
    return this;
  }

  /** Accepts an array with nulls, such as {@code new Vec3[n]}. */
  public HostData nullsAsZeros() {
    nullsAreZeros = true;
    return this;
  }

  public static int checkedSize(Codec<?> codec, long bytes) {
    if (bytes > Integer.MAX_VALUE - 16) {
      throw new IllegalArgumentException(
          "one "
              + codec
              + " of "
              + bytes
              + " bytes is too large to move at once; make its array a component of its own");
    }
    return (int) bytes;
  }

  public void forget() {
    data = null;
    rowStarts = null;
  }

  public int unit() {
    return unit;
  }

  public long count() {
    return count;
  }

  /**
   * Moves units between the host's data and staging memory, on several threads if they are many.
   * That memory comes in both forms, since making one from the other allocates.
   */
  public void move(
      boolean upload, ByteBuffer bytes, MemorySegment segment, int offset, long first, int units) {
    if (units < 2 || (long) units * unit < CopyThreads.WORTHWHILE_BYTES || isConfined()) {
      moveHere(upload, bytes, segment, offset, first, units);
    } else {
      if (shared == null) {
        shared = new Shared();
      }
      shared.move(upload, bytes, segment, offset, first, units);
    }
  }

  private boolean isConfined() {
    Object memory = data instanceof SegmentArray array ? array.memory : data;
    return memory instanceof MemorySegment segment && !CopyThreads.canReach(segment);
  }

  private void moveHere(
      boolean upload, ByteBuffer bytes, MemorySegment segment, int offset, long first, int units) {
    Object value = requireNonNull(data);
    if (rowStarts != null) {
      int end = (int) first + units;
      int row = RowShape.rowOf(rowStarts, (int) first);
      for (int next = (int) first; next < end; row++) {
        int some = Math.min(end, rowStarts[row + 1]) - next;
        int at = offset + (next - (int) first) * unit;
        moveElements(
            upload, bytes, segment, at, ((Object[]) value)[row], next - rowStarts[row], some);
        next += some;
      }
    } else if (codec instanceof ArrayCodec) {
      moveElements(upload, bytes, segment, offset, value, (int) first, units);
    } else if (codec != null) {
      if (upload) {
        codec.write(bytes, offset, value);
      } else {
        codec.read(bytes, offset, value);
      }
    } else if (value instanceof SegmentArray array) {
      array.move(upload, segment, offset, first, units);
    } else if (upload) {
      MemorySegment.copy((MemorySegment) value, first, segment, offset, units);
    } else {
      MemorySegment.copy(segment, offset, (MemorySegment) value, first, units);
    }
  }

  private void moveElements(
      boolean upload,
      ByteBuffer bytes,
      MemorySegment segment,
      int offset,
      Object values,
      int first,
      int units) {
    ArrayCodec<Object> array = (ArrayCodec<Object>) requireNonNull(codec);
    if (!upload) {
      array.read(bytes, offset, values, first, units);
    } else if (array.isPlainCopy()) {
      MemorySegment.copy(values, first, segment, SegmentArray.elementOf(values), offset, units);
    } else if (nullsAreZeros && values instanceof Object[] objects) {
      writeSparse(array, objects, bytes, offset, first, units);
    } else {
      array.write(bytes, offset, values, first, units);
    }
  }

  private void writeSparse(
      ArrayCodec<Object> array,
      Object[] objects,
      ByteBuffer bytes,
      int offset,
      int first,
      int units) {
    for (int start = first, end = first; start < first + units; start = end) {
      boolean missing = objects[start] == null;
      while (end < first + units && (objects[end] == null) == missing) {
        end++;
      }
      int at = offset + (start - first) * unit;
      if (missing) {
        MemorySegment.ofBuffer(bytes).asSlice(at, (long) (end - start) * unit).fill((byte) 0);
      } else {
        array.write(bytes, at, objects, start, end - start);
      }
    }
  }
}
