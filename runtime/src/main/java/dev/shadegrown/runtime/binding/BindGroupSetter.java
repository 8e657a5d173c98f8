package dev.shadegrown.runtime.binding;

import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.HandleCache;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.Memory;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sets the bind groups of a native pass or bundle, leaving out those that it already has. */
public final class BindGroupSetter {
  public static final int UNREAD = -1;

  private final Wgpu setBindGroup;
  private final HandleCache.@Nullable Entry[] set;
  private final ByteBuffer offsets = Memory.allocate(4096);
  private final long offsetsAddress = Memory.address(offsets);

  public BindGroupSetter(LogicalDevice device, Wgpu setBindGroup) {
    this.setBindGroup = setBindGroup;
    set = new HandleCache.Entry[(int) device.limit(Limit.MAX_BIND_GROUPS)];
  }

  public void reset() {
    Arrays.fill(set, null);
  }

  public void forget(int group) {
    set[group] = null;
  }

  /** Takes {@link #UNREAD} for the offset of parameters that are pushed. */
  public void bind(long encoder, Bindings bindings, BufferMemory params, int paramsOffset) {
    for (int i = 0; i < bindings.groups.length; i++) {
      BoundGroup group = bindings.groups[i];
      HandleCache.Entry entry = group.resolve(params);
      int count = group.offsets(offsets, Math.max(0, paramsOffset));
      int unread = paramsOffset == UNREAD && group.type.hasParams ? 1 : 0;
      if (count > unread || set[i] != entry) {
        // A program that only computes is spared linking the second handle.
        if (setBindGroup == Wgpu.RENDER_PASS_ENCODER_SET_BIND_GROUP) {
          setBindGroup.append(encoder, i, entry.use(), count, offsetsAddress, 0);
        } else {
          setBindGroup.call(encoder, i, entry.use(), count, offsetsAddress);
        }
        set[i] = entry;
      }
    }
  }
}
