package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.runtime.wgpu.DeviceStructs.QueueWorkDoneCallbackInfo;
import dev.shadegrown.runtime.wgpu.Enums.CallbackMode;
import java.lang.foreign.MemorySegment;

/** Tells when a submission has ended while later ones still run, which a poll alone does not. */
public final class WorkDoneSignal {
  private final Device device;
  private final int userdata;
  private final MemorySegment callback;
  private long requested;
  private long answered;

  public WorkDoneSignal(Device device) {
    this.device = device;
    userdata = Callbacks.register((_, _, _) -> answered++);
    callback =
        device
            .scratch
            .begin(QueueWorkDoneCallbackInfo.class)
            .mode(CallbackMode.ALLOW_SPONTANEOUS)
            .callback(Callbacks.WorkDone.STUB)
            .userdata(userdata)
            .copy();
  }

  /** Watches the latest submission, and returns the number by which to ask about it. */
  public long request() {
    Calls.onWorkDone(device.queue, callback);
    return ++requested;
  }

  /** Whether a poll or a submit has found it ended. wgpu answers requests in order. */
  public boolean isAnswered(long request) {
    return request <= answered;
  }

  /** Stops listening; the device must be idle. */
  public void release() {
    Callbacks.unregister(userdata);
  }
}
