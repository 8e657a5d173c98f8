#version 300 es

precision highp float;
precision highp int;

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  mat4 viewProjection;
  mat4 inverse;
  vec3 eye;
};

uniform highp usampler2D stars;
layout(std140) uniform Params {
  Camera camera;
  float aspect;
} params;
// 0 to draw on the screen, 1 to draw into a texture.
uniform float flipY;
// 1 if clip z runs from 0, as in WebGPU; 0 if from -w.
uniform float zeroToOneDepth;

out vec2 v_offset;
out vec3 v_light;

const float TAU_F = 6.2831855;

// GL clips z at -w, not 0, and its textures are drawn upside down.
vec4 toClipSpace(vec4 a) {
  return vec4(a.x, flipY != 0.0 ? -a.y : a.y, zeroToOneDepth != 0.0 ? 2.0 * a.z - a.w : a.z, a.w);
}

uvec4 stars_words(int a) {
  if (textureSize(stars, 0).x == 512) {
    return texelFetch(stars, ivec2(a % 2048 / 4, a / 2048), 0);
  }
  return uvec4(texelFetch(stars, ivec2(a % 2048, a / 2048), 0).x, texelFetch(stars, ivec2(a % 2048 + 1, a / 2048), 0).x, texelFetch(stars, ivec2(a % 2048 + 2, a / 2048), 0).x, texelFetch(stars, ivec2(a % 2048 + 3, a / 2048), 0).x);
}

vec3 stars_load(int a) {
  uvec4 words = stars_words(a);
  return vec3(uintBitsToFloat(words.x), uintBitsToFloat(words.y), uintBitsToFloat(words.z));
}

uint stars_word(int a) {
  if (textureSize(stars, 0).x == 512) {
    return texelFetch(stars, ivec2(a % 2048 / 4, a / 2048), 0)[a % 4];
  }
  return texelFetch(stars, ivec2(a % 2048, a / 2048), 0).x;
}

// A point on the circle of radius 1 about the y axis.
vec3 around(float turn) {
  return vec3(sin(TAU_F * turn), 0.0, cos(TAU_F * turn));
}

vec4 Camera_clip(Camera camera, vec3 world) {
  return camera.viewProjection * vec4(world, 1.0);
}

// A triangle around each star, which faces the eye.
void main() {
  int index = gl_VertexID;
  int index_1 = index / 3;
  vec2 offset = around(float(index % 3) / 3.0).xz * 2.0;
  vec4 clip = Camera_clip(params.camera, stars_load(index_1 * 12)) + vec4(
    offset * uintBitsToFloat(stars_word(index_1 * 12 + 7)) / vec2(params.aspect, 1.0),
    0.0,
    0.0
  );
  gl_Position = toClipSpace(clip);
  gl_PointSize = 1.0;
  v_offset = offset;
  v_light = stars_load(index_1 * 12 + 8);
}
