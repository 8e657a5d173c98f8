package dev.shadegrown.runtime.compute;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.BoundGroup;
import dev.shadegrown.runtime.binding.Program;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.Caller;
import dev.shadegrown.runtime.device.CommandQueue;
import dev.shadegrown.runtime.device.DebugGroups;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.device.Submissions;
import dev.shadegrown.runtime.transfer.FailureReports;
import dev.shadegrown.runtime.transfer.Profiler;
import dev.shadegrown.runtime.wgpu.Memory;
import dev.shadegrown.runtime.wgpu.PassStructs.ComputePassDescriptor;
import dev.shadegrown.runtime.wgpu.StagingBuffer;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * A dispatch that goes out in timed pieces, each a submission of its own, so that none runs into a
 * desktop's watchdog and the rest can be dropped. It holds its own references to what it binds,
 * since the program goes on meanwhile, and may close any of it.
 */
final class PiecewiseDispatch implements CommandQueue.Task {
  /** One runs while the next is sized, so that the device is never idle. */
  private static final int MAX_IN_FLIGHT = 2;

  private static final int NO_QUERY = -1;

  private final LogicalDevice device;
  private final Submissions submissions;
  private final Dispatch dispatch;
  private final WorkgroupGrid grid;
  private final PieceSizer sizer;
  private final DispatchTimes times;
  private final ByteBuffer params;
  private final int[] magnitudes;
  private final double items;
  private final long pipeline;
  private final long[] groups;
  private final ByteBuffer[] offsets;
  private final Profiler.@Nullable Interval interval;
  private final Caller caller;
  private final DebugGroups.@Nullable Group debugGroup;
  private final DebugGroups debugGroups = new DebugGroups(false);
  private final long number;

  /** Null if it cannot fail. */
  private final @Nullable BufferMemory failures;

  private int inFlight;
  private boolean begun;
  private boolean stopped;

  /** Takes the dispatch's values as they are now, and its grid. */
  PiecewiseDispatch(Dispatch dispatch, Bindings bindings, Profiler.@Nullable Interval interval) {
    Program program = bindings.program;
    this.dispatch = dispatch;
    this.interval = interval;
    device = program.device;
    submissions = device.queue.submissions;
    grid = dispatch.grid;
    sizer = new PieceSizer(dispatch.smallestPiece());
    times = dispatch.pipeline().times;
    caller = dispatch.caller();
    debugGroup = caller.debugGroup;
    number = dispatch.number;
    items = dispatch.items();
    failures = dispatch.pipeline().canFail() ? program.transfers.failureReports.memory() : null;
    params = ByteBuffer.allocate(program.paramsSize).order(ByteOrder.LITTLE_ENDIAN);
    bindings.writeParams(params, 0);
    magnitudes = dispatch.kernel().loopInputs.magnitudes(params);
    groups = new long[bindings.groups.length];
    offsets = new ByteBuffer[groups.length];
    for (int i = 0; i < groups.length; i++) {
      BoundGroup group = bindings.groups[i];
      groups[i] = group.resolve(device.batch.ring.memory).use();
      offsets[i] = Memory.allocate(4 * group.resources.length + 4);
      offsets[i].limit(4 * group.offsets(offsets[i], 0));
    }
    pipeline = dispatch.pipeline().built().use();
    Wgpu.COMPUTE_PIPELINE_ADD_REF.call(pipeline);
    for (long group : groups) {
      Wgpu.BIND_GROUP_ADD_REF.call(group);
    }
  }

  @Override
  public boolean advance() {
    if (!begun && !stopped) {
      DispatchTimes.Sample earlier = times.alike(magnitudes, items);
      if (earlier != null) {
        sizer.assume(
            earlier.nanos() / earlier.items() * items / grid.workgroups(), earlier.latency());
      }
    }
    while (hasWork()
        && inFlight < MAX_IN_FLIGHT
        && submissions.isReady()
        && (sizer.isInformed() || submissions.inFlight() == 0)) {
      submitPiece();
    }
    // The dispatches behind a first one can use its time.
    if (hasWork() || (inFlight > 0 && !sizer.isInformed())) {
      return false;
    }
    if (grid.hasNext() && interval != null) {
      if (!submissions.isReady()) {
        return false;
      }
      // Fetching a query that was never written would wait for ever.
      submit(false, 0, null);
    }
    Wgpu.COMPUTE_PIPELINE_RELEASE.call(pipeline);
    for (long group : groups) {
      Wgpu.BIND_GROUP_RELEASE.call(group);
    }
    return true;
  }

