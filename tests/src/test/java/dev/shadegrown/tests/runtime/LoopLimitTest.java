package dev.shadegrown.tests.runtime;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.Builtins;
import dev.shadegrown.ClipPosition;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.GlobalId;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuFormat;
import dev.shadegrown.runtime.GpuOptions;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Loops on a driver that may cut them short. On Debian 12's lavapipe, which {@code VK_DRIVER_FILES}
 * selects, the long ones must be refused; on all others they must be right.
 */
final class LoopLimitTest extends OnGpu {
  @Shader
  record Turns(int turns, int[] picks, int[] out) {
    @ComputeEntry
    void run(@Index int i) {
      out[i] = hash(i, turns);
    }

    /** Where the loop is cut, the index is wrong too. */
    @ComputeEntry
    void thenIndex(@Index int i) {
      int k = 0;
      while (k != turns) {
        k += picks[picks[0]];
      }
      out[i + turns - k] = k;
    }

    @ComputeEntry(workgroupSize = 4)
    void barriers(@GlobalId int id) {
      for (int k = 0; k < turns / 8; k++) {
        out[id] += hash(k, 2);
        Builtins.workgroupBarrier();
      }
    }

    static int hash(int seed, int turns) {
      int h = seed;
      for (int k = 0; k < turns; k++) {
        h = h * 31 + (h >>> 7) + k;
      }
      return h;
    }
  }

  /** Draws the hash of one stage's loop; the other stage's has no turns. */
  @Shader
  record Drawn(int vertexTurns, int fragmentTurns) {
    record Corner(@ClipPosition Vec4 at, int hash) {}

    @VertexEntry
    Corner vertex(@VertexIndex int i) {
      Vec4 at = Builtins.vec4(i == 1 ? 3f : -1f, i == 2 ? 3f : -1f, 0f, 1f);
      return new Corner(at, Turns.hash(1, vertexTurns));
    }

    @FragmentEntry
    int fragment(Corner in) {
      int hash = Turns.hash(in.hash(), fragmentTurns);
      if (fragmentTurns > 65_535 && hash != Integer.MIN_VALUE && vertexTurns == 1) {
        Builtins.discard();
      }
      return hash;
    }
  }

  @Test
  void aDrawIsRightOrTheDriverIsNamed() {
    boolean limited = gpu.adapter().driver().startsWith("Mesa 22.");
    int[][] cases = {{20_000, 20_000}, {1_000_000, 0}, {0, 1_000_000}, {1, 1_000_000}};
    // The test does not depend on assertions, which this device ignores.
    try (Gpu unchecked = Gpu.open(GpuOptions.DEFAULT.unchecked())) {
      var target = unchecked.texture(GpuFormat.R32_SINT, 1, 1);
      for (int[] turns : cases) {
        var shader = LoopLimitTest_DrawnGpu.bind(unchecked, turns[0], turns[1]);
        unchecked.render(target.clear(), pass -> pass.draw(shader.vertex().count(3)));
        if (limited && Math.max(turns[0], turns[1]) > 65_535) {
          refused(UnsupportedOperationException.class, target::readInts, "lavapipe", "65,535");
        } else {
          assertThat(target.readInts()[0])
              .isEqualTo(turns[0] == 1 ? 0 : Turns.hash(Turns.hash(1, turns[0]), turns[1]));
        }
      }
    }
  }

  private static Turns shader(int turns) {
    return new Turns(turns, new int[] {1, 1}, new int[4]);
  }

  private static int[] onJvm(String entry, int turns) {
    Turns shader = shader(turns);
    for (int i = 0; i < 4; i++) {
      switch (entry) {
        case "run" -> shader.run(i);
        case "thenIndex" -> shader.thenIndex(i);
        default -> {
          for (int k = 0; k < turns / 8; k++) {
            shader.out()[i] += Turns.hash(k, 2);
          }
        }
      }
    }
    return shader.out();
  }

  @Test
  void aLoopIsRightOrTheDriverIsNamed() {
    boolean limited = gpu.adapter().driver().startsWith("Mesa 22.");
    for (String entry : List.of("run", "thenIndex", "barriers")) {
      int count = entry.equals("barriers") ? 1 : 4;
      for (int turns : new int[] {0, 20_000, 1_000_000}) {
        Turns shader = shader(turns);
        if (limited && turns > 65_535) {
          refused(
              UnsupportedOperationException.class,
              () -> gpu.run(shader, entry, count),
              "lavapipe",
              "65,535");
        } else {
          gpu.run(shader, entry, count);
          assertWithMessage("%s %s", entry, turns)
              .that(shader.out())
              .isEqualTo(onJvm(entry, turns));
        }
      }
    }
  }
}
