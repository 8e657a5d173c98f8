// A star on an ellipse about the centre. The ellipses turn a little from each to the next, and
// the arms are where they crowd.
struct Star {
  position: vec3f,
  pull: f32,
  velocity: vec3f,
  size: f32,
  light: vec3f,
}

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  viewProjection: mat4x4f,
  inverse: mat4x4f,
  eye: vec3f,
}

struct Params {
  camera: Camera,
  aspect: f32,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) offset: vec2f,
  @location(1) light: vec3f,
}

@group(0) @binding(0) var<storage, read> stars: array<Star>;
@group(0) @binding(1) var<uniform> params: Params;

const TAU_F: f32 = 6.2831855;

// A point on the circle of radius 1 about the y axis.
fn around(turn: f32) -> vec3f {
  return vec3f(sin(TAU_F * turn), 0.0, cos(TAU_F * turn));
}

fn Camera_clip(camera: Camera, world: vec3f) -> vec4f {
  return camera.viewProjection * vec4f(world, 1.0);
}

// A triangle around each star, which faces the eye.
@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> Varyings {
  let index = i32(vertex_index);
  let index_1 = index / 3;
  let offset = around(f32(index % 3) / 3.0).xz * 2.0;
  let clip = Camera_clip(params.camera, stars[index_1].position)
    + vec4f(offset * stars[index_1].size / vec2f(params.aspect, 1.0), 0.0, 0.0);
  return Varyings(clip, offset, stars[index_1].light);
}

@fragment
fn fragment(in_: Varyings) -> @location(0) vec4f {
  let falloff = max(1.0 - dot(in_.offset, in_.offset), 0.0);
  return vec4f(in_.light * (falloff * falloff), 0.0);
}
