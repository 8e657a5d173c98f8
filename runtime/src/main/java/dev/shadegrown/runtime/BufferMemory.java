package dev.shadegrown.runtime;

import dev.shadegrown.runtime.internal.Usage;
import dev.shadegrown.runtime.internal.Wgpu;

/** A native buffer. */
final class BufferMemory extends Allocation {
  /** What any buffer of the user's may be used for. */
  static final int GENERAL =
      Usage.BUFFER_COPY_SRC
          | Usage.BUFFER_COPY_DST
          | Usage.BUFFER_STORAGE
          | Usage.BUFFER_UNIFORM
          | Usage.BUFFER_VERTEX
          | Usage.BUFFER_INDEX;

  final long handle;
  final boolean indirect;
  private final long size;

  BufferMemory(Context context, String label, long size, int usage) {
    super(context);
    long limit = context.device.limit("maxBufferSize");
    if (size > limit) {
      throw new IllegalArgumentException(
          "a buffer of "
              + size
              + " bytes ("
              + label
              + ") is over this device's maxBufferSize, "
              + limit
              + "; split the data");
    }
    this.size = size;
    indirect = (usage & Usage.BUFFER_INDIRECT) != 0;
    handle = context.device.buffer(label, size, usage, false);
    register();
  }

  static long roundUp(long value, int multiple) {
    return Math.ceilDiv(value, multiple) * multiple;
  }

  @Override
  long bytes() {
    return size;
  }

  @Override
  void releaseNative() {
    Wgpu.BUFFER_RELEASE.call(handle);
  }
}
