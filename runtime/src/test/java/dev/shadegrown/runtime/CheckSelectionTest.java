package dev.shadegrown.runtime;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.clamp;
import static dev.shadegrown.Builtins.ivec2;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.GlobalId;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.reflect.EntryPoint;
import org.junit.jupiter.api.Test;

/** The usual ways to index an array run with no check, and get theirs back when they need it. */
final class CheckSelectionTest {
  private static final int SIDE = 64;
  private static final int RUNS = 12;

  record Size(int width, int height) {}

  @Shader
  record Usual(Size size, int n, int radius, boolean more, int[] in, int[] none, int[] out) {
    static final int[] AROUND = {-1, 1, 0, 0};

    @ComputeEntry
    void product(@Index IVec2 p) {
      for (int k = 0; k < n; k++) {
        out[p.y() * n + p.x()] += in[p.y() * n + k] * in[k * n + p.x()];
      }
    }

    @ComputeEntry
    void clamped(@Index IVec2 p) {
      for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
          IVec2 q = clamp(p.add(ivec2(dx, dy)), 0, n - 1);
          out[p.y() * n + p.x()] += in[q.y() * n + Math.clamp(p.x() + dx, 0, n - 1)];
        }
      }
    }

    @ComputeEntry
    void wrapped(@Index IVec2 p) {
      out[p.y() * n + p.x()] = in[Math.floorMod(p.y() - 1, n) * n + (p.x() + n - 1) % n];
    }

    @ComputeEntry
    void interior(@Index IVec2 p) {
      int at = p.y() * size.width() + p.x();
      if (p.x() == 0 || p.y() == 0 || p.x() + 1 >= size.width() || p.y() == size.height() - 1) {
        return;
      }
      out[at] = in[at - 1] + in[at + 1] + in[at - size.width()] + in[at + size.width()];
    }

    @ComputeEntry
    void neighbours(@Index IVec2 p) {
      for (int k = 0; k < 4; k++) {
        out[p.y() * n + p.x()] += cell(p.x() + AROUND[k], p.y() + AROUND[3 - k]);
      }
    }

    int cell(int x, int y) {
      boolean inside = x >= 0 && x < n && y >= 0 && y < n;
      return inside ? in[y * n + x] : 0;
    }

    @ComputeEntry
    void sampled(@Index int i) {
      float x = Math.max(0, Math.min(i * 0.37f, in.length - 2));
      out[i] = in[(int) x] + in[(int) x + 1];
    }

    @ComputeEntry
    void transposed(@Index int i) {
      out[i % n * n + i / n] = in[i] + (more ? none[i] : 0);
    }

    @ComputeEntry
    void lookedUp(@Index int i) {
      out[i] = in[in[i] & 255] + in[clamp(in[i], 0, in.length - 1)];
    }

    @ComputeEntry(workgroupSize = 16)
    void strided(@GlobalId int id) {
      int i = id;
      while (i < n * n) {
        out[i] = in[i];
        i += 16 * SIDE;
      }
    }

    @ComputeEntry
    void gathered(@Index int i) {
      out[i] = in[in[i]];
    }
  }

  @Test
  void onlyAnIndexFromMemoryKeepsItsCheck() {
    Usual shader = usual(SIDE * SIDE);
    try (Gpu gpu = Gpu.open()) {
      for (EntryPoint entry : ShaderCode.of(shader).reflection.entries()) {
        // A dispatch gets a number if it has a check, and now and then because it is timed.
        long before = gpu.device.failures.lastDispatch();
        for (int run = 0; run < RUNS; run++) {
          run(gpu, shader, entry);
        }
        assertWithMessage(entry.javaName())
            .that(gpu.device.failures.lastDispatch() - before == RUNS)
            .isEqualTo(entry.javaName().equals("gathered"));
      }
    }
  }

  private static void run(Gpu gpu, Usual shader, EntryPoint entry) {
    if (entry.indexDimensions() == null) {
      gpu.dispatch(shader, entry.javaName(), SIDE);
    } else if (entry.indexDimensions() == 1) {
      gpu.run(shader, entry.javaName(), SIDE * SIDE);
    } else {
      gpu.run(shader, entry.javaName(), SIDE, SIDE);
    }
  }

  @Test
  void aCheckComesBackForTheDispatchThatNeedsIt() {
    try (Gpu gpu = Gpu.open()) {
      for (int round = 0; round < 2; round++) {
        gpu.run(usual(SIDE * SIDE), "product", SIDE, SIDE);
        Throwable thrown =
            assertThrows(
                ArrayIndexOutOfBoundsException.class,
                () -> gpu.run(usual(SIDE * SIDE - 1), "product", SIDE, SIDE));
        assertThat(thrown).hasMessageThat().startsWith("Index 4095 out of bounds for length 4095");
      }
    }
  }

  private static Usual usual(int length) {
    return new Usual(
        new Size(SIDE, SIDE), SIDE, 2, false, new int[length], new int[0], new int[SIDE * SIDE]);
  }
}
