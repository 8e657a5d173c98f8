package dev.shadegrown.runtime;

import dev.shadegrown.reflect.Codec;
import dev.shadegrown.runtime.wgpu.StagingBuffer;
import dev.shadegrown.runtime.wgpu.Usage;

/** Host memory that a shader binds as an array, and that the host maps between dispatches. */
final class Lane {
  static final int BYTES = 8 << 20;

  private static final int USAGE =
      Usage.BUFFER_MAP_READ | Usage.BUFFER_MAP_WRITE | Usage.BUFFER_STORAGE;

  private final Context context;
  private final BufferMemory memory;
  private final StagingBuffer mapping;

  /** Whether a mapping has been asked for, and not given up since. */
  private boolean mapped;

  Lane(Context context) {
    this.context = context;
    memory = new BufferMemory(context, "lane", BYTES, USAGE);
    mapping = new StagingBuffer(context.device, memory.handle, BYTES);
  }

  /** The memory as an array, which a dispatch may use until the next call. */
  GpuBuffer<?> lend(Codec<?> codec) {
    unmap();
    return GpuBuffer.over(memory, codec, BYTES / codec.tailStride());
  }

  /** Follows the submit of its dispatch: asks at once for the mapping that the next move needs. */
  void submitted(boolean upload) {
    mapping.submission = context.submissions.last();
    map(upload);
  }

  private void map(boolean upload) {
    unmap();
    context.checkOpen();
    mapping.map(upload);
    mapped = true;
  }

  /** Moves some of the host's elements to or from the start of the memory. */
  void move(boolean upload, Payload data, int first, int count) {
    if (!mapped || mapping.writable() != upload) {
      map(upload);
    }
    context.submissions.await(mapping);
    data.move(upload, mapping.bytes(), mapping.segment(), 0, first, count);
  }

  /** Ends its mapping. The context frees the memory, with all its other allocations. */
  void release() {
    unmap();
    mapping.forget();
  }

  private void unmap() {
    if (mapped) {
      context.submissions.await(mapping);
      if (!context.device.lost()) {
        mapping.unmap();
      }
      mapped = false;
    }
  }
}
