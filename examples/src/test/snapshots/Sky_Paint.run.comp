#version 310 es

precision highp float;
precision highp int;
layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;

layout(rgba16f, binding = 0) writeonly uniform highp image2DArray faces;
layout(std140) uniform Params {
  ivec3 count;
  ivec3 origin;
} params;

const vec3 SUN = vec3(0.38448063, 0.11900591, -0.9154301);

// The direction of a place, from -1 to 1 each way, on a face of a cube map.
vec3 cubeDirection(int face, vec2 place) {
  float u = place.x;
  float v = place.y;
  vec3 chosen = vec3(0.0);
  switch (face) {
    case 0:
      chosen = vec3(1.0, -v, -u);
      break;
    case 1:
      chosen = vec3(-1.0, -v, u);
      break;
    case 2:
      chosen = vec3(u, 1.0, v);
      break;
    case 3:
      chosen = vec3(u, -1.0, -v);
      break;
    case 4:
      chosen = vec3(u, -v, 1.0);
      break;
    default:
      chosen = vec3(-u, -v, -1.0);
      break;
  }
  return normalize(chosen);
}

// The output function of the PCG generator with 32 bits of state (RXS M XS).
int permute(int state) {
  int word = (int(uint(state) >> ((int(uint(state) >> 28) + 4) & 31)) ^ state) * 277803737;
  return int(uint(word) >> 22) ^ word;
}

// Scrambles the bits of x. No two inputs give the same result.
int hash(int x) {
  return permute(x * 747796405 + -1403630843);
}

// Hashes two numbers.
int hash_1(int x, int y) {
  return hash(x + hash(y));
}

// Hashes a cell of a grid.
int hash_2(ivec2 cell) {
  return hash_1(cell.x, cell.y);
}

vec2 gradient(ivec2 cell) {
  return normalize((vec4((uvec4(hash_2(cell)) >> uvec4(0, 8, 16, 24)) & 0xFFu) / 255.0).xy - 0.5);
}

float corner(ivec2 cell, vec2 offset) {
  return dot(gradient(cell), offset);
}

float fade(float t) {
  return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

float blend(vec2 p) {
  ivec2 cell = ivec2(floor(p));
  vec2 f = fract(p);
  vec2 low = vec2(corner(cell, f), corner(cell + ivec2(1, 0), f - vec2(1.0, 0.0)));
  vec2 high = vec2(corner(cell + ivec2(0, 1), f - vec2(0.0, 1.0)), corner(cell + 1, f - 1.0));
  vec2 row = mix(low, high, fade(f.y));
  return mix(row.x, row.y, fade(f.x));
}

// Returns Perlin's gradient noise, from -1 to 1. It is 0 at whole coordinates.
float perlin(vec2 p) {
  return blend(p) * 1.4142135;
}

// Sums octaves of Perlin noise, each twice as fine and half as strong; from -1 to 1.
float fbm(vec2 p, int octaves) {
  float sum = 0.0;
  float strength = 0.5;
  vec2 at = p;
  for (int octave = 0; octave < octaves; octave++) {
    sum += strength * perlin(at);
    strength /= 2.0;
    at = at * 2.0 + 17.375;
  }
  return sum;
}

// The light from a direction: clouds and hills, and the lake that mirrors them.
vec3 sunset(vec3 direction) {
  vec3 up = vec3(direction.x, abs(direction.y), direction.z);
  float toSun = max(dot(up, SUN), 0.0);
  vec3 light = mix(vec3(0.9, 0.3, 0.12), vec3(0.03, 0.1, 0.32), sqrt(smoothstep(0.0, 0.45, up.y)));
  light += vec3(1.0, 0.55, 0.2) * (0.8 * pow(toSun, 40.0) + 8.0 * pow(toSun, 2500.0));
  float cloud = smoothstep(0.0, 0.35, fbm(up.xz / (up.y + 0.12) * 1.1, 5));
  light = mix(
    light,
    mix(vec3(0.35, 0.17, 0.24), vec3(1.3, 0.55, 0.25), pow(toSun, 8.0)),
    0.8 * cloud
  );
  float hills = 0.06 + 0.13 * fbm(up.xz * 3.5, 4);
  light = mix(vec3(0.04, 0.025, 0.06), light, smoothstep(0.0, 0.006, up.y - hills));
  return light * mix(0.3, 1.0, smoothstep(-0.01, 0.0, direction.y));
}

void main() {
  ivec3 texel = params.origin + ivec3(gl_GlobalInvocationID);
  if (any(greaterThanEqual(texel, params.count))) {
    return;
  }
  vec2 place = (vec2(texel.xy) + 0.5) / vec2(imageSize(faces).xy) * 2.0 - 1.0;
  imageStore(faces, ivec3(texel.xy, texel.z), vec4(sunset(cubeDirection(texel.z, place)), 1.0));
}
