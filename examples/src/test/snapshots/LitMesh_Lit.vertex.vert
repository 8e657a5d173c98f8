#version 300 es

precision highp float;
precision highp int;

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct CameraValue {
  mat4 viewProjection;
  mat4 inverse;
  vec3 eye;
};

layout(std140) uniform Camera {
  mat4 viewProjection;
  mat4 inverse;
  vec3 eye;
} camera;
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
out vec3 v_world;
out vec3 v_normal;
out vec2 v_uv;

// GL clips z at -w, not 0, and its textures are drawn upside down.
vec4 toClipSpace(vec4 a) {
  return vec4(a.x, flipY != 0.0 ? -a.y : a.y, zeroToOneDepth != 0.0 ? 2.0 * a.z - a.w : a.z, a.w);
}

vec3 transformPoint(mat4 m, vec3 point) {
  vec4 moved = m * vec4(point, 1.0);
  return moved.xyz / moved.w;
}

vec4 Camera_clip(CameraValue camera, vec3 world) {
  return camera.viewProjection * vec4(world, 1.0);
}

vec3 transformDirection(mat4 m, vec3 direction) {
  return (m * vec4(direction, 0.0)).xyz;
}

void main() {
  vec3 world = transformPoint(params.model, a_position);
  gl_Position = toClipSpace(
    Camera_clip(CameraValue(camera.viewProjection, camera.inverse, camera.eye), world)
  );
  gl_PointSize = 1.0;
  v_world = world;
  v_normal = transformDirection(params.model, a_normal);
  v_uv = a_uv;
}
