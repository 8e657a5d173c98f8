package dev.shadegrown.runtime.wgpu;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.wgpu.DeviceStructs.DeviceDescriptor;
import dev.shadegrown.runtime.wgpu.DeviceStructs.NativeLimits;
import dev.shadegrown.runtime.wgpu.DeviceStructs.RequestDeviceCallbackInfo;
import dev.shadegrown.runtime.wgpu.Enums.CallbackMode;
import dev.shadegrown.runtime.wgpu.Enums.ErrorType;
import dev.shadegrown.runtime.wgpu.ResourceStructs.BufferDescriptor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A native device and its queue. wgpu reports an error by calling back before the offending call
 * returns, so the caller holds one lock around its calls and then asks {@link #check}.
 */
public final class Device {
  /** For the descriptors of this device's calls. */
  public final Scratch scratch = new Scratch();

  /** The native device. */
  public final long handle;

  /** The native queue. */
  public final long queue;

  /** The limits in force, by their WebGPU names. */
  public final Map<String, Long> limits;

  private final Report errors = new Report();
  private final Report loss = new Report();

  /** Keeps the first thing that a callback says. */
  private static final class Report implements Callbacks.Listener {
    final int userdata = Callbacks.register(this);
    long value;
    @Nullable String message;

    @Override
    public void heard(long first, long second, String text) {
      if (message == null) {
        value = second;
        message = text;
      }
    }
  }

  /** Opens a device with these native features and all of these limits. */
  public Device(NativeAdapter adapter, int[] features, Map<String, Long> wantedLimits) {
    DeviceDescriptor descriptor = scratch.begin(DeviceDescriptor.class).label("Shadegrown");
    Limits required = descriptor.requiredFeatures(features).newRequiredLimits();
    required.setAll(wantedLimits);
    required
        .newNativeLimits()
        .maxPushConstantSize(adapter.maxPushConstantSize)
        .maxNonSamplerBindings(NativeLimits.UNDEFINED);
    descriptor
        .deviceLostCallbackInfo()
        .mode(CallbackMode.ALLOW_SPONTANEOUS)
        .callback(Callbacks.DEVICE)
        .userdata(loss.userdata);
    descriptor.uncapturedErrorCallbackInfo().callback(Callbacks.DEVICE).userdata(errors.userdata);
    Report answer = new Report();
    Calls.requestDevice(
        adapter.handle,
        descriptor,
        scratch
            .struct(RequestDeviceCallbackInfo.class)
            .mode(CallbackMode.ALLOW_SPONTANEOUS)
            .callback(Callbacks.DEVICE)
            .userdata(answer.userdata));
    Callbacks.unregister(answer.userdata);
    handle = answer.value;
    if (handle == 0) {
      unregister();
      throw new GpuException("cannot open " + adapter.name + ": " + answer.message);
    }
    queue = Wgpu.DEVICE_GET_QUEUE.call(handle);
    limits = adapter.readLimits(Wgpu.DEVICE_GET_LIMITS, handle, scratch.begin(Limits.class));
  }

  /** The value of a limit. */
  public long limit(Limit limit) {
    return requireNonNull(limits.get(limit.toString()));
  }

  /** Creates an object of this device from a descriptor, or throws what wgpu had against it. */
  public long create(Wgpu creator, Struct<?> descriptor, Wgpu release) {
    return checked(creator.call(handle, descriptor.address()), release);
  }

  /** Returns an object that was just made, or releases it and throws what wgpu had against it. */
  public long checked(long object, Wgpu release) {
    if (errors.message != null || lost()) {
      release.call(object);
      check();
    }
    return object;
  }

  /** Turns an encoder into a command buffer, or throws what wgpu had against its commands. */
  public long finish(long encoder) {
    long commands = Wgpu.COMMAND_ENCODER_FINISH.call(encoder, 0);
    Wgpu.COMMAND_ENCODER_RELEASE.call(encoder);
    return checked(commands, Wgpu.COMMAND_BUFFER_RELEASE);
  }

  /** Creates a buffer. */
  public long buffer(String label, long size, long usage, boolean mapped) {
    BufferDescriptor descriptor = scratch.begin(BufferDescriptor.class).label(label);
    descriptor.size(size).usage(usage).mappedAtCreation(mapped);
    return create(Wgpu.DEVICE_CREATE_BUFFER, descriptor, Wgpu.BUFFER_RELEASE);
  }

  /** Throws what wgpu has reported since the last check. */
  public void check() {
    String message = errors.message;
    errors.message = null;
    if (message != null && message.contains("device is lost")) {
      // wgpu may refuse a call for that reason before its callback has said so.
      lose(message.strip());
    }
    if (lost()) {
      throw new GpuException(
          GpuException.Kind.DEVICE_LOST,
          "the device is lost; close this Gpu and open another\n" + loss.message);
    }
    if (message != null) {
      // wgpu-native reports most failed allocations as validation errors.
      boolean memory =
          (int) errors.value == ErrorType.OUT_OF_MEMORY.value()
              || message.contains("Not enough memory");
      throw new GpuException(
          memory ? GpuException.Kind.OUT_OF_MEMORY : GpuException.Kind.OTHER,
          ErrorAdvice.explain(message.strip()));
    }
  }

  /** Gives the device up, for a loss that wgpu itself has not noticed. */
  public void lose(String reason) {
    loss.heard(0, 0, reason);
  }

  /** Whether the device is lost. Submitting to it, or polling it, would then abort. */
  public boolean lost() {
    return loss.message != null;
  }

  /** Releases the device, after the work that was submitted to it. */
  public void release() {
    Wgpu.QUEUE_RELEASE.call(queue);
    Wgpu.DEVICE_RELEASE.call(handle);
    unregister();
  }

  private void unregister() {
    Callbacks.unregister(errors.userdata);
    Callbacks.unregister(loss.userdata);
  }
}
