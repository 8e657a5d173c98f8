package dev.shadegrown.examples;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Scores rows of features with a forest of decision trees: sealed nodes in one array, and a
 * recursive walk. The body of {@link #predictOnJvm}'s loop is the whole shader.
 */
public final class DecisionForest {
  /** The numbers in a row. The last is a category from 0 to 31, and any other may be NaN. */
  public static final int FEATURES = 8;

  private DecisionForest() {}

  /** A node names its children by their positions in the forest's array. */
  public sealed interface Node {}

  record Leaf(float value) implements Node {}

  record Threshold(int feature, float limit, int below, int above) implements Node {}

  record Membership(int feature, int members, int inside, int outside) implements Node {}

  /** Where a feature is missing, both branches count equally. */
  static float predict(Node[] nodes, int at, float[] rows, int row) {
    return switch (nodes[at]) {
      case Leaf(float value) -> value;
      case Membership(int feature, int members, int inside, int outside) -> {
        boolean member = (members >> (int) rows[row + feature] & 1) != 0;
        yield predict(nodes, member ? inside : outside, rows, row);
      }
      case Threshold(int feature, float limit, int below, int above) -> {
        float value = rows[row + feature];
        if (Float.isNaN(value)) {
          yield (predict(nodes, below, rows, row) + predict(nodes, above, rows, row)) / 2;
        }
        yield predict(nodes, value < limit ? below : above, rows, row);
      }
    };
  }

  /** The program as it was first written. */
  static void predictOnJvm(Node[] nodes, int[] roots, float[] rows, float[] scores) {
    for (int i = 0; i < scores.length; i++) {
      float sum = 0;
      for (int root : roots) {
        sum += predict(nodes, root, rows, i * FEATURES);
      }
      scores[i] = sum / roots.length;
    }
  }

  /** The same loop as a shader. */
  @Shader
  public record Predict(Node[] nodes, int[] roots, float[] rows, float[] scores) {
    /** Scores one row. */
    @ComputeEntry
    public void run(@Index int i) {
      float sum = 0;
      for (int root : roots) {
        sum += predict(nodes, root, rows, i * FEATURES);
      }
      scores[i] = sum / roots.length;
    }
  }

  /** Random trees, and random rows for them to score. */
  public static Predict sample(int trees, int depth, int count) {
    Random random = new Random(1);
    List<Node> nodes = new ArrayList<>();
    int[] roots = new int[trees];
    Arrays.setAll(roots, tree -> grow(nodes, depth, random));
    float[] rows = new float[count * FEATURES];
    for (int i = 0; i < rows.length; i++) {
      float number = random.nextInt(100) == 0 ? Float.NaN : random.nextFloat();
      rows[i] = i % FEATURES == FEATURES - 1 ? random.nextInt(32) : number;
    }
    return new Predict(nodes.toArray(Node[]::new), roots, rows, new float[count]);
  }

  private static int grow(List<Node> nodes, int depth, Random random) {
    if (depth == 0 || random.nextInt(16) == 0) {
      nodes.add(new Leaf(random.nextFloat()));
    } else {
      int first = grow(nodes, depth - 1, random);
      int second = grow(nodes, depth - 1, random);
      int feature = random.nextInt(FEATURES);
      nodes.add(
          feature == FEATURES - 1
              ? new Membership(feature, random.nextInt(), first, second)
              : new Threshold(feature, random.nextFloat(), first, second));
    }
    return nodes.size() - 1;
  }

  /** Scores 10,000 rows on the GPU and on the JVM. */
  public static void main(String[] args) {
    Predict job = sample(50, 8, 10_000);
    float[] expected = new float[job.scores().length];
    predictOnJvm(job.nodes(), job.roots(), job.rows(), expected);
    try (Gpu gpu = Gpu.open()) {
      gpu.run(job, expected.length);
    }
    System.out.printf(
        Locale.ROOT,
        "the first row scores %.4f on the GPU and %.4f on the JVM%n",
        job.scores()[0],
        expected[0]);
  }
}
