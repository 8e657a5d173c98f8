package dev.shadegrown.tests.runtime;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;

/** Fails for a pick that is out of range, which the exception's message shows. */
@Shader
record Gather(int[] picks, int[] from, int[] to) {
  @ComputeEntry
  void run(@Index int i) {
    to[i] = from[picks[i]];
  }
}
