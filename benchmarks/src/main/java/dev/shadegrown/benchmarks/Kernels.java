package dev.shadegrown.benchmarks;

import static dev.shadegrown.Builtins.*;

import dev.shadegrown.*;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * The obvious Java for each kernel. Its hand-written twin is the WGSL resource of the same name.
 */
final class Kernels {
  private Kernels() {}

  @Shader
  record Saxpy(float a, float[] x, float[] y) {
    @ComputeEntry
    void run(@Index int i) {
      y[i] = a * x[i] + y[i];
    }
  }

  @Shader
  record Product(int n, float[] a, float[] b, float[] c) {
    @ComputeEntry(workgroupSize = {16, 16})
    void multiply(
        @GlobalId IVec2 id,
        @LocalId IVec2 at,
        @Workgroup(256) float[] left,
        @Workgroup(256) float[] right) {
      float sum = 0;
      for (int t = 0; t < n; t += 16) {
        left[at.y() * 16 + at.x()] = a[id.y() * n + t + at.x()];
        right[at.y() * 16 + at.x()] = b[(t + at.y()) * n + id.x()];
        workgroupBarrier();
        for (int k = 0; k < 16; k++) {
          sum += left[at.y() * 16 + k] * right[k * 16 + at.x()];
        }
        workgroupBarrier();
      }
      c[id.y() * n + id.x()] = sum;
    }
  }

  @Shader
  record Bodies(int n, Vec4[] bodies, Vec4[] pulls) {
    @ComputeEntry
    void run(@Index int i) {
      Vec3 own = bodies[i].xyz();
      Vec3 pull = Vec3.ZERO;
      for (int j = 0; j < n; j++) {
        Vec4 other = bodies[j];
        Vec3 d = other.xyz().sub(own);
        float inverse = inverseSqrt(dot(d, d) + 0.01f);
        pull = pull.add(d.mul(other.w() * inverse * inverse * inverse));
      }
      pulls[i] = vec4(pull, 0f);
    }
  }

  @Shader
  record Blur(int side, float[] source, float[] blurred) {
    private static final float[] WEIGHTS = {0.0625f, 0.25f, 0.375f, 0.25f, 0.0625f};

    @ComputeEntry
    void run(@Index IVec2 p) {
      float sum = 0;
      for (int dy = 0; dy < 5; dy++) {
        int row = clamp(p.y() + dy - 2, 0, side - 1) * side;
        for (int dx = 0; dx < 5; dx++) {
          sum += source[row + clamp(p.x() + dx - 2, 0, side - 1)] * WEIGHTS[dx] * WEIGHTS[dy];
        }
      }
      blurred[p.y() * side + p.x()] = sum;
    }
  }

  @Shader
  record Histogram(int[] values, AtomicIntegerArray bins) {
    @ComputeEntry(workgroupSize = 256)
    void count(
        @GlobalId int id,
        @LocalIndex int lane,
        @NumWorkgroups int groups,
        @Workgroup(256) AtomicIntegerArray own) {
      for (int i = id; i < values.length; i += groups * 256) {
        own.incrementAndGet(values[i] & 255);
      }
      workgroupBarrier();
      bins.addAndGet(lane, own.get(lane));
    }
  }

  @Shader
  record Hash(int[] hashes) {
    @ComputeEntry
    void run(@Index int i) {
      hashes[i] = of(i);
    }

    static int of(int seed) {
      int h = seed;
      for (int round = 0; round < 64; round++) {
        h = (h ^ (h >>> 16)) * 0x7feb352d;
        h = (h ^ (h >>> 15)) * 0x846ca68b + round;
      }
      return h;
    }
  }

  @Shader
  record Life(int side, int[] cells, int[] next) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      int around = 0;
      for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
          around += dx == 0 && dy == 0 ? 0 : cell(p.x() + dx, p.y() + dy);
        }
      }
      next[p.y() * side + p.x()] = around == 3 || (around == 2 && cell(p.x(), p.y()) == 1) ? 1 : 0;
    }

    int cell(int x, int y) {
      return cells[(y + side) % side * side + (x + side) % side];
    }
  }

  @Shader
  record Mandelbrot(int side, float[] steps) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      Vec2 c = vec2(p).mul(3f / side).sub(vec2(2f, 1.5f));
      Vec2 z = Vec2.ZERO;
      int n = 0;
      while (n < 256 && dot(z, z) < 4) {
        z = vec2(z.x() * z.x() - z.y() * z.y(), 2 * z.x() * z.y()).add(c);
        n++;
      }
      steps[p.y() * side + p.x()] = n;
    }
  }

  interface Shape {
    float distance(Vec3 p);

    default Shape union(Shape other) {
      return p -> Math.min(distance(p), other.distance(p));
    }
  }

  @Shader
  record March(int side, float[] depths) {
    @ComputeEntry
    void run(@Index IVec2 pixel) {
      Shape ball = p -> length(fract(p).sub(0.5f)) - 0.2f;
      Shape box =
          p -> length(max(abs(fract(p).sub(0.5f)).sub(vec3(0.3f, 0.05f, 0.05f)), Vec3.ZERO));
      Shape scene = ball.union(box).union(p -> p.y() + 1);
      Vec3 direction = normalize(vec3(vec2(pixel).div(side).sub(0.5f), 1f));
      float t = 0;
      for (int i = 0; i < 96; i++) {
        float d = scene.distance(direction.mul(t));
        if (d < 0.001f || t > 20) {
          break;
        }
        t += d;
      }
      depths[pixel.y() * side + pixel.x()] = t;
    }
  }

  static final class Rng {
    private int state;

    Rng(int seed) {
      state = seed;
    }

    float next() {
      state = state * 747796405 + 1013904223;
      return (((state ^ (state >>> 15)) * 277803737) >>> 8) / 16777216f;
    }
  }

  @Shader
  record Trace(int side, Vec4[] spheres, float[] light) {
    record Hit(float distance, Vec3 centre) {}

    @ComputeEntry
    void run(@Index IVec2 p) {
      int pixel = p.y() * side + p.x();
      Rng rng = new Rng(pixel);
      float total = 0;
      for (int path = 0; path < 8; path++) {
        total +=
            follow(
                normalize(vec3(vec2(p).add(vec2(rng.next(), rng.next())).div(side).sub(0.5f), 1f)),
                rng);
      }
      light[pixel] = total;
    }

    float follow(Vec3 first, Rng rng) {
      Vec3 origin = Vec3.ZERO;
      Vec3 direction = first;
      float weight = 1;
      for (int bounce = 0; bounce < 4; bounce++) {
        Hit hit = nearest(origin, direction);
        if (hit.distance() > 1e8f) {
          return weight * (0.5f + 0.5f * direction.y());
        }
        origin = origin.add(direction.mul(hit.distance()));
        direction =
            normalize(
                normalize(origin.sub(hit.centre()))
                    .add(vec3(rng.next(), rng.next(), rng.next()))
                    .sub(0.5f));
        weight *= 0.7f;
      }
      return 0;
    }

    Hit nearest(Vec3 origin, Vec3 direction) {
      Hit nearest = new Hit(1e9f, Vec3.ZERO);
      for (Vec4 sphere : spheres) {
        Vec3 to = sphere.xyz().sub(origin);
        float along = dot(to, direction);
        float inside = along * along - dot(to, to) + sphere.w() * sphere.w();
        if (inside > 0) {
          float t = along - (float) Math.sqrt(inside);
          if (t > 0.001f && t < nearest.distance()) {
            nearest = new Hit(t, sphere.xyz());
          }
        }
      }
      return nearest;
    }
  }
}
