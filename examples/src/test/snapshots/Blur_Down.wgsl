struct Params {
  count: vec2i,
  origin: vec2i,
}

@group(0) @binding(0) var<storage, read> weights: array<f32>;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var target_: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(3) var<uniform> params: Params;

fn prepare(c: vec4f) -> vec4f {
  return c;
}

// Sums the texels along a line. Those past the edge repeat the last.
fn convolve(pixel: vec2i, step: vec2i) -> vec4f {
  var sum = vec4f(0.0);
  for (var i = 0; i < i32(arrayLength(&weights)); i++) {
    let texel = clamp(
      pixel + step * (i - i32(arrayLength(&weights)) / 2),
      vec2i(0),
      vec2i(textureDimensions(source)) - 1
    );
    sum += prepare(textureLoad(source, texel, 0)) * weights[i];
  }
  return sum;
}

@compute @workgroup_size(8, 8)
fn run(@builtin(global_invocation_id) id: vec3u) {
  let pixel = params.origin + vec2i(id.xy);
  if any(pixel >= params.count) {
    return;
  }
  let sum = convolve(pixel, vec2i(0, 1));
  textureStore(target_, pixel, vec4f(sum.xyz / max(sum.w, 0.002), sum.w));
}
