#version 300 es
// With no fragment entry, it writes depth alone.

precision highp float;
precision highp int;

layout(std140) uniform Params {
  mat4 model;
} params;
// 0 to draw on the screen, 1 to draw into a texture.
uniform float flipY;
// 1 if clip z runs from 0, as in WebGPU; 0 if from -w.
uniform float zeroToOneDepth;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;

const mat4 SUN_VIEW = mat4(
  vec4(-0.022086306, 0.13160704, 0.039202385, 0.0),
  vec4(0.0, 0.14988579, -0.034846563, 0.0),
  vec4(0.19877675, 0.014623006, 0.0043558204, 0.0),
  vec4(-1.1920929e-8, 1.4826655e-7, 0.47368416, 1.0)
);

// GL clips z at -w, not 0, and its textures are drawn upside down.
vec4 toClipSpace(vec4 a) {
  return vec4(a.x, flipY != 0.0 ? -a.y : a.y, zeroToOneDepth != 0.0 ? 2.0 * a.z - a.w : a.z, a.w);
}

void main() {
  gl_Position = toClipSpace(SUN_VIEW * (params.model * vec4(a_position, 1.0)));
  gl_PointSize = 1.0;
}
