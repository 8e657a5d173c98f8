package dev.shadegrown.runtime;

import dev.shadegrown.runtime.device.Allocations;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The draws that were derived from one vertex entry of one binder, so that a frame loop finds them
 * again. Draws are immutable and this is only a cache, so it may be searched without the lock.
 */
final class DrawCache implements Allocations.Cache {
  private static final int LARGEST = 1 << 17;

  /** Open addressing, and never more than half full. */
  private @Nullable Draw[] table = new Draw[8];

  private int size;

  @Nullable Draw find(Draw parent, Draw.Step step, @Nullable Object operand, int a, int b) {
    @Nullable Draw[] slots = table;
    for (int i = Draw.hash(parent, operand, a, b); ; i++) {
      Draw draw = slots[i & (slots.length - 1)];
      if (draw == null || draw.follows(parent, step, operand, a, b)) {
        return draw;
      }
    }
  }

  @Override
  public void clear() {
    table = new Draw[8];
    size = 0;
  }

  void add(Draw draw) {
    if (2 * (size + 1) > table.length) {
      List<Draw> live = new ArrayList<>();
      for (Draw old : table) {
        if (old != null && !old.isStale()) {
          live.add(old);
        }
      }
      if (4 * live.size() >= LARGEST) {
        live.clear();
      }
      @Nullable Draw[] slots = new Draw[Math.max(8, Integer.highestOneBit(live.size()) * 8)];
      for (Draw kept : live) {
        insert(slots, kept);
      }
      table = slots;
      size = live.size();
    }
    insert(table, draw);
    size++;
  }

  private static void insert(@Nullable Draw[] slots, Draw draw) {
    int i = draw.hash();
    while (slots[i & (slots.length - 1)] != null) {
      i++;
    }
    slots[i & (slots.length - 1)] = draw;
  }
}
