package dev.shadegrown.runtime;

import dev.shadegrown.runtime.internal.Usage;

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

  /** Whether it served before, and so does not start as zeros. */
  final boolean reused;

  private final SpareBuffers.Shape shape;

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
    shape = new SpareBuffers.Shape(label, size, usage);
    indirect = (usage & Usage.BUFFER_INDIRECT) != 0;
    long spare = context.spareBuffers.take(shape);
    reused = spare != 0;
    handle = reused ? spare : context.spareBuffers.create(shape);
    register();
  }

  static long roundUp(long value, int multiple) {
    return Math.ceilDiv(value, multiple) * multiple;
  }

  @Override
  long bytes() {
    return shape.size();
  }

  @Override
  void releaseNative() {
    context.spareBuffers.give(shape, handle);
  }
}
