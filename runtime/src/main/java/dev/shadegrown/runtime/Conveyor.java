package dev.shadegrown.runtime;

import dev.shadegrown.internal.Slicing;
import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.runtime.wgpu.Limit;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs an elementwise entry on the host's arrays slice by slice, in memory that both can reach. The
 * bus then carries data both ways at once, while the host fills the next slice and empties the
 * last.
 */
final class Conveyor {
  /** The slices under way: one each for the host's two copies, and one for the device. */
  private static final int DEPTH = 3;

  /** Below this, the lanes would take more memory than they save time. */
  private static final int MIN_ITEMS = 1 << 16;

  /** The items of a slice that is worth its own submit. */
  private static final int MIN_SLICE = 1 << 19;

  /** Bounds the lanes, which are kept for later runs. */
  private static final int MAX_ARRAYS = 6;

  /** An array, the slot that binds it, and what the entry does with it. */
  record Belt(BoundGroup group, int index, Payload data, Slicing use) {
    Slot slot() {
      return group.type.slots[index];
    }
  }

  private final Context context;
  private final List<Lane> lanes = new ArrayList<>();

  Conveyor(Context context) {
    this.context = context;
  }

  /** Whether so many items are worth slicing, on a device that can. */
  boolean pays(int items) {
    return items >= MIN_ITEMS
        && context.features.contains(Feature.MAPPABLE_BUFFERS)
        && context.device.limit(Limit.MAX_STORAGE_BUFFER_BINDING_SIZE) >= Lane.BYTES
        && context.device.limit(Limit.MAX_BUFFER_SIZE) >= Lane.BYTES;
  }

  /** Whether these arrays can be run in slices. */
  static boolean takes(List<Belt> belts, int items) {
    for (Belt belt : belts) {
      // Narrow elements share words, which shaders update with atomics.
      if (!(belt.slot().valueCodec instanceof ArrayCodec<?> array)
          || !array.isPlainCopy()
          || array.elementStride() < 4
          || belt.data.count() < items) {
        return false;
      }
    }
    return !belts.isEmpty() && belts.size() <= MAX_ARRAYS;
  }

  /**
   * Runs the items, unless a check could fail: a run that throws must leave the arrays as they
   * were. The other components are bound already. Returns whether it ran.
   */
  boolean run(Bindings bindings, Kernel kernel, List<Belt> belts, int items) {
    int step = Math.max(Math.ceilDiv(items, DEPTH + 1), MIN_SLICE);
    for (Belt belt : belts) {
      step = Math.min(step, Lane.BYTES / belt.data.unit());
    }
    bind(belts, 0);
    if (kernel.mayFail(bindings, new int[] {Math.min(step, items), 1, 1})) {
      return false;
    }
    context.downloads.checkEarlierWork();
    int slices = Math.ceilDiv(items, step);
    for (int slice = 0; slice < slices + DEPTH - 1; slice++) {
      if (slice < slices) {
        send(bindings, kernel, belts, slice, slice * step, Math.min(step, items - slice * step));
      }
      int done = slice - (DEPTH - 1);
      if (done >= 0) {
        receive(belts, done, done * step, Math.min(step, items - done * step));
      }
    }
    return true;
  }

  void release() {
    lanes.forEach(Lane::release);
    lanes.clear();
  }

  private void send(
      Bindings bindings, Kernel kernel, List<Belt> belts, int slice, int first, int count) {
    for (int i = 0; i < belts.size(); i++) {
      if (belts.get(i).use != Slicing.OVERWRITTEN) {
        lane(belts, slice, i).move(true, belts.get(i).data, first, count);
      }
    }
    bind(belts, slice);
    context.compute.run(bindings, kernel, count, 1, 1);
    context.batch.submit(true);
    for (int i = 0; i < belts.size(); i++) {
      lane(belts, slice, i).submitted(belts.get(i).use == Slicing.READ);
    }
  }

  private void receive(List<Belt> belts, int slice, int first, int count) {
    for (int i = 0; i < belts.size(); i++) {
      if (belts.get(i).use != Slicing.READ) {
        lane(belts, slice, i).move(false, belts.get(i).data, first, count);
      }
    }
  }

  private void bind(List<Belt> belts, int slice) {
    for (int i = 0; i < belts.size(); i++) {
      Belt belt = belts.get(i);
      belt.group.put(belt.index, lane(belts, slice, i).lend(belt.slot().bufferCodec()));
    }
  }

  private Lane lane(List<Belt> belts, int slice, int belt) {
    int number = slice % DEPTH * belts.size() + belt;
    while (lanes.size() <= number) {
      lanes.add(new Lane(context));
    }
    return lanes.get(number);
  }
}
