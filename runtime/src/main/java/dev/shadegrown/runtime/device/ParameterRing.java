package dev.shadegrown.runtime.device;

import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.Memory;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/**
 * The buffer in which a batch's parameters and small writes gather. It is uploaded once, just ahead
 * of the commands that read it, and then filled again from its start.
 */
public final class ParameterRing {
  static final int BYTES = 2 << 20;

  /** Up to this much is compared with what the device has, to save its upload. */
  private static final int MIRRORED_BYTES = 8 << 10;

  public final BufferMemory memory;
  public final ByteBuffer bytes = Memory.allocate(BYTES);
  public final MemorySegment segment = MemorySegment.ofBuffer(bytes);

  private final Device wgpu;
  private final MemorySegment mirror = MemorySegment.ofArray(new long[MIRRORED_BYTES / 8]);
  private MemorySegment saved = MemorySegment.NULL;

  ParameterRing(LogicalDevice device) {
    wgpu = device.wgpu;
    int usage = Usage.BUFFER_UNIFORM | Usage.BUFFER_COPY_SRC | Usage.BUFFER_COPY_DST;
    memory = new BufferMemory(device, "params ring", BYTES, usage);
    // A bind group of a buffer that is not yet written has wgpu test for that at every use.
    Wgpu.QUEUE_WRITE_BUFFER.call(wgpu.queue, memory.handle, 0, segment.address(), MIRRORED_BYTES);
  }

  /** Gives the next submission the first bytes that have been gathered. */
  void upload(int size) {
    upload(segment, size);
  }

  /** Gives the next submission bytes that were put aside earlier. */
  public void upload(byte[] contents) {
    if (saved.byteSize() < contents.length) {
      saved = MemorySegment.ofBuffer(Memory.allocate(Integer.highestOneBit(contents.length) << 1));
    }
    upload(saved.copyFrom(MemorySegment.ofArray(contents)), contents.length);
  }

  private void upload(MemorySegment source, int size) {
    if (size > MIRRORED_BYTES || MemorySegment.mismatch(source, 0, size, mirror, 0, size) >= 0) {
      Wgpu.QUEUE_WRITE_BUFFER.call(wgpu.queue, memory.handle, 0, source.address(), size);
      MemorySegment.copy(source, 0, mirror, 0, Math.min(size, MIRRORED_BYTES));
    }
  }
}
