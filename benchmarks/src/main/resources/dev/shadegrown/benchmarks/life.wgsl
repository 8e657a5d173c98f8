@group(0) @binding(0) var<uniform> side: u32;
@group(0) @binding(1) var<storage> cells: array<u32>;
@group(0) @binding(2) var<storage, read_write> next: array<u32>;

fn cell(x: u32, y: u32) -> u32 {
  return cells[y % side * side + x % side];
}

fn live(x: u32, y: u32) {
  let around = cell(x - 1, y - 1) + cell(x, y - 1) + cell(x + 1, y - 1) + cell(x - 1, y)
    + cell(x + 1, y) + cell(x - 1, y + 1) + cell(x, y + 1) + cell(x + 1, y + 1);
  next[(y - side) * side + x - side] = u32(around == 3 || (around == 2 && cell(x, y) == 1));
}

// Four cells, one below the other, which share their neighbours.
@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= side || id.y * 4 >= side {
    return;
  }
  let x = id.x + side;
  let y = id.y * 4 + side;
  live(x, y);
  live(x, y + 1);
  live(x, y + 2);
  live(x, y + 3);
}
