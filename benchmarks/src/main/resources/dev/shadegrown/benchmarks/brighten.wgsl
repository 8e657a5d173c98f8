@group(0) @binding(0) var<uniform> gain: u32;
@group(0) @binding(1) var<storage> source: array<u32>;
@group(0) @binding(2) var<storage, read_write> bright: array<u32>;

// Four bytes an invocation, since a word is the least that one can store.
@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&bright) {
    return;
  }
  let levels = (vec4u(source[id.x]) >> vec4u(0, 8, 16, 24)) & vec4u(255);
  let raised = min((levels * gain) >> vec4u(4), vec4u(255)) << vec4u(0, 8, 16, 24);
  bright[id.x] = raised.x | raised.y | raised.z | raised.w;
}
