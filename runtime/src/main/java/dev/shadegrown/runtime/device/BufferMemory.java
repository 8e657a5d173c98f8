package dev.shadegrown.runtime.device;

import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;

/** A native buffer. */
public final class BufferMemory extends Allocation {
  /** What any buffer of the user's may be used for. */
  public static final int GENERAL =
      Usage.BUFFER_COPY_SRC
          | Usage.BUFFER_COPY_DST
          | Usage.BUFFER_STORAGE
          | Usage.BUFFER_UNIFORM
          | Usage.BUFFER_VERTEX
          | Usage.BUFFER_INDEX;

  /** It changes once, if the buffer comes to hold indirect arguments. */
  public long handle;

  /** Whether it served before, and so does not start as zeros. */
  public final boolean reused;

  private BufferPool.Shape shape;

  public BufferMemory(LogicalDevice device, String label, long size, int usage) {
    super(device);
    long limit = device.limit(Limit.MAX_BUFFER_SIZE);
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
    shape = new BufferPool.Shape(label, size, usage);
    long spare = device.bufferPool.take(shape);
    reused = spare != 0;
    handle = reused ? spare : device.bufferPool.create(shape);
    register();
  }

  public static long roundUp(long value, int multiple) {
    return Math.ceilDiv(value, multiple) * multiple;
  }

  /**
   * Moves the contents to a buffer that can hold indirect arguments. Not all start so, since wgpu
   * makes two bind groups for each of those, which cost several times as much as the buffer.
   */
  public void allowIndirect() {
    if ((shape.usage() & Usage.BUFFER_INDIRECT) == 0) {
      device.batch.makeRoom(Batch.COMMAND_COST);
      long encoder = device.batch.encoder();
      var wider =
          new BufferPool.Shape(shape.label(), shape.size(), shape.usage() | Usage.BUFFER_INDIRECT);
      long moved = device.bufferPool.create(wider);
      Wgpu.COMMAND_ENCODER_COPY_BUFFER_TO_BUFFER.call(encoder, handle, 0, moved, 0, shape.size());
      releaseDependents();
      releaseNative();
      shape = wider;
      handle = moved;
      written(false);
    }
  }

  @Override
  public long bytes() {
    return shape.size();
  }

  @Override
  protected void releaseNative() {
    device.bufferPool.give(shape, handle);
  }
}
