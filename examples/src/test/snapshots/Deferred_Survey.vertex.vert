#version 300 es

precision highp float;
precision highp int;

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  mat4 viewProjection;
  mat4 inverse;
  vec3 eye;
};

layout(std140) uniform Params {
  Camera camera;
} params;
// 0 to draw on the screen, 1 to draw into a texture.
uniform float flipY;
// 1 if clip z runs from 0, as in WebGPU; 0 if from -w.
uniform float zeroToOneDepth;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec3 a_centre;
layout(location = 4) in vec3 a_halfSize;
layout(location = 5) in vec3 a_albedo;
out vec3 v_albedo;
out vec3 v_normal;

// GL clips z at -w, not 0, and its textures are drawn upside down.
vec4 toClipSpace(vec4 a) {
  return vec4(a.x, flipY != 0.0 ? -a.y : a.y, zeroToOneDepth != 0.0 ? 2.0 * a.z - a.w : a.z, a.w);
}

vec4 Camera_clip(Camera camera, vec3 world) {
  return camera.viewProjection * vec4(world, 1.0);
}

void main() {
  gl_Position = toClipSpace(Camera_clip(params.camera, a_centre + a_position * a_halfSize));
  gl_PointSize = 1.0;
  v_albedo = a_albedo;
  v_normal = a_normal;
}
