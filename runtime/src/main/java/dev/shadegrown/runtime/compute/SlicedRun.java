package dev.shadegrown.runtime.compute;

import dev.shadegrown.internal.Slicing;
import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.BoundGroup;
import dev.shadegrown.runtime.binding.LayoutEntry;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.transfer.HostData;
import dev.shadegrown.runtime.transfer.Transfers;
import dev.shadegrown.runtime.wgpu.Limit;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs an elementwise entry on the host's arrays slice by slice, in memory that both can reach. The
 * bus then carries data both ways at once, while the host fills the next slice and empties the
 * last.
 */
final class SlicedRun {
  /** The slices under way: one each for the host's two copies, and one for the device. */
  private static final int DEPTH = 3;

  /** Below this, the buffers would take more memory than they save time. */
  private static final int MIN_ITEMS = 1 << 16;

  /** The items of a slice that is worth its own submit. */
  private static final int MIN_SLICE = 1 << 19;

  /** Bounds the buffers, which are kept for later runs. */
  private static final int MAX_ARRAYS = 6;

  /** An array, the slot that binds it, and what the entry does with it. */
  record SlicedArray(BoundGroup group, int index, HostData data, Slicing use) {
    LayoutEntry slot() {
      return group.type.slots[index];
    }
  }

  private final Transfers transfers;
  private final Dispatcher dispatcher;
  private final LogicalDevice device;
  private final List<HostVisibleBuffer> buffers = new ArrayList<>();

  SlicedRun(Transfers transfers, Dispatcher dispatcher) {
    this.transfers = transfers;
    this.dispatcher = dispatcher;
    device = transfers.device;
  }

  /** Whether so many items are worth slicing, on a device that can. */
  boolean isWorthwhile(int items) {
    return items >= MIN_ITEMS
        && device.features.contains(Feature.MAPPABLE_BUFFERS)
        && device.limit(Limit.MAX_STORAGE_BUFFER_BINDING_SIZE) >= HostVisibleBuffer.BYTES
        && device.limit(Limit.MAX_BUFFER_SIZE) >= HostVisibleBuffer.BYTES;
  }

  /** Whether these arrays can be run in slices, and gain by it. */
  boolean takes(List<SlicedArray> arrays, int items) {
    boolean tooLarge = false;
    for (SlicedArray array : arrays) {
      // Narrow elements share words, which shaders update with atomics.
      if (!(array.slot().valueCodec instanceof ArrayCodec<?> codec)
          || !codec.isPlainCopy()
          || codec.elementStride() < 4
          || array.data.count() < items) {
        return false;
      }
      tooLarge |=
          array.data.count() * array.data.unit()
              > device.limit(Limit.MAX_STORAGE_BUFFER_BINDING_SIZE);
    }
    return !arrays.isEmpty()
        && arrays.size() <= MAX_ARRAYS
        && (device.traits.cachesMappedMemory() || tooLarge);
  }

  /**
   * Runs the items, unless a check could fail: a run that throws must leave the arrays as they
   * were. The other components are bound already. Returns whether it ran.
   */
  boolean run(Bindings bindings, Kernel kernel, List<SlicedArray> arrays, int items) {
    int step = Math.max(Math.ceilDiv(items, DEPTH + 1), MIN_SLICE);
    for (SlicedArray array : arrays) {
      step = Math.min(step, HostVisibleBuffer.BYTES / array.data.unit());
    }
    bind(arrays, 0);
    if (kernel.mayFail(bindings, new int[] {Math.min(step, items), 1, 1})) {
      return false;
    }
    transfers.checkEarlierWork();
    int slices = Math.ceilDiv(items, step);
    for (int slice = 0; slice < slices + DEPTH - 1; slice++) {
      if (slice < slices) {
        send(bindings, kernel, arrays, slice, slice * step, Math.min(step, items - slice * step));
      }
      int done = slice - (DEPTH - 1);
      if (done >= 0) {
        receive(arrays, done, done * step, Math.min(step, items - done * step));
      }
    }
    // A piece that wgpu refused shows only here.
    transfers.checkEarlierWork();
    return true;
  }

  void release() {
    buffers.forEach(HostVisibleBuffer::release);
    buffers.clear();
  }

  private void send(
      Bindings bindings, Kernel kernel, List<SlicedArray> arrays, int slice, int first, int count) {
    for (int i = 0; i < arrays.size(); i++) {
      if (arrays.get(i).use != Slicing.OVERWRITTEN) {
        buffer(arrays, slice, i).move(true, arrays.get(i).data, first, count);
      }
    }
    bind(arrays, slice);
    dispatcher.run(bindings, kernel, count, 1, 1);
    device.batch.submitOrThrow();
    for (int i = 0; i < arrays.size(); i++) {
      buffer(arrays, slice, i).submitted(arrays.get(i).use == Slicing.READ);
    }
  }

  private void receive(List<SlicedArray> arrays, int slice, int first, int count) {
    for (int i = 0; i < arrays.size(); i++) {
      if (arrays.get(i).use != Slicing.READ) {
        buffer(arrays, slice, i).move(false, arrays.get(i).data, first, count);
      }
    }
  }

  private void bind(List<SlicedArray> arrays, int slice) {
    for (int i = 0; i < arrays.size(); i++) {
      SlicedArray array = arrays.get(i);
      array.group.put(array.index, buffer(arrays, slice, i).asArray(array.slot().bufferCodec()));
    }
  }

  private HostVisibleBuffer buffer(List<SlicedArray> arrays, int slice, int array) {
    int number = slice % DEPTH * arrays.size() + array;
    while (buffers.size() <= number) {
      buffers.add(new HostVisibleBuffer(transfers));
    }
    return buffers.get(number);
  }
}
