package dev.shadegrown.window;

import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.FragCoord;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.IVec2;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;
import dev.shadegrown.runtime.Frame;
import dev.shadegrown.runtime.Gpu;

/** Red, green, blue and a quarter-strength grey, from the top left to the bottom right. */
@Shader
record Quarters(IVec2 size) {
  @VertexEntry
  Vec4 vertex(@VertexIndex int index) {
    return vec4(index == 1 ? 3 : -1, index == 2 ? 3 : -1, 0, 1);
  }

  @FragmentEntry
  Vec4 fragment(@FragCoord Vec4 at) {
    boolean left = 2 * at.x() < size.x();
    if (2 * at.y() < size.y()) {
      return left ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 1);
    }
    return left ? vec4(0, 0, 1, 1) : vec4(0.25f, 0.25f, 0.25f, 1);
  }

  static void draw(Gpu gpu, Frame frame) {
    var quarters = QuartersGpu.bind(gpu, frame.size());
    gpu.render(frame.clear(), frame.depth().clear(), pass -> pass.draw(quarters.vertex().count(3)));
  }
}
