@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

var<workgroup> left: array<f32, 256>;
var<workgroup> right: array<f32, 256>;

// Written out, since wgpu-native keeps drivers from unrolling loops.
fn four(sum: f32, at: vec3u, k: u32) -> f32 {
  let row = at.y * 16 + k;
  let column = k * 16 + at.x;
  return sum + left[row] * right[column] + left[row + 1] * right[column + 16]
    + left[row + 2] * right[column + 32] + left[row + 3] * right[column + 48];
}

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) at: vec3u) {
  var sum = 0.0;
  for (var t = 0u; t < n; t += 16) {
    left[at.y * 16 + at.x] = a[id.y * n + t + at.x];
    right[at.y * 16 + at.x] = b[(t + at.y) * n + id.x];
    workgroupBarrier();
    sum = four(four(four(four(sum, at, 0), at, 4), at, 8), at, 12);
    workgroupBarrier();
  }
  c[id.y * n + id.x] = sum;
}
