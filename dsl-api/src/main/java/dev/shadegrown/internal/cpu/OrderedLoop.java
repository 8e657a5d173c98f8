package dev.shadegrown.internal.cpu;

import dev.shadegrown.IVec3;
import java.util.function.Consumer;

/**
 * A dispatch as the plain loop, of which any range can be run, on any thread. A turn is an item,
 * with x changing fastest, or else a whole workgroup.
 */
public final class OrderedLoop {
  /** How many turns there are. */
  public final long turns;

  private final Entry entry;
  private final IVec3 count;

  /** Takes counts that have been checked. */
  public OrderedLoop(Object shader, String name, IVec3 count) {
    entry = Entry.of(shader.getClass(), name, false);
    this.count = count;
    turns = Dispatch.volume(entry.seesWorkgroups ? Dispatch.groups(entry, shader, count) : count);
  }

  /** Gives {@code run} the shader as a device has it: halves rounded, and no texture left out. */
  public static void asOnDevice(Object shader, Consumer<Object> run) {
    HalfRounding.around(FallbackTextures.fill(shader), run);
  }

  /** Runs the turns from one up to another. */
  public void run(Object shader, long from, long to) {
    if (entry.seesWorkgroups) {
      Dispatch.workgroups(entry, shader, count, to - from, turn -> from + turn);
      return;
    }
    for (long turn = from; turn < to; ) {
      IVec3 first = turn < count.x() ? new IVec3((int) turn, 0, 0) : Dispatch.position(turn, count);
      int length = (int) Math.min(count.x() - first.x(), to - turn);
      entry.invoke(shader, first, length);
      turn += length;
    }
  }
}
