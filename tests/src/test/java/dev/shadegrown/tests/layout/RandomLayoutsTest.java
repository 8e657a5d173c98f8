package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.tests.wgsl.ReadBack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Random structs and binding sets, read back word by word on every target. {@code
 * -Dlayout.cases=1000} makes a long run, and {@code -Dlayout.seed} moves its start.
 */
class RandomLayoutsTest {
  private static final int FIRST = Integer.getInteger("layout.seed", 0);
  private static final int END = FIRST + Integer.getInteger("layout.cases", 20);
  private static final int BATCH = 20;

  private static final String KEEP = System.getProperty("layout.keep");

  @AutoClose private static Gpu gpu;

  @BeforeAll
  static void open() {
    gpu = Gpu.open();
  }

  @TestFactory
  Stream<DynamicTest> shadersReadWhatCodecsWrite() {
    return IntStream.iterate(FIRST, from -> from < END, from -> from + BATCH)
        .boxed()
        .flatMap(from -> batch(from, Math.min(END, from + BATCH)));
  }

  private Stream<DynamicTest> batch(int from, int to) {
    Javac javac = new Javac().options("-Xlint:all");
    IntStream.range(from, to).forEach(seed -> javac.source(RandomShader.source(seed)));
    Compiled compiled = javac.run().succeeded();
    assertThat(compiled.warnings()).isEmpty();
    if (KEEP != null) {
      compiled.files(".class").forEach(file -> keep(compiled.output().resolve(file)));
    }
    Stream<DynamicTest> seeds =
        IntStream.range(from, to)
            .mapToObj(
                seed ->
                    dynamicTest(
                        "seed " + seed,
                        () -> {
                          try {
                            check(compiled, seed);
                          } catch (RuntimeException | AssertionError e) {
                            throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
                          }
                        }));
    return Stream.concat(
        seeds, Stream.of(dynamicTest("read back", () -> ReadBack.check(compiled.output()))));
  }

  private static void keep(Path file) {
    try {
      Files.copy(
          file,
          Files.createDirectories(Path.of(KEEP)).resolve(file.getFileName()),
          StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void check(Compiled compiled, int seed) {
    LayoutCase subject = new LayoutCase(compiled.load("Case" + seed));
    NativeHost.check(gpu, subject);
    if (!RandomShader.usesHalves(seed)) {
      BrowserHost host = new BrowserHost(compiled, subject);
      host.checkWebGpu();
      host.checkWebGl();
    }
  }
}
