package dev.shadegrown.runtime.wgpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Asks Vulkan for its devices' UUIDs, since wgpu-native cannot tell two GPUs of one model apart.
 */
public final class VulkanUuids {
  private static final int MAX_DEVICES = 1024;
  private static final int VERSION_1_1 = 1 << 22 | 1 << 12;

  // The sType of each struct, and where it lies in one block of memory.
  private static final int INSTANCE_CREATE_INFO = 1;
  private static final int PROPERTIES_2 = 1000059001;
  private static final int ID_PROPERTIES = 1000071004;
  private static final int APPLICATION_AT = 0;
  private static final int CREATE_AT = 64;
  private static final int RESULT_AT = 128;
  private static final int ID_AT = 192;
  private static final int PROPERTIES_AT = 256;
  private static final int DEVICES_AT = 2048;

  private static @Nullable Map<String, List<UUID>> byName;

  private VulkanUuids() {}

  /** Those of the devices with this name, in the drivers' order. Vulkan must be in use. */
  public static synchronized List<UUID> of(String name) {
    if (byName == null) {
      ByteBuffer block = Memory.allocate(DEVICES_AT + 8 * MAX_DEVICES);
      try {
        byName = ask(block);
      } catch (Throwable failure) {
        throw Calls.unchecked(failure);
      } finally {
        Reference.reachabilityFence(block);
      }
    }
    return byName.getOrDefault(name, List.of());
  }

  /** The instance is kept, as wgpu's is: destroying one unloads drivers, which not all survive. */
  @SuppressWarnings("restricted")
  private static Map<String, List<UUID>> ask(ByteBuffer block) throws Throwable {
    String loader =
        NativeLibrary.PLATFORM.startsWith("windows") ? "vulkan-1.dll" : "libvulkan.so.1";
    SymbolLookup vulkan = SymbolLookup.libraryLookup(loader, Arena.global());
    FunctionDescriptor fallible = FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG);
    MethodHandle create = link(vulkan, "vkCreateInstance", fallible);
    MethodHandle enumerate = link(vulkan, "vkEnumeratePhysicalDevices", fallible);
    MethodHandle describe =
        link(
            vulkan,
            "vkGetPhysicalDeviceProperties2",
            FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG));

    long base = Memory.address(block);
    block.putInt(APPLICATION_AT + 44, VERSION_1_1);
    block.putInt(CREATE_AT, INSTANCE_CREATE_INFO).putLong(CREATE_AT + 24, base + APPLICATION_AT);
    block.putInt(PROPERTIES_AT, PROPERTIES_2).putLong(PROPERTIES_AT + 8, base + ID_AT);
    block.putInt(ID_AT, ID_PROPERTIES);
    if ((int) create.invokeExact(base + CREATE_AT, 0L, base + RESULT_AT) < 0) {
      return Map.of();
    }
    long instance = block.getLong(RESULT_AT);
    block.putInt(RESULT_AT, MAX_DEVICES);
    if ((int) enumerate.invokeExact(instance, base + RESULT_AT, base + DEVICES_AT) < 0) {
      return Map.of();
    }
    Map<String, List<UUID>> found = new HashMap<>();
    for (int i = 0; i < block.getInt(RESULT_AT); i++) {
      describe.invokeExact(block.getLong(DEVICES_AT + 8 * i), base + PROPERTIES_AT);
      String name = Memory.text(base + PROPERTIES_AT + 36, 256).split("\0", 2)[0];
      ByteBuffer uuid = block.slice(ID_AT + 16, 16).order(ByteOrder.BIG_ENDIAN);
      found
          .computeIfAbsent(name, _ -> new ArrayList<>())
          .add(new UUID(uuid.getLong(), uuid.getLong()));
    }
    return found;
  }

  @SuppressWarnings("restricted")
  private static MethodHandle link(SymbolLookup library, String name, FunctionDescriptor type) {
    return Linker.nativeLinker().downcallHandle(library.find(name).orElseThrow(), type);
  }
}
