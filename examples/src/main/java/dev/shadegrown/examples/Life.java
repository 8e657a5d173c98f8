package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.distance;
import static dev.shadegrown.Builtins.fract;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.smoothstep;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.runtime.DrawState;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Key;
import dev.shadegrown.runtime.Window;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Conway's Game of Life: a buffer that one shader computes and another draws. The mouse sows cells.
 */
public final class Life {
  /** A living cell. A dead one counts down from here, which leaves a trail. */
  static final int ALIVE = 40;

  private Life() {}

  @Shader
  record Step(IVec2 size, int[] before, int[] after) {
    @ComputeEntry
    void run(@Index IVec2 cell) {
      int neighbours = 0;
      for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
          if ((dx != 0 || dy != 0) && before[index(cell.add(ivec2(dx, dy)), size)] == ALIVE) {
            neighbours++;
          }
        }
      }
      int i = index(cell, size);
      boolean lives = neighbours == 3 || (neighbours == 2 && before[i] == ALIVE);
      after[i] = lives ? ALIVE : Math.max(before[i] - 1, 0);
    }
  }

  @Shader
  record Paint(IVec2 size, int[] cells) {
    @VertexEntry
    Corner vertex(@VertexIndex int index) {
      return Corner.of(index);
    }

    @FragmentEntry
    Vec4 fragment(Corner in) {
      Vec2 place = onGrid(in.screen(), size);
      int cell = cells[index(ivec2(place), size)];
      float warmth = (float) cell / ALIVE;
      Vec3 glow =
          cell == ALIVE
              ? vec3(2.5f, 1.5f, 0.5f)
              : Shading.palette(0.45f + 0.5f * warmth).mul(0.3f * warmth * warmth);
      float disc = 1 - smoothstep(0.35f, 0.6f, distance(fract(place), vec2(0.5f)));
      return Shading.display(glow.mul(disc).add(vec3(0.008f, 0.01f, 0.025f)));
    }
  }

  /** The grid wraps around at its edges. */
  static int index(IVec2 cell, IVec2 size) {
    return Math.floorMod(cell.y(), size.y()) * size.x() + Math.floorMod(cell.x(), size.x());
  }

  static Vec2 onGrid(Vec2 screen, IVec2 size) {
    return screen.mul(vec2(0.5f, -0.5f)).add(0.5f).mul(vec2(size));
  }

  static int[] soup(IVec2 size) {
    return new Random(3)
        .ints(size.x() * (long) size.y(), 0, 3)
        .map(roll -> roll == 0 ? ALIVE : 0)
        .toArray();
  }

  /** Plays a generation a frame, and returns the last. */
  static int[] play(Gpu gpu, Window window, IVec2 size, int[] start) {
    var grids = new ArrayList<>(List.of(gpu.buffer(start), gpu.buffer(start)));
    var step = Life_StepGpu.bind(gpu, size, grids.get(0), grids.get(1));
    var paint = Life_PaintGpu.bind(gpu, size, grids.get(0)).pipeline(DrawState.OPAQUE);
    window.loop(
        frame -> {
          step.before(grids.get(0)).after(grids.get(1)).run(size.x(), size.y());
          Collections.swap(grids, 0, 1);
          if (frame.isDown(Key.MOUSE_LEFT)) {
            grids.get(0).set(index(ivec2(onGrid(frame.mouseClip(), size)), size), ALIVE);
          }
          gpu.render(
              frame.clear(0, 0, 0, 1),
              pass -> pass.draw(paint.cells(grids.get(0)).vertex().count(3)));
        });
    return grids.get(0).read();
  }

  public static void main(String[] args) throws IOException {
    IVec2 size = ivec2(128, 72);
    Demo.show("life", 150, args, (gpu, window) -> play(gpu, window, size, soup(size)));
  }
}
