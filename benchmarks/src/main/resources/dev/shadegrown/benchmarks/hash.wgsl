@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage, read_write> hashes: array<u32>;

fn one(seed: u32, n: u32) -> u32 {
  let h = (seed ^ (seed >> 16)) * 0x7feb352d;
  return (h ^ (h >> 15)) * 0x846ca68b + n;
}

// Written out, since wgpu-native keeps drivers from unrolling loops.
fn four(h: u32, n: u32) -> u32 {
  return one(one(one(one(h, n), n + 1), n + 2), n + 3);
}

fn sixteen(h: u32, n: u32) -> u32 {
  return four(four(four(four(h, n), n + 4), n + 8), n + 12);
}

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= n {
    return;
  }
  hashes[id.x] = sixteen(sixteen(sixteen(sixteen(id.x, 0), 16), 32), 48);
}
