// A star on an ellipse about the centre. The ellipses turn a little from each to the next, and
// the arms are where they crowd.
struct Star {
  position: vec3f,
  pull: f32,
  velocity: vec3f,
  size: f32,
  light: vec3f,
}

struct Params {
  dt: f32,
  count: i32,
  origin: i32,
}

@group(0) @binding(0) var<storage, read_write> stars: array<Star>;
@group(0) @binding(1) var<uniform> params: Params;

// Kicks half-way through the drift, which keeps the orbit from spiralling out.
fn Star_advance(starIndex: i32, dt: f32) {
  stars[starIndex].position += stars[starIndex].velocity * (dt / 2.0);
  stars[starIndex].velocity -= stars[starIndex].position * (stars[starIndex].pull * dt);
  stars[starIndex].position += stars[starIndex].velocity * (dt / 2.0);
}

@compute @workgroup_size(64)
fn run(@builtin(global_invocation_id) id: vec3u) {
  let i = params.origin + i32(id.x);
  if i >= params.count {
    return;
  }
  Star_advance(i, params.dt);
}
