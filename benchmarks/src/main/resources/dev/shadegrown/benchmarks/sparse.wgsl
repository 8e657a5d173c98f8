@group(0) @binding(0) var<uniform> rows: u32;
@group(0) @binding(1) var<storage> starts: array<u32>;
@group(0) @binding(2) var<storage> columns: array<u32>;
@group(0) @binding(3) var<storage> values: array<f32>;
@group(0) @binding(4) var<storage> x: array<f32>;
@group(0) @binding(5) var<storage, read_write> y: array<f32>;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= rows {
    return;
  }
  var sum = 0.0;
  let end = starts[id.x + 1];
  for (var k = starts[id.x]; k < end; k++) {
    sum += values[k] * x[columns[k]];
  }
  y[id.x] = sum;
}
