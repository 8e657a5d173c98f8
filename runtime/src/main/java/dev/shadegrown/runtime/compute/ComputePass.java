package dev.shadegrown.runtime.compute;

import dev.shadegrown.runtime.binding.BindGroupSetter;
import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.device.Batch;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.HandleCache;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.transfer.Profiler;
import dev.shadegrown.runtime.transfer.Transfers;
import dev.shadegrown.runtime.wgpu.PassStructs.ComputePassDescriptor;
import dev.shadegrown.runtime.wgpu.Wgpu;
import org.jspecify.annotations.Nullable;

/**
 * Records dispatches into the batch. Consecutive ones share a native pass, which is most of their
 * cost.
 */
final class ComputePass implements Batch.Pass {
  private final LogicalDevice device;
  private final Batch batch;
  private final Profiler profiler;
  private final BindGroupSetter groups;
  private long handle;
  private HandleCache.@Nullable Entry pipeline;

  ComputePass(Transfers transfers) {
    device = transfers.device;
    batch = device.batch;
    profiler = transfers.profiler;
    groups = new BindGroupSetter(device, Wgpu.COMPUTE_PASS_ENCODER_SET_BIND_GROUP);
  }

  /** Records the next box of a dispatch's grid. */
  void dispatch(Dispatch dispatch, Bindings bindings) {
    dispatch.grid.take(Long.MAX_VALUE);
    prepare(dispatch, bindings);
    dispatch.record(handle);
  }

  void dispatchIndirect(Dispatch dispatch, Bindings bindings, BufferMemory counts, long offset) {
    prepare(dispatch, bindings);
    Wgpu.COMPUTE_PASS_ENCODER_DISPATCH_WORKGROUPS_INDIRECT.call(handle, counts.handle, offset);
  }

  @Override
  public void suspend() {
    batch.endComputePass(handle);
  }

  private void prepare(Dispatch dispatch, Bindings bindings) {
    if (profiler.isActive()) {
      profiler.makeRoom();
      batch.endPass();
    }
    int offset = batch.reserve(bindings.program.paramsSize, batch.uniformAlignment);
    bindings.writeParams(batch.ring.bytes, offset);
    dispatch.writeGenerated(batch.ring.bytes, offset);
    if (!batch.isOpen(this)) {
      begin(dispatch.kernel());
    }
    HandleCache.Entry wanted = dispatch.pipeline().built();
    if (!wanted.equals(pipeline)) {
      pipeline = wanted;
      Wgpu.COMPUTE_PASS_ENCODER_SET_PIPELINE.call(handle, wanted.use());
    }
    groups.bind(handle, bindings, batch.ring.memory, offset);
  }

  private void begin(Kernel kernel) {
    long encoder = batch.encoder();
    ComputePassDescriptor descriptor =
        device.scratch.begin(ComputePassDescriptor.class).label("compute");
    if (profiler.isActive()) {
      profiler.time(kernel.name, descriptor.newTimestampWrites());
    }
    handle = Wgpu.COMMAND_ENCODER_BEGIN_COMPUTE_PASS.call(encoder, descriptor.address());
    batch.opened(this);
    pipeline = null;
    groups.reset();
  }
}
