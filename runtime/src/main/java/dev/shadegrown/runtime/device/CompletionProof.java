package dev.shadegrown.runtime.device;

import dev.shadegrown.runtime.wgpu.BindingStructs.BindGroupDescriptor;
import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.StagingBuffer;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Has each submission prove that it ran. Metal kills a command buffer that takes too long, and wgpu
 * then reports it as complete, so reads would return stale bytes.
 *
 * <p>wgpu gives each pass a Metal command buffer of its own. So every compute pass ends by adding
 * one to a counter, and after each submission the counter is fetched and compared.
 */
final class CompletionProof {
  private static final String WGSL =
      """
      @group(0) @binding(0) var<storage, read_write> passes: u32;
      @compute @workgroup_size(1) fn count() { passes += 1u; }
      """;

  private record Receipt(StagingBuffer buffer, int expected) {}

  private final Device wgpu;
  private final long pipeline;
  private final long counter;
  private final long group;

  private final Deque<Receipt> receipts = new ArrayDeque<>();
  private final Deque<StagingBuffer> spare = new ArrayDeque<>();
  private int expected;

  CompletionProof(Device wgpu) {
    this.wgpu = wgpu;
    long module = Modules.compile(wgpu, "proof", WGSL);
    pipeline = Modules.computePipeline(wgpu, "proof", 0, module, "count");
    Wgpu.SHADER_MODULE_RELEASE.call(module);
    counter = wgpu.buffer("proof", 4, Usage.BUFFER_STORAGE | Usage.BUFFER_COPY_SRC, false);
    long layout = Wgpu.COMPUTE_PIPELINE_GET_BIND_GROUP_LAYOUT.call(pipeline, 0);
    BindGroupDescriptor descriptor = wgpu.scratch.begin(BindGroupDescriptor.class).label("proof");
    descriptor.layout(layout).newEntries(1).buffer(counter).size(4);
    group = wgpu.create(Wgpu.DEVICE_CREATE_BIND_GROUP, descriptor, Wgpu.BIND_GROUP_RELEASE);
    Wgpu.BIND_GROUP_LAYOUT_RELEASE.call(layout);
  }

  /** Records the last command of a compute pass. */
  void countEnd(long pass) {
    Wgpu.COMPUTE_PASS_ENCODER_SET_PIPELINE.call(pass, pipeline);
    Wgpu.COMPUTE_PASS_ENCODER_SET_BIND_GROUP.call(pass, 0, group, 0, 0);
    Wgpu.COMPUTE_PASS_ENCODER_DISPATCH_WORKGROUPS.call(pass, 1, 1, 1);
  }

  /**
   * Returns the commands to submit with some that hold so many passes: in one call, so that no read
   * arrives ahead of its proof. Their own pass makes the count differ from a reused buffer's.
   */
  long demand(int computePasses) {
    StagingBuffer receipt =
        spare.isEmpty() ? new StagingBuffer(wgpu, 8, false) : spare.removeLast();
    long encoder = Wgpu.DEVICE_CREATE_COMMAND_ENCODER.call(wgpu.handle, 0);
    long pass = Wgpu.COMMAND_ENCODER_BEGIN_COMPUTE_PASS.call(encoder, 0);
    countEnd(pass);
    Wgpu.COMPUTE_PASS_ENCODER_END.call(pass);
    Wgpu.COMPUTE_PASS_ENCODER_RELEASE.call(pass);
    Wgpu.COMMAND_ENCODER_COPY_BUFFER_TO_BUFFER.call(encoder, counter, 0, receipt.handle, 0, 4);
    expected += computePasses + 1;
    receipts.addLast(new Receipt(receipt, expected));
    return wgpu.finish(encoder);
  }

  /** Follows the submit of those commands. */
  void submitted(long commands) {
    Wgpu.COMMAND_BUFFER_RELEASE.call(commands);
    receipts.getLast().buffer.map(false);
  }

  /** Follows a poll: gives the device up if a count that has arrived falls short. */
  void verify() {
    while (!receipts.isEmpty() && receipts.getFirst().buffer.settled() && !wgpu.lost()) {
      Receipt receipt = receipts.removeFirst();
      if (receipt.buffer.bytes().getInt(0) != receipt.expected) {
        wgpu.lose(
            "the system ended some of its work early, as it does with a dispatch that takes too"
                + " long; give each item or workgroup less to do");
      }
      receipt.buffer.unmap();
      spare.addLast(receipt.buffer);
    }
  }

  /** The device must be idle. */
  void release() {
    spare.forEach(StagingBuffer::release);
    Wgpu.BIND_GROUP_RELEASE.call(group);
    Wgpu.BUFFER_RELEASE.call(counter);
    Wgpu.COMPUTE_PIPELINE_RELEASE.call(pipeline);
  }
}
