package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.workgroupBarrier;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.GlobalId;
import dev.shadegrown.LocalIndex;
import dev.shadegrown.NumWorkgroups;
import dev.shadegrown.Shader;
import dev.shadegrown.Workgroup;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** Counts the bytes of a file: atomics, workgroup memory and a barrier. */
public final class Histogram {
  static final int BINS = 256;

  private Histogram() {}

  /**
   * Each workgroup counts in its own fast memory and adds its totals at the end, so that few
   * invocations ever wait for the same counter.
   */
  @Shader
  record Count(byte[] data, AtomicIntegerArray totals) {
    @ComputeEntry(workgroupSize = BINS)
    void run(
        @GlobalId int first,
        @LocalIndex int bin,
        @NumWorkgroups int groups,
        @Workgroup(BINS) AtomicIntegerArray counts) {
      for (int i = first; i < data.length; i += groups * BINS) {
        counts.incrementAndGet(Byte.toUnsignedInt(data[i]));
      }
      workgroupBarrier();
      totals.addAndGet(bin, counts.get(bin));
    }
  }

  static int[] count(Gpu gpu, byte[] data) {
    try (GpuBuffer<byte[]> bytes = gpu.buffer(data);
        GpuBuffer<int[]> totals = gpu.buffer(new int[BINS])) {
      Histogram_CountGpu.bind(gpu, bytes, totals)
          .dispatchRun(Math.clamp(data.length / (64 * BINS), 1, 1024));
      return totals.read();
    }
  }

  /** Bytes that pile up around 128. */
  static byte[] bellCurve(int length) {
    Random random = new Random(1);
    byte[] data = new byte[length];
    for (int i = 0; i < length; i++) {
      data[i] = (byte) Math.round(random.nextGaussian(128, 32));
    }
    return data;
  }

  /** Charts the file that is named, or else random bytes. */
  public static void main(String[] args) throws IOException {
    byte[] data = args.length > 0 ? Files.readAllBytes(Path.of(args[0])) : bellCurve(1 << 22);
    try (Gpu gpu = Gpu.open()) {
      int[] counts = count(gpu, data);
      int[] rows = new int[16];
      Arrays.setAll(rows, row -> Arrays.stream(counts, 16 * row, 16 * row + 16).sum());
      int longest = Math.max(1, Arrays.stream(rows).max().orElseThrow());
      for (int row = 0; row < rows.length; row++) {
        System.out.printf(
            "%x0-%<xf %10d %s%n", row, rows[row], "#".repeat((int) (60L * rows[row] / longest)));
      }
    }
  }
}
