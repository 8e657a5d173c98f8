@group(0) @binding(0) var<uniform> side: u32;
@group(0) @binding(1) var<storage, read_write> steps: array<f32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= side || id.y >= side {
    return;
  }
  let c = vec2f(id.xy) * (3.0 / f32(side)) - vec2f(2, 1.5);
  var z = vec2f();
  var n = 0u;
  while n < 256 && dot(z, z) < 4 {
    z = vec2f(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    n++;
  }
  steps[id.y * side + id.x] = f32(n);
}
