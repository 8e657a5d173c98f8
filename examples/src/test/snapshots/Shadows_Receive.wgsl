// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  viewProjection: mat4x4f,
  inverse: mat4x4f,
  eye: vec3f,
}

struct Params {
  camera: Camera,
  model: mat4x4f,
  albedo: vec3f,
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
}

@group(0) @binding(0) var map: texture_depth_2d;
@group(0) @binding(1) var nearer: sampler_comparison;
@group(0) @binding(2) var<uniform> params: Params;

const SUN_VIEW = mat4x4f(
  vec4f(-0.022086306, 0.13160704, 0.039202385, 0.0),
  vec4f(0.0, 0.14988579, -0.034846563, 0.0),
  vec4f(0.19877675, 0.014623006, 0.0043558204, 0.0),
  vec4f(-1.1920929e-8, 1.4826655e-7, 0.47368416, 1.0)
);
const SUN = vec3f(-0.7448453, 0.6620847, -0.08276059);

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

// Nine comparisons soften the edge.
fn sunlight(world: vec3f) -> f32 {
  let seen = transformPoint(SUN_VIEW, world);
  let uv = seen.xy * vec2f(0.5, -0.5) + 0.5;
  var lit = 0.0;
  for (var y = -1; y <= 1; y++) {
    for (var x = -1; x <= 1; x++) {
      lit += textureSampleCompare(map, nearer, uv + vec2f(f32(x), f32(y)) / 1024.0, seen.z);
    }
  }
  return lit / 9.0;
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
    Camera_clip(params.camera, world),
    world,
    transformDirection(params.model, in_.normal)
  );
}

@fragment
fn fragment(in_: Varyings) -> @location(0) vec4f {
  let normal = normalize(in_.normal);
  let sun = glossy(params.albedo, normal, SUN, normalize(params.camera.eye - in_.world));
  let lit = sunlight(in_.world + normal * 0.04);
  return display(sun * vec3f(1.3, 1.1, 0.85) * lit + params.albedo * ambient(normal));
}
