package dev.shadegrown.runtime;

import dev.shadegrown.runtime.wgpu.Calls;
import dev.shadegrown.runtime.wgpu.StagingBuffer;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves bytes from the device. Reads are copied side by side into pages, so any number of them
 * share one submit, one mapping and one wait. Pieces arrive in the order in which they were asked
 * for, and the verdict of the run-time checks comes before the data that it is about.
 */
final class Downloads {
  /** Takes the bytes of one piece of a read. */
  interface Piece {
    void arrive(ByteBuffer bytes, int offset);
  }

  /** A piece so large that its copy on the device leaves time to wake the host's helpers. */
  private static final int LARGE_BYTES = 4 << 20;

  private final Context context;
  private final StagingPool pool;
  private final List<Page> recorded = new ArrayList<>();
  private final Deque<Page> inFlight = new ArrayDeque<>();
  private final Deque<Page> spare = new ArrayDeque<>();
  private final Read<@Nullable Void> barrier;
  private @Nullable Courier courier;
  private @Nullable Throwable unreported;
  private long busyBytes;

  Downloads(Context context) {
    this.context = context;
    pool = new StagingPool(context.device, false);
    barrier = new Read<>(context);
  }

  /** Begins a read, which takes on any failure of the work before it. */
  <R extends @Nullable Object> Read<R> start() {
    return start(new Read<R>(context));
  }

  private <R extends @Nullable Object> Read<R> start(Read<R> read) {
    if (unreported != null) {
      read.fail(unreported);
      unreported = null;
    }
    context.faults.collect(read);
    return read;
  }

  /** Waits for all work, and throws the first failure that no read has thrown. */
  void finish() {
    barrier.reset();
    await(start(barrier));
    context.batch.submit();
    context.batch.awaitAll();
    barrier.check();
    Throwable failure = unreported;
    unreported = null;
    if (failure != null) {
      throw Calls.unchecked(failure);
    }
  }

  /** Throws the first failure of the work so far; it waits only if a check may have failed. */
  void checkEarlierWork() {
    context.batch.submit();
    Read<@Nullable Void> read = start();
    await(read);
    read.check();
  }

