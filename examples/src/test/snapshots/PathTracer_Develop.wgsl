struct Params {
  size: vec2i,
}

// A corner of the one triangle that covers the screen, which spans -1 to 1 with y up.
struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) screen: vec2f,
}

@group(0) @binding(0) var<storage, read> sums: array<vec4f>;
@group(0) @binding(1) var<uniform> params: Params;

fn Corner_of(vertex: i32) -> Corner {
  let screen = vec2f(f32(select(-1, 3, vertex == 1)), f32(select(-1, 3, vertex == 2)));
  return Corner(vec4f(screen, 1.0, 1.0), screen);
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
  let pixel = vec2i((in_.screen * 0.5 + 0.5) * vec2f(params.size));
  let sum = sums[pixel.y * params.size.x + pixel.x];
  return display(sum.xyz / sum.w);
}
