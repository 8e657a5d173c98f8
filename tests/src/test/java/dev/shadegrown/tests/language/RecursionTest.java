package dev.shadegrown.tests.language;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.RecursionDepth;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.testkit.Javac;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** How deep recursion goes, and what happens in it that the {@code .cases} cannot show. */
class RecursionTest {
  @AutoClose private static final Gpu gpu = Gpu.open();

  @Shader
  record Depths(int kind, int n, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] =
          switch (kind) {
            case 0 -> plain(n);
            case 1 -> raised(n);
            default -> tail(n, 0);
          };
    }

    static int plain(int n) {
      return n == 0 ? 0 : 1 + plain(n - 1);
    }

    @RecursionDepth(500)
    static int raised(int n) {
      return n == 0 ? 0 : 1 + raised(n - 1);
    }

    static int tail(int n, int count) {
      return n == 0 ? count : tail(n - 1, count + 1);
    }
  }

  @Test
  void eachLimitIsExact() {
    int[] limits = {RecursionDepth.DEFAULT, 500, 1 << 20};
    for (int kind = 0; kind < limits.length; kind++) {
      int[] out = new int[1];
      gpu.run(new Depths(kind, limits[kind], out), 1);
      assertThat(out[0]).isEqualTo(limits[kind]);
      for (int tooDeep : new int[] {limits[kind] + 1, -1}) {
        Depths shader = new Depths(kind, tooDeep, out);
        StackOverflowError error = assertThrows(StackOverflowError.class, () -> gpu.run(shader, 1));
        assertThat(error)
            .hasMessageThat()
            .containsMatch(limits[kind] + " calls deep.*@RecursionDepth.*RecursionTest.java:");
      }
    }
  }

  @Shader
  record Walk(int[] left, int[] right, int[] sizes) {
    @ComputeEntry
    void run(@Index int i) {
      visit(i, i);
    }

    void visit(int root, int node) {
      if (node >= 0) {
        visit(root, left[node]);
        if (root == 0) {
          System.out.print(node + " ");
        }
        sizes[root]++;
        visit(root, right[node]);
      }
    }
  }

  @Test
  void aWalkWritesAndPrintsInOrder() {
    Walk walk = new Walk(new int[] {1, 3, -1, -1, -1}, new int[] {2, 4, -1, -1, -1}, new int[5]);
    PrintStream before = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      gpu.run(walk, 5);
    } finally {
      System.setOut(before);
    }
    assertThat(printed.toString(StandardCharsets.UTF_8)).isEqualTo("3 1 4 0 2 ");
    assertThat(walk.sizes()).isEqualTo(new int[] {5, 3, 1, 1, 1});
  }

  @Test
  void aCheckFailsAtAnyDepth() {
    Walk broken = new Walk(new int[] {-1, -1, 9}, new int[] {1, 2, -1}, new int[3]);
    assertThat(assertThrows(ArrayIndexOutOfBoundsException.class, () -> gpu.run(broken, 3)))
        .hasMessageThat()
        .contains("Index 9 out of bounds for length 3");
    Walk cycle = new Walk(new int[] {1, 0}, new int[] {-1, -1}, new int[2]);
    assertThrows(StackOverflowError.class, () -> gpu.run(cycle, 2));
  }

  @Test
  void constantArgumentsShortenTheStack() {
    String source =
        Javac.IMPORTS
            + """
            @Shader record S(int[] out) {
              @ComputeEntry void run(@Index int i) { out[i] = f(i, 2) + f(i, 7) + f(i, i); }
              static int f(int x, int depth) { return x < 0 || depth > 9 ? 1 : x * f(x + 1, depth + 1); }
            }
            """;
    String wgsl = Javac.compile(source).text("S.wgsl");
    assertThat(
            wgsl.lines()
                .filter(line -> line.startsWith("var<private>"))
                .map(line -> line.replaceAll(".*: ", "")))
        .containsExactly("array<i32, 8>;", "array<i32, 3>;", "array<i32, 128>;");
  }

  @Test
  void onlyACallThatComesBackTakesAStack() {
    String source =
        Javac.IMPORTS
            + "@Shader record S(int[] out) { @ComputeEntry void run(@Index int i) { out[i] = f(i,"
            + " 7); } static int f(int a, int b) { return b == 0 ? a : %s; } }";
    assertThat(Javac.compile(source.formatted("f(b, a % b)")).text("S.wgsl"))
        .doesNotContain("var<private>");
    // Only b is needed after the call, and one call needs no return address.
    String wgsl = Javac.compile(source.formatted("f(b, a % b) + b")).text("S.wgsl");
    assertThat(wgsl.lines().filter(line -> line.startsWith("var<private>")))
        .containsExactly("var<private> f_b: array<i32, 128>;");
  }
}
