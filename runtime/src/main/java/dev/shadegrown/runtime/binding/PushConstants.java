package dev.shadegrown.runtime.binding;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.ScalarType;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.runtime.Feature;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Enums.BackendType;
import dev.shadegrown.runtime.wgpu.NativeAdapter;

/**
 * A draw's parameters as push constants, which spares it an upload and a bind group command. The
 * parameters' binding stays in the layout, unread, so draws and dispatches share their bind groups.
 */
final class PushConstants {
  private static final int VERTEX_AND_FRAGMENT = 1 | 2;

  private PushConstants() {}

  /** WebGPU's bits of the stages to which draws push these parameters; 0 if they cannot. */
  static int stages(LogicalDevice device, BindEntry params) {
    return fit(device, params) ? LayoutEntry.visibility(params) & VERTEX_AND_FRAGMENT : 0;
  }

  private static boolean fit(LogicalDevice device, BindEntry params) {
    NativeAdapter adapter = device.traits.adapter();
    // The other backends imitate push constants, and have not been tried.
    return adapter.backend == BackendType.VULKAN
        && device.features.contains(Feature.PUSH_CONSTANTS)
        && requireNonNull(params.minBindingSize()) <= adapter.maxPushConstantSize
        && isAllowed(requireNonNull(params.layout()));
  }

  /** Vulkan indexes an array there only uniformly, and needs a feature for 16 bits. */
  private static boolean isAllowed(TypeLayout type) {
    if (type instanceof TypeLayout.Struct struct) {
      for (TypeLayout.Member member : struct.members()) {
        if (!isAllowed(member.type())) {
          return false;
        }
      }
      return true;
    }
    return type instanceof TypeLayout.Matrix
        || type instanceof TypeLayout.Enumeration
        || (type instanceof TypeLayout.Scalar scalar && scalar.type() != ScalarType.F16)
        || (type instanceof TypeLayout.Vector vector && vector.type() != ScalarType.F16);
  }

  /** The module with its parameters declared as push constants. */
  static String declare(String wgsl, BindEntry params) {
    String binding =
        "@group(" + params.group() + ") @binding(" + params.binding() + ") var<uniform>";
    return wgsl.replace(binding, "var<push_constant>");
  }
}
