#version 310 es
// The texture spans -1 to 1. It holds the light that a place gives off, and its density.

precision highp float;
precision highp int;
layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;

layout(rgba8, binding = 0) writeonly uniform highp image3D cloud;
layout(std140) uniform Params {
  ivec3 count;
  ivec3 origin;
} params;

const vec3 SUN = vec3(-0.8355045, 0.5406205, -0.09829464);

int toInt(float x) {
  int bits = floatBitsToInt(x) & 0x7fffffff;
  int saturated = bits > 2139095040 ? 0 : ((floatBitsToInt(x) >> 31) ^ 0x7fffffff);
  return bits < 1325400064 ? int(x) : saturated;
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

// Hashes a cell of a volume.
int hash_2(ivec3 cell) {
  return hash_1(cell.x, hash(cell.y) + hash(~cell.z) * 3);
}

vec3 gradient(ivec3 cell) {
  return normalize((vec4((uvec4(hash_2(cell)) >> uvec4(0, 8, 16, 24)) & 0xFFu) / 255.0).xyz - 0.5);
}

float corner(ivec3 cell, vec3 offset) {
  return dot(gradient(cell), offset);
}

float corner_1(int z, float f, ivec2 cell, vec2 offset) {
  return corner(ivec3(cell, z), vec3(offset, f));
}

float fade(float t) {
  return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

float blend(vec2 p, int z, float f) {
  ivec2 cell = ivec2(floor(p));
  vec2 f_1 = fract(p);
  vec2 low = vec2(
    corner_1(z, f, cell, f_1),
    corner_1(z, f, cell + ivec2(1, 0), f_1 - vec2(1.0, 0.0))
  );
  vec2 high = vec2(
    corner_1(z, f, cell + ivec2(0, 1), f_1 - vec2(0.0, 1.0)),
    corner_1(z, f, cell + 1, f_1 - 1.0)
  );
  vec2 row = mix(low, high, fade(f_1.y));
  return mix(row.x, row.y, fade(f_1.x));
}

float corner_2(int z, float f, ivec2 cell, vec2 offset) {
  return corner(ivec3(cell, z + 1), vec3(offset, f - 1.0));
}

float blend_1(vec2 p, int z, float f) {
  ivec2 cell = ivec2(floor(p));
  vec2 f_1 = fract(p);
  vec2 low = vec2(
    corner_2(z, f, cell, f_1),
    corner_2(z, f, cell + ivec2(1, 0), f_1 - vec2(1.0, 0.0))
  );
  vec2 high = vec2(
    corner_2(z, f, cell + ivec2(0, 1), f_1 - vec2(0.0, 1.0)),
    corner_2(z, f, cell + 1, f_1 - 1.0)
  );
  vec2 row = mix(low, high, fade(f_1.y));
  return mix(row.x, row.y, fade(f_1.x));
}

float blend_2(vec3 p) {
  int z = toInt(floor(p.z));
  float f = fract(p.z);
  float near = blend(p.xy, z, f);
  float far = blend_1(p.xy, z, f);
  return mix(near, far, fade(f));
}

// Returns Perlin's gradient noise, from -1 to 1. It is 0 at whole coordinates.
float perlin(vec3 p) {
  return blend_2(p) * 1.1547005;
}

// Sums octaves of Perlin noise, each twice as fine and half as strong; from -1 to 1.
float fbm(vec3 p, int octaves) {
  float sum = 0.0;
  float strength = 0.5;
  vec3 at = p;
  for (int octave = 0; octave < octaves; octave++) {
    sum += strength * perlin(at);
    strength /= 2.0;
    at = at * 2.0 + 17.375;
  }
  return sum;
}

float density(vec3 p) {
  return clamp(14.0 * (0.74 - length(p * vec3(1.0, 1.6, 1.2)) + 0.6 * fbm(p * 3.2, 5)), 0.0, 1.0);
}

void main() {
  ivec3 voxel = params.origin + ivec3(gl_GlobalInvocationID);
  if (any(greaterThanEqual(voxel, params.count))) {
    return;
  }
  vec3 p = (vec3(voxel) + 0.5) / vec3(imageSize(cloud)) * 2.0 - 1.0;
  float shade = 0.0;
  for (int step = 1; step <= 8; step++) {
    shade += 0.06 * density(p + SUN * (0.06 * float(step)));
  }
  vec3 light = mix(vec3(0.04, 0.035, 0.09), vec3(1.0, 0.55, 0.3), exp(-14.400001 * shade));
  imageStore(cloud, voxel, vec4(light, density(p)));
}
