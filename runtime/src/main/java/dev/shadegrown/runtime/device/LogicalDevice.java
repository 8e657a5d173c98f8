package dev.shadegrown.runtime.device;

import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.Scratch;
import java.util.Set;

/**
 * An open device: its lock, its queue of commands, and the native objects that it owns. Everything
 * in the runtime's internal packages expects the lock to be held, unless it says otherwise.
 */
public final class LogicalDevice {
  public final Device wgpu;
  public final Scratch scratch;
  public final DeviceTraits traits;
  public final Set<Feature> features;

  /** The variant of each shader's arithmetic that it gets. */
  public final Set<VariantFlag> arithmetic;

  public final DeviceLock mutex = new DeviceLock();
  public final FailureTracker failures = new FailureTracker();
  public final Allocations allocations = new Allocations();
  public final NativeCaches caches;
  public final CommandQueue queue;
  public final Batch batch;
  final BufferPool bufferPool;
  private long clock;
  private volatile boolean closed;

  /** Takes over a native device that has these features. */
  public LogicalDevice(Device wgpu, DeviceTraits traits, Set<Feature> features) {
    this.wgpu = wgpu;
    this.traits = traits;
    this.features = features;
    arithmetic = Arithmetic.flags(traits, features);
    scratch = wgpu.scratch;
    caches = new NativeCaches(traits);
    bufferPool = new BufferPool(wgpu);
    ParameterRing ring;
    try {
      ring = new ParameterRing(this);
      queue = new CommandQueue(wgpu, traits, mutex, failures);
    } catch (GpuException e) {
      wgpu.release();
      throw e;
    }
    batch = new Batch(this, ring);
  }

  /**
   * Takes the lock, until the result is closed.
   *
   * @throws CancellationException if the thread is interrupted while another holds it
   */
  public DeviceLock lock() {
    if (!mutex.acquire()) {
      throw queue.interrupted();
    }
    queue.applyCancellations();
    return mutex;
  }

  /** Does something that must not be skipped: now, or for an interrupted thread soon. */
  public void cleanUp(Runnable action) {
    if (mutex.acquire()) {
      try (mutex) {
        action.run();
      }
    } else {
      mutex.defer(action);
    }
  }

  /** A number above all that came before: for identities, and for telling what happened first. */
  public long tick() {
    return ++clock;
  }

  /** The last tick. While it stands, no binding has changed, and nothing was written or closed. */
  public long now() {
    return clock;
  }

  public long limit(Limit limit) {
    return wgpu.limit(limit);
  }

  /** Needs no lock. */
  public boolean isClosed() {
    return closed;
  }

  public void checkOpen() {
    if (closed) {
      throw new IllegalStateException("this Gpu is closed");
    }
    checkNotLost();
  }

  public void checkNotLost() {
    if (wgpu.lost()) {
      wgpu.check();
    }
  }

  /** Readies the device for a resource that the user asks for. */
  public void makeRoom() {
    checkOpen();
    allocations.reclaim();
  }

  public void require(Feature feature, String what) {
    if (!features.contains(feature)) {
      throw new UnsupportedOperationException(
          what
              + " needs the feature "
              + feature
              + ", which this Gpu on "
              + traits.name()
              + " lacks");
    }
  }

  /** Refuses all further use. Needs no lock. */
  public void markClosed() {
    closed = true;
  }

  /** Frees everything; the device must be idle or lost. */
  public void release() {
    allocations.releaseAll();
    bufferPool.release();
    caches.clear();
    // Releasing a device waits for it, and waiting for a lost one aborts.
    if (!wgpu.lost()) {
      queue.release();
      wgpu.release();
    }
  }
}
