package dev.shadegrown.runtime.binding;

import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Memory;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.ByteBuffer;

/** Sets the push constants of a native pass or bundle, leaving out the ends that it already has. */
public final class PushConstantSetter {
  private final Wgpu setPushConstants;
  private final ByteBuffer set;
  private final long address;
  private boolean known;

  public PushConstantSetter(LogicalDevice device, Wgpu setPushConstants) {
    this.setPushConstants = setPushConstants;
    set = Memory.allocate(device.traits.pushConstantBytes());
    address = Memory.address(set);
  }

  /** Follows each change of pipeline, at which wgpu may clear them. */
  public void reset() {
    known = false;
  }

  public void push(long encoder, Bindings bindings) {
    Program program = bindings.program;
    int from = program.paramsSize;
    int to = 0;
    for (int i = 0; i < program.paramsSize; i += Long.BYTES) {
      long word = bindings.params.getLong(i);
      if (!known || word != set.getLong(i)) {
        set.putLong(i, word);
        from = Math.min(from, i);
        to = i + Long.BYTES;
      }
    }
    known = true;
    if (from < to) {
      setPushConstants.append(encoder, program.pushStages, from, to - from, address + from, 0);
    }
  }
}
