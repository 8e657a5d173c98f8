@group(0) @binding(0) var<uniform> side: i32;
@group(0) @binding(1) var<storage> source: array<f32>;
@group(0) @binding(2) var<storage, read_write> blurred: array<f32>;

const WEIGHTS = array(0.0625, 0.25, 0.375, 0.25, 0.0625);

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let p = vec2i(id.xy);
  if p.x >= side || p.y >= side {
    return;
  }
  var sum = 0.0;
  for (var dy = 0; dy < 5; dy++) {
    let row = clamp(p.y + dy - 2, 0, side - 1) * side;
    for (var dx = 0; dx < 5; dx++) {
      sum += source[row + clamp(p.x + dx - 2, 0, side - 1)] * WEIGHTS[dx] * WEIGHTS[dy];
    }
  }
  blurred[p.y * side + p.x] = sum;
}
