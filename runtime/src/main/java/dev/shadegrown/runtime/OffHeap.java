package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.compute.OffHeapArrays;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.transfer.SegmentArray;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Function;

/**
 * A shader whose arrays of numbers lie outside the Java heap. {@link Gpu#run} and {@link
 * Compute#run} take it in the shader's place, and read and write that memory as they do arrays.
 *
 * {@snippet :
 * gpu.run(
 *     OffHeap.shader(
 *         memory -> new Saxpy(2f, memory.array(float[].class, x), memory.array(float[].class, y))),
 *     count);
 * }
 */
public final class OffHeap {
  final Object shader;
  final OffHeapArrays arrays;

  private OffHeap(Object shader, OffHeapArrays arrays) {
    this.shader = shader;
    this.arrays = arrays;
  }

  /** Calls the function once, to make the shader. The result can be run any number of times. */
  public static OffHeap shader(Function<Memory, ?> maker) {
    OffHeapArrays arrays = new OffHeapArrays();
    return new OffHeap(requireNonNull(maker.apply(new Memory(arrays)), "shader"), arrays);
  }

  /** What a call of {@code run} was given, in this form. */
  static OffHeap of(Object given) {
    return given instanceof OffHeap offHeap ? offHeap : new OffHeap(given, OffHeapArrays.NONE);
  }

  /**
   * Gives the arrays that stand for memory. Each is empty in Java, and has the memory's length and
   * elements while the shader runs.
   */
  public static final class Memory {
    private final OffHeapArrays arrays;

    private Memory(OffHeapArrays arrays) {
      this.arrays = arrays;
    }

    /** Returns the array for a segment of little-endian numbers. */
    public <T> T array(Class<T> type, MemorySegment memory) {
      return array(type, memory, ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns the array for a segment whose numbers are in this byte order. */
    public <T> T array(Class<T> type, MemorySegment memory, ByteOrder order) {
      return type.cast(arrays.standIn(SegmentArray.of(type, memory, order)));
    }

    /** Returns the array for a little-endian buffer's bytes between its position and its limit. */
    public <T> T array(Class<T> type, ByteBuffer bytes) {
      return array(type, Arguments.remaining(bytes, type != byte[].class));
    }

    /**
     * Returns the array for such bytes whose numbers are in this order, whatever the buffer's own
     * {@code order()} says. That of an Arrow buffer is {@link ByteOrder#nativeOrder}.
     */
    public <T> T array(Class<T> type, ByteBuffer bytes, ByteOrder order) {
      return array(type, Arguments.remaining(bytes, false), order);
    }
  }
}
