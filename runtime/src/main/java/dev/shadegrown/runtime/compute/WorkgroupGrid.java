package dev.shadegrown.runtime.compute;

import dev.shadegrown.internal.Folding;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Limit;

/**
 * The workgroups of one dispatch, handed out in order as boxes that a native dispatch can cover. It
 * can be started again, so that a steady loop allocates none.
 */
final class WorkgroupGrid {
  private static final int[] ONES = {1, 1, 1};

  /** The first item of the box that was last taken. */
  final int[] origin = new int[3];

  /** The workgroups of that box, as the native call takes them. */
  final long[] box = new long[3];

  private final int maxPerAxis;
  private final long[] size = new long[3];
  private final long[] next = new long[3];
  private final int[] items = new int[3];
  private boolean folds;

  WorkgroupGrid(int maxPerAxis) {
    this.maxPerAxis = maxPerAxis;
  }

  static int maxPerAxis(LogicalDevice device) {
    return (int)
        Math.min(device.limit(Limit.MAX_COMPUTE_WORKGROUPS_PER_DIMENSION), Integer.MAX_VALUE);
  }

  /** Starts on so many items, of which a workgroup covers {@code itemsPerWorkgroup}. */
  void start(int[] counts, int[] itemsPerWorkgroup, boolean oneDimensional) {
    for (int axis = 0; axis < 3; axis++) {
      items[axis] = itemsPerWorkgroup[axis];
      size[axis] = Math.ceilDiv(counts[axis], items[axis]);
      next[axis] = 0;
    }
    // Each native dispatch more would wait for the one before to drain.
    folds = oneDimensional && maxPerAxis >= Folding.ROW;
  }

  /** Starts on a line of workgroups, whose origin is the number of a workgroup. */
  void startLine(int workgroups) {
    start(ONES, ONES, true);
    size[0] = workgroups;
  }

  double workgroups() {
    return (double) size[0] * size[1] * size[2];
  }

  boolean hasNext() {
    return next[2] < size[2] && size[0] > 0 && size[1] > 0;
  }

  /** Takes the largest box of at most so many workgroups, and returns how many it has. */
  long take(long most) {
    for (int axis = 0; axis < 3; axis++) {
      origin[axis] = (int) next[axis] * items[axis];
      box[axis] = 1;
    }
    long wanted = Math.min(most, size[0] - next[0]);
    if (folds && wanted > maxPerAxis) {
      box[0] = Folding.ROW;
      box[1] = Math.min(wanted / Folding.ROW, maxPerAxis);
      return advance(0, box[0] * box[1], box[0] * box[1]);
    }
    // A box reaches along an axis only if it is whole on those before.
    long volume = 1;
    for (int axis = 0; ; axis++) {
      box[axis] = Math.min(Math.min(size[axis] - next[axis], maxPerAxis), most / volume);
      volume *= box[axis];
      if (axis == 2 || box[axis] < size[axis]) {
        return advance(axis, box[axis], volume);
      }
    }
  }

  private long advance(int axis, long step, long volume) {
    next[axis] += step;
    for (int at = axis; at < 2 && next[at] == size[at]; at++) {
      next[at] = 0;
      next[at + 1]++;
    }
    return volume;
  }
}
