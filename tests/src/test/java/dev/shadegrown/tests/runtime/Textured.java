package dev.shadegrown.tests.runtime;

import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.Texture2D;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.VertexEntry;
import dev.shadegrown.VertexIndex;

/** Covers the target with a texture. */
@Shader
record Textured(Texture2D<Vec4> picture, Sampler sampler, float scale) {
  record Point(@ClipPosition Vec4 clip, Vec2 uv) {}

  @VertexEntry
  Point vertex(@VertexIndex int i) {
    Vec2 uv = vec2((float) (i & 1) * 2f, (float) (i >> 1) * 2f);
    return new Point(vec4(uv.x() * 2f - 1f, 1f - uv.y() * 2f, 0f, 1f), uv.mul(scale));
  }

  @FragmentEntry
  Vec4 fragment(Point in) {
    return picture.sample(sampler, in.uv());
  }
}
