package dev.shadegrown.runtime.transfer;

import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.device.Batch;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.StagingBuffer;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves bytes to the device, in call order: the host fills the ring or a mapped staging buffer, and
 * the batch copies from there.
 */
public final class Uploads {
  private static final int RING_LIMIT = 128 << 10;

  /** For the write in progress. */
  public final HostData hostData = new HostData();

  private final LogicalDevice device;
  private final StagingPool pool;
  private final List<StagingBuffer> recorded = new ArrayList<>();
  private final Deque<StagingBuffer> inFlight = new ArrayDeque<>();
  private @Nullable StagingBuffer filling;
  private ByteBuffer bytes;
  private long busyBytes;

  Uploads(LogicalDevice device) {
    this.device = device;
    pool = new StagingPool(device.wgpu, true);
    bytes = device.batch.ring.bytes;
  }

  /**
   * Writes host data into a buffer. Copies move whole words, so where it starts or ends inside one,
   * {@code head} and {@code tail} give that word as it is now.
   */
  public void write(BufferMemory target, long offset, HostData data, int head, int tail) {
    int unit = data.unit();
    for (long done = 0; done < data.count(); ) {
      long start = offset + done * unit;
      int skew = (int) (start & 3);
      int units =
          (int) Math.min(data.count() - done, Math.max(1, (StagingPool.CHUNK_BYTES - skew) / unit));
      int size = (skew + units * unit + 3) & ~3;
      int at = stage(size, 16);
      bytes.putInt(at + size - 4, tail);
      if (skew != 0) {
        bytes.putInt(at, head);
      }
      data.move(true, bytes, segment(), at + skew, done, units);
      long encoder = device.batch.encoder();
      Wgpu.COMMAND_ENCODER_COPY_BUFFER_TO_BUFFER.call(
          encoder, seal(), at, target.handle, start - skew, size);
      target.written(false);
      target.uploadedAt = device.now();
      done += units;
    }
  }

  /** Returns the offset in {@link #segment} of room that the next copy command may read. */
  public int stage(int size, int alignment) {
    Batch batch = device.batch;
    abandon();
    batch.makeRoom(Batch.COMMAND_COST);
    if (size <= RING_LIMIT) {
      bytes = batch.ring.bytes;
      return batch.reserve(size, alignment);
    }
    if (!recorded.isEmpty()
        && (recorded.getLast().size >= StagingPool.CHUNK_BYTES || overBudget(size))) {
      batch.submit();
    }
    reclaim();
    while (overBudget(size) && !inFlight.isEmpty()) {
      device.queue.await(inFlight.getFirst());
      device.checkNotLost();
      reclaim();
    }
    StagingBuffer buffer = pool.take(size);
    if (!buffer.settled()) {
      device.queue.poll();
    }
    try {
      bytes = buffer.bytes();
    } catch (GpuException unmappable) {
      buffer.release();
      throw unmappable;
    }
    filling = buffer;
    return 0;
  }

  /** What {@link #stage} found room in. */
  public MemorySegment segment() {
    return filling == null ? device.batch.ring.segment : filling.segment();
  }

  /** Ends the filling, and returns the native buffer to copy from in this batch. */
  public long seal() {
    StagingBuffer buffer = filling;
    if (buffer == null) {
      return device.batch.ring.memory.handle;
    }
    filling = null;
    buffer.unmap();
    recorded.add(buffer);
    busyBytes += buffer.size;
    return buffer.handle;
  }

  void batchEnded() {
    for (int i = 0; i < recorded.size(); i++) {
      StagingBuffer buffer = recorded.get(i);
      device.queue.map(buffer, true);
      inFlight.addLast(buffer);
    }
    recorded.clear();
  }

  /** Frees the staging memory; the device must be idle. */
  void release() {
    abandon();
    reclaim();
    pool.release();
  }

  private boolean overBudget(int size) {
    return busyBytes + StagingPool.sizeFor(size) > StagingPool.BUDGET_BYTES;
  }

  private void reclaim() {
    while (!inFlight.isEmpty() && inFlight.getFirst().settled()) {
      busyBytes -= inFlight.getFirst().size;
      pool.give(inFlight.removeFirst());
    }
  }

  /** Takes back a buffer whose filling threw. */
  private void abandon() {
    if (filling != null) {
      pool.give(filling);
      filling = null;
    }
  }
}
