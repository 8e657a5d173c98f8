// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  viewProjection: mat4x4f,
  inverse: mat4x4f,
  eye: vec3f,
}

struct Params {
  camera: Camera,
}

struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

struct Block {
  @location(3) centre: vec3f,
  @location(4) halfSize: vec3f,
  @location(5) albedo: vec3f,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) albedo: vec3f,
  @location(1) normal: vec3f,
}

// A component for each colour target, in order.
struct Surface {
  @location(0) albedo: vec4f,
  @location(1) normal: vec4f,
}

@group(0) @binding(0) var<uniform> params: Params;

fn Camera_clip(camera: Camera, world: vec3f) -> vec4f {
  return camera.viewProjection * vec4f(world, 1.0);
}

@vertex
fn vertex(in_: Vertex, block: Block) -> Varyings {
  return Varyings(
    Camera_clip(params.camera, block.centre + in_.position * block.halfSize),
    block.albedo,
    in_.normal
  );
}

@fragment
fn fragment(in_: Varyings) -> Surface {
  return Surface(vec4f(in_.albedo, 1.0), vec4f(normalize(in_.normal), 0.0));
}
