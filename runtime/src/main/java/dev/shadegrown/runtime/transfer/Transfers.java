package dev.shadegrown.runtime.transfer;

import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.device.Batch;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Enums.QueryType;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Everything that moves between the host and one device: data, failed checks and query results. */
public final class Transfers implements Batch.Listener {
  public final LogicalDevice device;
  public final Uploads uploads;
  public final Downloads downloads;
  public final FailureReports failureReports;
  public final ScratchMemory scratch;
  public final Queries occlusion;
  public final Profiler profiler;
  private final ReadbackCompleter completer;
  private Readback<@Nullable Void> barrier;

  public Transfers(LogicalDevice device) {
    this.device = device;
    uploads = new Uploads(device);
    downloads = new Downloads(device);
    failureReports = new FailureReports(device, downloads);
    scratch = new ScratchMemory(device);
    occlusion = new Queries(device, downloads, QueryType.OCCLUSION);
    profiler = new Profiler(device, downloads);
    completer = new ReadbackCompleter(device, downloads);
    barrier = new Readback<>(device, downloads);
    device.batch.setListener(this);
  }

  @Override
  public void ending() {
    occlusion.resolve();
    profiler.timestamps.resolve();
  }

  @Override
  public void ended(@Nullable GpuException refusal) {
    uploads.batchEnded();
    downloads.batchEnded(refusal);
    if (refusal != null) {
      failureReports.batchRefused();
    }
  }

  /** Begins a read, which throws this thread's failure if its earlier work had one. */
  public <R extends @Nullable Object> Readback<R> startRead() {
    return start(new Readback<R>(device, downloads));
  }

  /** Begins a read that no failure of earlier work concerns. */
  public <R extends @Nullable Object> Readback<R> startPlainRead() {
    return new Readback<>(device, downloads);
  }

  /** Returns a read as a future, which completes even if nobody joins it. */
  public <R> CompletableFuture<R> later(Readback<R> read) {
    completer.watch(read);
    return read;
  }

  /** Completes the futures of the reads that have ended. Call it without the lock. */
  public void completeFutures() {
    completer.deliver();
  }

  /** Waits for all work, and throws this thread's failure if no read has. */
  public void finish() {
    // An interrupt may have left it pieces to wait for.
    barrier = barrier.pieces == 0 ? barrier : new Readback<>(device, downloads);
    barrier.reset();
    downloads.await(start(barrier));
    barrier.check();
    device.batch.finish();
    device.checkNotLost();
    // The last batch may have been refused.
    barrier.followEarlierWork();
    barrier.check();
  }

  /** Throws this thread's failure; it waits only if a check may have failed. */
  public void checkEarlierWork() {
    device.batch.submit();
    Readback<@Nullable Void> read = startRead();
    downloads.await(read);
    read.check();
  }

  /** Waits for all work, and ends every read. */
  public void drain() {
    if (!device.wgpu.lost()) {
      failureReports.fetch();
    }
    downloads.drain();
    device.batch.finish();
  }

  /** Frees the staging memory, after {@link #drain}. */
  public void release() {
    occlusion.release();
    profiler.timestamps.release();
    if (!device.wgpu.lost()) {
      uploads.release();
      downloads.release();
    }
  }

  private <R extends @Nullable Object> Readback<R> start(Readback<R> read) {
    failureReports.fetch();
    read.followEarlierWork();
    if (device.failures.verified() < device.failures.lastDispatch()) {
      downloads.holdBack(read);
    }
    return read;
  }
}
