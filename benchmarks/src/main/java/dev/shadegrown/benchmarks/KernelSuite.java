package dev.shadegrown.benchmarks;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Generated kernels, checks on, against hand-written WGSL that C runs. */
final class KernelSuite {
  private final Bench bench;
  private final Gpu gpu;
  private final List<Double> speeds = new ArrayList<>();

  private KernelSuite(Bench bench) {
    this.bench = bench;
    gpu = bench.gpu();
  }

  static void run(Bench bench) {
    KernelSuite suite = new KernelSuite(bench);
    suite.lines();
    suite.grids();
    suite.arrays();
    suite.sparse();
    suite.ported();
    suite.speeds.add(DrawSuite.mesh(bench));
    suite.mean("geometric mean of these " + suite.speeds.size(), Double.POSITIVE_INFINITY);
    suite.mean("the same, with no speed counted above 1", 1);
  }

  private void mean(String name, double most) {
    double log =
        speeds.stream()
            .mapToDouble(speed -> Math.log(Math.min(speed, most)))
            .average()
            .orElseThrow();
    Bench.row(name, "", "hand-written WGSL", "", Math.exp(log));
  }

  private void lines() {
    int n = bench.size(1 << 27, 1 << 22);
    try (var x = gpu.buffer(Bench.floats(n));
        var y = gpu.buffer(float[].class, n)) {
      var saxpy = Kernels_SaxpyGpu.bind(gpu, 0.5f, x, y);
      compare("saxpy", Float.floatToIntBits(0.5f), 1024, n / 1024 / 1024, () -> saxpy.run(n), x, y);
    }
    int bodies = bench.size(1 << 17, 1 << 11);
    try (var places = gpu.buffer(Vec4[].class, MemorySegment.ofArray(Bench.floats(4 * bodies)));
        var pulls = gpu.buffer(Vec4[].class, bodies)) {
      var pull = Kernels_BodiesGpu.bind(gpu, bodies, places, pulls);
      compare("bodies", bodies, bodies / 128, 1, () -> pull.run(bodies), places, pulls);
    }
    int groups = bench.size(2048, 16);
    try (var values = gpu.buffer(new Random(1).ints(n).toArray());
        var bins = gpu.buffer(int[].class, 256)) {
      var histogram = Kernels_HistogramGpu.bind(gpu, values, bins);
      compare("histogram", n, groups, 1, () -> histogram.count(groups), values, bins);
    }
    int count = bench.size(16_000_000, 256_000);
    try (var hashes = gpu.buffer(int[].class, count)) {
      var hash = Kernels_HashGpu.bind(gpu, hashes);
      compare("hash", count, count / 256, 1, () -> hash.run(count), hashes);
    }
  }

  private void grids() {
    int side = bench.size(4096, 256);
    // In software, a dispatch of under a millisecond runs on one thread or on all, by chance.
    int wide = bench.size(4096, 1024);
    try (var input = gpu.buffer(Bench.floats(wide * wide));
        var output = gpu.buffer(float[].class, wide * wide);
        var cells = gpu.buffer(new Random(2).ints((long) wide * wide, 0, 2).toArray());
        var next = gpu.buffer(int[].class, wide * wide);
        var spheres =
            gpu.buffer(
                IntStream.range(0, 16)
                    .mapToObj(i -> new Vec4(i % 4 - 1.5f, (i >> 2) - 1.5f, 4 + i % 3, 0.45f))
                    .toArray(Vec4[]::new))) {
      var product = Kernels_ProductGpu.bind(gpu, side, input, input, output);
      compare(
          "product",
          side,
          side / 16,
          side / 16,
          () -> product.multiply(side / 16, side / 16),
          input,
          input,
          output);
      var blur = Kernels_BlurGpu.bind(gpu, wide, input, output);
      compare("blur", wide, wide / 32, wide / 32, () -> blur.run(wide, wide), input, output);
      var life = Kernels_LifeGpu.bind(gpu, wide, cells, next);
      compare("life", wide, wide / 32, wide / 32, () -> life.run(wide, wide), cells, next);
      var mandelbrot = Kernels_MandelbrotGpu.bind(gpu, side, output);
      compare("mandelbrot", side, side / 8, side / 8, () -> mandelbrot.run(side, side), output);
      var march = Kernels_MarchGpu.bind(gpu, side, output);
      compare("march", side, side / 8, side / 8, () -> march.run(side, side), output);
      var trace = Kernels_TraceGpu.bind(gpu, side, spheres, output);
      compare("trace", side, side / 8, side / 8, () -> trace.run(side, side), spheres, output);
    }
  }

  private void arrays() {
    int n = bench.size(2048, 256);
    int side = bench.size(256, 128);
    int cells = side * side * side;
    try (var input = gpu.buffer(Bench.floats(cells));
        var output = gpu.buffer(float[].class, cells)) {
      var plain = DataKernels_PlainGpu.bind(gpu, n, input, input, output);
      compare("plain", n, n / 32, n / 8, () -> plain.run(n, n), input, input, output);
      var heat = DataKernels_HeatGpu.bind(gpu, side, input, output);
      compare(
          "heat",
          side,
          side / 32,
          side * side / 32,
          () -> heat.run(side, side, side),
          input,
          output);
    }
    int count = bench.size(1 << 23, 1 << 20);
    MemorySegment noise = MemorySegment.ofArray(Bench.floats(8 * count));
    try (var particles = gpu.buffer(DataKernels.Particle[].class, noise);
        var source = gpu.buffer(byte[].class, noise.asSlice(0, 4L * count));
        var bright = gpu.buffer(byte[].class, 4 * count)) {
      var fall = DataKernels_FallGpu.bind(gpu, 0.1f, particles);
      compare(
          "particles",
          Float.floatToIntBits(0.1f),
          count / 256,
          1,
          () -> fall.run(count),
          particles);
      var brighten = DataKernels_BrightenGpu.bind(gpu, 23, source, bright);
      compare("brighten", 23, count / 256, 1, () -> brighten.run(4 * count), source, bright);
    }
  }

