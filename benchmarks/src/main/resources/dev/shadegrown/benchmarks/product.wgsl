@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

var<workgroup> left: array<f32, 256>;
var<workgroup> right: array<f32, 256>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) at: vec3u) {
  var sum = 0.0;
  for (var t = 0u; t < n; t += 16) {
    left[at.y * 16 + at.x] = a[id.y * n + t + at.x];
    right[at.y * 16 + at.x] = b[(t + at.y) * n + id.x];
    workgroupBarrier();
    for (var k = 0u; k < 16; k++) {
      sum += left[at.y * 16 + k] * right[k * 16 + at.x];
    }
    workgroupBarrier();
  }
  c[id.y * n + id.x] = sum;
}
