package dev.shadegrown.runtime.render;

import dev.shadegrown.runtime.binding.DrawChecks;
import dev.shadegrown.runtime.device.Caller;
import dev.shadegrown.runtime.device.Lineage;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.transfer.FailureReports;
import dev.shadegrown.runtime.transfer.Transfers;
import dev.shadegrown.runtime.wgpu.Memory;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Lets the checked draws of one pass fail and print as dispatches do. Draws of one shader that
 * follow each other count as one dispatch.
 */
final class DrawReports {
  private static final int EVERY_PIXEL = -1;

  private final LogicalDevice device;
  private final FailureReports failureReports;
  private final ByteBuffer dynamicOffset = Memory.allocate(4);
  private final long dynamicOffsetAddress = Memory.address(dynamicOffset);
  private @Nullable DrawChecks last;
  private @Nullable Caller caller;
  private long dispatch;
  private int x;
  private int y;

  DrawReports(Transfers transfers) {
    device = transfers.device;
    failureReports = transfers.failureReports;
  }

  /** Starts a pass. */
  void reset() {
    last = null;
    x = EVERY_PIXEL;
  }

  void printAt(int pixelX, int pixelY) {
    x = pixelX;
    y = pixelY;
  }

  /** Numbers the next draw. That may end the native pass, and submit. */
  void register(DrawChecks checks) {
    Caller current = device.failures.caller();
    if (checks != last || current != caller || !failureReports.isOpen(dispatch)) {
      dispatch = failureReports.register(checks, current, checks.prints());
      last = checks;
      caller = current;
    }
  }

  /**
   * Binds the group of the draw that was just numbered, with its uniform at an offset in the ring.
   */
  void bind(DrawChecks checks, long pass, int offset, Lineage drawn) {
    device
        .batch
        .ring
        .bytes
        .putInt(offset, FailureReports.wordOf(dispatch))
        .putInt(offset + 4, x)
        .putInt(offset + 8, y)
        .putInt(offset + 12, x == EVERY_PIXEL ? 1 : 0);
    dynamicOffset.putInt(0, offset);
    Wgpu.RENDER_PASS_ENCODER_SET_BIND_GROUP.call(
        pass, checks.groupNumber(), checks.bindGroup(), 1, dynamicOffsetAddress);
    drawn.add(device.failures.caller(), dispatch);
  }
}
