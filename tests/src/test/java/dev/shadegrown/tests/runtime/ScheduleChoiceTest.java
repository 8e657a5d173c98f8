package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.Cpu;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Which schedules an entry gets, what rules them out, and when a dispatch must not take one. */
@Isolated
final class ScheduleChoiceTest {
  private static final String PLANE = "(@Index IVec2 p) { int x = p.x(); int y = p.y(); ";
  private static final String LINE = "(@Index int i) { ";
  private static final String ROW = "for (int k = 0; k < n; k++) ";

  /** Each entry, and part of what the compiler says of it. */
  private static final Map<String, String> CASES = new LinkedHashMap<>();

  private static Compiled compiled;

  @BeforeAll
  static void compile() {
    CASES.put(
        PLANE + ROW + "out[y * n + x] += a[y * n + k] * a[k * n + x];",
        "LARGE_TILES: tiles of 128 x 64 items, with a in workgroup memory");
    CASES.put(
        LINE
            + "float best = f[i]; int at = -1; "
            + ROW
            + "if (f[i * n + k] >= best) { best = f[i * n + k]; at = k; } out[i] = at;",
        "SPLIT_ROWS");
    CASES.put(LINE + "out[i] = sum(k -> a[i / n * n + k] ^ a[k * n + i % n]);", "LARGE_TILES");
    CASES.put(LINE + ROW + "out[i] += a[k * n + i];", "SPLIT_LOOPS");
    CASES.put(PLANE + "out[x * n + y] = a[y * n + x];", "for a strided access");
    CASES.put(
        LINE + "double s = 0; " + ROW + "s += a[i * n + k]; out[i] = (int) s;",
        "which keep the order of some steps");
    CASES.put(
        LINE
            + "float s = 0; float lost = 0; "
            + ROW
            + "{ float y = f[i * n + k] - lost; float t = s + y; lost = t - s - y; s = t; } out[i]"
            + " = (int) s;",
        "which keep the order of some steps");
    CASES.put(
        LINE
            + "Vec2 v = new Vec2(1f, 2f); "
            + ROW
            + "v = Mat2.IDENTITY.mul(f[i * n + k]).mul(v); out[i] = (int) v.x();",
        "which keep the order of some steps");
    CASES.put(LINE + ROW + "out[i] += a[a[i * n + k]];", "SPLIT_ROWS");
    CASES.put(LINE + ROW + "out[k] += a[i * n + k];", "items share this slot");
    CASES.put(LINE + ROW + "out[i * n + k / 2] = a[i * n + k];", "iterations may share an element");
    CASES.put(LINE + ROW + "out[i % n * n + i / n] += a[i / n * n + k];", "SMALL_TILES");
    CASES.put(
        LINE + "out[i] = sum(k -> a[i / n * n + k] * a[(i / (n * n) * n + k) * n + i % n]);",
        "LARGE_TILES");
    CASES.put(
        PLANE + "for (int k = y; k < n; k++) out[y * n + x] += a[y * n + k] * a[k * n + x];",
        "LARGE_TILES");
    CASES.put(
        "(@Index IVec3 p) { out[(p.x() * n + p.y()) * n + p.z()] = a[(p.z() * n + p.y()) * n +"
            + " p.x()];",
        "for a strided access");
    CASES.put(LINE + "int k = i * n; while (k < i * n + n) { out[i] += a[k]; k++; }", "SPLIT_ROWS");
    CASES.put(LINE + ROW + "out[i * n + k] = a[a[k]];", "this loop stores, and a check may fail");
    CASES.put(
        LINE + "int y = i / n; out[i] = sum(k -> a[y * n + k] * a[k * n + (i - y * n)]);",
        "SMALL_TILES");
    CASES.put(
        LINE + "int h = i; " + ROW + "h = h * h + k; out[i] = h;", "BLOCKS: tiles of 512 x 1");
    CASES.put(LINE + "for (int k = i; k < a.length; k += n) out[i] += a[k];", "SPLIT_LOOPS");
    Javac javac = new Javac().options("-Ashadegrown.schedules");
    int number = 0;
    for (String entry : CASES.keySet()) {
      javac.source(
          """
          import dev.shadegrown.*;
          @Shader public record K%d(int n, int[] a, float[] f, int[] out) {
            @ComputeEntry public void run%s }
            int sum(java.util.function.IntUnaryOperator term) {
              int sum = 0;
              for (int k = 0; k < n; k++) sum += term.applyAsInt(k);
              return sum;
            }
          }
          """
              .formatted(number++, entry));
    }
    compiled = javac.run().succeeded();
  }

  @Test
  void theReportNamesEachScheduleAndObstacle() {
    int number = 0;
    for (Map.Entry<String, String> one : CASES.entrySet()) {
      String file = "K" + number++ + ".java:";
      assertWithMessage(one.getKey())
          .that(
              compiled.messages().stream()
                  .filter(it -> it.text().contains(file))
                  .toList()
                  .toString())
          .contains(one.getValue());
    }
  }

  @Test
  void itemsThatShareASlotRunThePlainCode() {
    assertThat(run("LARGE_TILES", "K0", 9, 9, 9)).contains("runs as LARGE_TILES");
    assertThat(run("LARGE_TILES", "K0", 9, 12, 9)).contains("runs as PLAIN");
    assertThat(run("SMALL_TILES", "K11", 9, 81, 1)).contains("runs as SMALL_TILES");
    assertThat(run("SMALL_TILES", "K11", 9, 82, 1)).contains("runs as PLAIN");
  }

  @Test
  void aColumnMayBeWhatIsLeftOfTheIndex() {
    assertThat(run("SMALL_TILES", "K17", 9, 81, 1)).contains("runs as SMALL_TILES");
  }

  @Test
  void aLoopMayGoDownAColumnInSteps() {
    assertThat(run("SPLIT_LOOPS", "K19", 77, 77, 1)).contains("runs as SPLIT_LOOPS");
  }

  @Test
  void tiesZerosAndNanPickTheElementThatTheLoopPicks() {
    for (int n : new int[] {3, 40, 300}) {
      assertThat(run("SPLIT_ROWS", "K1", n, 70, 1)).contains("runs as SPLIT_ROWS");
    }
  }

  @Test
  void moreWorkgroupsThanOneAxisHolds() {
    assertThat(run("SPLIT_LOOPS", "K3", 128, 66_000, 1)).contains("runs as SPLIT_LOOPS");
  }

  @Test
  void aMisspeltScheduleIsRefused() {
    assertThat(assertThrows(IllegalArgumentException.class, () -> run("TILES", "K0", 1, 1, 1)))
        .hasMessageThat()
        .contains("takes PLAIN, LARGE_TILES");
  }

  /** Compares a run with the JVM's, and returns what it logged. */
  private static String run(String schedule, String name, int n, int x, int y) {
    int[] a = IntStream.range(0, 100_000).map(i -> (i * 0x9e3779b1) >> 28).toArray();
    float[] f = new float[a.length];
    float[] values = {0f, -0f, -1f, Float.NaN, -0f, Float.NEGATIVE_INFINITY, 0f, -2f};
    IntStream.range(0, f.length).forEach(i -> f[i] = values[a[i] & 7]);
    int[] expected = new int[a.length];
    int[] actual = new int[a.length];
    Cpu.run(compiled.create(name, n, a, f, expected), x, y);
    String log =
        ForcedSchedule.run(
            schedule, false, gpu -> gpu.run(compiled.create(name, n, a, f, actual), x, y));
    assertThat(actual).isEqualTo(expected);
    return log;
  }
}
