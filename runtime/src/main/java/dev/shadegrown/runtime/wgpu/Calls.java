package dev.shadegrown.runtime.wgpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shadegrown.runtime.wgpu.DeviceStructs.DeviceDescriptor;
import dev.shadegrown.runtime.wgpu.DeviceStructs.RequestDeviceCallbackInfo;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;

/**
 * The functions of wgpu-native that take or return floats, or take structs by value. Each handle
 * has a class of its own, so that it is linked only if it is used.
 */
public final class Calls {
  /** Every callback-info struct: five words. */
  private static final MemoryLayout CALLBACK_INFO =
      MemoryLayout.structLayout(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);

  private Calls() {}

  private static final class RequestDevice {
    static final MethodHandle HANDLE =
        link(
            "wgpuAdapterRequestDevice",
            FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, CALLBACK_INFO));
  }

  private static final class MapAsync {
    static final MethodHandle HANDLE =
        link(
            "wgpuBufferMapAsync",
            FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, CALLBACK_INFO));
  }

  private static final class OnWorkDone {
    static final MethodHandle HANDLE =
        link("wgpuQueueOnSubmittedWorkDone", FunctionDescriptor.ofVoid(JAVA_LONG, CALLBACK_INFO));
  }

  private static final class SetViewport {
    static final MethodHandle HANDLE =
        link(
            "wgpuRenderPassEncoderSetViewport",
            FunctionDescriptor.ofVoid(
                JAVA_LONG, JAVA_FLOAT, JAVA_FLOAT, JAVA_FLOAT, JAVA_FLOAT, JAVA_FLOAT, JAVA_FLOAT));
  }

  private static final class TimestampPeriod {
    static final MethodHandle HANDLE =
        link("wgpuQueueGetTimestampPeriod", FunctionDescriptor.of(JAVA_FLOAT, JAVA_LONG));
  }

  private static final class PushDebugGroup {
    static final FunctionDescriptor WITH_TEXT =
        FunctionDescriptor.ofVoid(JAVA_LONG, MemoryLayout.structLayout(JAVA_LONG, JAVA_LONG));
    static final MethodHandle ENCODER = link("wgpuCommandEncoderPushDebugGroup", WITH_TEXT);
    static final MethodHandle PASS = link("wgpuRenderPassEncoderPushDebugGroup", WITH_TEXT);
  }

  /** Opens a debug group in a command encoder, or with {@code inPass} in a render pass. */
  public static void pushDebugGroup(long encoder, boolean inPass, String name) {
    byte[] text = name.getBytes(UTF_8);
    ByteBuffer bytes = Memory.allocate(text.length + 1).put(0, text);
    MemorySegment view = MemorySegment.ofArray(new long[] {Memory.address(bytes), text.length});
    try {
      (inPass ? PushDebugGroup.PASS : PushDebugGroup.ENCODER).invokeExact(encoder, view);
    } catch (Throwable failure) {
      throw unchecked(failure);
    } finally {
      Reference.reachabilityFence(bytes);
    }
  }

  static void requestDevice(
      long adapter, DeviceDescriptor descriptor, RequestDeviceCallbackInfo callback) {
    try {
      RequestDevice.HANDLE.invokeExact(adapter, descriptor.address(), callback.segment());
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  static void mapAsync(long buffer, long mode, long size, MemorySegment callback) {
    try {
      MapAsync.HANDLE.invokeExact(buffer, mode, 0L, size, callback);
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  static void onWorkDone(long queue, MemorySegment callback) {
    try {
      OnWorkDone.HANDLE.invokeExact(queue, callback);
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  /** Sets a render pass's viewport from x, y, width, height, least and greatest depth. */
  public static void setViewport(long pass, float[] box) {
    try {
      SetViewport.HANDLE.invokeExact(pass, box[0], box[1], box[2], box[3], box[4], box[5]);
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  /** The nanoseconds in one tick of a timestamp. */
  public static float timestampPeriod(long queue) {
    try {
      return (float) TimestampPeriod.HANDLE.invokeExact(queue);
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  /** Links a function; for those that Java calls rarely, or from one place. */
  @SuppressWarnings("restricted")
  public static MethodHandle link(String symbol, FunctionDescriptor descriptor) {
    return Linker.nativeLinker().downcallHandle(NativeLibrary.function(symbol), descriptor);
  }

  /** What to throw for a method handle's failure, which is never a checked exception. */
  public static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof RuntimeException runtime
        ? runtime
        : new IllegalStateException(failure);
  }
}
