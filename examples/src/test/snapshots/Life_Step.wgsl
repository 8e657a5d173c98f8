struct Params {
  size: vec2i,
  count: vec2i,
  origin: vec2i,
}

@group(0) @binding(0) var<storage, read> before: array<i32>;
@group(0) @binding(1) var<storage, read_write> after: array<i32>;
@group(0) @binding(2) var<uniform> params: Params;

// A living cell. A dead one counts down from here, which leaves a trail.
const ALIVE: i32 = 40;

// a % b, which some drivers get wrong for negative operands.
fn remainder(a: i32, b: i32) -> i32 {
  return a - a / b * b;
}

fn floorMod(a: i32, b: i32) -> i32 {
  let left = remainder(a, b);
  return select(select(left, left + b, left > 0), select(left, left + b, left < 0), b > 0);
}

// The grid wraps around at its edges.
fn index(cell: vec2i, size: vec2i) -> i32 {
  return floorMod(cell.y, size.y) * size.x + floorMod(cell.x, size.x);
}

@compute @workgroup_size(8, 8)
fn run(@builtin(global_invocation_id) id: vec3u) {
  let cell = params.origin + vec2i(id.xy);
  if any(cell >= params.count) {
    return;
  }
  var neighbours = 0;
  for (var dy = -1; dy <= 1; dy++) {
    for (var dx = -1; dx <= 1; dx++) {
      if (dx != 0 || dy != 0) && before[index(cell + vec2i(dx, dy), params.size)] == ALIVE {
        neighbours++;
      }
    }
  }
  let i = index(cell, params.size);
  let lives = neighbours == 3 || (neighbours == 2 && before[i] == ALIVE);
  after[i] = select(max(before[i] - 1, 0), ALIVE, lives);
}
