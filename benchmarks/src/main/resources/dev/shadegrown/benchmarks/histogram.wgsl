@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> values: array<u32>;
@group(0) @binding(2) var<storage, read_write> bins: array<atomic<u32>>;

var<workgroup> own: array<atomic<u32>, 256>;

@compute @workgroup_size(256)
fn main(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
  @builtin(num_workgroups) groups: vec3u,
) {
  // wgpu-native leaves workgroup memory as it finds it.
  atomicStore(&own[lane], 0);
  workgroupBarrier();
  for (var i = id.x; i < n; i += groups.x * 256) {
    atomicAdd(&own[values[i] & 255], 1);
  }
  workgroupBarrier();
  atomicAdd(&bins[lane], atomicLoad(&own[lane]));
}
