package dev.shadegrown.runtime.wgpu;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Access to memory that wgpu-native owns. */
public final class Memory {
  private Memory() {}

  /** The bytes at an address, in the platform's order. */
  @SuppressWarnings("restricted")
  public static ByteBuffer at(long address, int size) {
    return MemorySegment.ofAddress(address)
        .reinterpret(size)
        .asByteBuffer()
        .order(ByteOrder.nativeOrder());
  }

  /** New zeroed bytes that the collector frees. */
  public static ByteBuffer allocate(int size) {
    return ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
  }

  /** Where a direct buffer starts. */
  public static long address(ByteBuffer direct) {
    return MemorySegment.ofBuffer(direct).address();
  }

  static String text(long address, long length) {
    return address == 0 || length <= 0 ? "" : UTF_8.decode(at(address, (int) length)).toString();
  }
}
