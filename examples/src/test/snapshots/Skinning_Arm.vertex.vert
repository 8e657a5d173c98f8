#version 300 es

precision highp float;
precision highp int;

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  mat4 viewProjection;
  mat4 inverse;
  vec3 eye;
};

uniform highp usampler2D pose;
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
layout(location = 3) in ivec4 a_bones;
layout(location = 4) in vec4 a_weights;
out vec3 v_world;
out vec3 v_normal;
out vec2 v_uv;

const int BONES = 16;

// GL clips z at -w, not 0, and its textures are drawn upside down.
vec4 toClipSpace(vec4 a) {
  return vec4(a.x, flipY != 0.0 ? -a.y : a.y, zeroToOneDepth != 0.0 ? 2.0 * a.z - a.w : a.z, a.w);
}

uint pose_word(int a) {
  return texelFetch(pose, ivec2(a % 2048, a / 2048), 0).x;
}

vec4 pose_load(int a) {
  return vec4(
    uintBitsToFloat(pose_word(a)),
    uintBitsToFloat(pose_word(a + 1)),
    uintBitsToFloat(pose_word(a + 2)),
    uintBitsToFloat(pose_word(a + 3))
  );
}

mat4 pose_load_1(int a) {
  return mat4(pose_load(a), pose_load(a + 4), pose_load(a + 8), pose_load(a + 12));
}

vec3 transformPoint(mat4 m, vec3 point) {
  vec4 moved = m * vec4(point, 1.0);
  return moved.xyz / moved.w;
}

vec4 Camera_clip(Camera camera, vec3 world) {
  return camera.viewProjection * vec4(world, 1.0);
}

vec3 transformDirection(mat4 m, vec3 direction) {
  return (m * vec4(direction, 0.0)).xyz;
}

// Each record parameter comes from a buffer of its own.
void main() {
  int arm = gl_InstanceID;
  mat4 blend = mat4(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
  for (int i = 0; i < 4; i++) {
    blend += pose_load_1((arm * BONES + a_bones[i]) * 16) * a_weights[i];
  }
  vec3 world = transformPoint(blend, a_position);
  gl_Position = toClipSpace(Camera_clip(params.camera, world));
  gl_PointSize = 1.0;
  v_world = world;
  v_normal = transformDirection(blend, a_normal);
  v_uv = a_uv;
}
