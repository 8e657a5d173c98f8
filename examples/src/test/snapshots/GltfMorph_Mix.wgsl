// offsets holds one target after another, each as long as rest.

struct Params {
  count: i32,
  origin: i32,
}

@group(0) @binding(0) var<storage, read> rest: array<f32>;
@group(0) @binding(1) var<storage, read> offsets: array<f32>;
@group(0) @binding(2) var<storage, read> weights: array<f32>;
@group(0) @binding(3) var<storage, read_write> mixed: array<f32>;
@group(0) @binding(4) var<uniform> params: Params;

@compute @workgroup_size(64)
fn run(@builtin(global_invocation_id) id: vec3u) {
  let i = params.origin + i32(id.x);
  if i >= params.count {
    return;
  }
  var value = rest[i];
  for (var target_ = 0; target_ < i32(arrayLength(&weights)); target_++) {
    value += weights[target_] * offsets[target_ * i32(arrayLength(&rest)) + i];
  }
  mixed[i] = value;
}
