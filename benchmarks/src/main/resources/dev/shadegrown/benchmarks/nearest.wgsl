@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> points: array<vec2f>;
@group(0) @binding(2) var<storage> centres: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> counts: array<atomic<u32>>;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= n {
    return;
  }
  let p = points[id.x];
  var best = 0u;
  var least = 1e9;
  for (var k = 0u; k < arrayLength(&centres); k++) {
    let d = p - centres[k];
    if dot(d, d) < least {
      least = dot(d, d);
      best = k;
    }
  }
  atomicAdd(&counts[best], 1);
}