  /** Adds to a read the bytes of a buffer that fill a payload. */
  void copy(Read<?> read, BufferMemory source, long offset, Payload into) {
    int unit = into.unit();
    if (into.count() * unit >= LARGE_BYTES) {
      // So that the end of the work before it can be waited for apart.
      context.batch.submit();
    }
    for (long done = 0; done < into.count(); ) {
      long first = done;
      if (done > 0) {
        Workers.rouse();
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
  void copy(Read<?> read, BufferMemory source, long offset, int length, Piece piece) {
    makeRoom(length);
    record(read, source, offset, length, piece, false);
  }

  /**
   * Records the copy of a range, and never submits.
   *
   * @param always whether the piece arrives even if the read has failed
   */
  void record(
      Read<?> read, BufferMemory source, long offset, int length, Piece piece, boolean always) {
    int skew = (int) (offset & 3);
    int size = (skew + length + 3) & ~3;
    long encoder = context.batch.encoder();
    int at = reserve(size, 16);
    expect(read, at + skew, piece, always);
    Wgpu.COMMAND_ENCODER_COPY_BUFFER_TO_BUFFER.call(
        encoder, source.handle, offset - skew, page(), at, size);
  }

  /** Keeps the staging memory within its budget, and a large read flowing. */
  void makeRoom(int size) {
    context.batch.makeRoom(Batch.COMMAND_COST);
    boolean over = busyBytes + StagingPool.sizeFor(size) > StagingPool.BUDGET_BYTES;
    if (!recorded.isEmpty()
        && (over || recorded.getLast().buffer.size >= StagingPool.CHUNK_BYTES)) {
      context.batch.submit();
    }
    while (!inFlight.isEmpty()
        && busyBytes + StagingPool.sizeFor(size) > StagingPool.BUDGET_BYTES) {
      awaitOldest();
    }
    context.checkOpen();
  }

  /** The offset of room in {@link #page}. */
  int reserve(int size, int alignment) {
    Page page = recorded.isEmpty() ? null : recorded.getLast();
    if (page == null || BufferMemory.roundUp(page.used, alignment) + size > page.buffer.size) {
      StagingBuffer buffer = pool.take(size);
      page = spare.isEmpty() ? new Page(buffer) : spare.removeLast().reuse(buffer);
      busyBytes += page.buffer.size;
      recorded.add(page);
    }
    int offset = (int) BufferMemory.roundUp(page.used, alignment);
    page.used = offset + size;
    return offset;
  }

  /** The native buffer that the last {@link #reserve} found room in. */
  long page() {
    return recorded.getLast().buffer.handle;
  }

  void expect(Read<?> read, int offset, Piece piece, boolean always) {
    recorded.getLast().add(read, offset, piece, always);
  }

  void submitted(long submission) {
    for (int i = 0; i < recorded.size(); i++) {
      Page page = recorded.get(i);
      page.buffer.submission = submission;
      page.buffer.map(false);
      inFlight.addLast(page);
    }
    recorded.clear();
  }

  /** Waits until a read has all its pieces. */
  void await(Read<?> read) {
    if (read.pieces > 0) {
      context.batch.submit();
      while (read.pieces > 0 && busy()) {
        awaitOldest();
      }
    }
  }

  /** Waits for a read, and returns its result or throws its failure. */
  <R extends @Nullable Object> R get(Read<R> read) {
    await(read);
    return read.take();
  }

  /** Returns a read as a future, which completes even if nobody joins it. */
  <R> Read<R> later(Read<R> read) {
    if (courier == null) {
      courier = new Courier(context);
    }
    courier.watch(read);
    return read;
  }

  /** Takes in what has arrived, without waiting. */
  void poll() {
    if (!recorded.isEmpty() || context.occlusion.isPending()) {
      context.batch.submit();
    }
    context.submissions.poll();
    while (busy()
        && (context.device.lost()
            || (!inFlight.isEmpty() && inFlight.getFirst().buffer.settled()))) {
      receiveOldest();
    }
  }

  /** Ends every read. */
  void drain() {
    context.batch.submit();
    while (busy()) {
      awaitOldest();
    }
  }

  /** Completes the futures of the reads that have ended. Call it without the lock. */
  void deliver() {
    Courier current;
    synchronized (context) {
      current = courier;
    }
    if (current != null) {
      current.deliver();
    }
  }

  void release() {
    pool.release();
  }

  /** Notes that a batch which began at {@code since} never ran. */
  void batchFailed(GpuException failure, long since) {
    boolean heard = false;
    for (Page page : recorded) {
      heard |= page.reads().stream().anyMatch(read -> !read.failed());
      page.fail(failure);
    }
    if (!heard && unreported == null) {
      unreported = failure;
    }
    for (Allocation allocation : context.allocations) {
      if (allocation.changedAt >= since) {
        allocation.spoiled = failure;
      }
    }
  }

  /** Notes that a check failed in work that began at {@code since}, and tells {@code read}. */
  void checkFailed(Throwable failure, long since, Read<?> read) {
    if (read.failed() && unreported == null) {
      unreported = failure;
    }
    read.fail(failure);
    for (Collection<Page> pages : List.of(inFlight, recorded)) {
      for (Page page : pages) {
        page.reads().stream()
            .filter(later -> later.computedAt >= since)
            .forEach(later -> later.spoil(failure));
      }
    }
    for (Allocation allocation : context.allocations) {
      if (allocation.computedAt >= since) {
        allocation.spoiled = failure;
      }
    }
  }

  private boolean busy() {
    return !inFlight.isEmpty() || !recorded.isEmpty();
  }

  private void awaitOldest() {
    if (!inFlight.isEmpty()) {
      Page page = inFlight.getFirst();
      if (page.used >= LARGE_BYTES && !page.buffer.settled()) {
        context.submissions.awaitBefore(page.buffer.submission);
      }
      if (page.used >= Workers.WORTHWHILE_BYTES) {
        Workers.rouse();
      }
      context.submissions.await(page.buffer);
    }
    receiveOldest();
  }

  /** Hands out a page that has arrived. Only on a lost device is one still unsubmitted. */
  private void receiveOldest() {
    Page page = inFlight.isEmpty() ? recorded.getFirst() : inFlight.getFirst();
    page.receive();
    if (!inFlight.remove(page)) {
      recorded.remove(page);
    }
    busyBytes -= page.buffer.size;
    if (!context.device.lost()) {
      page.buffer.unmap();
      pool.give(page.buffer);
      spare.add(page);
    }
  }
}
