package dev.shadegrown.runtime.wgpu;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Finds Direct3D's newer shader compiler. Without it wgpu takes FXC, which is part of Windows and
 * refuses some valid shaders.
 */
final class Dxc {
  static final String FILE = "dxcompiler.dll";

  /** 1.8.2502, the first that signs its output with no second library, as wgpu expects. */
  private static final long OLDEST = 1L << 48 | 8L << 32 | 2502L << 16;

  private static final int VERSION_SIGNATURE = 0xFEEF04BD;

  /** A library's version is among its resources, which only its relocations follow. */
  private static final int TAIL_BYTES = 1 << 20;

  private Dxc() {}

  /** The first copy that is new enough, on the {@code PATH} or else in the Vulkan SDK. */
  static @Nullable String find(@Nullable String path, @Nullable String vulkanSdk) {
    String folders =
        path + (vulkanSdk == null ? "" : File.pathSeparator + new File(vulkanSdk, "Bin"));
    for (String folder : folders.split(File.pathSeparator, -1)) {
      File library = new File(folder.replace("\"", ""), FILE);
      // A relative entry would load code from whatever folder the program was started in.
      if (library.isAbsolute() && library.isFile() && version(library) >= OLDEST) {
        return library.getPath();
      }
    }
    return null;
  }

  private static long version(File library) {
    try (var file = new RandomAccessFile(library, "r")) {
      byte[] tail = new byte[(int) Math.min(file.length(), TAIL_BYTES)];
      file.seek(file.length() - tail.length);
      file.readFully(tail);
      ByteBuffer bytes = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN);
      for (int at = tail.length - 16; at >= 0; at--) {
        if (bytes.getInt(at) == VERSION_SIGNATURE) {
          return Long.rotateLeft(bytes.getLong(at + 8), 32);
        }
      }
      return 0;
    } catch (IOException unreadable) {
      return 0;
    }
  }
}
