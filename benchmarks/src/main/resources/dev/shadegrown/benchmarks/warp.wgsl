@group(0) @binding(0) var<uniform> side: u32;
@group(0) @binding(1) var<storage> source: array<f32>;
@group(0) @binding(2) var<storage, read_write> warped: array<f32>;

fn sample(x: u32, y: u32) -> f32 {
  let p = vec2f(vec2u(x, y));
  let at = clamp(vec2f(0.9 * p.x + 0.1 * p.y, 0.95 * p.y), vec2f(), vec2f(f32(side - 2)));
  let corner = vec2u(at);
  let f = at - vec2f(corner);
  let i = corner.y * side + corner.x;
  return mix(mix(source[i], source[i + 1], f.x), mix(source[i + side], source[i + side + 1], f.x), f.y);
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let y = id.y * 4;
  if id.x >= side || y >= side {
    return;
  }
  let values = vec4f(sample(id.x, y), sample(id.x, y + 1), sample(id.x, y + 2), sample(id.x, y + 3));
  let at = y * side + id.x;
  warped[at] = values.x;
  warped[at + side] = values.y;
  warped[at + 2 * side] = values.z;
  warped[at + 3 * side] = values.w;
}
