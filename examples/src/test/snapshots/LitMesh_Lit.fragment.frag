#version 300 es

precision highp float;
precision highp int;

layout(std140) uniform Camera {
  mat4 viewProjection;
  mat4 inverse;
  vec3 eye;
} camera;
uniform highp sampler2D albedo;

in vec3 v_world;
in vec3 v_normal;
in vec2 v_uv;
layout(location = 0) out vec4 out_color;

// Decodes sRGB, as images and CSS hold it, to linear light, in which blending is right.
vec3 srgbToLinear(vec3 srgb) {
  return mix(
    pow((max(srgb, vec3(0.0)) + 0.055) / 1.055, vec3(2.4)),
    srgb / 12.92,
    lessThanEqual(srgb, vec3(0.04045))
  );
}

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
  vec3 color = srgbToLinear(texture(albedo, v_uv * vec2(12.0, 1.0)).xyz);
  vec3 normal = normalize(v_normal);
  vec3 toEye = normalize(camera.eye - v_world);
  vec3 sun = glossy(color, normal, vec3(-0.37139067, 0.74278134, 0.55708605), toEye);
  out_color = display(sun + color * ambient(normal));
}
