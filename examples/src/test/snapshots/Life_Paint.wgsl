struct Params {
  size: vec2i,
}

// A corner of the one triangle that covers the screen, which spans -1 to 1 with y up.
struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) screen: vec2f,
}

@group(0) @binding(0) var<storage, read> cells: array<i32>;
@group(0) @binding(1) var<uniform> params: Params;

const TAU_F: f32 = 6.2831855;
// A living cell. A dead one counts down from here, which leaves a trail.
const ALIVE: i32 = 40;

// a % b, which some drivers get wrong for negative operands.
fn remainder(a: i32, b: i32) -> i32 {
  return a - a / b * b;
}

fn Corner_of(vertex: i32) -> Corner {
  let screen = vec2f(f32(select(-1, 3, vertex == 1)), f32(select(-1, 3, vertex == 2)));
  return Corner(vec4f(screen, 1.0, 1.0), screen);
}

fn onGrid(screen: vec2f, size: vec2i) -> vec2f {
  return (screen * vec2f(0.5, -0.5) + 0.5) * vec2f(size);
}

fn floorMod(a: i32, b: i32) -> i32 {
  let left = remainder(a, b);
  return select(select(left, left + b, left > 0), select(left, left + b, left < 0), b > 0);
}

// The grid wraps around at its edges.
fn index(cell: vec2i, size: vec2i) -> i32 {
  return floorMod(cell.y, size.y) * size.x + floorMod(cell.x, size.x);
}

// A circle of hues, once around from 0 to 1, in linear light.
fn palette(turn: f32) -> vec3f {
  let wave = cos((vec3f(0.0, 0.3, 0.55) + turn) * TAU_F) * 0.42 + 0.55;
  return wave * wave;
}

// Maps light of any brightness to 0 to 1, by Narkowicz's fit of the ACES film curve.
fn aces(linear: vec3f) -> vec3f {
  return saturate(linear * (linear * 2.51 + 0.03) / (linear * (linear * 2.43 + 0.59) + 0.14));
}

// Encodes linear light as sRGB.
fn linearToSrgb(linear: vec3f) -> vec3f {
  return select(
    pow(max(linear, vec3f(0.0031308)), vec3f(0.41666666)) * 1.055 - 0.055,
    linear * 12.92,
    linear <= vec3f(0.0031308)
  );
}

// Turns light of any brightness into a colour for the screen.
fn display(light: vec3f) -> vec4f {
  return vec4f(linearToSrgb(aces(light)), 1.0);
}

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> Corner {
  let index = i32(vertex_index);
  return Corner_of(index);
}

@fragment
fn fragment(in_: Corner) -> @location(0) vec4f {
  let place = onGrid(in_.screen, params.size);
  let cell = cells[index(vec2i(place), params.size)];
  let warmth = f32(cell) / 40.0;
  var glow = vec3f();
  if cell == ALIVE {
    glow = vec3f(2.5, 1.5, 0.5);
  } else {
    glow = palette(0.45 + 0.5 * warmth) * (0.3 * warmth * warmth);
  }
  let disc = 1.0 - smoothstep(0.35, 0.6, distance(fract(place), vec2f(0.5)));
  return display(glow * disc + vec3f(0.008, 0.01, 0.025));
}
