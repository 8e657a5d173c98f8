package dev.shadegrown.benchmarks;

import static dev.shadegrown.Builtins.*;

import dev.shadegrown.*;

/** More kernels as in {@link Kernels}: those whose time goes into reaching their data. */
final class DataKernels {
  private DataKernels() {}

  @Shader
  record Plain(int n, float[] a, float[] b, float[] c) {
    @ComputeEntry
    void run(@Index IVec2 p) {
      float sum = 0;
      for (int k = 0; k < n; k++) {
        sum += a[p.y() * n + k] * b[k * n + p.x()];
      }
      c[p.y() * n + p.x()] = sum;
    }
  }

  @Shader
  record Sparse(int[] starts, int[] columns, float[] values, float[] x, float[] y) {
    @ComputeEntry
    void run(@Index int row) {
      float sum = 0;
      for (int k = starts[row]; k < starts[row + 1]; k++) {
        sum += values[k] * x[columns[k]];
      }
      y[row] = sum;
    }
  }

  static final class Particle {
    Vec3 position = Vec3.ZERO;
    float age;
    Vec3 velocity = Vec3.ZERO;
    float mass;
  }

  @Shader
  record Fall(float dt, Particle[] particles) {
    @ComputeEntry
    void run(@Index int i) {
      Particle p = particles[i];
      p.velocity = p.velocity.sub(vec3(0f, 9.8f * dt, 0f));
      p.position = p.position.add(p.velocity.mul(dt));
      p.age += dt;
      if (p.position.y() < 0) {
        p.velocity = vec3(p.velocity.x(), abs(p.velocity.y()), p.velocity.z());
      }
    }
  }

  @Shader
  record Heat(int side, float[] now, float[] next) {
    @ComputeEntry
    void run(@Index IVec3 p) {
      float sum = 0;
      for (int d = -1; d <= 1; d += 2) {
        sum +=
            at(p.x() + d, p.y(), p.z()) + at(p.x(), p.y() + d, p.z()) + at(p.x(), p.y(), p.z() + d);
      }
      next[(p.z() * side + p.y()) * side + p.x()] = sum / 6;
    }

    float at(int x, int y, int z) {
      int last = side - 1;
      return now[
          (Math.clamp(z, 0, last) * side + Math.clamp(y, 0, last)) * side + Math.clamp(x, 0, last)];
    }
  }

  @Shader
  record Brighten(int gain, byte[] source, byte[] bright) {
    @ComputeEntry
    void run(@Index int i) {
      bright[i] = (byte) Math.min(((source[i] & 0xff) * gain) >> 4, 255);
    }
  }
}
