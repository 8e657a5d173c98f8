package dev.shadegrown.tests.numbers;

import static com.google.common.truth.Truth.assertThat;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.Half;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.runtime.Gpu;
import org.junit.jupiter.api.Test;

/** {@code Cpu.run} leaves in {@code @Half} data what a device leaves. */
class HalfTest {
  record Sample(@Half Vec2 at, int id) {}

  static final class Cell {
    @Half float heat = 0.3f;
  }

  @Shader
  record Steps(
      @Half float step,
      @Half float[] given,
      @Half float[] counts,
      Sample[] samples,
      Cell[] cells,
      float[] seen) {
    @ComputeEntry
    void run(@Index int i) {
      counts[i] = counts[i] + 1;
      samples[i] = new Sample(samples[i].at().mul(3f), i);
      cells[i].heat += 100;
      seen[i] = given[i] + step;
    }
  }

  private static Steps steps() {
    return new Steps(
        0.7f,
        new float[] {0.1f},
        new float[] {2048},
        new Sample[] {new Sample(new Vec2(0.1f, 1), 0)},
        new Cell[] {new Cell()},
        new float[1]);
  }

  @Test
  void theJvmRoundsAsTheDeviceDoes() {
    Steps onJvm = steps();
    Cpu.run(onJvm, 1);
    Steps onDevice = steps();
    try (Gpu gpu = Gpu.open()) {
      gpu.run(onDevice, 1);
    }
    assertThat(onJvm.counts()).isEqualTo(new float[] {2048});
    assertThat(onJvm.samples()).isEqualTo(onDevice.samples());
    assertThat(onJvm.cells()[0].heat).isEqualTo(onDevice.cells()[0].heat);
    assertThat(onJvm.seen()).isEqualTo(onDevice.seen());
    assertThat(onJvm.given()).isEqualTo(new float[] {0.1f});
  }
}
