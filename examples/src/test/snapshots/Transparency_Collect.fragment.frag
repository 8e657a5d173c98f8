#version 310 es

precision highp float;
precision highp int;

int sg_packBytes(ivec4 v) {
  v = (v & 0xFF) << ivec4(0, 8, 16, 24);
  return v.x | v.y | v.z | v.w;
}

// Links count from 1, so that a list of zeros is empty.
struct Link {
  int color;
  float depth;
  int next;
};

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  mat4 viewProjection;
  mat4 inverse;
  vec3 eye;
};

struct Varyings {
  vec4 clip;
  vec3 toEye;
  vec3 normal;
  vec3 tint;
};

layout(std430, binding = 0) buffer UsedBlock {
  int used;
};
layout(std430, binding = 1) buffer HeadsBlock {
  int heads[];
};
layout(std430, binding = 2) buffer LinksBlock {
  Link links[];
};
layout(std140) uniform Params {
  Camera camera;
  int width;
} params;
// 0 to draw on the screen, 1 to draw into a texture.
uniform float flipY;
// The height of the screen, in pixels.
uniform float targetHeight;

in vec3 v_toEye;
in vec3 v_normal;
in vec3 v_tint;

// The fragment's position, with y running down from the top.
vec4 fragCoord() {
  return vec4(gl_FragCoord.x, flipY != 0.0 || targetHeight == 0.0 ? gl_FragCoord.y : targetHeight - gl_FragCoord.y, gl_FragCoord.zw);
}

int pixel(vec4 fragCoord, int width) {
  ivec2 part = ivec2(fragCoord.xy);
  ivec2 part_1 = ivec2(1, width);
  return int(part.x * part_1.x + part.y * part_1.y);
}

// What a glossy surface sends to the eye from a light of strength 1. Directions are of length 1.
vec3 glossy(vec3 albedo, vec3 normal, vec3 toLight, vec3 toEye) {
  float highlight = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), 60.0);
  return (albedo + 0.6 * highlight) * max(dot(normal, toLight), 0.0);
}

// Glass looks thicker towards its rim.
vec4 color(Varyings in_) {
  vec3 normal = normalize(in_.normal);
  vec3 toEye = normalize(in_.toEye);
  float rim = 1.0 - clamp(abs(dot(normal, toEye)), 0.0, 1.0);
  vec3 shine = glossy(vec3(0.0), normal, vec3(-0.40824828, 0.81649655, 0.40824828), toEye) * 1.5;
  return vec4(in_.tint + shine, 0.3 + 0.6 * rim * rim + shine.x);
}

void main() {
  Varyings in_ = Varyings(fragCoord(), v_toEye, v_normal, v_tint);
  int link = atomicAdd(used, 1) + 1;
  if (link <= links.length()) {
    int next = atomicExchange(heads[pixel(in_.clip, params.width)], link);
    links[link - 1] = Link(
      sg_packBytes(ivec4(floor(0.5 + 255.0 * clamp(color(in_), 0.0, 1.0)))),
      in_.clip.z,
      next
    );
  }
}
