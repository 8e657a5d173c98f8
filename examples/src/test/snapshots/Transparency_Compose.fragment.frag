#version 300 es

precision highp float;
precision highp int;

uniform highp usampler2D heads;
uniform highp usampler2D links;
layout(std140) uniform Params {
  int width;
} params;
// 0 to draw on the screen, 1 to draw into a texture.
uniform float flipY;
// The height of the screen, in pixels.
uniform float targetHeight;

in vec2 v_screen;
layout(location = 0) out vec4 out_color;

const vec3 PAPER = vec3(0.92, 0.9, 0.85);

// The fragment's position, with y running down from the top.
vec4 fragCoord() {
  return vec4(gl_FragCoord.x, flipY != 0.0 || targetHeight == 0.0 ? gl_FragCoord.y : targetHeight - gl_FragCoord.y, gl_FragCoord.zw);
}

uint heads_word(int a) {
  if (textureSize(heads, 0).x == 512) {
    return texelFetch(heads, ivec2(a % 2048 / 4, a / 2048), 0)[a % 4];
  }
  return texelFetch(heads, ivec2(a % 2048, a / 2048), 0).x;
}

uint links_word(int a) {
  if (textureSize(links, 0).x == 512) {
    return texelFetch(links, ivec2(a % 2048 / 4, a / 2048), 0)[a % 4];
  }
  return texelFetch(links, ivec2(a % 2048, a / 2048), 0).x;
}

int pixel(vec4 fragCoord, int width) {
  ivec2 part = ivec2(fragCoord.xy);
  ivec2 part_1 = ivec2(1, width);
  return int(part.x * part_1.x + part.y * part_1.y);
}

// Encodes linear light as sRGB.
vec3 linearToSrgb(vec3 linear) {
  return mix(
    pow(max(linear, vec3(0.0031308)), vec3(0.41666666)) * 1.055 - 0.055,
    linear * 12.92,
    lessThanEqual(linear, vec3(0.0031308))
  );
}

void main() {
  int farToNear[24];
  for (uint k = 0u; k < 24u; k++) {
    farToNear[k] = 0;
  }
  int count = 0;
  int link = int(heads_word(pixel(fragCoord(), params.width))) - 1;
  for (; link >= 0 && count < 24; link = int(links_word(link * 3 + 2)) - 1) {
    int countBefore = count;
    count = countBefore + 1;
    int slot = countBefore;
    for (; slot > 0
      && uintBitsToFloat(links_word(farToNear[slot - 1] * 3 + 1)) < uintBitsToFloat(links_word(link * 3 + 1)); slot--) {
      farToNear[slot] = farToNear[slot - 1];
    }
    farToNear[slot] = link;
  }
  vec3 color = PAPER;
  for (int i = 0; i < count; i++) {
    vec4 layer = vec4((uvec4(int(links_word(farToNear[i] * 3))) >> uvec4(0, 8, 16, 24)) & 0xFFu) / 255.0;
    color = mix(color, layer.xyz, layer.w);
  }
  out_color = vec4(linearToSrgb(color), 1.0);
}
