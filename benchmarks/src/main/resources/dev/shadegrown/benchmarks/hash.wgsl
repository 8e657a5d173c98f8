@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read_write> hashes: array<u32>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= n {
    return;
  }
  var h = id.x;
  for (var round = 0u; round < 64; round++) {
    h = (h ^ (h >> 16)) * 0x7feb352d;
    h = (h ^ (h >> 15)) * 0x846ca68b + round;
  }
  hashes[id.x] = h;
}
