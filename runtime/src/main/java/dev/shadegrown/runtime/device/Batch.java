package dev.shadegrown.runtime.device;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.wgpu.Instance;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.PassStructs.CommandEncoderDescriptor;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The commands that are recorded and not yet submitted. Everything goes through one encoder, small
 * writes too, so effects happen in call order.
 *
 * <p>Only {@link #makeRoom}, {@link #reserve}, {@link #retire}, {@link #dispatched} and {@link
 * #passEnded} submit unasked, and only the first may throw for an interrupt. So an operation calls
 * those before it records anything.
 */
public final class Batch {
  /** Bounds a batch: 32,768 draws, or 512 dispatches or copies, so that the device starts early. */
  private static final int BUDGET = 32 << 10;

  public static final int DRAW_COST = 1;
  public static final int COMMAND_COST = 64;

  /** A batch keeps its pipelines alive, and caches are trimmed only as it ends. */
  private static final int NEW_OBJECT_COST = BUDGET / 64;

  /** Until a batch ends, lavapipe holds memory mappings for each draw: see {@link NativeCaches}. */
  private static final int SOFTWARE_DRAW_COST = 16;

  /** Bounds a batch's dispatches by their expected time, far below a desktop's 2 s watchdog. */
  private static final long MAX_NANOS = 100_000_000;

  /**
   * A measured time includes up to this much for the way there and back, which a batch pays once.
   */
  private static final long ROUND_TRIP_NANOS = 400_000;

  private static final long MAX_RETIRED_BYTES = 256 << 20;

  /** So many workgroups take a GPU longer than a submit takes the host. */
  private static final long EAGER_WORKGROUPS = 8192;

  /** Fewer are mostly followed by a read, which a submit of its own would delay by 20 µs. */
  private static final int EAGER_DISPATCHES = 4;

  /** A pass that stays open for as long as the commands suit it. */
  public interface Pass {
    /** Ends the native pass. Its owner begins another if it has more to record. */
    void suspend();
  }

  /** Takes part in the end of each batch that has commands. */
  public interface Listener {
    /** May record last commands. */
    void ending();

    /** Follows the submit, or with an exception the refusal, of the commands. */
    void ended(@Nullable GpuException refusal);
  }

  /** A batch that waits behind long work, with what it had in the ring. */
  private record Finished(
      long commands, int computePasses, byte[] params, ParameterRing ring, Submissions submissions)
      implements CommandQueue.Task {
    @Override
    public boolean advance() {
      if (!submissions.isReady()) {
        return false;
      }
      ring.upload(params);
      submissions.submit(commands, computePasses, null);
      return true;
    }
  }

  public final ParameterRing ring;
  public final int uniformAlignment;

  /** What a draw is charged, and so how many fit a batch. */
  public final int drawCost;

  private final LogicalDevice device;
  private final CommandQueue queue;

  /** The threads whose commands it holds. */
  private final List<Caller> callers = new ArrayList<>();

  private final DebugGroups debugGroups = new DebugGroups(false);

  private @Nullable Listener listener;
  private @Nullable Thread lastThread;
  private long encoder;
  private @Nullable Pass pass;
  private int computePasses;
  private int ringUsed;
  private long cost;
  private long nanos;
  private int dispatches;
  private long workgroups;
  private long lastWorkgroups;
  private long retiredBytes;
  private long startedAt;

  Batch(LogicalDevice device, ParameterRing ring) {
    this.device = device;
    this.ring = ring;
    queue = device.queue;
    drawCost = device.traits.isSoftware() ? SOFTWARE_DRAW_COST : DRAW_COST;
    uniformAlignment = (int) device.limit(Limit.MIN_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
  }

  public void setListener(Listener listener) {
    this.listener = listener;
  }

  public int mostDraws() {
    return BUDGET / drawCost;
  }

  /** Submits if the batch is full, waits if the device is far behind, and charges a command. */
  public void makeRoom(long commandCost) {
    if (cost >= BUDGET) {
      submit();
    }
    if (!Thread.currentThread().equals(lastThread)) {
      queue.awaitRoom();
      lastThread = Thread.currentThread();
      Caller caller = device.failures.caller();
      if (!callers.contains(caller)) {
        callers.add(caller);
      }
    }
    cost += commandCost;
  }

  /** Charges for a pipeline or a sampler that has just been made. */
  public void chargeNewObject() {
    cost += NEW_OBJECT_COST;
  }

  /** Submits a batch that is worth it, so that the device draws while the host records on. */
  public void passEnded() {
    if (cost >= BUDGET / 8 && pass == null && !device.isClosed()) {
      submit();
    }
  }

  /**
   * Starts a device that was idle as soon as it has enough to do. Each such submit holds several
   * times as much as the last, so that a long run of dispatches pays for few.
   */
  public void dispatched(long addedWorkgroups, long expectedNanos) {
    workgroups += addedWorkgroups;
    nanos += Math.max(0, expectedNanos - ROUND_TRIP_NANOS);
    long enough =
        queue.isIdle() ? EAGER_WORKGROUPS : 8 * Math.max(lastWorkgroups, EAGER_WORKGROUPS);
    if ((++dispatches >= EAGER_DISPATCHES && workgroups >= enough) || nanos >= MAX_NANOS) {
      submit();
    }
  }

  /** The offset of room in the ring, whose bytes the commands of this batch will see. */
  public int reserve(int size, int alignment) {
    int offset = (ringUsed + alignment - 1) & -alignment;
    if (offset + size > ParameterRing.BYTES) {
      submit();
      offset = 0;
    }
    ringUsed = (offset + size + 3) & ~3;
    return offset;
  }

  /** The encoder, with no pass open. */
  public long encoder() {
    endPass();
    if (encoder == 0) {
      var descriptor = device.scratch.begin(CommandEncoderDescriptor.class).label("batch");
      encoder =
          device.wgpu.create(
              Wgpu.DEVICE_CREATE_COMMAND_ENCODER, descriptor, Wgpu.COMMAND_ENCODER_RELEASE);
      startedAt = device.tick();
    }
    if (Instance.DEBUG) {
      debugGroups.moveTo(encoder, device.failures.caller().debugGroup);
    }
    return encoder;
  }

  public boolean isOpen(Pass candidate) {
    return candidate.equals(pass);
  }

  /** Notes that a pass has begun on {@link #encoder}. */
  public void opened(Pass begun) {
    pass = begun;
  }

  public void endPass() {
    Pass open = pass;
    if (open != null) {
      pass = null;
      open.suspend();
    }
  }

  /** Puts the thread's commands from here on in a debug group. Call it without the lock. */
  public void setDebugGroup(DebugGroups.@Nullable Group group) {
    device.failures.caller().debugGroup = group;
    if (Instance.DEBUG) {
      device.cleanUp(this::endPass);
    }
  }

  /** Ends a native compute pass of this batch. */
  public void endComputePass(long handle) {
    queue.submissions.endComputePass(handle);
    computePasses++;
  }

  /** Notes closed memory, which the device cannot free until the commands that use it have run. */
  void retire(long bytes) {
    retiredBytes += bytes;
    if (retiredBytes > MAX_RETIRED_BYTES && !device.wgpu.lost()) {
      submit();
      // Closing must not throw, so an interrupt only ends the wait.
      for (long start = System.nanoTime(); !queue.isIdle() && queue.pause(start); ) {}
      retiredBytes = 0;
    }
  }

  /** Submits, and waits for all work. */
  public void finish() {
    submit();
    queue.awaitIdle();
    retiredBytes = 0;
  }

  /** Hands the batch to the queue. If wgpu refuses it, each of its threads' next read says so. */
  public void submit() {
    var _ = end(true);
  }

  /** Like {@link #submit()} for a batch of the caller's own commands: a refusal is thrown. */
  public void submitOrThrow() {
    GpuException refusal = end(false);
    if (refusal != null) {
      throw refusal;
    }
  }

  private @Nullable GpuException end(boolean tellLater) {
    GpuException refusal = null;
    if (encoder != 0) {
      requireNonNull(listener).ending();
      endPass();
      debugGroups.moveTo(encoder, null);
      try {
        send(device.wgpu.finish(encoder));
      } catch (GpuException refused) {
        refusal = refused;
        // Every later call throws for a lost device.
        if (tellLater && !device.wgpu.lost()) {
          device.failures.refused(refused, callers, device.allocations.changedSince(startedAt));
        }
      }
      encoder = 0;
      listener.ended(refusal);
    }
    callers.clear();
    lastThread = null;
    computePasses = 0;
    ringUsed = 0;
    cost = 0;
    nanos = 0;
    lastWorkgroups = workgroups;
    workgroups = 0;
    dispatches = 0;
    device.caches.trim();
    return refusal;
  }

  private void send(long commands) {
    if (queue.acceptsNow()) {
      ring.upload(ringUsed);
      queue.submissions.submit(commands, computePasses, null);
    } else {
      byte[] params = new byte[ringUsed];
      ring.bytes.get(0, params);
      queue.add(new Finished(commands, computePasses, params, ring, queue.submissions));
    }
  }
}
