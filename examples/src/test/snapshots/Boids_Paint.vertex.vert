#version 300 es

precision highp float;
precision highp int;

// 0 to draw on the screen, 1 to draw into a texture.
uniform float flipY;
// 1 if clip z runs from 0, as in WebGPU; 0 if from -w.
uniform float zeroToOneDepth;

layout(location = 0) in vec2 a_position;
layout(location = 1) in vec2 a_velocity;
out vec3 v_color;

const float TAU_F = 6.2831855;
const vec2 DART[3] = vec2[3](vec2(0.024, 0.0), vec2(-0.012, 0.008), vec2(-0.012, -0.008));
// The world wraps around at this distance from its centre.
const vec2 EDGE = vec2(1.6, 0.9);

// GL clips z at -w, not 0, and its textures are drawn upside down.
vec4 toClipSpace(vec4 a) {
  return vec4(a.x, flipY != 0.0 ? -a.y : a.y, zeroToOneDepth != 0.0 ? 2.0 * a.z - a.w : a.z, a.w);
}

// A circle of hues, once around from 0 to 1, in linear light.
vec3 palette(float turn) {
  vec3 wave = cos((vec3(0.0, 0.3, 0.55) + turn) * TAU_F) * 0.42 + 0.55;
  return wave * wave;
}

void main() {
  int corner = gl_VertexID;
  vec2 ahead = normalize(a_velocity);
  mat2 turn = mat2(ahead, vec2(-ahead.y, ahead.x));
  vec2 position = a_position + turn * DART[corner];
  vec3 color = palette(atan(ahead.y, ahead.x) / TAU_F);
  gl_Position = toClipSpace(vec4(position / EDGE, 0.0, 1.0));
  gl_PointSize = 1.0;
  v_color = color * (corner == 0 ? 3.0 : 0.6);
}
