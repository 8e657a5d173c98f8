package dev.shadegrown.runtime.device;

import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.ArrayList;
import java.util.List;

/**
 * The native buffers of closed {@link GpuBuffer}s, kept for the next of the same shape. A driver
 * takes as long to allocate and free a large buffer as to upload it; small ones wgpu pools itself.
 */
final class BufferPool {
  private static final long SMALLEST = 4 << 20;
  private static final long BUDGET_BYTES = 256 << 20;

  record Shape(String label, long size, int usage) {}

  private record Spare(Shape shape, long handle) {}

  private final Device device;
  private final List<Spare> spares = new ArrayList<>();
  private long bytes;

  BufferPool(Device device) {
    this.device = device;
  }

  /** A buffer with whatever was left in it, or 0 if there is none. */
  long take(Shape shape) {
    for (int i = spares.size() - 1; i >= 0 && worthKeeping(shape); i--) {
      if (spares.get(i).shape.equals(shape)) {
        bytes -= shape.size;
        return spares.remove(i).handle;
      }
    }
    return 0;
  }

  /** A new buffer, for which the spare ones make way if the device is full. */
  long create(Shape shape) {
    try {
      return device.buffer(shape.label, shape.size, shape.usage, false);
    } catch (GpuException refused) {
      if (refused.kind() != GpuException.Kind.OUT_OF_MEMORY || spares.isEmpty()) {
        throw refused;
      }
      release();
      return create(shape);
    }
  }

  /** Keeps or releases a buffer. Commands run in order, so those that still use it are safe. */
  void give(Shape shape, long handle) {
    if (worthKeeping(shape)) {
      spares.add(new Spare(shape, handle));
      bytes += shape.size;
      trim(BUDGET_BYTES);
    } else {
      Wgpu.BUFFER_RELEASE.call(handle);
    }
  }

  void release() {
    trim(0);
  }

  private static boolean worthKeeping(Shape shape) {
    return shape.size >= SMALLEST
        && shape.size <= BUDGET_BYTES
        && (shape.usage & BufferMemory.GENERAL) == BufferMemory.GENERAL;
  }

  private void trim(long budget) {
    while (bytes > budget) {
      Spare oldest = spares.removeFirst();
      bytes -= oldest.shape.size;
      Wgpu.BUFFER_RELEASE.call(oldest.handle);
    }
  }
}
