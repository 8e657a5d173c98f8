package dev.shadegrown.runtime;

import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;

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

  /** It changes once, if the buffer comes to hold indirect arguments. */
  long handle;

  /** Whether it served before, and so does not start as zeros. */
  final boolean reused;

  private SpareBuffers.Shape shape;

  BufferMemory(Context context, String label, long size, int usage) {
    super(context);
    long limit = context.device.limit(Limit.MAX_BUFFER_SIZE);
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
    long spare = context.spareBuffers.take(shape);
    reused = spare != 0;
    handle = reused ? spare : context.spareBuffers.create(shape);
    register();
  }

  static long roundUp(long value, int multiple) {
    return Math.ceilDiv(value, multiple) * multiple;
  }

  /**
   * Moves the contents to a buffer that can hold indirect arguments. Not all start so, since wgpu
   * makes two bind groups for each of those, which cost several times as much as the buffer.
   */
  void allowIndirect() {
    if ((shape.usage() & Usage.BUFFER_INDIRECT) == 0) {
      context.batch.makeRoom(Batch.COMMAND_COST);
      long encoder = context.batch.encoder();
      var wider =
          new SpareBuffers.Shape(
              shape.label(), shape.size(), shape.usage() | Usage.BUFFER_INDIRECT);
      long moved = context.spareBuffers.create(wider);
      Wgpu.COMMAND_ENCODER_COPY_BUFFER_TO_BUFFER.call(encoder, handle, 0, moved, 0, shape.size());
      context.bindGroups.evict(this);
      releaseNative();
      shape = wider;
      handle = moved;
      written(false);
      movedAt = changedAt;
    }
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
