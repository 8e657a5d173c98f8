package dev.shadegrown.benchmarks;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.shadegrown.*;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The work around kernels, against plain C on the same library. */
final class HostSuite {
  private static final int BATCH = 250;

  private HostSuite() {}

  /** A record of a size that real programs have. */
  record Particle(Vec3 position, float mass, Vec3 velocity, int kind) {}

  @Shader
  record Drift(Particle[] particles) {
    @ComputeEntry
    void run(@Index int i) {
      Particle p = particles[i];
      particles[i] = new Particle(p.position().add(p.velocity()), p.mass(), p.velocity(), p.kind());
    }
  }

  static void run(Bench bench) {
    dispatches(bench);
    reads(bench);
    floats(bench);
    records(bench);
  }

  private static void dispatches(Bench bench) {
    Gpu gpu = bench.gpu();
    Baseline c = bench.c();
    int count = bench.size(10_000, 2_000);
    float[] ones = new float[64];
    Arrays.fill(ones, 1);
    GpuBuffer<float[]> y = gpu.buffer(new float[64]);
    var saxpy = Kernels_SaxpyGpu.bind(gpu, 0f, gpu.buffer(ones), y);
    List<MemorySegment> buffers =
        List.of(
            c.buffer(Baseline.allocate(BATCH * Baseline.SLOT)),
            c.buffer(MemorySegment.ofArray(ones)),
            c.buffer(Baseline.allocate(256)));
    MemorySegment plain = c.kernel("step", buffers, 0);
    MemorySegment ring = c.kernel("step", buffers, 4);
    Runnable[] contenders = {
      () -> {
        for (int i = 0; i < count; i++) {
          saxpy.a(i % 7).run(64);
        }
        gpu.finish();
      },
      () -> c.call("dispatch_each", plain, count),
      () -> c.call("dispatch_batched", ring, count, BATCH)
    };
    Arrays.stream(contenders).forEach(Runnable::run);
    float sum = IntStream.range(0, count).map(i -> i % 7).sum();
    Bench.check(
        y.read()[63] == sum && c.read(buffers.get(2), 256).getAtIndex(JAVA_FLOAT, 63) == 2 * sum,
        "dispatches");
    double[] seconds = Bench.race(contenders);
    Bench.row("a small dispatch", seconds[0] / count, "straightforward C", seconds[1] / count);
    Bench.row("a small dispatch", seconds[0] / count, "best C", seconds[2] / count);
    Bench.row(
        "allocated in " + count + " dispatches", allocated(contenders[0]), "", "", Double.NaN);
  }

  /** The bytes that this thread allocates in a steady run: the least of a few. */
  static String allocated(Runnable work) {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 10; i++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      work.run();
      least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
    }
    return least + " bytes";
  }

  private static void reads(Bench bench) {
    Baseline c = bench.c();
    float[] data = Bench.floats(256);
    List<GpuBuffer<float[]>> ours =
        IntStream.range(0, 16).mapToObj(i -> bench.gpu().buffer(data)).toList();
    MemorySegment theirs =
        Baseline.pointers(
            IntStream.range(0, 16).mapToObj(i -> c.buffer(MemorySegment.ofArray(data))).toList());
    MemorySegment out = Baseline.allocate(16 * 1024);
    double[] seconds =
        Bench.race(
            () -> {
              List<CompletableFuture<float[]>> pending =
                  ours.stream().map(GpuBuffer::readAsync).toList();
              pending.forEach(read -> Bench.check(read.join()[255] == data[255], "reads"));
            },
            () -> c.call("read_small", theirs, out, 1024L, 16, 1),
            () -> c.call("read_small", theirs, out, 1024L, 16, 16));
    Bench.check(out.getAtIndex(JAVA_FLOAT, 16 * 256 - 1) == data[255], "reads");
    Bench.row("16 reads of 1 KiB", seconds[0], "C, a wait for each", seconds[1]);
    Bench.row("16 reads of 1 KiB", seconds[0], "best C", seconds[2]);
  }

  private static void floats(Bench bench) {
    Baseline c = bench.c();
    int mebibytes = bench.size(256, 64);
    float[] data = Bench.floats(mebibytes << 18);
    float[] back = new float[data.length];
    MemorySegment source = Baseline.copy(MemorySegment.ofArray(data));
    MemorySegment target = Baseline.allocate(source.byteSize());
    MemorySegment theirs = c.buffer(target);
    try (GpuBuffer<float[]> ours = bench.gpu().buffer(float[].class, data.length)) {
      double[] seconds =
          Bench.race(
              () -> {
                ours.write(data);
                bench.gpu().finish();
              },
              () -> c.call("upload", theirs, source, source.byteSize()),
              () -> ours.readInto(back),
              () -> c.call("download", theirs, target, source.byteSize()));
      Bench.check(Arrays.equals(data, back) && source.mismatch(target) < 0, "transfers");
      Bench.row(mebibytes + " MiB of floats up", seconds[0], "straightforward C", seconds[1]);
      Bench.row(mebibytes + " MiB of floats down", seconds[2], "straightforward C", seconds[3]);
    }
    c.call("release", theirs);
  }

  private static void records(Bench bench) {
    Baseline c = bench.c();
    Particle[] data =
        IntStream.range(0, 1_000_000)
            .mapToObj(i -> new Particle(new Vec3(i, 1, 2), 3, new Vec3(4, 5, -i), i))
            .toArray(Particle[]::new);
    MemorySegment bytes = Baseline.allocate(32L * data.length);
    ByteBuffer staging = bytes.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    MemorySegment theirs = c.buffer(bytes);
    Particle[][] back = new Particle[2][];
    try (GpuBuffer<Particle[]> ours = bench.gpu().buffer(Particle[].class, data.length)) {
      double[] seconds =
          Bench.race(
              () -> {
                ours.write(data);
                bench.gpu().finish();
              },
              () -> {
                staging.clear();
                for (Particle p : data) {
                  staging
                      .putFloat(p.position().x())
                      .putFloat(p.position().y())
                      .putFloat(p.position().z())
                      .putFloat(p.mass());
                  staging
                      .putFloat(p.velocity().x())
                      .putFloat(p.velocity().y())
                      .putFloat(p.velocity().z())
                      .putInt(p.kind());
                }
                c.call("upload", theirs, bytes, bytes.byteSize());
              },
              () -> back[0] = ours.read(),
              () -> {
                c.call("download", theirs, bytes, bytes.byteSize());
                staging.clear();
                back[1] = new Particle[data.length];
                Arrays.setAll(
                    back[1],
                    i ->
                        new Particle(
                            vector(staging),
                            staging.getFloat(),
                            vector(staging),
                            staging.getInt()));
              });
      Bench.check(Arrays.equals(data, back[0]) && Arrays.equals(data, back[1]), "records");
      Bench.row("1,000,000 records up", seconds[0], "a ByteBuffer loop, then C", seconds[1]);
      Bench.row("1,000,000 records down", seconds[2], "C, then a ByteBuffer loop", seconds[3]);
    }
  }

  private static Vec3 vector(ByteBuffer bytes) {
    return new Vec3(bytes.getFloat(), bytes.getFloat(), bytes.getFloat());
  }
}
