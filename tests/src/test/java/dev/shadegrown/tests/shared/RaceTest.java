package dev.shadegrown.tests.shared;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.testing.compile.Compilation;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.tests.layout.Refusals;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the compiler makes of slots that items may share. */
final class RaceTest {
  private static final String RACY =
      Javac.IMPORTS
          + """
          class Racy {
            @Shader record Scan(int[] a, int[] x) {
              @ComputeEntry void run(@Index int i) {
                if (i == 0) return;
                int before = a[i - 1]; // race: use Parallel.prefixSum
                a[i] = before + x[i];
              }
            }
            @Shader record Last(int n, float[] x, float[] best) {
              @ComputeEntry void run(@Index int i) {
                if (i < n) best[0] = x[i]; // race: items store different values in one slot of best
              }
            }
            @Shader record Row(int n, float[] x, float[] out) {
              @ComputeEntry void run(@Index IVec2 p) {
                float sum = 0;
                for (int k = 0; k < n; k++) sum += x[p.x() * n + k];
                out[p.y()] = sum; // race: store different values
              }
            }
            @Shader record InPlace(int w, float[] a) {
              @ComputeEntry void run(@Index IVec2 p) {
                if (p.y() > 0) a[p.y() * w + p.x()] = at(p.x(), p.y() - 1);
              }
              float at(int x, int y) {
                return a[y * w + x]; // race: write to a second array
              }
            }
            @Shader record Ticket(int[] next, int[] out) {
              @ComputeEntry void run(@Index int i) {
                out[i] = next[0]++; // race: update it only with +=
              }
            }
            @Shader record Running(int[] total, int[] out) {
              @ComputeEntry void run(@Index int i) {
                total[0] += i;
                out[i] = total[0]; // race: read the total in a later dispatch
              }
            }
            @Shader record Reset(int[] total) {
              @ComputeEntry void run(@Index int i) {
                if (i == 0) total[0] = 0; // race: set it before the dispatch
                total[0] += i;
              }
            }
            @Shader record Product(float[] x, float[] p) {
              @ComputeEntry void run(@GlobalId int id) {
                p[0] *= x[id]; // race: one invocation reads a slot of p
              }
            }
            static final class Body { float x; float pull; }
            @Shader record Move(Body[] bodies) {
              @ComputeEntry void run(@Index int i) {
                for (Body other : bodies) {
                  bodies[i].pull += other.x; // race: reads a slot of bodies
                }
                bodies[i].x += bodies[i].pull;
              }
            }
            @Shader record Pixels(double[] total) {
              @FragmentEntry Vec4 fragment() {
                total[0] += 1; // wide-accumulation: only compute entries can
                return Vec4.ONE;
              }
            }
          }
          """;

  @Test
  void aCertainRaceIsAnErrorThatShowsBothPlaces() {
    Compilation compilation = Refusals.checkFile(RACY);
    assertThat(compilation)
        .hadErrorContainingMatch("Racy.java:6: note: the other item writes here")
        .inFile(Javac.file(RACY))
        .onLine(5);
  }

  @Test
  void aSharedMaximumOfDoublesIsRefusedWithItsReasonOutsideTheRuntime(@TempDir Path folder) {
    Compiled compiled =
        new Javac()
            .options("-Ashadegrown.export=" + folder)
            .source(
                Javac.IMPORTS
                    + """
                    @Shader record Most(double[] x, double[] most) {
                      @ComputeEntry void run(@Index int i) {
                        most[0] = Math.max(most[0], x[i]);
                      }
                    }
                    """)
            .run()
            .succeeded();
    assertThat(compiled.warnings()).hasSize(1);
    assertThat(compiled.warnings().getFirst().line()).isEqualTo(3);
    assertThat(compiled.warnings().getFirst().text()).contains("the export leaves this shader out");
    assertThat(compiled.text("Most.wgsl")).contains("use floats or ints");
    assertThat(compiled.files(".comp")).isEmpty();
  }

  private static String shader(String name, String index, String body) {
    return "@Shader record %s(int n, int m, boolean on, int[] a, int[] x, Body[] bodies) { @ComputeEntry void run(%s) { %s } }\n"
        .formatted(name, index, body);
  }

