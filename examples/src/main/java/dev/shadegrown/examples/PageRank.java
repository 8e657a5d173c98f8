package dev.shadegrown.examples;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import java.util.Arrays;
import java.util.SplittableRandom;

/** PageRank on a jagged {@code int[][]} of links. Each loop of {@link #onJvm} is one entry. */
public final class PageRank {
  public static final double DAMPING = 0.85;

  private PageRank() {}

  /** The program as it was first written. A page with no link shares its rank among all. */
  public static double[] onJvm(int[][] links, int rounds) {
    double[] rank = even(links.length);
    for (int round = 0; round < rounds; round++) {
      double[] received = new double[links.length];
      double[] unlinked = {0};
      for (int page = 0; page < links.length; page++) {
        for (int target : links[page]) {
          received[target] += rank[page] / links[page].length;
        }
        if (links[page].length == 0) {
          unlinked[0] += rank[page];
        }
      }
      for (int page = 0; page < links.length; page++) {
        rank[page] = (1 - DAMPING + DAMPING * unlinked[0]) / rank.length + DAMPING * received[page];
      }
    }
    return rank;
  }

  @Shader
  record Round(int[][] links, double[] rank, double[] received, double[] unlinked) {
    @ComputeEntry
    void send(@Index int page) {
      for (int target : links[page]) {
        received[target] += rank[page] / links[page].length;
      }
      if (links[page].length == 0) {
        unlinked[0] += rank[page];
      }
    }

    @ComputeEntry
    void update(@Index int page) {
      rank[page] = (1 - DAMPING + DAMPING * unlinked[0]) / rank.length + DAMPING * received[page];
    }
  }

  /** The same program, with the data on the GPU from the first round to the last. */
  public static double[] onGpu(Gpu gpu, int[][] graph, int rounds) {
    try (var links = gpu.buffer(graph);
        var rank = gpu.buffer(even(graph.length));
        var received = gpu.buffer(double[].class, graph.length);
        var unlinked = gpu.buffer(double[].class, 1)) {
      var step = PageRank_RoundGpu.bind(gpu, links, rank, received, unlinked);
      for (int round = 0; round < rounds; round++) {
        received.clear();
        unlinked.clear();
        step.send(graph.length);
        step.update(graph.length);
      }
      return rank.read();
    }
  }

  public static double[] even(int pages) {
    double[] rank = new double[pages];
    Arrays.fill(rank, 1.0 / pages);
    return rank;
  }

  /** Pages with up to 15 links each, which favour the first pages. */
  public static int[][] sample(int pages) {
    SplittableRandom random = new SplittableRandom(1);
    int[][] links = new int[pages][];
    for (int page = 0; page < pages; page++) {
      links[page] =
          random.doubles(random.nextInt(16)).mapToInt(x -> (int) (x * x * pages)).toArray();
    }
    return links;
  }

  public static void main(String[] args) {
    try (Gpu gpu = Gpu.open()) {
      double[] rank = onGpu(gpu, sample(100_000), 20);
      for (int page = 0; page < 5; page++) {
        System.out.printf("page %d: %.6f%n", page, rank[page]);
      }
    }
  }
}
