@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= n || id.y >= n {
    return;
  }
  var sum = 0.0;
  for (var k = 0u; k < n; k += 4) {
    let i = id.y * n + k;
    let j = k * n + id.x;
    sum += a[i] * b[j] + a[i + 1] * b[j + n] + a[i + 2] * b[j + 2 * n] + a[i + 3] * b[j + 3 * n];
  }
  c[id.y * n + id.x] = sum;
}
