package dev.shadegrown.runtime;

import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.Memory;
import dev.shadegrown.runtime.wgpu.PassStructs.CommandEncoderDescriptor;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The commands that are recorded and not yet submitted. Everything goes through one encoder, small
 * writes too, so effects happen in call order. Parameters and small writes gather in a ring, which
 * is uploaded once, just ahead of the commands that read it.
 *
 * <p>Only {@link #makeRoom}, {@link #reserve}, {@link #retire}, {@link #dispatched} and {@link
 * #passEnded} submit unasked, so an operation calls those before it records anything.
 */
final class Batch {
  private static final int RING_BYTES = 2 << 20;

  /** Bounds a batch: 32,768 draws, or 512 dispatches or copies, so that the device starts early. */
  private static final int BUDGET = 32 << 10;

  static final int DRAW_COST = 1;
  static final int COMMAND_COST = 64;

  /** Until a batch ends, lavapipe holds memory mappings for each draw: see {@link BindGroups}. */
  private static final int SOFTWARE_DRAW_COST = 16;

  private static final long MAX_RETIRED_BYTES = 256 << 20;

  /** So many workgroups take a GPU longer than a submit takes the host. */
  private static final long EAGER_WORKGROUPS = 8192;

  /** Fewer are mostly followed by a read, which a submit of its own would delay by 20 µs. */
  private static final int EAGER_DISPATCHES = 4;

  /** Up to this much of the ring is compared with what the device has, to save its upload. */
  private static final int MIRRORED_BYTES = 8 << 10;

  /** A pass that stays open for as long as the commands suit it. */
  interface Pass {
    /** Ends the native pass. Its owner begins another if it has more to record. */
    void suspend();
  }

  final BufferMemory ring;
  final ByteBuffer ringBytes = Memory.allocate(RING_BYTES);
  final MemorySegment ringSegment = MemorySegment.ofBuffer(ringBytes);
  final int uniformAlignment;

  /** What a draw is charged, and so how many fit a batch. */
  final int drawCost;

  private final Context context;
  private final Device device;
  private final Submissions submissions;

  private final MemorySegment mirror = MemorySegment.ofArray(new long[MIRRORED_BYTES / 8]);

  private long encoder;
  private @Nullable Pass pass;
  private int ringUsed;
  private long cost;
  private int dispatches;
  private long workgroups;
  private long lastWorkgroups;
  private long retiredBytes;
  private long startedAt;

  Batch(Context context) {
    this.context = context;
    device = context.device;
    submissions = context.submissions;

    drawCost = context.adapter.isSoftware() ? SOFTWARE_DRAW_COST : DRAW_COST;
    uniformAlignment = (int) device.limit(Limit.MIN_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    int usage = Usage.BUFFER_UNIFORM | Usage.BUFFER_COPY_SRC | Usage.BUFFER_COPY_DST;
    ring = new BufferMemory(context, "params ring", RING_BYTES, usage);
  }

  int mostDraws() {
    return BUDGET / drawCost;
  }

  /** Submits if the batch is full, and charges the next command to it. */
  void makeRoom(long commandCost) {
    if (cost >= BUDGET) {
      submit();
    }
    cost += commandCost;
  }

  /** Submits a batch that is worth it, so that the device draws while the host records on. */
  void passEnded() {
    if (cost >= BUDGET / 8 && pass == null && !context.isClosed()) {
      submit();
    }
  }

  /**
   * Starts a device that was idle as soon as it has enough to do. Each such submit holds several
   * times as much as the last, so that a long run of dispatches pays for few.
   */
  void dispatched(long added) {
    workgroups += added;
    long enough =
        submissions.idle() ? EAGER_WORKGROUPS : 8 * Math.max(lastWorkgroups, EAGER_WORKGROUPS);
    if (++dispatches >= EAGER_DISPATCHES && workgroups >= enough) {
      submit();
    }
  }

  /** The offset of room in the ring, whose bytes the commands of this batch will see. */
  int reserve(int size, int alignment) {
    int offset = (ringUsed + alignment - 1) & -alignment;
    if (offset + size > RING_BYTES) {
      submit();
      offset = 0;
    }
    ringUsed = (offset + size + 3) & ~3;
    return offset;
  }

  /** The encoder, with no pass open. */
  long encoder() {
    endPass();
    if (encoder == 0) {
      var descriptor = device.scratch.begin(CommandEncoderDescriptor.class).label("batch");
      encoder =
          device.create(
              Wgpu.DEVICE_CREATE_COMMAND_ENCODER, descriptor, Wgpu.COMMAND_ENCODER_RELEASE);
      startedAt = context.tick();
    }
    return encoder;
  }

  boolean isOpen(Pass candidate) {
    return candidate.equals(pass);
  }

  /** Notes that a pass has begun on {@link #encoder}. */
  void opened(Pass begun) {
    pass = begun;
  }

  void endPass() {
    Pass open = pass;
    if (open != null) {
      pass = null;
      open.suspend();
    }
  }

  /** Notes closed memory, which the device cannot free until the commands that use it have run. */
  void retire(long bytes) {
    retiredBytes += bytes;
    if (retiredBytes > MAX_RETIRED_BYTES && !device.lost()) {
      submit();
      awaitAll();
    }
  }

  /** Waits for all that was submitted. */
  void awaitAll() {
    submissions.awaitAll();
    retiredBytes = 0;
  }

  /** Hands the batch to the device. If wgpu refuses it, the next read or finish says so. */
  void submit() {
    submit(false);
  }

  /** Like {@link #submit()}; with {@code strict}, a refusal is thrown at once. */
  void submit(boolean strict) {
    GpuException failure = null;
    if (encoder != 0) {
      context.occlusion.resolve();
      context.timestamps.resolve();
      endPass();
      long commands = Wgpu.COMMAND_ENCODER_FINISH.call(encoder, 0);
      Wgpu.COMMAND_ENCODER_RELEASE.call(encoder);
      encoder = 0;
      try {
        send(commands);
      } catch (GpuException refused) {
        failure = refused;
      } finally {
        Wgpu.COMMAND_BUFFER_RELEASE.call(commands);
      }
      if (failure != null && !strict) {
        context.downloads.batchFailed(failure, startedAt);
      }
      if (!device.lost()) {
        context.uploads.submitted(submissions.last());
        context.downloads.submitted(submissions.last());
      }
    }
    ringUsed = 0;
    cost = 0;
    lastWorkgroups = workgroups;
    workgroups = 0;
    dispatches = 0;
    context.bindGroups.trim();
    if (failure != null && strict) {
      throw failure;
    }
  }

  /** Any error at submit aborts the process, so each step before it is checked. */
  private void send(long commands) {
    device.check();
    submissions.makeRoom();
    if (ringUsed > MIRRORED_BYTES
        || MemorySegment.mismatch(ringSegment, 0, ringUsed, mirror, 0, ringUsed) >= 0) {
      Wgpu.QUEUE_WRITE_BUFFER.call(device.queue, ring.handle, 0, ringSegment.address(), ringUsed);
      device.check();
      MemorySegment.copy(ringSegment, 0, mirror, 0, Math.min(ringUsed, MIRRORED_BYTES));
    }
    submissions.submit(commands);
  }
}
