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

uvec4 pose_words(int a) {
  if (textureSize(pose, 0).x == 512) {
    return texelFetch(pose, ivec2(a % 2048 / 4, a / 2048), 0);
  }
  return uvec4(texelFetch(pose, ivec2(a % 2048, a / 2048), 0).x, texelFetch(pose, ivec2(a % 2048 + 1, a / 2048), 0).x, texelFetch(pose, ivec2(a % 2048 + 2, a / 2048), 0).x, texelFetch(pose, ivec2(a % 2048 + 3, a / 2048), 0).x);
}

mat4 pose_load(int a) {
  uvec4 words = pose_words(a);
  uvec4 words_1 = pose_words(a + 4);
  uvec4 words_2 = pose_words(a + 8);
  uvec4 words_3 = pose_words(a + 12);
  return mat4(
    vec4(
      uintBitsToFloat(words.x),
      uintBitsToFloat(words.y),
      uintBitsToFloat(words.z),
      uintBitsToFloat(words.w)
    ),
    vec4(
      uintBitsToFloat(words_1.x),
      uintBitsToFloat(words_1.y),
      uintBitsToFloat(words_1.z),
      uintBitsToFloat(words_1.w)
    ),
    vec4(
      uintBitsToFloat(words_2.x),
      uintBitsToFloat(words_2.y),
      uintBitsToFloat(words_2.z),
      uintBitsToFloat(words_2.w)
    ),
    vec4(
      uintBitsToFloat(words_3.x),
      uintBitsToFloat(words_3.y),
      uintBitsToFloat(words_3.z),
      uintBitsToFloat(words_3.w)
    )
  );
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
    blend += pose_load((arm * BONES + a_bones[i]) * 16) * a_weights[i];
  }
  vec3 world = transformPoint(blend, a_position);
  gl_Position = toClipSpace(Camera_clip(params.camera, world));
  gl_PointSize = 1.0;
  v_world = world;
  v_normal = transformDirection(blend, a_normal);
  v_uv = a_uv;
}
