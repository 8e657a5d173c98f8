// Links count from 1, so that a list of zeros is empty.
struct Link {
  color: i32,
  depth: f32,
  next: i32,
}

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  viewProjection: mat4x4f,
  inverse: mat4x4f,
  eye: vec3f,
}

struct Params {
  camera: Camera,
  width: i32,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) toEye: vec3f,
  @location(1) normal: vec3f,
  @location(2) tint: vec3f,
}

struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

struct Glass {
  @location(3) centre: vec3f,
  @location(4) scale: f32,
  @location(5) tint: vec3f,
}

@group(0) @binding(0) var<storage, read_write> used: atomic<i32>;
@group(0) @binding(1) var<storage, read_write> heads: array<atomic<i32>>;
@group(0) @binding(2) var<storage, read_write> links: array<Link>;
@group(0) @binding(3) var<uniform> params: Params;

fn Camera_clip(camera: Camera, world: vec3f) -> vec4f {
  return camera.viewProjection * vec4f(world, 1.0);
}

fn pixel(fragCoord: vec4f, width: i32) -> i32 {
  return dot(vec2i(fragCoord.xy), vec2i(1, width));
}

// What a glossy surface sends to the eye from a light of strength 1. Directions are of length 1.
fn glossy(albedo: vec3f, normal: vec3f, toLight: vec3f, toEye: vec3f) -> vec3f {
  let highlight = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), 60.0);
  return (albedo + 0.6 * highlight) * max(dot(normal, toLight), 0.0);
}

// Glass looks thicker towards its rim.
fn color(in_: Varyings) -> vec4f {
  let normal = normalize(in_.normal);
  let toEye = normalize(in_.toEye);
  let rim = 1.0 - saturate(abs(dot(normal, toEye)));
  let shine = glossy(vec3f(0.0), normal, vec3f(-0.40824828, 0.81649655, 0.40824828), toEye) * 1.5;
  return vec4f(in_.tint + shine, 0.3 + 0.6 * rim * rim + shine.x);
}

@vertex
fn vertex(in_: Vertex, glass: Glass) -> Varyings {
  let world = glass.centre + in_.position * glass.scale;
  return Varyings(
    Camera_clip(params.camera, world),
    params.camera.eye - world,
    in_.normal,
    glass.tint
  );
}

@fragment
fn fragment(in_: Varyings) {
  let link = atomicAdd(&used, 1) + 1;
  if link <= i32(arrayLength(&links)) {
    let next = atomicExchange(&heads[pixel(in_.clip, params.width)], link);
    links[link - 1] = Link(i32(pack4x8unorm(color(in_))), in_.clip.z, next);
  }
}
