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

in vec3 v_world;
in vec3 v_normal;
in vec2 v_uv;
layout(location = 0) out vec4 out_color;

// What a glossy surface sends to the eye from a light of strength 1. Directions are of length 1.
vec3 glossy(vec3 albedo, vec3 normal, vec3 toLight, vec3 toEye) {
  float highlight = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), 60.0);
  return (albedo + 0.6 * highlight) * max(dot(normal, toLight), 0.0);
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
  float along = v_uv.y;
  float rings = 0.75 + 0.25 * sin(110.0 * along);
  vec3 albedo = mix(vec3(0.06, 0.01, 0.2), vec3(1.0, 0.16, 0.1), smoothstep(0.1, 0.8, along)) * rings;
  vec3 normal = normalize(v_normal);
  vec3 sun = glossy(
    albedo,
    normal,
    vec3(-0.40824828, 0.81649655, 0.40824828),
    normalize(params.camera.eye - v_world)
  );
  vec3 glow = vec3(1.5, 1.0, 0.3) * smoothstep(0.85, 1.0, along);
  out_color = display(sun * (0.2 + along) + albedo * ambient(normal) + glow);
}
