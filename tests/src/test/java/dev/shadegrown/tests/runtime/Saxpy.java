package dev.shadegrown.tests.runtime;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;

@Shader
record Saxpy(float a, float[] x, float[] y) {
  @ComputeEntry
  void run(@Index int i) {
    y[i] = a * x[i] + y[i];
  }
}
