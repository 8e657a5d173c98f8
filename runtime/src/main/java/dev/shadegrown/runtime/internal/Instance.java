package dev.shadegrown.runtime.internal;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The process's one wgpu instance, since handles of two instances abort when mixed. */
public final class Instance {
  private static final int INSTANCE_EXTRAS = 0x00030006;

  /** Vulkan, Metal and Direct3D 12. OpenGL is slow to start and lacks much of WebGPU. */
  private static final int BACKENDS = 1 | 4 | 8;

  private static final int MAX_ADAPTERS = 1024;

  private static @Nullable Instance instance;

  private final long handle;
  private final List<NativeAdapter> adapters = new ArrayList<>();

  private Instance() {
    NativeLibrary.load();
    Scratch scratch = new Scratch();
    Struct descriptor = scratch.begin("InstanceDescriptor");
    Struct extras = descriptor.point("nextInChain", "InstanceExtras").set("backends", BACKENDS);
    extras.at("chain").set("sType", INSTANCE_EXTRAS);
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
      instance = new Instance();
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
    Struct report = new Scratch().begin("GlobalReport");
    Wgpu.GENERATE_REPORT.call(handle, report.address());
    Struct hub = report.at("hub");
    Map<String, Long> counts = new LinkedHashMap<>();
    for (String kind : hub.fields()) {
      counts.put(kind, hub.at(kind).get("numAllocated"));
    }
    return counts;
  }
}
