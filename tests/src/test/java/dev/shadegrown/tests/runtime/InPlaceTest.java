package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** One array as both an input and an output. */
final class InPlaceTest extends OnGpu {
  @Shader
  record Maps(int width, int[] in, int[] out) {
    int twice(int at) {
      return 2 * in[at];
    }

    @ComputeEntry
    void plain(@Index int i) {
      out[i] = in[i] * 3 + 1;
    }

    @ComputeEntry
    void branches(@Index int i) {
      if (in[i] % 3 == 0) {
        out[i] = 7;
        return;
      }
      if (in[i] % 3 == 1) {
        out[i] += twice(i);
      } else {
        out[i] = -in[i];
      }
    }

    @ComputeEntry
    void pairs(@Index int i) {
      if (i % 2 == 0) {
        int first = in[2 * i];
        out[2 * i] = in[2 * i + 1];
        out[2 * i + 1] = first;
      }
    }

    @ComputeEntry
    void grid(@Index IVec2 at) {
      out[at.y() * width + at.x()] = in[at.y() * width + at.x()] + at.y();
    }

    @ComputeEntry
    void neighbour(@Index int i) {
      out[i] = in[i + 1];
    }

    @ComputeEntry
    void again(@Index int i) {
      out[i] = 1;
      out[i] += in[i];
    }

    @ComputeEntry
    void repeated(@Index int i) {
      for (int k = 0; k < width; k++) {
        out[i] = in[i] + 1;
      }
    }

    @ComputeEntry
    void back(@Index int i) {
      in[i] = out[i] - 5;
    }
  }

  @Shader
  record Shift(byte[] in, byte[] out, float[][] from, float[][] to) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = (byte) (in[i] + 1);
      to[i][0] = from[i][0] + from[i].length;
    }
  }

  private static Maps aliased(int length) {
    int[] both = IntStream.range(0, length).toArray();
    return new Maps(4, both, both);
  }

  @Test
  void itemsThatKeepToTheirOwnElementsGiveTheJvmsResult() {
    for (String entry : List.of("plain", "branches", "pairs", "back")) {
      for (int items : new int[] {10, 100_000}) {
        Maps expected = aliased(2 * items);
        Maps actual = aliased(2 * items);
        Cpu.run(expected, entry, items);
        gpu.run(actual, entry, items);
        assertThat(actual.out()).isEqualTo(expected.out());
      }
    }
  }

  @Test
  void aDispatchsNumbersMayDecide() {
    Maps maps = aliased(12);
    gpu.run(maps, "grid", 4, 2);
    assertThat(maps.out()).isEqualTo(new int[] {0, 1, 2, 3, 5, 6, 7, 8, 8, 9, 10, 11});
    invalid(() -> gpu.run(maps, "grid", 5, 2), "Maps.in", "Maps.out");
  }

  @Test
  void aReadThatCouldSeeAWriteIsRefused() {
    for (String entry : List.of("neighbour", "again", "repeated")) {
      invalid(() -> gpu.run(aliased(8), entry, 4), "Maps.in", "Maps.out");
    }
  }

  @Test
  void aBinderTakesOneBufferTwice() {
    try (var both = gpu.buffer(new int[] {1, 2, 3, 4})) {
      var maps = InPlaceTest_MapsGpu.bind(gpu, 2, both, both);
      maps.plain(3);
      maps.back(1);
      maps.grid(2, 2);
      invalid(() -> maps.grid(3, 2), "Maps.in", "Maps.out");
      invalid(() -> maps.neighbour(2), "Maps.in", "Maps.out");
      invalid(() -> maps.in(both.slice(1, 3)).plain(1), "Maps.in", "Maps.out");
      assertThat(both.read()).isEqualTo(new int[] {-1, 7, 11, 5});
    }
    try (var bytes = gpu.buffer(new byte[] {1, 2, 3, 4, 5, 6, 7});
        var rows = gpu.buffer(new float[][] {{1}, {2, 0}, {3, 0, 0}})) {
      InPlaceTest_ShiftGpu.bind(
              gpu, bytes.slice(5, 2), bytes.slice(5, 2), rows.slice(1, 2), rows.slice(1, 2))
          .run(2);
      assertThat(bytes.read()).isEqualTo(new byte[] {1, 2, 3, 4, 5, 7, 8});
      assertThat(rows.read()).isEqualTo(new float[][] {{1}, {4, 0}, {6, 0, 0}});
    }
  }
}
