struct Params {
  count: vec3i,
  origin: vec3i,
}

@group(0) @binding(0) var faces: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(1) var<uniform> params: Params;

const SUN = vec3f(0.38448063, 0.11900591, -0.9154301);

// The direction of a place, from -1 to 1 each way, on a face of a cube map.
fn cubeDirection(face: i32, place: vec2f) -> vec3f {
  let u = place.x;
  let v = place.y;
  var chosen = vec3f();
  switch face {
    case 0: {
      chosen = vec3f(1.0, -v, -u);
    }
    case 1: {
      chosen = vec3f(-1.0, -v, u);
    }
    case 2: {
      chosen = vec3f(u, 1.0, v);
    }
    case 3: {
      chosen = vec3f(u, -1.0, -v);
    }
    case 4: {
      chosen = vec3f(u, -v, 1.0);
    }
    default: {
      chosen = vec3f(-u, -v, -1.0);
    }
  }
  return normalize(chosen);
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

// Hashes a cell of a grid.
fn hash_2(cell: vec2i) -> i32 {
  return hash_1(cell.x, cell.y);
}

fn gradient(cell: vec2i) -> vec2f {
  return normalize(unpack4x8unorm(u32(hash_2(cell))).xy - 0.5);
}

fn corner(cell: vec2i, offset: vec2f) -> f32 {
  return dot(gradient(cell), offset);
}

fn fade(t: f32) -> f32 {
  return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

fn blend(p: vec2f) -> f32 {
  let cell = vec2i(floor(p));
  let f = fract(p);
  let low = vec2f(corner(cell, f), corner(cell + vec2i(1, 0), f - vec2f(1.0, 0.0)));
  let high = vec2f(corner(cell + vec2i(0, 1), f - vec2f(0.0, 1.0)), corner(cell + 1, f - 1.0));
  let row = mix(low, high, fade(f.y));
  return mix(row.x, row.y, fade(f.x));
}

// Returns Perlin's gradient noise, from -1 to 1. It is 0 at whole coordinates.
fn perlin(p: vec2f) -> f32 {
  return blend(p) * 1.4142135;
}

// Sums octaves of Perlin noise, each twice as fine and half as strong; from -1 to 1.
fn fbm(p: vec2f, octaves: i32) -> f32 {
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

// The light from a direction: clouds and hills, and the lake that mirrors them.
fn sunset(direction: vec3f) -> vec3f {
  let up = vec3f(direction.x, abs(direction.y), direction.z);
  let toSun = max(dot(up, SUN), 0.0);
  var light = mix(vec3f(0.9, 0.3, 0.12), vec3f(0.03, 0.1, 0.32), sqrt(smoothstep(0.0, 0.45, up.y)));
  light += vec3f(1.0, 0.55, 0.2) * (0.8 * pow(toSun, 40.0) + 8.0 * pow(toSun, 2500.0));
  let cloud = smoothstep(0.0, 0.35, fbm(up.xz / (up.y + 0.12) * 1.1, 5));
  light = mix(
    light,
    mix(vec3f(0.35, 0.17, 0.24), vec3f(1.3, 0.55, 0.25), pow(toSun, 8.0)),
    0.8 * cloud
  );
  let hills = 0.06 + 0.13 * fbm(up.xz * 3.5, 4);
  light = mix(vec3f(0.04, 0.025, 0.06), light, smoothstep(0.0, 0.006, up.y - hills));
  return light * mix(0.3, 1.0, smoothstep(-0.01, 0.0, direction.y));
}

@compute @workgroup_size(4, 4, 4)
fn run(@builtin(global_invocation_id) id: vec3u) {
  let texel = params.origin + vec3i(id);
  if any(texel >= params.count) {
    return;
  }
  let place = (vec2f(texel.xy) + 0.5) / vec2f(vec2i(textureDimensions(faces))) * 2.0 - 1.0;
  textureStore(
    faces,
    texel.xy,
    texel.z,
    vec4f(sunset(cubeDirection(texel.z, place)), 1.0)
  );
}