  private void ported() {
    int side = bench.size(4096, 1536);
    int n = side * side;
    try (var input = gpu.buffer(Bench.floats(n));
        var output = gpu.buffer(float[].class, n);
        var points = gpu.buffer(Vec2[].class, MemorySegment.ofArray(Bench.floats(n / 8)));
        var centres = gpu.buffer(Vec2[].class, MemorySegment.ofArray(Bench.floats(500)));
        var counts = gpu.buffer(int[].class, 250)) {
      var tone = PortedKernels_ToneGpu.bind(gpu, 0.45f, input, output);
      compare("tone", Float.floatToIntBits(0.45f), n / 1024, 1, () -> tone.run(n), input, output);
      var warp = PortedKernels_WarpGpu.bind(gpu, side, input, output);
      compare("warp", side, side / 32, side / 32, () -> warp.run(side, side), input, output);
      var tree = PortedKernels_TreeGpu.bind(gpu, input, output);
      compare("tree", n, n / 512, 1, () -> tree.add(n / 512), input, output);
      var nearest = PortedKernels_NearestGpu.bind(gpu, points, centres, counts);
      compare(
          "nearest", n / 16, n / 16 / 128, 1, () -> nearest.run(n / 16), points, centres, counts);
    }
  }

  /** A matrix with 1 to 15 entries in each row, near its diagonal. */
  private void sparse() {
    int rows = bench.size(1 << 22, 1 << 18);
    Random random = new Random(4);
    int[] offsets = random.ints(rows + 1, 1, 16).toArray();
    offsets[0] = 0;
    Arrays.parallelPrefix(offsets, Integer::sum);
    int[] places = new int[offsets[rows]];
    for (int row = 0; row < rows; row++) {
      for (int k = offsets[row]; k < offsets[row + 1]; k++) {
        places[k] = (row + random.nextInt(1000)) % rows;
      }
    }
    try (var starts = gpu.buffer(offsets);
        var columns = gpu.buffer(places);
        var values = gpu.buffer(Bench.floats(places.length));
        var x = gpu.buffer(Bench.floats(rows));
        var y = gpu.buffer(float[].class, rows)) {
      var product = DataKernels_SparseGpu.bind(gpu, starts, columns, values, x, y);
      compare(
          "sparse", rows, rows / 128, 1, () -> product.run(rows), starts, columns, values, x, y);
    }
  }

  /** Runs both once on the same data and compares the last buffer, then times them. */
  private void compare(
      String name, int uniform, int x, int y, Runnable ours, GpuBuffer<?>... buffers) {
    Baseline c = bench.c();
    List<MemorySegment> theirs =
        new ArrayList<>(List.of(c.buffer(MemorySegment.ofArray(new int[] {uniform}))));
    Arrays.stream(buffers).forEach(buffer -> theirs.add(c.buffer(bytes(buffer))));
    MemorySegment kernel = c.kernel(name, theirs, 0);
    ours.run();
    c.call("run_kernel", kernel, x, y, 1);
    MemorySegment actual = bytes(buffers[buffers.length - 1]);
    MemorySegment expected = c.read(theirs.getLast(), actual.byteSize());
    Bench.check(
        Set.of("histogram", "hash", "life", "brighten").contains(name)
            ? actual.mismatch(expected) < 0
            : close(actual, expected),
        name);
    long start = System.nanoTime();
    c.call("run_kernel", kernel, x, y, 1);
    int repeats = Math.clamp(30_000_000 / (System.nanoTime() - start), 1, 200);
    double[] seconds =
        Bench.race(
            () -> {
              for (int i = 0; i < repeats; i++) {
                ours.run();
              }
              gpu.finish();
            },
            () -> c.call("run_kernel", kernel, x, y, repeats));
    Bench.row(name, seconds[0] / repeats, "hand-written WGSL", seconds[1] / repeats);
    speeds.add(seconds[1] / seconds[0]);
    c.call("release_job", kernel);
    theirs.forEach(buffer -> c.call("release", buffer));
  }

  static MemorySegment bytes(GpuBuffer<?> buffer) {
    MemorySegment bytes = Baseline.allocate(buffer.byteSize());
    buffer.readBytes(0, bytes);
    return bytes;
  }

  /** Compares in the mean, since rounding may send a single ray or orbit another way. */
  private static boolean close(MemorySegment actual, MemorySegment expected) {
    double error = 0;
    double total = 0;
    for (long i = 0; i < actual.byteSize() / 4; i++) {
      error += Math.abs(actual.getAtIndex(JAVA_FLOAT, i) - expected.getAtIndex(JAVA_FLOAT, i));
      total += Math.abs(expected.getAtIndex(JAVA_FLOAT, i));
    }
    return error < 1e-3 * total;
  }
}
