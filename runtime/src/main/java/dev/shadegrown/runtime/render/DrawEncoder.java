package dev.shadegrown.runtime.render;

import dev.shadegrown.runtime.binding.BindGroupSetter;
import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.PushConstantSetter;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.HandleCache;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.wgpu.Enums.IndexFormat;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Records checked draws into a native pass or bundle, leaving out the state that it already has.
 */
final class DrawEncoder {
  private static final int UINT16 = IndexFormat.UINT16.value();
  private static final int UINT32 = IndexFormat.UINT32.value();

  private final Wgpu setPipeline;
  private final Wgpu setVertexBuffer;
  private final Wgpu setIndexBuffer;
  private final Wgpu plain;
  private final Wgpu indexed;
  private final Wgpu indirect;
  private final Wgpu indexedIndirect;
  private final BindGroupSetter groups;
  private final PushConstantSetter pushConstants;

  /** Fills the unread binding of parameters that are pushed. */
  private final BufferMemory ring;

  private final @Nullable BufferView<?>[] vertexBuffers;
  private final long[] vertexOffsets;
  private @Nullable BufferView<?> indices;
  private long handle;
  private HandleCache.@Nullable Entry pipeline;

  DrawEncoder(LogicalDevice device, boolean bundle) {
    String prefix = bundle ? "RENDER_BUNDLE_ENCODER_" : "RENDER_PASS_ENCODER_";
    setPipeline = Wgpu.valueOf(prefix.concat("SET_PIPELINE"));
    setVertexBuffer = Wgpu.valueOf(prefix.concat("SET_VERTEX_BUFFER"));
    setIndexBuffer = Wgpu.valueOf(prefix.concat("SET_INDEX_BUFFER"));
    plain = Wgpu.valueOf(prefix.concat("DRAW"));
    indexed = Wgpu.valueOf(prefix.concat("DRAW_INDEXED"));
    indirect = Wgpu.valueOf(prefix.concat("DRAW_INDIRECT"));
    indexedIndirect = Wgpu.valueOf(prefix.concat("DRAW_INDEXED_INDIRECT"));
    groups = new BindGroupSetter(device, Wgpu.valueOf(prefix.concat("SET_BIND_GROUP")));
    ring = device.batch.ring.memory;
    pushConstants =
        new PushConstantSetter(device, Wgpu.valueOf(prefix.concat("SET_PUSH_CONSTANTS")));
    vertexBuffers = new BufferView<?>[(int) device.limit(Limit.MAX_VERTEX_BUFFERS)];
    vertexOffsets = new long[vertexBuffers.length];
  }

  /** Starts on a native encoder that has no state. */
  void reset(long encoder) {
    handle = encoder;
    pipeline = null;
    indices = null;
    groups.reset();
    Arrays.fill(vertexBuffers, null);
  }

  /** Notes that a group was set past it. */
  void forgetGroup(int number) {
    groups.forget(number);
  }

  void draw(
      DrawCall draw,
      HandleCache.Entry wanted,
      Bindings bindings,
      BufferMemory params,
      int paramsOffset) {
    if (!wanted.equals(pipeline)) {
      pipeline = wanted;
      setPipeline.call(handle, wanted.use());
      pushConstants.reset();
    }
    if (bindings.program.pushesParams()) {
      groups.bind(handle, bindings, ring, BindGroupSetter.UNREAD);
      pushConstants.push(handle, bindings);
    } else {
      groups.bind(handle, bindings, params, paramsOffset);
    }
    for (int slot = 0; slot < draw.vertexBuffers.length; slot++) {
      BufferView<?> buffer = draw.vertexBuffers[slot];
      long start = draw.vertexOffsets[slot];
      if (vertexBuffers[slot] != buffer || vertexOffsets[slot] != start) {
        vertexBuffers[slot] = buffer;
        vertexOffsets[slot] = start;
        setVertexBuffer.call(
            handle,
            slot,
            buffer.data.memory.handle,
            buffer.offset() + start,
            buffer.bytes() - start);
      }
    }
    if (draw.indices != null && indices != draw.indices) {
      indices = draw.indices;

      setIndexBuffer.call(
          handle,
          indices.data.memory.handle,
          draw.indexBytes == 2 ? UINT16 : UINT32,
          indices.offset(),
          indices.bytes());
    }
    if (draw.indirect != null) {
      (draw.indices == null ? indirect : indexedIndirect)
          .call(handle, draw.indirect.data.memory.handle, draw.indirectOffset);
    } else if (draw.indices == null) {
      plain.append(handle, draw.count, draw.instanceCount, draw.first, draw.firstInstance, 0);
    } else {
      indexed.append(
          handle, draw.count, draw.instanceCount, draw.first, draw.baseVertex, draw.firstInstance);
    }
  }
}
