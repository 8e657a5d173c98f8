#version 300 es

precision highp float;
precision highp int;

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  mat4 viewProjection;
  mat4 inverse;
  vec3 eye;
};

struct Lamp {
  vec3 position;
  vec3 color;
};

uniform highp usampler2D lamps;
uniform int lamps_length;
uniform highp sampler2D albedo;
uniform highp sampler2D normal;
uniform highp sampler2D depth;
layout(std140) uniform Params {
  Camera camera;
} params;
// 0 to draw on the screen, 1 to draw into a texture.
uniform float flipY;
// The height of the screen, in pixels.
uniform float targetHeight;

in vec2 v_screen;
layout(location = 0) out vec4 out_color;

// The fragment's position, with y running down from the top.
vec4 fragCoord() {
  return vec4(gl_FragCoord.x, flipY != 0.0 || targetHeight == 0.0 ? gl_FragCoord.y : targetHeight - gl_FragCoord.y, gl_FragCoord.zw);
}

uvec4 lamps_words(int a) {
  if (textureSize(lamps, 0).x == 512) {
    return texelFetch(lamps, ivec2(a % 2048 / 4, a / 2048), 0);
  }
  return uvec4(texelFetch(lamps, ivec2(a % 2048, a / 2048), 0).x, texelFetch(lamps, ivec2(a % 2048 + 1, a / 2048), 0).x, texelFetch(lamps, ivec2(a % 2048 + 2, a / 2048), 0).x, texelFetch(lamps, ivec2(a % 2048 + 3, a / 2048), 0).x);
}

Lamp lamps_load(int a) {
  uvec4 words = lamps_words(a);
  uvec4 words_1 = lamps_words(a + 4);
  return Lamp(
    vec3(uintBitsToFloat(words.x), uintBitsToFloat(words.y), uintBitsToFloat(words.z)),
    vec3(uintBitsToFloat(words_1.x), uintBitsToFloat(words_1.y), uintBitsToFloat(words_1.z))
  );
}

// The point that is drawn at a place on the screen, from -1 to 1 each way, with this depth.
vec3 Camera_world(Camera camera, vec2 screen, float depth) {
  vec4 point = camera.inverse * vec4(screen, depth, 1.0);
  return point.xyz / point.w;
}

// Soft light from a blue sky above and warm ground below.
vec3 ambient(vec3 normal) {
  return mix(vec3(0.07, 0.05, 0.04), vec3(0.16, 0.22, 0.34), 0.5 + 0.5 * normal.y);
}

// What a glossy surface sends to the eye from a light of strength 1. Directions are of length 1.
vec3 glossy(vec3 albedo, vec3 normal, vec3 toLight, vec3 toEye) {
  float highlight = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), 60.0);
  return (albedo + 0.6 * highlight) * max(dot(normal, toLight), 0.0);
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

vec4 shade(vec3 eye, vec3 world, vec3 albedo, vec3 normal) {
  vec3 toEye = normalize(eye - world);
  vec3 light = albedo * ambient(normal) * 0.08;
  for (int index = 0; index < lamps_length; index++) {
    Lamp lamp = lamps_load(index * 8);
    vec3 toLamp = lamp.position - world;
    float fade = clamp(1.0 - dot(toLamp, toLamp) / 7.0, 0.0, 1.0);
    vec3 reflected = glossy(albedo, normal, normalize(toLamp), toEye) * (fade * fade / (0.15 + dot(toLamp, toLamp)));
    vec3 part = cross(toLamp, toEye);
    float spark = dot(toLamp, toEye) > 0.0 ? 0.0007 / (0.0002 + dot(part, part)) : 0.0;
    light += lamp.color * (reflected + spark);
  }
  return display(light);
}

void main() {
  ivec2 pixel = ivec2(fragCoord().xy);
  vec3 world = Camera_world(params.camera, v_screen, texelFetch(depth, pixel, 0).x);
  out_color = shade(
    params.camera.eye,
    world,
    texelFetch(albedo, pixel, 0).xyz,
    texelFetch(normal, pixel, 0).xyz
  );
}
