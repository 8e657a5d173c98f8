package dev.shadegrown.benchmarks;

import dev.shadegrown.*;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** More kernels as in {@link Kernels}, as ported from plain Java: with Math, casts and scalars. */
final class PortedKernels {
  private PortedKernels() {}

  @Shader
  record Tone(float gamma, float[] light, float[] shown) {
    @ComputeEntry
    void run(@Index int i) {
      float x = light[i] + 0.5f;
      float level = (float) Math.pow(1 - (float) Math.exp(-x), gamma);
      if (x > 1) {
        level = (float) Math.sqrt(level) * (float) Math.cos((float) Math.log(x));
      }
      shown[i] = Math.round(level * 255) / 255f;
    }
  }

  @Shader
  record Warp(int side, float[] source, float[] warped) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      float x = Math.max(0, Math.min(0.9f * p.x() + 0.1f * p.y(), side - 2));
      float y = Math.max(0, Math.min(0.95f * p.y(), side - 2));
      int left = (int) x;
      int top = (int) y;
      int i = top * side + left;
      float upper = source[i] + (x - left) * (source[i + 1] - source[i]);
      float lower = source[i + side] + (x - left) * (source[i + side + 1] - source[i + side]);
      warped[p.y() * side + p.x()] = upper + (y - top) * (lower - upper);
    }
  }

  @Shader
  record Tree(float[] values, float[] sums) {
    @ComputeEntry(workgroupSize = 256)
    void add(
        @GlobalId int id,
        @LocalIndex int lane,
        @WorkgroupId int group,
        @Workgroup(256) float[] tile) {
      tile[lane] = id < values.length ? values[id] : 0;
      for (int step = 128; step > 0; step /= 2) {
        Builtins.workgroupBarrier();
        if (lane < step) {
          tile[lane] += tile[lane + step];
        }
      }
      if (lane == 0) {
        sums[group] = tile[0];
      }
    }
  }

  @Shader
  record Nearest(Vec2[] points, Vec2[] centres, AtomicIntegerArray counts) {
    @ComputeEntry
    void run(@Index int i) {
      int best = 0;
      float least = Float.MAX_VALUE;
      for (int k = 0; k < centres.length; k++) {
        float dx = points[i].x() - centres[k].x();
        float dy = points[i].y() - centres[k].y();
        if (dx * dx + dy * dy < least) {
          least = dx * dx + dy * dy;
          best = k;
        }
      }
      counts.incrementAndGet(best);
    }
  }
}