  @Override
  public void cancel(@Nullable Caller whose, CancellationException reason) {
    if (hasWork() && (whose == null || whose.equals(caller))) {
      stopped = true;
      device.failures.cancelled(caller, number, reason);
    }
  }

  private boolean hasWork() {
    return !stopped && grid.hasNext();
  }

  private void submitPiece() {
    long size = grid.take(sizer.next());
    dispatch.writeGenerated(params, 0);
    device.batch.ring.upload(params.array());
    StagingBuffer failed = null;
    try {
      failed = failures != null && grid.hasNext() ? new StagingBuffer(device.wgpu, 8, false) : null;
    } catch (GpuException e) {
      device.wgpu.lose(String.valueOf(e.getMessage()));
    }
    inFlight++;
    submit(true, size, failed);
  }

  /** Records and submits a pass; {@code failed} is to get the word that tells of a failed check. */
  private void submit(boolean work, long size, @Nullable StagingBuffer failed) {
    long encoder = Wgpu.DEVICE_CREATE_COMMAND_ENCODER.call(device.wgpu.handle, 0);
    debugGroups.moveTo(encoder, debugGroup);
    long pass =
        Wgpu.COMMAND_ENCODER_BEGIN_COMPUTE_PASS.call(encoder, describe(!work || !grid.hasNext()));
    begun = true;
    if (work) {
      Wgpu.COMPUTE_PASS_ENCODER_SET_PIPELINE.call(pass, pipeline);
      for (int i = 0; i < groups.length; i++) {
        Wgpu.COMPUTE_PASS_ENCODER_SET_BIND_GROUP.call(
            pass, i, groups[i], offsets[i].limit() / 4, Memory.address(offsets[i]));
      }
      dispatch.record(pass);
    }
    submissions.endComputePass(pass);
    debugGroups.moveTo(encoder, null);
    if (failed != null) {
      Wgpu.COMMAND_ENCODER_COPY_BUFFER_TO_BUFFER.call(
          encoder, requireNonNull(failures).handle, FailureReports.SITE, failed.handle, 0, 4);
    }
    try {
      submissions.submit(
          device.wgpu.finish(encoder), 1, work ? nanos -> completed(size, nanos, failed) : null);
    } catch (GpuException refused) {
      stopped = true;
      inFlight -= work ? 1 : 0;
      device.failures.failed(caller, number, () -> refused);
      if (failed != null) {
        failed.release();
      }
      return;
    }
    if (failed != null && !device.wgpu.lost()) {
      failed.map(false);
    }
  }

  private long describe(boolean last) {
    ComputePassDescriptor descriptor =
        device.scratch.begin(ComputePassDescriptor.class).label("compute");
    if (interval != null && (!begun || last)) {
      descriptor
          .newTimestampWrites()
          .querySet(interval.querySet())
          .beginningOfPassWriteIndex(begun ? NO_QUERY : interval.begin())
          .endOfPassWriteIndex(last ? interval.end() : NO_QUERY);
    }
    return descriptor.address();
  }

  private void completed(long size, long nanos, @Nullable StagingBuffer failed) {
    inFlight--;
    sizer.completed(size, nanos);
    if (failed != null && !device.wgpu.lost()) {
      // That failure is this thread's, and leaves no result of this dispatch readable.
      stopped |= failed.bytes().getInt(0) != 0;
      failed.release();
    }
    if (inFlight == 0 && !grid.hasNext() && !stopped) {
      times.add(sizer.sample(magnitudes, items / grid.workgroups()));
    }
  }
}
