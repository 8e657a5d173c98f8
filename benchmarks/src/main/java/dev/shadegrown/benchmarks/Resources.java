package dev.shadegrown.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The baselines' sources, and the programs that build and run them. */
final class Resources {
  /** The folder that holds wgpu-native's library and headers, and what is made from the sources. */
  static final Path WORK =
      Path.of(System.getProperty("shadegrown.bench", "target/bench")).toAbsolutePath();

  static final Path WGPU = WORK.resolve(System.mapLibraryName("wgpu_native"));

  private Resources() {}

  static String text(String name) {
    try (InputStream in = requireNonNull(Resources.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Path unpack(String name) {
    try {
      return Files.writeString(WORK.resolve(name), text(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a program, and returns its output; if it fails, throws with its last line. */
  static String run(Object... words) {
    ProcessBuilder builder =
        new ProcessBuilder(Arrays.stream(words).map(Object::toString).toList())
            .redirectErrorStream(true);
    builder.environment().put("WGPU_LIB_PATH", WGPU.toString());
    try {
      Process process = builder.start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IOException(output.strip().lines().reduce("", (earlier, last) -> last));
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  /** The times that the Python side prints, by job; none if that peer is not installed. */
  static Map<String, Double> python(String peer, Object... sizes) {
    Stream.of("step.wgsl", "saxpy.wgsl", "hash.wgsl", "numbers.cu", "textbook.cu", "textbook.py")
        .forEach(Resources::unpack);
    try {
      return run(Stream.concat(Stream.of("python3", unpack("peers.py"), peer), Arrays.stream(sizes))
              .toArray())
          .lines()
          .map(line -> line.split(" ", -1))
          .filter(words -> words.length == 2 && words[1].matches("[\\d.e-]+"))
          .collect(Collectors.toMap(words -> words[0], words -> Double.parseDouble(words[1])));
    } catch (UncheckedIOException e) {
      Bench.row("all jobs", "", peer + " did not run: " + e.getMessage(), "", Double.NaN);
      return Map.of();
    }
  }
}
