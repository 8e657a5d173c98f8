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
 * Moves bytes from the device. Reads are copied side by side into staging buffers, so any number of
 * them share one submit, one mapping and one wait. Pieces arrive in the order in which they were
 * asked for, and the verdict of the run-time checks comes before the data that it is about.
 */
public final class Downloads {
  /** Takes the bytes of one piece of a read. */
  public interface Piece {
    void arrive(ByteBuffer bytes, int offset);
  }

  /** A piece so large that its copy on the device leaves time to wake the host's helpers. */
  private static final int LARGE_BYTES = 4 << 20;

  private final LogicalDevice device;
  private final StagingPool pool;
  private final List<ReadbackBuffer> recorded = new ArrayList<>();
  private final Deque<ReadbackBuffer> inFlight = new ArrayDeque<>();
  private final Deque<ReadbackBuffer> spare = new ArrayDeque<>();

  private long busyBytes;
  private boolean awaitsBatch;

  Downloads(LogicalDevice device) {
    this.device = device;
    pool = new StagingPool(device.wgpu, false);
  }

  /** Adds to a read the bytes of a buffer that fill host data. */
  public void copy(Readback<?> read, BufferMemory source, long offset, HostData into) {
    int unit = into.unit();
    if (into.count() * unit >= LARGE_BYTES) {
      // So that the end of the work before it can be waited for apart.
      device.batch.submit();
    }
    for (long done = 0; done < into.count(); ) {
      long first = done;
      if (done > 0) {
        CopyThreads.wake();
      }
      long room = StagingPool.CHUNK_BYTES - ((offset + done * unit) & 3);
      int units = (int) Math.min(into.count() - done, Math.max(1, room / unit));
      copy(
          read,
          source,
          offset + done * unit,
          units * unit,
          (bytes, at) -> into.move(false, bytes, MemorySegment.ofBuffer(bytes), at, first, units));
      done += units;
    }
  }

  /** Adds to a read one range of a buffer, at any alignment. */
  public void copy(Readback<?> read, BufferMemory source, long offset, int length, Piece piece) {
    makeRoom(read, length);
    record(read, source, offset, length, piece);
  }

  /** Records the copy of a range, and never submits. */
  void record(
      @Nullable Readback<?> read, BufferMemory source, long offset, int length, Piece piece) {
    int skew = (int) (offset & 3);
    int size = (skew + length + 3) & ~3;
    long encoder = device.batch.encoder();
    int at = reserve(size, 16);
    expect(read, at + skew, piece);
    Wgpu.COMMAND_ENCODER_COPY_BUFFER_TO_BUFFER.call(
        encoder, source.handle, offset - skew, target(), at, size);
  }

  /** Keeps a read from ending before all that was asked for earlier has arrived. */
  void holdBack(Readback<?> read) {
    if (busy()) {
      (recorded.isEmpty() ? inFlight.getLast() : recorded.getLast()).add(read, 0, null);
    }
  }

  /** Makes room for the next piece of a read, which ends if that throws. */
  public void makeRoom(Readback<?> read, int size) {
    try {
      makeRoom(size);
    } catch (RuntimeException e) {
      read.abandon(e);
      throw e;
    }
  }

  /** Keeps the staging memory within its budget, and a large read flowing. */
  void makeRoom(int size) {
    device.batch.makeRoom(Batch.COMMAND_COST);
    boolean over = busyBytes + StagingPool.sizeFor(size) > StagingPool.BUDGET_BYTES;
    if (!recorded.isEmpty()
        && (over || recorded.getLast().buffer.size >= StagingPool.CHUNK_BYTES)) {
      device.batch.submit();
    }
    while (!inFlight.isEmpty()
        && busyBytes + StagingPool.sizeFor(size) > StagingPool.BUDGET_BYTES) {
      awaitOldest();
    }
    device.checkNotLost();
  }

  /** The offset of room in {@link #target}. */
  public int reserve(int size, int alignment) {
    ReadbackBuffer page = recorded.isEmpty() ? null : recorded.getLast();
    if (page == null || BufferMemory.roundUp(page.used, alignment) + size > page.buffer.size) {
      StagingBuffer buffer = pool.take(size);
      page = spare.isEmpty() ? new ReadbackBuffer(buffer) : spare.removeLast().reuse(buffer);
      busyBytes += page.buffer.size;
      recorded.add(page);
    }
    int offset = (int) BufferMemory.roundUp(page.used, alignment);
    page.used = offset + size;
    return offset;
  }

  /** The native buffer that the last {@link #reserve} found room in. */
  public long target() {
    return recorded.getLast().buffer.handle;
  }

  /** Says what takes the bytes at an offset that {@link #reserve} gave. */
  public void expect(@Nullable Readback<?> read, int offset, Piece piece) {
    recorded.getLast().add(read, offset, piece);
  }

  /** Follows the submit, or with an exception the refusal, of the batch. */
  void batchEnded(@Nullable GpuException refusal) {
    for (int i = 0; i < recorded.size(); i++) {
      ReadbackBuffer page = recorded.get(i);
      if (refusal != null) {
        page.fail(refusal);
      }
      device.queue.map(page.buffer, false);
      inFlight.addLast(page);
    }
    recorded.clear();
    awaitsBatch = false;
  }

  /** Waits until a read has all its pieces; if that throws, the read ends. */
  public void await(Readback<?> read) {
    if (read.pieces > 0) {
      try {
        device.batch.submit();
        while (read.pieces > 0 && !inFlight.isEmpty()) {
          awaitOldest();
        }
      } catch (RuntimeException e) {
        read.abandon(e);
        throw e;
      }
    }
  }

  /** Like {@link #await}, but an interrupt only ends the wait. */
  void awaitUnlessInterrupted(Readback<?> read) {
    if (read.pieces > 0) {
      device.batch.submit();
      long start = System.nanoTime();
      while (read.pieces > 0 && !inFlight.isEmpty() && device.queue.pause(start)) {
        receiveArrived();
      }
    }
  }

  /** Waits for a read, and returns its result or throws its failure. */
  public <R extends @Nullable Object> R get(Readback<R> read) {
    await(read);
    return read.take();
  }

  /** Takes in what has arrived, without waiting. */
  void poll() {
    if (!recorded.isEmpty() || awaitsBatch) {
      device.batch.submit();
    }
    device.queue.poll();
    receiveArrived();
  }

  /** Notes that a read will get pieces as the present batch ends. */
  void awaitBatch() {
    awaitsBatch = true;
  }

  private void receiveArrived() {
    while (!inFlight.isEmpty() && (device.wgpu.lost() || inFlight.getFirst().buffer.settled())) {
      receiveOldest();
    }
  }

  /** Ends every read. */
  void drain() {
    device.batch.submit();
    while (busy()) {
      awaitOldest();
    }
  }

  void release() {
    pool.release();
  }

  private boolean busy() {
    return !inFlight.isEmpty() || !recorded.isEmpty();
  }

  private void awaitOldest() {
    ReadbackBuffer page = inFlight.getFirst();
    if (page.used >= LARGE_BYTES && !page.buffer.settled()) {
      device.queue.awaitTurn(page.buffer);
    }
    if (page.used >= CopyThreads.WORTHWHILE_BYTES) {
      CopyThreads.wake();
    }
    device.queue.await(page.buffer);
    receiveOldest();
  }

  private void receiveOldest() {
    ReadbackBuffer page = inFlight.removeFirst();
    page.receive();
    busyBytes -= page.buffer.size;
    if (!device.wgpu.lost()) {
      page.buffer.unmap();
      pool.give(page.buffer);
      spare.add(page);
    }
  }
}
