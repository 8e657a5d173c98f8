// The texture spans -1 to 1. It holds the light that a place gives off, and its density.

struct Params {
  count: vec3i,
  origin: vec3i,
}

@group(0) @binding(0) var cloud: texture_storage_3d<rgba8unorm, write>;
@group(0) @binding(1) var<uniform> params: Params;

const SUN = vec3f(-0.8355045, 0.5406205, -0.09829464);

fn toInt(x: f32) -> i32 {
  let bits = bitcast<i32>(x) & 0x7fffffff;
  let saturated = select((bitcast<i32>(x) >> 31u) ^ 0x7fffffff, 0, bits > 2139095040);
  return select(saturated, i32(x), bits < 1325400064);
}

// The output function of the PCG generator with 32 bits of state (RXS M XS).
fn permute(state: i32) -> i32 {
  let word = (i32(u32(state) >> u32(i32(u32(state) >> 28u) + 4)) ^ state) * 277803737;
  return i32(u32(word) >> 22u) ^ word;
}

// Scrambles the bits of x. No two inputs give the same result.
fn hash(x: i32) -> i32 {
  return permute(x * 747796405 + -1403630843);
}

// Hashes two numbers.
fn hash_1(x: i32, y: i32) -> i32 {
  return hash(x + hash(y));
}

// Hashes a cell of a volume.
fn hash_2(cell: vec3i) -> i32 {
  return hash_1(cell.x, hash(cell.y) + hash(~cell.z) * 3);
}

fn gradient(cell: vec3i) -> vec3f {
  return normalize(unpack4x8unorm(u32(hash_2(cell))).xyz - 0.5);
}

fn corner(cell: vec3i, offset: vec3f) -> f32 {
  return dot(gradient(cell), offset);
}

fn corner_1(z: i32, f: f32, cell: vec2i, offset: vec2f) -> f32 {
  return corner(vec3i(cell, z), vec3f(offset, f));
}

fn fade(t: f32) -> f32 {
  return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

fn blend(p: vec2f, z: i32, f: f32) -> f32 {
  let cell = vec2i(floor(p));
  let f_1 = fract(p);
  let low = vec2f(
    corner_1(z, f, cell, f_1),
    corner_1(z, f, cell + vec2i(1, 0), f_1 - vec2f(1.0, 0.0))
  );
  let high = vec2f(
    corner_1(z, f, cell + vec2i(0, 1), f_1 - vec2f(0.0, 1.0)),
    corner_1(z, f, cell + 1, f_1 - 1.0)
  );
  let row = mix(low, high, fade(f_1.y));
  return mix(row.x, row.y, fade(f_1.x));
}

fn corner_2(z: i32, f: f32, cell: vec2i, offset: vec2f) -> f32 {
  return corner(vec3i(cell, z + 1), vec3f(offset, f - 1.0));
}

fn blend_1(p: vec2f, z: i32, f: f32) -> f32 {
  let cell = vec2i(floor(p));
  let f_1 = fract(p);
  let low = vec2f(
    corner_2(z, f, cell, f_1),
    corner_2(z, f, cell + vec2i(1, 0), f_1 - vec2f(1.0, 0.0))
  );
  let high = vec2f(
    corner_2(z, f, cell + vec2i(0, 1), f_1 - vec2f(0.0, 1.0)),
    corner_2(z, f, cell + 1, f_1 - 1.0)
  );
  let row = mix(low, high, fade(f_1.y));
  return mix(row.x, row.y, fade(f_1.x));
}

fn blend_2(p: vec3f) -> f32 {
  let z = toInt(floor(p.z));
  let f = fract(p.z);
  let near = blend(p.xy, z, f);
  let far = blend_1(p.xy, z, f);
  return mix(near, far, fade(f));
}

// Returns Perlin's gradient noise, from -1 to 1. It is 0 at whole coordinates.
fn perlin(p: vec3f) -> f32 {
  return blend_2(p) * 1.1547005;
}

// Sums octaves of Perlin noise, each twice as fine and half as strong; from -1 to 1.
fn fbm(p: vec3f, octaves: i32) -> f32 {
  var sum = 0.0;
  var strength = 0.5;
  var at = p;
  for (var octave = 0; octave < octaves; octave++) {
    sum += strength * perlin(at);
    strength /= 2.0;
    at = at * 2.0 + 17.375;
  }
  return sum;
}

fn density(p: vec3f) -> f32 {
  return saturate(14.0 * (0.74 - length(p * vec3f(1.0, 1.6, 1.2)) + 0.6 * fbm(p * 3.2, 5)));
}

@compute @workgroup_size(4, 4, 4)
fn run(@builtin(global_invocation_id) id: vec3u) {
  let voxel = params.origin + vec3i(id);
  if any(voxel >= params.count) {
    return;
  }
  let p = (vec3f(voxel) + 0.5) / vec3f(vec3i(textureDimensions(cloud))) * 2.0 - 1.0;
  var shade = 0.0;
  for (var step = 1; step <= 8; step++) {
    shade += 0.06 * density(p + SUN * (0.06 * f32(step)));
  }
  let light = mix(vec3f(0.04, 0.035, 0.09), vec3f(1.0, 0.55, 0.3), exp(-14.400001 * shade));
  textureStore(cloud, voxel, vec4f(light, density(p)));
}
