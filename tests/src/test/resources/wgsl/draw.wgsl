struct Camera { shift: vec2f }

@group(1) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var mask: texture_2d<f32>;

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(3) tint: vec4f,
}

@vertex
fn vs_main(@location(5) tint: vec4f, @location(2) position: vec2f) -> Varyings {
  return Varyings(vec4f(position + camera.shift, 0, 1), tint);
}

fn lookup(s: sampler, image: texture_2d<f32>) -> vec4f {
  let mask = vec2f(0.5);
  return textureSample(image, s, mask);
}

@fragment
fn fs_main(in: Varyings) -> @location(0) vec4f {
  return in.tint * lookup(linear, image) * textureLoad(mask, vec2i(), 0);
}
