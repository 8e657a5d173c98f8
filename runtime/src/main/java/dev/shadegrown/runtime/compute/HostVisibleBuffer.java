package dev.shadegrown.runtime.compute;

import dev.shadegrown.reflect.Codec;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.transfer.HostData;
import dev.shadegrown.runtime.transfer.Transfers;
import dev.shadegrown.runtime.wgpu.StagingBuffer;
import dev.shadegrown.runtime.wgpu.Usage;

/** Host memory that a shader binds as an array, and that the host maps between dispatches. */
final class HostVisibleBuffer {
  static final int BYTES = 8 << 20;

  private static final int USAGE =
      Usage.BUFFER_MAP_READ | Usage.BUFFER_MAP_WRITE | Usage.BUFFER_STORAGE;

  private final Transfers transfers;
  private final LogicalDevice device;
  private final BufferMemory memory;
  private final StagingBuffer mapping;

  /** Whether a mapping has been asked for, and not given up since. */
  private boolean mapped;

  HostVisibleBuffer(Transfers transfers) {
    this.transfers = transfers;
    device = transfers.device;
    memory = new BufferMemory(device, "slice", BYTES, USAGE);
    mapping = new StagingBuffer(device.wgpu, memory.handle, BYTES);
  }

  /** The memory as an array, which a dispatch may use until the next call. */
  BufferView<?> asArray(Codec<?> codec) {
    unmap();
    return BufferView.over(transfers, memory, codec, BYTES / codec.tailStride());
  }

  /** Follows the submit of its dispatch: asks at once for the mapping that the next move needs. */
  void submitted(boolean upload) {

    map(upload);
  }

  private void map(boolean upload) {
    unmap();
    device.checkNotLost();
    device.queue.map(mapping, upload);
    mapped = true;
  }

  /** Moves some of the host's elements to or from the start of the memory. */
  void move(boolean upload, HostData data, int first, int count) {
    if (!mapped || mapping.writable() != upload) {
      map(upload);
    }
    device.queue.await(mapping);
    data.move(upload, mapping.bytes(), mapping.segment(), 0, first, count);
  }

  /** Ends its mapping. The device frees the memory, with all its other allocations. */
  void release() {
    unmap();
    mapping.forget();
  }

  private void unmap() {
    if (mapped) {
      device.queue.await(mapping);
      if (!device.wgpu.lost()) {
        mapping.unmap();
      }
      mapped = false;
    }
  }
}
