// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  viewProjection: mat4x4f,
  inverse: mat4x4f,
  eye: vec3f,
}

// What changes from frame to frame.
struct View {
  camera: Camera,
  sunView: mat4x4f,
  toSun: vec3f,
  sunlight: vec3f,
}

// A corner of the one triangle that covers the screen, which spans -1 to 1 with y up.
struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) screen: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var lights_sky: texture_cube<f32>;
@group(0) @binding(2) var lights_linear: sampler;
@group(0) @binding(3) var lights_shadows: texture_depth_2d;
@group(0) @binding(4) var lights_nearer: sampler_comparison;
@group(0) @binding(5) var<storage, read> joints: array<mat4x4f>;

fn Corner_of(vertex: i32) -> Corner {
  let screen = vec2f(f32(select(-1, 3, vertex == 1)), f32(select(-1, 3, vertex == 2)));
  return Corner(vec4f(screen, 1.0, 1.0), screen);
}

// The point that is drawn at a place on the screen, from -1 to 1 each way, with this depth.
fn Camera_world(camera: Camera, screen: vec2f, depth: f32) -> vec3f {
  let point = camera.inverse * vec4f(screen, depth, 1.0);
  return point.xyz / point.w;
}

// The direction in which the eye looks through a place on the screen.
fn Camera_ray(camera: Camera, screen: vec2f) -> vec3f {
  return normalize(Camera_world(camera, screen, 0.9) - camera.eye);
}

fn Lights_skylight(direction: vec3f, roughness: f32) -> vec3f {
  return textureSampleLevel(lights_sky, lights_linear, direction, roughness * 5.0).xyz;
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
fn vertex(@builtin(vertex_index) vertex_index: u32) -> Corner {
  let index = i32(vertex_index);
  return Corner_of(index);
}

@fragment
fn fragment(in_: Corner) -> @location(0) vec4f {
  return display(Lights_skylight(Camera_ray(view.camera, in_.screen), 0.2));
}