  private static Compiled compile(List<String> shaders) {
    return Javac.compile(
            Javac.IMPORTS
                + "class Fine { record Body(float x, float v) {}\n"
                + String.join("", shaders)
                + "}")
        .succeeded();
  }

  @Test
  void whatMayBeRightCompiles() {
    List<String> shaders = new ArrayList<>();
    for (String body :
        List.of(
            "if (x[i] == n) a[0] = i;",
            "if (x[i] > 0) a[0] = 1;",
            "a[0] = n; x[i] = a[0];",
            "a[0] = x[n] + x.length; a[i + 1] = i;",
            "if (i == 0) a[0] = x[i];",
            "if (i == n - 1) a[0] = i;",
            "if (i >= n - 1) a[0] = i;",
            "if (i % 64 == 0) a[i / 64] = i;",
            "if (n == 1) a[0] = i;",
            "if (on) a[0] = i;",
            "a[i] += a[i + n];",
            "a[i] += a[i + 512];",
            "int t = a[i]; a[i] = a[n - 1 - i]; a[n - 1 - i] = t;",
            "a[2 * i] = a[2 * i + 1];",
            "if (i % 2 == 1) a[i] = a[i - 1];",
            "if ((i & 1) == (n & 1)) a[i] = a[i + 1];",
            "int j = i ^ n; if (j > i) { int t = a[i]; a[i] = a[j]; a[j] = t; }",
            "a[x[i]] = i;",
            "a[i / 2] = i / 2;",
            "a[i] = x[i]; a[i + 1] = x[i + 1];",
            "a[i * (n >> 16)] = i;",
            "for (int k = 0; k < n; k++) a[i * n + k] = k + i;",
            "for (int k = 0; k < n; k++) { a[i + k] = i; break; }",
            "float v = 0; for (Body b : bodies) v += b.x(); bodies[i] = new Body(bodies[i].x(),"
                + " v);")) {
      shaders.add(shader("S" + shaders.size(), "@Index int i", body));
    }
    assertThat(compile(shaders).warnings()).isEmpty();
  }

  @Test
  void anItemsOwnSlotStaysAPlainLoadAndStore() {
    String item = "@Index int i";
    String cell = "@Index IVec2 p";
    List<String> shaders = new ArrayList<>();
    for (List<String> own :
        List.of(
            List.of(item, "a[i] += x[i];"),
            List.of(item, "a[n - 1 - i]++;"),
            List.of(item, "a[3 * i]++; a[3 * i + 2]--;"),
            List.of(item, "for (int k = 0; k < n; k++) a[i * n + k] += k;"),
            List.of(item, "for (int k = n - 1; k >= 0; k--) a[i * n + k] += k;"),
            List.of(item, "a[i / n * n + i % n]++;"),
            List.of(item, "a[i * 16 + (x[i] & 15)]++;"),
            List.of(item, "if (i == 0) a[0]++;"),
            List.of(cell, "if (p.x() >= n) return; a[p.y() * n + p.x()]++;"),
            List.of("@GlobalId int i", "a[i]++;"),
            List.of("@WorkgroupId int g, @LocalIndex int l", "if (l == 0) a[g]++;"),
            List.of("@WorkgroupId int g, @LocalId int l", "a[g * 64 + l]++;"),
            List.of(
                "@GlobalId int i, @NumWorkgroups int g",
                "for (int k = i; k < n; k += g * 64) a[k]++;"))) {
      shaders.add(shader("S" + shaders.size(), own.get(0), own.get(1)));
    }
    shaders.add(shader("Shared", item, "a[i]++; a[i + 1]++;"));
    Compiled compiled = compile(shaders);
    for (int i = 0; i < shaders.size() - 1; i++) {
      assertWithMessage(shaders.get(i))
          .that(compiled.text("Fine_S" + i + ".wgsl"))
          .doesNotContain("atomic");
    }
    assertThat(compiled.text("Fine_Shared.wgsl")).contains("atomicAdd");
  }
}
