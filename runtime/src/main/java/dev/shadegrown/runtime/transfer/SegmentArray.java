package dev.shadegrown.runtime.transfer;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import java.util.Map;

/** An array of numbers that lies in a memory segment, at any alignment and in either byte order. */
public final class SegmentArray {
  private static final Map<Class<?>, ValueLayout> ELEMENTS =
      Map.of(
          float[].class, ValueLayout.JAVA_FLOAT_UNALIGNED,
          int[].class, ValueLayout.JAVA_INT_UNALIGNED,
          long[].class, ValueLayout.JAVA_LONG_UNALIGNED,
          double[].class, ValueLayout.JAVA_DOUBLE_UNALIGNED,
          short[].class, ValueLayout.JAVA_SHORT_UNALIGNED,
          char[].class, ValueLayout.JAVA_CHAR_UNALIGNED,
          byte[].class, ValueLayout.JAVA_BYTE);

  public final MemorySegment memory;

  /** The bytes of an element. */
  public final int unit;

  private final ValueLayout element;
  private final ValueLayout onDevice;

  private SegmentArray(MemorySegment memory, ValueLayout element) {
    this.memory = memory;
    this.element = element;
    onDevice = element.withOrder(ByteOrder.LITTLE_ENDIAN);
    unit = (int) element.byteSize();
  }

  /** Throws unless the memory can be an array of this type. */
  public static SegmentArray of(Class<?> type, MemorySegment memory, ByteOrder order) {
    ValueLayout element = ELEMENTS.get(requireNonNull(type, "type"));
    if (element == null) {
      throw new IllegalArgumentException(
          type.getSimpleName()
              + " is no array of numbers, such as float[].class; for other types put little-endian"
              + " bytes in a gpu.buffer(type, bytes)");
    }
    long bytes = memory.byteSize();
    if (bytes % element.byteSize() != 0) {
      throw new IllegalArgumentException(bytes + " bytes are no whole " + type.getSimpleName());
    } else if (bytes / element.byteSize() > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          bytes
              + " bytes are more elements than an int can index; run the shader on one asSlice of"
              + " them after another");
    }
    return new SegmentArray(memory, element.withOrder(requireNonNull(order, "order")));
  }

  /** Shows a Java array of numbers in this form; one that has it already is returned as it is. */
  public static SegmentArray over(Object array) {
    if (array instanceof SegmentArray already) {
      return already;
    }
    MemorySegment memory =
        switch (array) {
          case float[] floats -> MemorySegment.ofArray(floats);
          case int[] ints -> MemorySegment.ofArray(ints);
          case long[] longs -> MemorySegment.ofArray(longs);
          case double[] doubles -> MemorySegment.ofArray(doubles);
          case short[] shorts -> MemorySegment.ofArray(shorts);
          case char[] chars -> MemorySegment.ofArray(chars);
          default -> MemorySegment.ofArray((byte[]) array);
        };
    return of(array.getClass(), memory, ByteOrder.nativeOrder());
  }

  /** The layout of the elements of a Java array of numbers. */
  static ValueLayout elementOf(Object array) {
    return requireNonNull(ELEMENTS.get(array.getClass()));
  }

  public int length() {
    return (int) (memory.byteSize() / unit);
  }

  public SegmentArray slice(int first, int count) {
    return new SegmentArray(memory.asSlice((long) first * unit, (long) count * unit), element);
  }

  /** Whether both are the same elements. */
  public boolean coincides(SegmentArray other) {
    return memory.equals(other.memory)
        && memory.byteSize() == other.memory.byteSize()
        && memory.isReadOnly() == other.memory.isReadOnly()
        && element.equals(other.element);
  }

  /** A Java array of its type. */
  public Object newArray(int length) {
    return Array.newInstance(element.carrier(), length);
  }

  /** Copies some elements to or from those of a Java array that start {@code at}. */
  public void move(boolean out, Object array, int at, int first, int count) {
    try {
      if (out) {
        MemorySegment.copy(memory, element, (long) first * unit, array, at, count);
      } else {
        MemorySegment.copy(array, at, memory, element, (long) first * unit, count);
      }
    } catch (IllegalStateException closed) {
      throw closedMidway(closed);
    }
  }

  /** Copies some elements to or from bytes in a device's order. */
  void move(boolean out, MemorySegment bytes, int offset, long first, int count) {
    try {
      if (out) {
        MemorySegment.copy(memory, element, first * unit, bytes, onDevice, offset, count);
      } else {
        MemorySegment.copy(bytes, onDevice, offset, memory, element, first * unit, count);
      }
    } catch (IllegalStateException closed) {
      throw closedMidway(closed);
    }
  }

  private static IllegalStateException closedMidway(IllegalStateException cause) {
    return new IllegalStateException(
        "the memory of an array was closed during the run, so only some results may be written;"
            + " keep its arena open until the call returns",
        cause);
  }
}
