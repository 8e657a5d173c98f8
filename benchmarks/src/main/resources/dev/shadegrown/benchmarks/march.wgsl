@group(0) @binding(0) var<uniform> side: u32;
@group(0) @binding(1) var<storage, read_write> depths: array<f32>;

fn scene(p: vec3f) -> f32 {
  let cell = fract(p) - 0.5;
  let ball = length(cell) - 0.2;
  let box = length(max(abs(cell) - vec3f(0.3, 0.05, 0.05), vec3f()));
  return min(min(ball, box), p.y + 1);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= side || id.y >= side {
    return;
  }
  let direction = normalize(vec3f(vec2f(id.xy) / f32(side) - 0.5, 1));
  var t = 0.0;
  for (var i = 0; i < 96; i++) {
    let d = scene(direction * t);
    if d < 0.001 || t > 20 {
      break;
    }
    t += d;
  }
  depths[id.y * side + id.x] = t;
}
