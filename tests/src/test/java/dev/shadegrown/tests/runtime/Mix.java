package dev.shadegrown.tests.runtime;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.GlobalId;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;

/** Integer work whose result depends on the order of dispatches. */
@Shader
record Mix(int k, int[] from, int[] to) {
  @ComputeEntry
  void run(@Index int i) {
    to[i] = to[i] * 31 + from[i] + k;
  }

  @ComputeEntry(workgroupSize = 4)
  void count(@GlobalId int id) {
    to[id] += k;
  }
}
