struct Boid {
  @location(0) position: vec2f,
  @location(1) velocity: vec2f,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) color: vec3f,
}

const TAU_F: f32 = 6.2831855;
const DART = array<vec2f, 3>(vec2f(0.024, 0.0), vec2f(-0.012, 0.008), vec2f(-0.012, -0.008));
// The world wraps around at this distance from its centre.
const EDGE = vec2f(1.6, 0.9);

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
fn vertex(@builtin(vertex_index) vertex_index: u32, boid: Boid) -> Varyings {
  let corner = i32(vertex_index);
  let ahead = normalize(boid.velocity);
  let turn = mat2x2f(ahead, vec2f(-ahead.y, ahead.x));
  let position = boid.position + turn * DART[corner];
  let color = palette(atan2(ahead.y, ahead.x) / TAU_F);
  return Varyings(vec4f(position / EDGE, 0.0, 1.0), color * select(0.6, 3.0, corner == 0));
}

@fragment
fn fragment(in_: Varyings) -> @location(0) vec4f {
  return display(in_.color);
}
