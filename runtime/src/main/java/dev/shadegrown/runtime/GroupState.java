package dev.shadegrown.runtime;

import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.Memory;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sets the bind groups of a native pass or bundle, leaving out those that it already has. */
final class GroupState {
  private final Wgpu setBindGroup;
  private final BindGroups.@Nullable Entry[] set;
  private final ByteBuffer offsets = Memory.allocate(4096);
  private final long offsetsAddress = Memory.address(offsets);

  GroupState(Context context, Wgpu setBindGroup) {
    this.setBindGroup = setBindGroup;
    set = new BindGroups.Entry[(int) context.device.limit(Limit.MAX_BIND_GROUPS)];
  }

  void reset() {
    Arrays.fill(set, null);
  }

  void bind(long encoder, Bindings bindings, BufferMemory params, int paramsOffset) {
    for (int i = 0; i < bindings.groups.length; i++) {
      BoundGroup group = bindings.groups[i];
      BindGroups.Entry entry = group.resolve(params);
      int count = group.offsets(offsets, paramsOffset);
      if (count > 0 || set[i] != entry) {
        // A program that only computes is spared linking the second handle.
        if (setBindGroup == Wgpu.RENDER_PASS_ENCODER_SET_BIND_GROUP) {
          setBindGroup.append(encoder, i, entry.handle, count, offsetsAddress, 0);
        } else {
          setBindGroup.call(encoder, i, entry.handle, count, offsetsAddress);
        }
        set[i] = entry;
      }
    }
  }
}
