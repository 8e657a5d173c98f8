// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  viewProjection: mat4x4f,
  inverse: mat4x4f,
  eye: vec3f,
}

struct Params {
  camera: Camera,
  time: f32,
}

struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

struct Cube {
  @location(3) home: vec3f,
  @location(4) size: f32,
  @location(5) axis: vec3f,
  @location(6) hue: f32,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) color: vec4f,
}

@group(0) @binding(0) var<uniform> params: Params;

const TAU_F: f32 = 6.2831855;

fn rotation3(axis: vec3f, radians: f32) -> mat3x3f {
  let unit = normalize(axis);
  let c = cos(radians);
  let s = unit * sin(radians);
  let along = unit * (1.0 - c);
  return mat3x3f(
    along * unit.x + vec3f(c, s.z, -s.y),
    along * unit.y + vec3f(-s.z, c, s.x),
    along * unit.z + vec3f(s.y, -s.x, c)
  );
}

fn rotation4(axis: vec3f, radians: f32) -> mat4x4f {
  let part = rotation3(axis, radians);
  return mat4x4f(vec4f(part[0], 0.0), vec4f(part[1], 0.0), vec4f(part[2], 0.0), vec4f(0.0, 0.0, 0.0, 1.0));
}

fn transformPoint(m: mat4x4f, point: vec3f) -> vec3f {
  let moved = m * vec4f(point, 1.0);
  return moved.xyz / moved.w;
}

fn transformDirection(m: mat4x4f, direction: vec3f) -> vec3f {
  return (m * vec4f(direction, 0.0)).xyz;
}

// Soft light from a blue sky above and warm ground below.
fn ambient(normal: vec3f) -> vec3f {
  return mix(vec3f(0.07, 0.05, 0.04), vec3f(0.16, 0.22, 0.34), 0.5 + 0.5 * normal.y);
}

fn Camera_clip(camera: Camera, world: vec3f) -> vec4f {
  return camera.viewProjection * vec4f(world, 1.0);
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
fn vertex(in_: Vertex, cube: Cube) -> Varyings {
  let spin = rotation4(cube.axis, params.time + 40.0 * cube.hue);
  let world = cube.home + transformPoint(spin, in_.position * cube.size);
  let normal = transformDirection(spin, in_.normal);
  let light = ambient(normal) + 1.3 * max(dot(normal, vec3f(-0.40824828, 0.81649655, 0.40824828)), 0.0);
  return Varyings(Camera_clip(params.camera, world), display(palette(cube.hue) * light));
}

@fragment
fn fragment(in_: Varyings) -> @location(0) vec4f {
  return in_.color;
}
