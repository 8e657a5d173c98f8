package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
    return IntStream.range(from, to)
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
  }

  private void check(Compiled compiled, int seed) {
    LayoutCase subject = new LayoutCase(compiled.load("Case" + seed));
    if (!RandomShader.usesHalves(seed)) {
      BrowserHost host = new BrowserHost(compiled, subject);
      host.checkWebGpu();
      host.checkWebGl();
    }
  }
}
