package dev.shadegrown.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** javac with the processor, against javac on the same sources with none. */
final class CompileSuite {
  private static final String HEAD =
      "package app; import dev.shadegrown.*; import static dev.shadegrown.Builtins.*;\n";

  private CompileSuite() {}

  static void run(Bench bench) {
    Build usual = shaders(200);
    double[] cold = Bench.race(() -> usual.cold(true), () -> usual.cold(false));
    Bench.row("javac on 200 shaders, new JVM", cold[0], "javac -proc:none", cold[1]);
    double[] warm = Bench.race(() -> usual.warm(true), () -> usual.warm(false));
    Bench.row("javac on 200 shaders, warm JVM", warm[0], "javac -proc:none", warm[1]);
    Bench.row(
        "javac on 2,000 shaders, warm JVM",
        once(shaders(2000)),
        "10 times 200 shaders",
        10 * warm[0]);

    Build small = helpers(300);
    double[] one = Bench.race(() -> small.warm(true));
    Bench.row(
        "javac on a shader of 3,000 methods",
        once(helpers(3000)),
        "10 times 300 methods",
        10 * one[0]);
  }

  /** The web export of a usual number of shaders, and of ten times that. */
  static void export() {
    Build few = shaders(20);
    Build many = shaders(200);
    double[] seconds = Bench.race(few::export, many::export);
    Bench.row(
        "javac with the web export, shaders: 20", seconds[0], "ten times as many", seconds[1]);
  }

  private static double once(Build build) {
    long start = System.nanoTime();
    build.warm(true);
    return (System.nanoTime() - start) / 1e9;
  }

  /** Saxpy, a blur, n-body and a lit mesh, in turn. */
  private static Build shaders(int count) {
    String[] kinds = Resources.text("compiled.txt").split("\n\n", -1);
    return Build.of(
        "shaders" + count,
        IntStream.range(0, count)
            .mapToObj(i -> kinds[i % kinds.length].replace("#", "" + i))
            .toList());
  }

  private static Build helpers(int count) {
    StringBuilder calls = new StringBuilder();
    StringBuilder methods = new StringBuilder();
    for (int i = 0; i < count; i++) {
      calls.append("s = f#(s, i);\n".replace("#", "" + i));
      methods.append(
          "int f#(int s, int i) { for (int k = 0; k < 4; k++) s += s > # ? in[i + k] : k; return s; }\n"
              .replace("#", "" + i));
    }
    String shader =
        ("@Shader record K0(int[] in, int[] out) { @ComputeEntry void run(@Index int i) { int s ="
                + " i;\n"
                + "%s out[i] = s; }\n"
                + "%s }")
            .formatted(calls, methods);
    return Build.of("methods" + count, List.of(shader));
  }

  /** Sources named {@code K0}, {@code K1}, and so on, in a folder. */
  private record Build(Path folder, List<String> files) {
    static Build of(String name, List<String> sources) {
      try {
        Path folder = Files.createDirectories(Resources.WORK.resolve(name));
        List<String> files = new ArrayList<>();
        for (String source : sources) {
          files.add(
              Files.writeString(folder.resolve("K" + files.size() + ".java"), HEAD + source)
                  .toString());
        }
        return new Build(folder, files);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    void cold(boolean processor) {
      Path javac = Path.of(System.getProperty("java.home"), "bin", "javac");
      check(
          processor,
          () -> Resources.run(Stream.concat(Stream.of(javac), arguments(processor)).toArray()));
    }

    void export() {
      warm(true, "-Ashadegrown.export=" + folder.resolve("web"));
      Bench.check(Files.exists(folder.resolve("web/K" + (files.size() - 1) + ".js")), "export");
    }

    void warm(boolean processor, String... options) {
      String[] arguments =
          Stream.concat(Arrays.stream(options), arguments(processor)).toArray(String[]::new);
      ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
      check(
          processor, () -> Bench.check(javac.run(System.out, System.err, arguments) == 0, "javac"));
    }

    private void check(boolean processor, Runnable compile) {
      Path last =
          folder.resolve("out/app/K" + (files.size() - 1) + (processor ? "Gpu" : "") + ".class");
      try {
        Files.deleteIfExists(last);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      compile.run();
      Bench.check(Files.exists(last), "javac wrote " + last);
    }

    private Stream<String> arguments(boolean processor) {
      return Stream.concat(
          Stream.of(
              processor ? "-proc:full" : "-proc:none",
              "-cp",
              System.getProperty("java.class.path"),
              "-d",
              folder.resolve("out").toString()),
          files.stream());
    }
  }
}
