package dev.shadegrown.runtime.transfer;

import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.StagingBuffer;
import java.util.ArrayList;
import java.util.List;

/** Idle staging buffers. Reusing them saves the page faults that dominate a large transfer. */
public final class StagingPool {
  /** Large transfers go in chunks, so that the host fills one while the device empties another. */
  public static final int CHUNK_BYTES = 8 << 20;

  /** The staging memory that may be busy in each direction. */
  static final int BUDGET_BYTES = 48 << 20;

  /** More than may be busy, or a small buffer would push out a chunk at every large transfer. */
  private static final int IDLE_BYTES = BUDGET_BYTES + 2 * CHUNK_BYTES;

  private static final int SMALLEST = 64 << 10;

  private final Device device;
  private final boolean upload;
  private final List<StagingBuffer> idle = new ArrayList<>();
  private long idleBytes;

  StagingPool(Device device, boolean upload) {
    this.device = device;
    this.upload = upload;
  }

  /** The size of the buffer that {@link #take} returns. */
  static int sizeFor(int bytes) {
    return bytes > CHUNK_BYTES
        ? (bytes + 7) & ~7
        : Math.max(SMALLEST, Integer.highestOneBit(Math.max(1, bytes - 1)) << 1);
  }

  StagingBuffer take(int bytes) {
    int size = sizeFor(bytes);
    for (int i = idle.size() - 1; i >= 0; i--) {
      if (idle.get(i).size == size) {
        idleBytes -= size;
        return idle.remove(i);
      }
    }
    return new StagingBuffer(device, size, upload);
  }

  void give(StagingBuffer buffer) {
    idle.add(buffer);
    idleBytes += buffer.size;
    while (idleBytes > IDLE_BYTES) {
      StagingBuffer oldest = idle.removeFirst();
      idleBytes -= oldest.size;
      oldest.release();
    }
  }

  void release() {
    for (StagingBuffer buffer : idle) {
      buffer.release();
    }
    idle.clear();
  }
}
