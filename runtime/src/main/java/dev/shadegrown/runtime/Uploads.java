package dev.shadegrown.runtime;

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
final class Uploads {
  private static final int RING_LIMIT = 128 << 10;

  /** For the write in progress. */
  final Payload payload = new Payload();

  private final Context context;
  private final StagingPool pool;
  private final List<StagingBuffer> recorded = new ArrayList<>();
  private final Deque<StagingBuffer> inFlight = new ArrayDeque<>();
  private @Nullable StagingBuffer filling;
  private ByteBuffer bytes;
  private long busyBytes;

  Uploads(Context context) {
    this.context = context;
    pool = new StagingPool(context.device, true);
    bytes = context.batch.ringBytes;
  }

  /**
   * Writes a payload into a buffer. Copies move whole words, so where it starts or ends inside one,
   * {@code head} and {@code tail} give that word as it is now.
   */
  void write(BufferMemory target, long offset, Payload data, int head, int tail) {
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
      long encoder = context.batch.encoder();
      Wgpu.COMMAND_ENCODER_COPY_BUFFER_TO_BUFFER.call(
          encoder, seal(), at, target.handle, start - skew, size);
      target.written(false);
      done += units;
    }
  }

  /** Returns the offset in {@link #segment} of room that the next copy command may read. */
  int stage(int size, int alignment) {
    Batch batch = context.batch;
    abandon();
    batch.makeRoom(Batch.COMMAND_COST);
    if (size <= RING_LIMIT) {
      bytes = batch.ringBytes;
      return batch.reserve(size, alignment);
    }
    if (!recorded.isEmpty()
        && (recorded.getLast().size >= StagingPool.CHUNK_BYTES || overBudget(size))) {
      batch.submit();
    }
    reclaim();
    while (overBudget(size) && !inFlight.isEmpty()) {
      context.submissions.await(inFlight.getFirst());
      context.checkOpen();
      reclaim();
    }
    StagingBuffer buffer = pool.take(size);
    if (!buffer.settled()) {
      context.submissions.poll();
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
  MemorySegment segment() {
    return filling == null ? context.batch.ringSegment : filling.segment();
  }

  /** Ends the filling, and returns the native buffer to copy from in this batch. */
  long seal() {
    StagingBuffer buffer = filling;
    if (buffer == null) {
      return context.batch.ring.handle;
    }
    filling = null;
    buffer.unmap();
    recorded.add(buffer);
    busyBytes += buffer.size;
    return buffer.handle;
  }

  void submitted(long submission) {
    for (int i = 0; i < recorded.size(); i++) {
      StagingBuffer buffer = recorded.get(i);
      buffer.submission = submission;
      buffer.map(true);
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
