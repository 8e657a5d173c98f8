@group(0) @binding(0) var<uniform> side: u32;
@group(0) @binding(1) var<storage> now: array<f32>;
@group(0) @binding(2) var<storage, read_write> next: array<f32>;

fn relax(x: u32, y: u32, z: u32) -> f32 {
  let last = side - 1;
  let row = (z * side + y) * side;
  let column = z * side * side + x;
  let pillar = y * side + x;
  return (now[row + max(x, 1) - 1] + now[row + min(x + 1, last)]
    + now[column + (max(y, 1) - 1) * side] + now[column + min(y + 1, last) * side]
    + now[pillar + (max(z, 1) - 1) * side * side] + now[pillar + min(z + 1, last) * side * side]) / 6;
}

// Four cells, one below the other. The dispatch's y covers the grid's y and z.
@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let y = id.y * 4 % side;
  let z = id.y * 4 / side;
  let cells = vec4f(relax(id.x, y, z), relax(id.x, y + 1, z), relax(id.x, y + 2, z), relax(id.x, y + 3, z));
  let at = id.y * 4 * side + id.x;
  next[at] = cells.x;
  next[at + side] = cells.y;
  next[at + 2 * side] = cells.z;
  next[at + 3 * side] = cells.w;
}
