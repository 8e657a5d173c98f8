package dev.shadegrown.benchmarks;

import dev.shadegrown.runtime.Gpu;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The obvious program for three jobs, from arrays on the host to arrays on the host, on each peer.
 */
final class PeerSuite {
  static final int STEPS = 1000;
  static final int HASH_RUNS = 50;

  /** The jobs, each with its kernels already compiled. */
  interface Peer {
    int[] STEP_FACTORS = IntStream.range(0, STEPS).map(step -> step % 7).toArray();

    /** Adds each step's factor times {@code x} to {@code y}. */
    void steps(float[] x, float[] y);

    /** Adds {@code 2 * x} to {@code y}, once. */
    void arrays(float[] x, float[] y);

    /** Computes the hashes many times over, so that the kernel is the work. */
    void hashes(int[] out);
  }

  private record Ours(Gpu gpu) implements Peer {
    @Override
    public void steps(float[] xs, float[] ys) {
      try (var x = gpu.buffer(xs);
          var y = gpu.buffer(ys)) {
        var saxpy = Kernels_SaxpyGpu.bind(gpu, 0f, x, y);
        for (int step = 0; step < STEPS; step++) {
          saxpy.a(step % 7).run(ys.length);
        }
        y.readInto(ys);
      }
    }

    @Override
    public void arrays(float[] x, float[] y) {
      gpu.run(new Kernels.Saxpy(2f, x, y), y.length);
    }

    @Override
    public void hashes(int[] out) {
      try (var hashes = gpu.buffer(int[].class, out.length)) {
        var hash = Kernels_HashGpu.bind(gpu, hashes);
        for (int run = 0; run < HASH_RUNS; run++) {
          hash.run(out.length);
        }
        hashes.readInto(out);
      }
    }
  }

  private PeerSuite() {}

  static void run(Bench bench) {
    int count = bench.size(1 << 24, 1 << 22);
    int hashes = bench.size(1 << 23, 1 << 15);
    Map<String, Peer> peers = new LinkedHashMap<>();
    peers.put("", new Ours(bench.gpu()));
    peers.put("club.doki7:webgpu", new BindingPeer());
    if (AparapiPeer.available()) {
      peers.put("Aparapi", new AparapiPeer());
    } else {
      Bench.row("all jobs", "", "Aparapi did not run: no OpenCL device", "", Double.NaN);
    }
    Map<String, Double> python = Resources.python("wgpu", STEPS, count, hashes);
    float[] small = ones(64);
    float[] large = ones(count);
    float total = 1f + IntStream.range(0, STEPS).map(step -> step % 7).sum();
    compare(
        STEPS + " small steps, and a read",
        peers,
        python.get("steps"),
        peer -> {
          float[] y = small.clone();
          return () -> {
            Arrays.fill(y, 1);
            peer.steps(small, y);
            Bench.check(y[63] == total, "steps");
          };
        });
    compare(
        "saxpy on arrays of " + count,
        peers,
        python.get("arrays"),
        peer -> {
          float[] y = large.clone();
          return () -> {
            float before = y[count - 1];
            peer.arrays(large, y);
            Bench.check(y[count - 1] == before + 2, "arrays");
          };
        });
    compare(
        "hashes, bound by the kernel",
        peers,
        python.get("hashes"),
        peer -> {
          int[] out = new int[hashes];
          return () -> {
            out[hashes - 1] = 0;
            peer.hashes(out);
            Bench.check(out[hashes - 1] == Kernels.Hash.of(hashes - 1), "hashes");
          };
        });
  }

  private static void compare(
      String work,
      Map<String, Peer> peers,
      @Nullable Double python,
      java.util.function.Function<Peer, Runnable> job) {
    double[] seconds = Bench.race(peers.values().stream().map(job).toArray(Runnable[]::new));
    List<String> names = List.copyOf(peers.keySet());
    for (int i = 1; i < seconds.length; i++) {
      Bench.row(work, seconds[0], names.get(i), seconds[i]);
    }
    if (python != null) {
      Bench.row(work, seconds[0], "wgpu-py", python);
    }
  }

  private static float[] ones(int count) {
    float[] ones = new float[count];
    Arrays.fill(ones, 1);
    return ones;
  }
}
