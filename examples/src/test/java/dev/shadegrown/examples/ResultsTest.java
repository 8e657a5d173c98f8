package dev.shadegrown.examples;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ResultsTest extends OnGpu {
  private static final PrintStream QUIET = new PrintStream(OutputStream.nullOutputStream());

  @Test
  void runsEveryExampleAndNoticesADifference(@TempDir Path first, @TempDir Path second)
      throws IOException {
    Results.run(gpu, first, 32, 18);
    try (Stream<Path> files = Files.list(first)) {
      List<Path> results = files.toList();
      assertThat(results).hasSize(17);
      for (Path file : results) {
        Files.copy(file, second.resolve(file.getFileName()));
      }
    }
    assertThat(Results.compare(first, second, QUIET)).isEmpty();

    Files.move(second.resolve("sky.png"), second.resolve("life.png"), REPLACE_EXISTING);
    Files.write(
        second.resolve("histogram.txt"),
        Files.readAllLines(first.resolve("histogram.txt")).reversed());
    assertThat(Results.compare(first, second, QUIET))
        .containsExactly("histogram.txt", "life.png", "sky.png");
  }
}
