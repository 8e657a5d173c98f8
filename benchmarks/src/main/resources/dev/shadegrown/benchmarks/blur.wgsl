@group(0) @binding(0) var<uniform> side: i32;
@group(0) @binding(1) var<storage> source: array<f32>;
@group(0) @binding(2) var<storage, read_write> blurred: array<f32>;

fn at(row: i32, x: i32) -> f32 {
  return source[row + clamp(x, 0, side - 1)];
}

// Written out, since wgpu-native keeps drivers from unrolling loops.
fn line(x: i32, y: i32) -> f32 {
  let row = clamp(y, 0, side - 1) * side;
  return 0.0625 * at(row, x - 2) + 0.25 * at(row, x - 1) + 0.375 * at(row, x)
    + 0.25 * at(row, x + 1) + 0.0625 * at(row, x + 2);
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let p = vec2i(id.xy);
  if p.x >= side || p.y >= side {
    return;
  }
  blurred[p.y * side + p.x] = 0.0625 * line(p.x, p.y - 2) + 0.25 * line(p.x, p.y - 1)
    + 0.375 * line(p.x, p.y) + 0.25 * line(p.x, p.y + 1) + 0.0625 * line(p.x, p.y + 2);
}
