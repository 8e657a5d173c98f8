package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.runtime.wgpu.DeviceStructs.InstanceDescriptor;
import dev.shadegrown.runtime.wgpu.DeviceStructs.InstanceExtras;
import dev.shadegrown.runtime.wgpu.Enums.BackendType;
import dev.shadegrown.runtime.wgpu.Enums.Dx12Compiler;
import dev.shadegrown.runtime.wgpu.Enums.DxcMaxShaderModel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The process's one wgpu instance, since handles of two instances abort when mixed. */
public final class Instance {

  /** Vulkan, Metal and Direct3D 12. OpenGL is slow to start and lacks much of WebGPU. */
  private static final int BACKENDS = 1 | 4 | 8;

  /**
   * Whether labels and debug groups go to the driver, for a graphics debugger to show. RenderDoc
   * sets the variable for what it launches.
   */
  public static final boolean DEBUG =
      Boolean.getBoolean("shadegrown.debug")
          || "1".equals(System.getenv("ENABLE_VULKAN_RENDERDOC_CAPTURE"));

  private static final int DEBUG_FLAG = 1;

  private static final int MAX_ADAPTERS = 1024;

  private static @Nullable Instance instance;

  private final long handle;
  private final List<NativeAdapter> adapters = new ArrayList<>();

  private Instance(@Nullable String dxc) {
    Scratch scratch = new Scratch();
    InstanceDescriptor descriptor = scratch.begin(InstanceDescriptor.class);
    InstanceExtras extras = descriptor.newNextInChain(InstanceExtras.class).backends(BACKENDS);
    if (DEBUG) {
      extras.flags(DEBUG_FLAG);
    }
    if (dxc != null) {
      extras
          .dx12ShaderCompiler(Dx12Compiler.DXC)
          .dxcPath(dxc)
          .dxcMaxShaderModel(DxcMaxShaderModel.V6_7);
    }
    handle = Wgpu.CREATE_INSTANCE.call(descriptor.address());
    // Asking for the count first would enumerate the drivers twice.
    ByteBuffer found = Memory.allocate(MAX_ADAPTERS * 8);
    long count = Wgpu.INSTANCE_ENUMERATE_ADAPTERS.call(handle, 0, Memory.address(found));
    for (int i = 0; i < count; i++) {
      adapters.add(new NativeAdapter(found.getLong(i * 8), scratch));
    }
  }

  /** Loads wgpu-native and finds the adapters, on the first call. */
  public static synchronized Instance get() {
    if (instance == null) {
      NativeLibrary.load();
      String dxc =
          NativeLibrary.PLATFORM.startsWith("windows")
              ? Dxc.find(System.getenv("PATH"), System.getenv("VULKAN_SDK"))
              : null;
      instance = new Instance(dxc);
      // wgpu drops Direct3D if DXC does not load, as one for another processor does not.
      if (dxc != null
          && instance.adapters.stream()
              .noneMatch(adapter -> adapter.backend == BackendType.D3D12)) {
        instance = new Instance(null);
      }
    }
    return instance;
  }

  /** The native instance. */
  public long handle() {
    return handle;
  }

  /** Every adapter, in the drivers' order; they live as long as the process. */
  public List<NativeAdapter> adapters() {
    return Collections.unmodifiableList(adapters);
  }

  /** How many objects of each kind wgpu holds, over all devices. */
  public Map<String, Long> objectCounts() {
    GlobalReport report = new Scratch().begin(GlobalReport.class);
    Wgpu.GENERATE_REPORT.call(handle, report.address());
    return report.allocated();
  }
}
