struct Lamp {
  position: vec3f,
  color: vec3f,
}

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  viewProjection: mat4x4f,
  inverse: mat4x4f,
  eye: vec3f,
}

struct Params {
  camera: Camera,
}

// A corner of the one triangle that covers the screen, which spans -1 to 1 with y up.
struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) screen: vec2f,
}

@group(0) @binding(0) var<storage, read> lamps: array<Lamp>;
@group(0) @binding(1) var albedo: texture_2d<f32>;
@group(0) @binding(2) var normal: texture_2d<f32>;
@group(0) @binding(3) var depth: texture_depth_2d;
@group(0) @binding(4) var<uniform> params: Params;

fn Corner_of(vertex: i32) -> Corner {
  let screen = vec2f(f32(select(-1, 3, vertex == 1)), f32(select(-1, 3, vertex == 2)));
  return Corner(vec4f(screen, 1.0, 1.0), screen);
}

// The point that is drawn at a place on the screen, from -1 to 1 each way, with this depth.
fn Camera_world(camera: Camera, screen: vec2f, depth: f32) -> vec3f {
  let point = camera.inverse * vec4f(screen, depth, 1.0);
  return point.xyz / point.w;
}

// Soft light from a blue sky above and warm ground below.
fn ambient(normal: vec3f) -> vec3f {
  return mix(vec3f(0.07, 0.05, 0.04), vec3f(0.16, 0.22, 0.34), 0.5 + 0.5 * normal.y);
}

// What a glossy surface sends to the eye from a light of strength 1. Directions are of length 1.
fn glossy(albedo: vec3f, normal: vec3f, toLight: vec3f, toEye: vec3f) -> vec3f {
  let highlight = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), 60.0);
  return (albedo + 0.6 * highlight) * max(dot(normal, toLight), 0.0);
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

fn shade(eye: vec3f, world: vec3f, albedo: vec3f, normal: vec3f) -> vec4f {
  let toEye = normalize(eye - world);
  var light = albedo * ambient(normal) * 0.08;
  for (var index = 0; index < i32(arrayLength(&lamps)); index++) {
    let lamp = lamps[index];
    let toLamp = lamp.position - world;
    let fade = saturate(1.0 - dot(toLamp, toLamp) / 7.0);
    let reflected = glossy(albedo, normal, normalize(toLamp), toEye) * (fade * fade / (0.15 + dot(toLamp, toLamp)));
    let part = cross(toLamp, toEye);
    let spark = select(0.0, 0.0007 / (0.0002 + dot(part, part)), dot(toLamp, toEye) > 0.0);
    light += lamp.color * (reflected + spark);
  }
  return display(light);
}

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> Corner {
  let index = i32(vertex_index);
  return Corner_of(index);
}

@fragment
fn fragment(in_: Corner) -> @location(0) vec4f {
  let pixel = vec2i(in_.clip.xy);
  let world = Camera_world(params.camera, in_.screen, textureLoad(depth, pixel, 0));
  return shade(
    params.camera.eye,
    world,
    textureLoad(albedo, pixel, 0).xyz,
    textureLoad(normal, pixel, 0).xyz
  );
}
