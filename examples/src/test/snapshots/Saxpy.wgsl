// The first program: y = a * x + y, once on arrays and then on data that stays on the GPU.

struct Params {
  a: f32,
  count: i32,
  origin: i32,
}

@group(0) @binding(0) var<storage, read> x: array<f32>;
@group(0) @binding(1) var<storage, read_write> y: array<f32>;
@group(0) @binding(2) var<uniform> params: Params;

@compute @workgroup_size(64)
fn run(@builtin(global_invocation_id) id: vec3u) {
  let i = params.origin + i32(id.x);
  if i >= params.count {
    return;
  }
  y[i] = params.a * x[i] + y[i];
}
