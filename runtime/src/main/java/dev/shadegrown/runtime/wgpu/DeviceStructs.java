package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.runtime.wgpu.Enums.AdapterType;
import dev.shadegrown.runtime.wgpu.Enums.BackendType;
import dev.shadegrown.runtime.wgpu.Enums.CallbackMode;
import dev.shadegrown.runtime.wgpu.Enums.Dx12Compiler;
import dev.shadegrown.runtime.wgpu.Enums.DxcMaxShaderModel;

/** The C structs that open an instance, an adapter and a device. */
public final class DeviceStructs {
  private DeviceStructs() {}

  public static final class InstanceDescriptor extends Struct<InstanceDescriptor> {
    InstanceDescriptor() {
      super(32);
    }

    public <T extends Struct<T>> T newNextInChain(Class<T> type) {
      return point(0, type);
    }
  }

  public static final class NativeLimits extends Struct<NativeLimits> {
    /** Leaves a limit at its default. */
    static final int UNDEFINED = -1;

    NativeLimits() {
      super(24, 0x00030002);
    }

    public int maxPushConstantSize() {
      return getInt(16);
    }

    public NativeLimits maxPushConstantSize(int value) {
      return putInt(16, value);
    }

    public NativeLimits maxNonSamplerBindings(int value) {
      return putInt(20, value);
    }
  }

  public static final class InstanceExtras extends Struct<InstanceExtras> {
    InstanceExtras() {
      super(88, 0x00030006);
    }

    public InstanceExtras backends(long value) {
      return putLong(16, value);
    }

    public InstanceExtras flags(long value) {
      return putLong(24, value);
    }

    public InstanceExtras dx12ShaderCompiler(Dx12Compiler value) {
      return putEnum(32, value);
    }

    public InstanceExtras dxcMaxShaderModel(DxcMaxShaderModel value) {
      return putEnum(64, value);
    }

    public InstanceExtras dxcPath(String value) {
      return putText(48, value);
    }
  }

  public static final class AdapterInfo extends Struct<AdapterInfo> {
    AdapterInfo() {
      super(88);
    }

    public String vendor() {
      return getText(8);
    }

    public String device() {
      return getText(40);
    }

    public String description() {
      return getText(56);
    }

    public BackendType backendType() {
      return getEnum(72, BackendType.values());
    }

    public AdapterType adapterType() {
      return getEnum(76, AdapterType.values());
    }
  }

  public static final class DeviceDescriptor extends Struct<DeviceDescriptor> {
    DeviceDescriptor() {
      super(144);
    }

    public DeviceDescriptor label(String value) {
      return putText(8, value);
    }

    public DeviceDescriptor requiredFeatures(int[] values) {
      return putInts(32, values);
    }

    public Limits newRequiredLimits() {
      return point(40, Limits.class);
    }

    public DeviceLostCallbackInfo deviceLostCallbackInfo() {
      return at(72, DeviceLostCallbackInfo.class);
    }

    public UncapturedErrorCallbackInfo uncapturedErrorCallbackInfo() {
      return at(112, UncapturedErrorCallbackInfo.class);
    }
  }

  public static final class DeviceLostCallbackInfo extends Struct<DeviceLostCallbackInfo> {
    DeviceLostCallbackInfo() {
      super(40);
    }

    public DeviceLostCallbackInfo mode(CallbackMode value) {
      return putEnum(8, value);
    }

    public DeviceLostCallbackInfo callback(long value) {
      return putLong(16, value);
    }

    /** Sets both userdata; {@link Callbacks} says why. */
    public DeviceLostCallbackInfo userdata(long value) {
      return putLong(24, value).putLong(32, value);
    }
  }

  public static final class UncapturedErrorCallbackInfo
      extends Struct<UncapturedErrorCallbackInfo> {
    UncapturedErrorCallbackInfo() {
      super(32);
    }

    public UncapturedErrorCallbackInfo callback(long value) {
      return putLong(8, value);
    }

    /** Sets both userdata; {@link Callbacks} says why. */
    public UncapturedErrorCallbackInfo userdata(long value) {
      return putLong(16, value).putLong(24, value);
    }
  }

  public static final class RequestDeviceCallbackInfo extends Struct<RequestDeviceCallbackInfo> {
    RequestDeviceCallbackInfo() {
      super(40);
    }

    public RequestDeviceCallbackInfo mode(CallbackMode value) {
      return putEnum(8, value);
    }

    public RequestDeviceCallbackInfo callback(long value) {
      return putLong(16, value);
    }

    /** Sets both userdata; {@link Callbacks} says why. */
    public RequestDeviceCallbackInfo userdata(long value) {
      return putLong(24, value).putLong(32, value);
    }
  }

  public static final class QueueWorkDoneCallbackInfo extends Struct<QueueWorkDoneCallbackInfo> {
    QueueWorkDoneCallbackInfo() {
      super(40);
    }

    public QueueWorkDoneCallbackInfo mode(CallbackMode value) {
      return putEnum(8, value);
    }

    public QueueWorkDoneCallbackInfo callback(long value) {
      return putLong(16, value);
    }

    /** Sets both userdata; {@link Callbacks} says why. */
    public QueueWorkDoneCallbackInfo userdata(long value) {
      return putLong(24, value).putLong(32, value);
    }
  }
}
