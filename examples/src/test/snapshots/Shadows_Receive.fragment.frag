#version 300 es

precision highp float;
precision highp int;

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  mat4 viewProjection;
  mat4 inverse;
  vec3 eye;
};

uniform highp sampler2DShadow map;
layout(std140) uniform Params {
  Camera camera;
  mat4 model;
  vec3 albedo;
} params;

in vec3 v_world;
in vec3 v_normal;
layout(location = 0) out vec4 out_color;

const mat4 SUN_VIEW = mat4(
  vec4(-0.022086306, 0.13160704, 0.039202385, 0.0),
  vec4(0.0, 0.14988579, -0.034846563, 0.0),
  vec4(0.19877675, 0.014623006, 0.0043558204, 0.0),
  vec4(-1.1920929e-8, 1.4826655e-7, 0.47368416, 1.0)
);
const vec3 SUN = vec3(-0.7448453, 0.6620847, -0.08276059);

vec3 transformPoint(mat4 m, vec3 point) {
  vec4 moved = m * vec4(point, 1.0);
  return moved.xyz / moved.w;
}

// What a glossy surface sends to the eye from a light of strength 1. Directions are of length 1.
vec3 glossy(vec3 albedo, vec3 normal, vec3 toLight, vec3 toEye) {
  float highlight = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), 60.0);
  return (albedo + 0.6 * highlight) * max(dot(normal, toLight), 0.0);
}

// Nine comparisons soften the edge.
float sunlight(vec3 world) {
  vec3 seen = transformPoint(SUN_VIEW, world);
  vec2 uv = seen.xy * vec2(0.5, -0.5) + 0.5;
  float lit = 0.0;
  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= 1; x++) {
      lit += texture(map, vec3(uv + vec2(float(x), float(y)) / 1024.0, seen.z));
    }
  }
  return lit / 9.0;
}

// Soft light from a blue sky above and warm ground below.
vec3 ambient(vec3 normal) {
  return mix(vec3(0.07, 0.05, 0.04), vec3(0.16, 0.22, 0.34), 0.5 + 0.5 * normal.y);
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
  vec3 normal = normalize(v_normal);
  vec3 sun = glossy(params.albedo, normal, SUN, normalize(params.camera.eye - v_world));
  float lit = sunlight(v_world + normal * 0.04);
  out_color = display(sun * vec3(1.3, 1.1, 0.85) * lit + params.albedo * ambient(normal));
}
