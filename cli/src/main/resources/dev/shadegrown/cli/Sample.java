import static dev.shadegrown.Builtins.*;

import dev.shadegrown.*;
import dev.shadegrown.runtime.*;

/** The program that {@code Rehearsal} compiles and runs. */
public class Sample {
  record Wave(Vec2 direction, int octaves) {}

  @Shader
  record Waves(Wave wave, float[] heights) {
    @ComputeEntry
    void run(@Index int i) {
      for (int octave = 1; octave <= wave.octaves(); octave++) {
        float phase = dot(wave.direction(), vec2(i % 8, i / 8)) * octave;
        heights[i] += phase > 0 ? (float) Math.sin(phase) / octave : 0;
      }
    }
  }

  public static void main(String[] args) {
    float[] heights = new float[64];
    try (Gpu gpu = Gpu.open()) {
      gpu.run(new Waves(new Wave(vec2(1, 2), 3), heights), heights.length);
    }
    System.out.printf("%.3f%n", heights[9]);
  }
}
