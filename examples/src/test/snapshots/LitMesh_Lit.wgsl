// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  viewProjection: mat4x4f,
  inverse: mat4x4f,
  eye: vec3f,
}

struct Params {
  model: mat4x4f,
}

struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) world: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(1) @binding(0) var albedo: texture_2d<f32>;
@group(1) @binding(1) var linear: sampler;
@group(1) @binding(2) var<uniform> params: Params;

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

// Decodes sRGB, as images and CSS hold it, to linear light, in which blending is right.
fn srgbToLinear(srgb: vec3f) -> vec3f {
  return select(
    pow((max(srgb, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4)),
    srgb / 12.92,
    srgb <= vec3f(0.04045)
  );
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

@vertex
fn vertex(in_: Vertex) -> Varyings {
  let world = transformPoint(params.model, in_.position);
  return Varyings(
    Camera_clip(camera, world),
    world,
    transformDirection(params.model, in_.normal),
    in_.uv
  );
}

@fragment
fn fragment(in_: Varyings) -> @location(0) vec4f {
  let color = srgbToLinear(textureSample(albedo, linear, in_.uv * vec2f(12.0, 1.0)).xyz);
  let normal = normalize(in_.normal);
  let toEye = normalize(camera.eye - in_.world);
  let sun = glossy(color, normal, vec3f(-0.37139067, 0.74278134, 0.55708605), toEye);
  return display(sun + color * ambient(normal));
}
