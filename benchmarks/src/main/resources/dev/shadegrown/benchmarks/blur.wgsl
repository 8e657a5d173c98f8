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

fn column(a: f32, b: f32, c: f32, d: f32, e: f32) -> f32 {
  return 0.0625 * a + 0.25 * b + 0.375 * c + 0.25 * d + 0.0625 * e;
}

// Four pixels, one below the other, from eight lines.
@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let x = i32(id.x);
  let y = i32(id.y) * 4;
  if x >= side || y >= side {
    return;
  }
  let l = array(line(x, y - 2), line(x, y - 1), line(x, y), line(x, y + 1), line(x, y + 2),
    line(x, y + 3), line(x, y + 4), line(x, y + 5));
  let at = y * side + x;
  blurred[at] = column(l[0], l[1], l[2], l[3], l[4]);
  blurred[at + side] = column(l[1], l[2], l[3], l[4], l[5]);
  blurred[at + 2 * side] = column(l[2], l[3], l[4], l[5], l[6]);
  blurred[at + 3 * side] = column(l[3], l[4], l[5], l[6], l[7]);
}
