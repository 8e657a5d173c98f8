#version 300 es

precision highp float;
precision highp int;

uniform highp usampler2D sums;
layout(std140) uniform Params {
  ivec2 size;
} params;

in vec2 v_screen;
layout(location = 0) out vec4 out_color;

uvec4 sums_words(int a) {
  if (textureSize(sums, 0).x == 512) {
    return texelFetch(sums, ivec2(a % 2048 / 4, a / 2048), 0);
  }
  return uvec4(texelFetch(sums, ivec2(a % 2048, a / 2048), 0).x, texelFetch(sums, ivec2(a % 2048 + 1, a / 2048), 0).x, texelFetch(sums, ivec2(a % 2048 + 2, a / 2048), 0).x, texelFetch(sums, ivec2(a % 2048 + 3, a / 2048), 0).x);
}

vec4 sums_load(int a) {
  uvec4 words = sums_words(a);
  return vec4(
    uintBitsToFloat(words.x),
    uintBitsToFloat(words.y),
    uintBitsToFloat(words.z),
    uintBitsToFloat(words.w)
  );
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
  ivec2 pixel = ivec2((v_screen * 0.5 + 0.5) * vec2(params.size));
  vec4 sum = sums_load((pixel.y * params.size.x + pixel.x) * 4);
  out_color = display(sum.xyz / sum.w);
}
