package dev.shadegrown.runtime.transfer;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.Codec;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The host's side of a transfer, as equal units that can be moved in any order: the elements of an
 * array, bytes, or one whole value. It can be refilled, so that a steady loop allocates none.
 */
public final class HostData {
  private @Nullable Codec<Object> codec;
  private @Nullable Object data;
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
    if (valueCodec instanceof ArrayCodec<T> array) {
      unit = array.elementStride();
      count = array.tailLength(value);
    } else {
      unit = checkedSize(valueCodec, valueCodec.sizeOf(value));
      count = 1;
    }
    return this;
  }

  public HostData of(MemorySegment bytes) {
    codec = null;
    data = bytes;
    unit = 1;
    count = bytes.byteSize();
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
    return data instanceof MemorySegment segment && !CopyThreads.canReach(segment);
  }

  private void moveHere(
      boolean upload, ByteBuffer bytes, MemorySegment segment, int offset, long first, int units) {
    Object value = requireNonNull(data);
    if (codec instanceof ArrayCodec<Object> array) {
      if (!upload) {
        array.read(bytes, offset, value, (int) first, units);
      } else if (array.isPlainCopy()) {
        MemorySegment.copy(value, (int) first, segment, elementOf(value), offset, units);
      } else if (nullsAreZeros && value instanceof Object[] objects) {
        writeSparse(array, objects, bytes, offset, (int) first, units);
      } else {
        array.write(bytes, offset, value, (int) first, units);
      }
    } else if (codec != null) {
      if (upload) {
        codec.write(bytes, offset, value);
      } else {
        codec.read(bytes, offset, value);
      }
    } else if (upload) {
      MemorySegment.copy((MemorySegment) value, first, segment, offset, units);
    } else {
      MemorySegment.copy(segment, offset, (MemorySegment) value, first, units);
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

  private static ValueLayout elementOf(Object primitives) {
    if (primitives instanceof float[]) {
      return ValueLayout.JAVA_FLOAT;
    } else if (primitives instanceof int[]) {
      return ValueLayout.JAVA_INT;
    } else if (primitives instanceof long[]) {
      return ValueLayout.JAVA_LONG;
    } else if (primitives instanceof double[]) {
      return ValueLayout.JAVA_DOUBLE;
    } else if (primitives instanceof byte[]) {
      return ValueLayout.JAVA_BYTE;
    }
    return primitives instanceof short[] ? ValueLayout.JAVA_SHORT : ValueLayout.JAVA_CHAR;
  }
}
