package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.ivec2;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Window;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/**
 * Runs every example at a fixed size, so that two machines can be compared: {@code run FOLDER}
 * writes the results, and {@code compare FOLDER FOLDER} exits with 1 if they differ too much.
 */
public final class Results {
  private static final int WIDTH = 480;
  private static final int HEIGHT = 270;

  /** A picture may be more than this many levels off in this share of its pixels. */
  private static final int LEVELS = 4;

  private static final double SHARE = 0.02;

  /** How far a number may be off. Whole numbers are therefore exact. */
  private static final double ERROR = 1e-3;

  private Results() {}

  public static void main(String[] args) throws IOException {
    if (args.length == 2 && args[0].equals("run")) {
      try (Gpu gpu = Gpu.open()) {
        System.out.println(gpu);
        run(gpu, Files.createDirectories(Path.of(args[1])), WIDTH, HEIGHT);
      }
    } else if (args.length == 3 && args[0].equals("compare")) {
      System.exit(compare(Path.of(args[1]), Path.of(args[2]), System.out).isEmpty() ? 0 : 1);
    } else {
      System.err.println("usage: Results run FOLDER | compare FOLDER FOLDER");
      System.exit(2);
    }
  }

  static void run(Gpu gpu, Path folder, int width, int height) throws IOException {
    Map<String, BiConsumer<Gpu, Window>> animated = new TreeMap<>();
    animated.put("boids", (_, window) -> Boids.play(gpu, window, Boids.flock(500)));
    animated.put(
        "life", (_, window) -> Life.play(gpu, window, ivec2(61, 35), Life.soup(ivec2(61, 35))));
    animated.put("particles", (_, window) -> Particles.play(gpu, window, Particles.galaxy(5000)));
    animated.put("shadows", (_, window) -> Shadows.play(gpu, window, Shadows::scene));
    animated.put("deferred", Deferred::play);
    animated.put(
        "transparency", (_, window) -> Transparency.play(gpu, window, Transparency.bubbles()));
    animated.put("skinning", Skinning::play);
    animated.put("sky", (_, window) -> Sky.play(gpu, window, width / 2));
    animated.put("volume", (_, window) -> Volume.play(gpu, window, 48));
    animated.put("instancing", (_, window) -> Instancing.play(gpu, window, Instancing.ring(1000)));
    animated.put("ray-marcher", RayMarcher::play);
    animated.put("path-tracer", PathTracer::play);
    for (var example : animated.entrySet()) {
      ImageIO.write(
          Pixels.play(gpu, width, height, 4, example.getValue()),
          "png",
          folder.resolve(example.getKey() + ".png").toFile());
    }
    var mesh = LitMesh.render(gpu, width + 1, height + 1);
    mesh.save(folder.resolve("lit-mesh.png"));
    Blur.blur(gpu, mesh, 3).save(folder.resolve("blur.png"));

    float[] ys = MatrixProduct.random(1001, 1);
    gpu.run(new Saxpy(2.5f, MatrixProduct.random(1001, 2), ys), ys.length);
    write(folder.resolve("saxpy.txt"), ys);
    write(
        folder.resolve("matrix-product.txt"),
        MatrixProduct.multiply(
            gpu,
            70,
            130,
            50,
            MatrixProduct.random(70 * 130, 3),
            MatrixProduct.random(130 * 50, 4)));
    Files.write(
        folder.resolve("histogram.txt"),
        Arrays.stream(Histogram.count(gpu, Histogram.bellCurve(1_000_003)))
            .mapToObj(Integer::toString)
            .toList());
  }

  private static void write(Path file, float[] values) throws IOException {
    Files.write(
        file, IntStream.range(0, values.length).mapToObj(i -> Float.toString(values[i])).toList());
  }

  /** Prints a line for each result, and returns the names of those that differ or are missing. */
  static List<String> compare(Path first, Path second, PrintStream out) throws IOException {
    List<String> names;
    try (Stream<Path> these = Files.list(first);
        Stream<Path> those = Files.list(second)) {
      names =
          Stream.concat(these, those)
              .map(file -> file.getFileName().toString())
              .distinct()
              .sorted()
              .toList();
    }
    if (names.isEmpty()) {
      throw new IOException("there are no results in " + first + " or " + second);
    }
    List<String> differing = new ArrayList<>();
    for (String name : names) {
      boolean picture = name.endsWith(".png");
      double off = difference(first.resolve(name), second.resolve(name), picture);
      boolean same = off <= (picture ? SHARE : ERROR);
      out.printf(
          Locale.ROOT,
          "%-20s %-7s %s %.6f%n",
          name,
          same ? "same" : "DIFFERS",
          picture ? "share of pixels over " + LEVELS + " levels" : "greatest error",
          off);
      if (!same) {
        differing.add(name);
      }
    }
    return differing;
  }

  private static double difference(Path first, Path second, boolean picture) throws IOException {
    if (!Files.exists(first) || !Files.exists(second)) {
      return Double.NaN;
    }
    if (picture) {
      return Pixels.shareBeyond(
          LEVELS, ImageIO.read(first.toFile()), ImageIO.read(second.toFile()));
    }
    List<String> a = Files.readAllLines(first);
    List<String> b = Files.readAllLines(second);
    return a.size() != b.size()
        ? Double.NaN
        : IntStream.range(0, a.size())
            .mapToDouble(i -> Math.abs(Double.parseDouble(a.get(i)) - Double.parseDouble(b.get(i))))
            .max()
            .orElse(Double.NaN);
  }
}
