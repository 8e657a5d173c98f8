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
  float time;
} params;
// 0 to draw on the screen, 1 to draw into a texture.
uniform float flipY;
// 1 if clip z runs from 0, as in WebGPU; 0 if from -w.
uniform float zeroToOneDepth;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec3 a_home;
layout(location = 4) in float a_size;
layout(location = 5) in vec3 a_axis;
layout(location = 6) in float a_hue;
out vec4 v_color;

const float TAU_F = 6.2831855;

// GL clips z at -w, not 0, and its textures are drawn upside down.
vec4 toClipSpace(vec4 a) {
  return vec4(a.x, flipY != 0.0 ? -a.y : a.y, zeroToOneDepth != 0.0 ? 2.0 * a.z - a.w : a.z, a.w);
}

mat3 rotation3(vec3 axis, float radians) {
  vec3 unit = normalize(axis);
  float c = cos(radians);
  vec3 s = unit * sin(radians);
  vec3 along = unit * (1.0 - c);
  return mat3(
    along * unit.x + vec3(c, s.z, -s.y),
    along * unit.y + vec3(-s.z, c, s.x),
    along * unit.z + vec3(s.y, -s.x, c)
  );
}

mat4 rotation4(vec3 axis, float radians) {
  return mat4(rotation3(axis, radians));
}

vec3 transformPoint(mat4 m, vec3 point) {
  vec4 moved = m * vec4(point, 1.0);
  return moved.xyz / moved.w;
}

vec3 transformDirection(mat4 m, vec3 direction) {
  return (m * vec4(direction, 0.0)).xyz;
}

// Soft light from a blue sky above and warm ground below.
vec3 ambient(vec3 normal) {
  return mix(vec3(0.07, 0.05, 0.04), vec3(0.16, 0.22, 0.34), 0.5 + 0.5 * normal.y);
}

vec4 Camera_clip(Camera camera, vec3 world) {
  return camera.viewProjection * vec4(world, 1.0);
}

// A circle of hues, once around from 0 to 1, in linear light.
vec3 palette(float turn) {
  vec3 wave = cos((vec3(0.0, 0.3, 0.55) + turn) * TAU_F) * 0.42 + 0.55;
  return wave * wave;
}

// Maps light of any brightness to 0 to 1, by Narkowicz's fit of the ACES film curve.
vec3 aces(vec3 linear) {
  return clamp(linear * (linear * 2.51 + 0.03) / (linear * (linear * 2.43 + 0.59) + 0.14), 0.0, 1.0);
}

// Encodes linear light as sRGB.
vec3 linearToSrgb(vec3 linear) {
  return mix(
    pow(max(linear, vec3(0.0031308)), vec3(0.41666666)) * 1.055 - 0.055,
    linear * 12.92,
    lessThanEqual(linear, vec3(0.0031308))
  );
}

// Turns light of any brightness into a colour for the screen.
vec4 display(vec3 light) {
  return vec4(linearToSrgb(aces(light)), 1.0);
}

void main() {
  mat4 spin = rotation4(a_axis, params.time + 40.0 * a_hue);
  vec3 world = a_home + transformPoint(spin, a_position * a_size);
  vec3 normal = transformDirection(spin, a_normal);
  vec3 light = ambient(normal) + 1.3 * max(dot(normal, vec3(-0.40824828, 0.81649655, 0.40824828)), 0.0);
  gl_Position = toClipSpace(Camera_clip(params.camera, world));
  gl_PointSize = 1.0;
  v_color = display(palette(a_hue) * light);
}
