package dev.shadegrown.tests.runtime;

import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;

/** Draws triangles in one colour. */
@Shader
record Flat(Vec4 color, float depth) {
  /** Covers the whole target, counter-clockwise. */
  static GpuBuffer<Vec2[]> cover(Gpu gpu) {
    return gpu.buffer(new Vec2[] {vec2(-1f, -1f), vec2(3f, -1f), vec2(-1f, 3f)});
  }

  @VertexEntry
  Vec4 vertex(Vec2 position) {
    return vec4(position, depth, 1f);
  }

  @FragmentEntry
  Vec4 fragment() {
    return color;
  }
}
