package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.internal.WrittenWgsl;

/** Names the fix for those of wgpu's errors that a correct program can meet. */
final class ErrorAdvice {
  private ErrorAdvice() {}

  /** The message, after its fix if there is one. */
  static String explain(String message) {
    if (message.contains("FXC D3DCompile error")) {
      return "FXC, the shader compiler that comes with Windows, refused this shader. It cannot"
          + " compile a local array of 4,096 elements or more, nor some arrays inside"
          + " structs. Put "
          + Dxc.FILE
          + " from Microsoft's DirectX Shader Compiler, 1.8.2502 or later, in a folder on the PATH,"
          + " or install a GPU driver that has Vulkan\n"
          + message;
    }
    if (message.contains("inter-stage components")) {
      return "wgpu-native passes at most 60 numbers from a vertex entry to a fragment entry, such"
          + " as 15 Vec4 or 20 Vec3, on any device; use smaller vectors, or compute some of"
          + " them in the fragment entry\n"
          + message;
    }
    if (message.contains(WrittenWgsl.POINTER_TO_PART)) {
      return WrittenWgsl.POINTER_TO_PART_ADVICE + "\n" + message;
    }
    if (message.contains(WrittenWgsl.WORKGROUP_MEMORY)) {
      return "with these constants, the shader needs more workgroup memory than this Gpu's"
          + " maxComputeWorkgroupStorageSize; use smaller ones";
    }
    return message;
  }
}
