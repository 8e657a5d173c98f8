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

// The bones that move a vertex, and how much say each has.
struct Skin {
  @location(3) bones: vec4i,
  @location(4) weights: vec4f,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) world: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

@group(0) @binding(0) var<storage, read> pose: array<mat4x4f>;
@group(0) @binding(1) var<uniform> params: Params;

const BONES: i32 = 16;

fn transformPoint(m: mat4x4f, point: vec3f) -> vec3f {
  let moved = m * vec4f(point, 1.0);
  return moved.xyz / moved.w;
}

fn Camera_clip(camera: Camera, world: vec3f) -> vec4f {
  return camera.viewProjection * vec4f(world, 1.0);
}

fn transformDirection(m: mat4x4f, direction: vec3f) -> vec3f {
  return (m * vec4f(direction, 0.0)).xyz;
}

// What a glossy surface sends to the eye from a light of strength 1. Directions are of length 1.
fn glossy(albedo: vec3f, normal: vec3f, toLight: vec3f, toEye: vec3f) -> vec3f {
  let highlight = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), 60.0);
  return (albedo + 0.6 * highlight) * max(dot(normal, toLight), 0.0);
}

// Soft light from a blue sky above and warm ground below.
fn ambient(normal: vec3f) -> vec3f {
  return mix(vec3f(0.07, 0.05, 0.04), vec3f(0.16, 0.22, 0.34), 0.5 + 0.5 * normal.y);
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

// Each record parameter comes from a buffer of its own.
@vertex
fn vertex(in_: Vertex, skin: Skin, @builtin(instance_index) instance_index: u32) -> Varyings {
  let arm = i32(instance_index);
  var blend = mat4x4f(vec4f(0.0), vec4f(0.0), vec4f(0.0), vec4f(0.0));
  for (var i = 0; i < 4; i++) {
    blend += pose[arm * BONES + skin.bones[i]] * skin.weights[i];
  }
  let world = transformPoint(blend, in_.position);
  return Varyings(
    Camera_clip(params.camera, world),
    world,
    transformDirection(blend, in_.normal),
    in_.uv
  );
}

@fragment
fn fragment(in_: Varyings) -> @location(0) vec4f {
  let along = in_.uv.y;
  let rings = 0.75 + 0.25 * sin(110.0 * along);
  let albedo = mix(vec3f(0.06, 0.01, 0.2), vec3f(1.0, 0.16, 0.1), smoothstep(0.1, 0.8, along)) * rings;
  let normal = normalize(in_.normal);
  let sun = glossy(
    albedo,
    normal,
    vec3f(-0.40824828, 0.81649655, 0.40824828),
    normalize(params.camera.eye - in_.world)
  );
  let glow = vec3f(1.5, 1.0, 0.3) * smoothstep(0.85, 1.0, along);
  return display(sun * (0.2 + along) + albedo * ambient(normal) + glow);
}
