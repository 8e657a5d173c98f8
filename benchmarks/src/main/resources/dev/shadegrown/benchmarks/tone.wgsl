@group(0) @binding(0) var<uniform> gamma: f32;
@group(0) @binding(1) var<storage> light: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> shown: array<vec4f>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&shown) {
    return;
  }
  let x = light[id.x] + 0.5;
  var level = pow(1 - exp(-x), vec4f(gamma));
  level = select(level, sqrt(level) * cos(log(x)), x > vec4f(1));
  shown[id.x] = floor(level * 255 + 0.5) / 255;
}
