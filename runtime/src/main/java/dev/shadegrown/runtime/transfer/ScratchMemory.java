package dev.shadegrown.runtime.transfer;

import dev.shadegrown.internal.ScratchBuffer;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.Usage;
import org.jspecify.annotations.Nullable;

/** A device's one {@link ScratchBuffer}, made when a shader first binds it. It only grows. */
public final class ScratchMemory {
  private final LogicalDevice device;
  private long bytes = 4L * ScratchBuffer.LOCKS;
  private @Nullable BufferMemory memory;

  ScratchMemory(LogicalDevice device) {
    this.device = device;
  }

  public BufferMemory memory() {
    if (memory == null) {
      memory = new BufferMemory(device, "scratch", bytes, Usage.BUFFER_STORAGE);
    }
    return memory;
  }

  /** Makes room for so many locks, which {@code user} needs. */
  public void reserve(long locks, String user) {
    long wanted = 4 * (ScratchBuffer.LOCKS + locks);
    if (wanted <= bytes) {
      return;
    }
    long limit =
        Math.min(device.limit(Limit.MAX_STORAGE_BUFFER_BINDING_SIZE), Integer.MAX_VALUE - 3);
    if (wanted > limit) {
      throw new UnsupportedOperationException(
          user
              + " needs "
              + wanted
              + " bytes to find minima or maxima of 64-bit values, but this Gpu binds at most "
              + limit
              + "; use fewer slots in each dispatch");
    }
    bytes = Math.clamp(2 * bytes, wanted, limit);
    if (memory != null) {
      memory.close();
      memory = null;
    }
  }
}
