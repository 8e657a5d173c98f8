package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.Half;
import dev.shadegrown.Index;
import dev.shadegrown.Mat2;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec3;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Changes to a shader's tables that the compiler cannot see. */
final class StaticTableTest extends OnGpu {
  @SuppressWarnings("ImmutableEnumChecker") // The mistake that is tested.
  enum Blur {
    SOFT(new float[] {1, 2}),
    HARD(new float[] {3, 4});

    final float[] weights;
    int uses;

    Blur(float[] weights) {
      this.weights = weights;
    }
  }

  record Light(Vec3 color, Blur blur, boolean on, long id, char key, byte level) {}

  record Kernel(int radius, float[] weights) {}

  static final class Counter {
    int count = 5;
  }

  private static final float[] WAVE = wave();
  static final int[][] GRID = {{1, -2}, {3, 4}};
  static final Light[] LIGHTS = {
    new Light(vec3(1f), Blur.HARD, true, -1L << 40, '\u00e9', (byte) -3),
    new Light(vec3(1f, 2f, 3f), Blur.SOFT, false, 7, 'a', (byte) 1)
  };
  static final Mat2[] TURNS = {Mat2.IDENTITY, Mat2.IDENTITY.mul(2f)};
  static final Kernel KERNEL = new Kernel(1, new float[] {0.25f, 0.75f});
  static final Counter COUNTER = new Counter();

  @Shader
  record Reader(float[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] =
          WAVE[i]
              + (float) (GRID[i][1] + COUNTER.count)
              + LIGHTS[i].color().y()
              + TURNS[i].c1().y()
              + KERNEL.weights()[i]
              + Blur.HARD.weights[i];
    }
  }

  private static float[] wave() {
    float[] wave = new float[64];
    for (int i = 0; i < wave.length; i++) {
      wave[i] = (float) Math.sin(i / 10.0);
    }
    return wave;
  }

  /** Hides a reference from the compiler, as another jar would. */
  private static <T> T alias(T value) {
    return List.of(value).getFirst();
  }

  private static void assertRefused(String table, Runnable change, Runnable undo) {
    GpuBuffer<float[]> out = gpu.buffer(float[].class, 2);
    var reader = StaticTableTest_ReaderGpu.bind(gpu, out).run(2);
    change.run();
    try {
      refused(IllegalStateException.class, () -> reader.run(2), table + " has changed", "Reader");
      refused(IllegalStateException.class, () -> gpu.run(new Reader(new float[2]), 2), table);
    } finally {
      undo.run();
    }
    reader.run(2);
    float[] expected = new float[2];
    Cpu.run(new Reader(expected), 2);
    assertThat(out.read()).usingTolerance(1e-5).containsExactly(expected).inOrder();
  }

  @Test
  void aChangedElementIsRefusedUntilItIsRestored() {
    assertRefused("StaticTableTest.WAVE", () -> alias(WAVE)[0] = 1, () -> alias(WAVE)[0] = 0);
    assertRefused("GRID", () -> alias(GRID)[1][1]++, () -> alias(GRID)[1][1]--);
  }

  @Test
  void swappedElementsAreRefused() {
    assertRefused("LIGHTS", () -> swap(alias(LIGHTS)), () -> swap(alias(LIGHTS)));
    assertRefused("TURNS", () -> swap(alias(TURNS)), () -> swap(alias(TURNS)));
  }

  @Test
  void partsOfObjectsAreRefused() {
    float[] kernel = alias(KERNEL).weights();
    assertRefused("KERNEL", () -> kernel[0]++, () -> kernel[0]--);
    float[] hard = alias(Blur.HARD).weights;
    assertRefused("Blur.HARD.weights", () -> hard[0]++, () -> hard[0]--);
    assertRefused("COUNTER", () -> alias(COUNTER).count++, () -> alias(COUNTER).count--);
  }

  @Test
  void anEnumsOtherFieldsMayChange() {
    alias(Blur.HARD).uses++;
    float[] expected = new float[1];
    float[] out = new float[1];
    Cpu.run(new Reader(expected), 1);
    gpu.run(new Reader(out), 1);
    assertThat(out).usingTolerance(1e-5).containsExactly(expected);
  }

  static final class Tint {
    @Half float level = 0.1f;
  }

  static final double[] POWERS = {Math.exp(0.5), 1e300};
  static final Tint[] TINTS = {new Tint(), new Tint()};

  @Shader
  record Inexact(double[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = POWERS[i] + TINTS[i].level;
    }
  }

  @Test
  void tablesOfDoublesAndHalvesAreWatchedToo() {
    Inexact shader = new Inexact(new double[2]);
    gpu.run(shader, 2);
    alias(POWERS)[1] = 2e300;
    refused(IllegalStateException.class, () -> gpu.run(shader, 2), "POWERS has changed");
    alias(POWERS)[1] = 1e300;
    alias(TINTS)[0].level = 0.5f;
    refused(IllegalStateException.class, () -> gpu.run(shader, 2), "TINTS has changed");
    alias(TINTS)[0].level = 0.1f;
    gpu.run(shader, 2);
  }

  private static void swap(Object[] pair) {
    Object first = pair[0];
    pair[0] = pair[1];
    pair[1] = first;
  }
}
