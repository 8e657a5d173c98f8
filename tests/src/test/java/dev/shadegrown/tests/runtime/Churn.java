package dev.shadegrown.tests.runtime;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.GlobalId;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;

/** Work of any length: each item steps a generator, and one of them may throw. */
@Shader
record Churn(int turns, int failingItem, int[] out) {
  @ComputeEntry
  void run(@Index int i) {
    if (i == failingItem) {
      throw new IllegalArgumentException("item " + i);
    }
    out[i % out.length] = after(i % out.length, turns);
  }

  @ComputeEntry(workgroupSize = 1)
  void whole(@GlobalId int id) {
    out[id] = after(id, turns);
  }

  static int after(int seed, int turns) {
    int state = seed;
    for (int turn = 0; turn < turns; turn++) {
      state = (state ^ (state >>> 13)) * 1_664_525 + 1_013_904_223;
    }
    return state;
  }
}
