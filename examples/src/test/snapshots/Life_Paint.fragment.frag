#version 300 es

precision highp float;
precision highp int;

uniform highp usampler2D cells;
layout(std140) uniform Params {
  ivec2 size;
} params;

in vec2 v_screen;
layout(location = 0) out vec4 out_color;

const float TAU_F = 6.2831855;
// A living cell. A dead one counts down from here, which leaves a trail.
const int ALIVE = 40;

// a / b as in Java, rounding towards zero.
int divide(int a, int b) {
  int size = int(uint(abs(a)) / max(uint(abs(b)), 1u));
  return (a ^ b) < 0 ? -size : size;
}

uint cells_word(int a) {
  if (textureSize(cells, 0).x == 512) {
    return texelFetch(cells, ivec2(a % 2048 / 4, a / 2048), 0)[a % 4];
  }
  return texelFetch(cells, ivec2(a % 2048, a / 2048), 0).x;
}

// a % b, which some drivers get wrong for negative operands.
int remainder(int a, int b) {
  return a - divide(a, b) * b;
}

vec2 onGrid(vec2 screen, ivec2 size) {
  return (screen * vec2(0.5, -0.5) + 0.5) * vec2(size);
}

int floorMod(int a, int b) {
  int left = remainder(a, b);
  return b > 0 ? (left < 0 ? left + b : left) : (left > 0 ? left + b : left);
}

// The grid wraps around at its edges.
int index(ivec2 cell, ivec2 size) {
  return floorMod(cell.y, size.y) * size.x + floorMod(cell.x, size.x);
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
  vec2 place = onGrid(v_screen, params.size);
  int cell = int(cells_word(index(ivec2(place), params.size)));
  float warmth = float(cell) / 40.0;
  vec3 glow = vec3(0.0);
  if (cell == ALIVE) {
    glow = vec3(2.5, 1.5, 0.5);
  } else {
    glow = palette(0.45 + 0.5 * warmth) * (0.3 * warmth * warmth);
  }
  float disc = 1.0 - smoothstep(0.35, 0.6, distance(fract(place), vec2(0.5)));
  out_color = display(glow * disc + vec3(0.008, 0.01, 0.025));
}
