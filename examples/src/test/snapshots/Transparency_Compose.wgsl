// Links count from 1, so that a list of zeros is empty.
struct Link {
  color: i32,
  depth: f32,
  next: i32,
}

struct Params {
  width: i32,
}

// A corner of the one triangle that covers the screen, which spans -1 to 1 with y up.
struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) screen: vec2f,
}

@group(0) @binding(0) var<storage, read> heads: array<i32>;
@group(0) @binding(1) var<storage, read> links: array<Link>;
@group(0) @binding(2) var<uniform> params: Params;

const PAPER = vec3f(0.92, 0.9, 0.85);

fn Corner_of(vertex: i32) -> Corner {
  let screen = vec2f(f32(select(-1, 3, vertex == 1)), f32(select(-1, 3, vertex == 2)));
  return Corner(vec4f(screen, 1.0, 1.0), screen);
}

fn pixel(fragCoord: vec4f, width: i32) -> i32 {
  return dot(vec2i(fragCoord.xy), vec2i(1, width));
}

// Encodes linear light as sRGB.
fn linearToSrgb(linear: vec3f) -> vec3f {
  return select(
    pow(max(linear, vec3f(0.0031308)), vec3f(0.41666666)) * 1.055 - 0.055,
    linear * 12.92,
    linear <= vec3f(0.0031308)
  );
}

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> Corner {
  let index = i32(vertex_index);
  return Corner_of(index);
}

@fragment
fn fragment(in_: Corner) -> @location(0) vec4f {
  var farToNear = array<i32, 24>();
  var count = 0;
  var link = heads[pixel(in_.clip, params.width)] - 1;
  for (; link >= 0 && count < 24; link = links[link].next - 1) {
    let countBefore = count;
    count = countBefore + 1;
    var slot = countBefore;
    for (; slot > 0 && links[farToNear[slot - 1]].depth < links[link].depth; slot--) {
      farToNear[slot] = farToNear[slot - 1];
    }
    farToNear[slot] = link;
  }
  var color = PAPER;
  for (var i = 0; i < count; i++) {
    let layer = unpack4x8unorm(u32(links[farToNear[i]].color));
    color = mix(color, layer.xyz, layer.w);
  }
  return vec4f(linearToSrgb(color), 1.0);
}
