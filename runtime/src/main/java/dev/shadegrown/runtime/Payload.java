package dev.shadegrown.runtime;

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
final class Payload {
  private @Nullable Codec<Object> codec;
  private @Nullable Object data;
  private int unit;
  private long count;

  /** All of a value or an array. */
  @SuppressWarnings("unchecked") // The codec is only ever given this value.
  <T> Payload of(Codec<T> valueCodec, T value) {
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

  Payload of(MemorySegment bytes) {
    codec = null;
    data = bytes;
    unit = 1;
    count = bytes.byteSize();
    return this;
  }

  static int checkedSize(Codec<?> codec, long bytes) {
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

  void forget() {
    data = null;
  }

  int unit() {
    return unit;
  }

  long count() {
    return count;
  }

  /** Moves units between the host's data and staging bytes, on several threads if they are many. */
  void move(boolean upload, ByteBuffer staging, int offset, long first, int units) {
    if (units < 2 || (long) units * unit < Workers.WORTHWHILE_BYTES || isConfined()) {
      moveHere(upload, staging, offset, first, units);
    } else {
      Workers.split(
          units,
          unit,
          (from, n) -> moveHere(upload, staging, offset + from * unit, first + from, n));
    }
  }

  private boolean isConfined() {
    return data instanceof MemorySegment segment && !Workers.canReach(segment);
  }

  private void moveHere(boolean upload, ByteBuffer staging, int offset, long first, int units) {
    Object value = requireNonNull(data);
    if (codec instanceof ArrayCodec<Object> array) {
      if (upload) {
        array.write(staging, offset, value, (int) first, units);
      } else {
        array.read(staging, offset, value, (int) first, units);
      }
    } else if (codec != null) {
      if (upload) {
        codec.write(staging, offset, value);
      } else {
        codec.read(staging, offset, value);
      }
    } else if (upload) {
      MemorySegment.copy(
          (MemorySegment) value, first, MemorySegment.ofBuffer(staging), offset, units);
    } else {
      MemorySegment.copy(
          MemorySegment.ofBuffer(staging), offset, (MemorySegment) value, first, units);
    }
  }
}
