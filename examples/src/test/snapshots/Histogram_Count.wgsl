// Each workgroup counts in its own fast memory and adds its totals at the end, so that few
// invocations ever wait for the same counter.

struct Params {
  data_length: i32,
}

@group(0) @binding(0) var<storage, read> data: array<i32>;
@group(0) @binding(1) var<storage, read_write> totals: array<atomic<i32>>;
@group(0) @binding(2) var<uniform> params: Params;

const BINS: i32 = 256;

var<workgroup> counts: array<atomic<i32>, 256>;

fn load_data(i: i32) -> i32 {
  let shift = (i & 3) * 8;
  return (data[i >> 2u] << u32(24 - shift)) >> 24u;
}

@compute @workgroup_size(256)
fn run(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) local_index: u32,
  @builtin(num_workgroups) num_workgroups: vec3u,
) {
  let first = i32(id.x);
  let bin = i32(local_index);
  let groups = i32(num_workgroups.x);
  for (var i = first; i < params.data_length; i += groups * BINS) {
    atomicAdd(&counts[load_data(i) & 0xff], 1);
  }
  workgroupBarrier();
  atomicAdd(&totals[bin], atomicLoad(&counts[bin]));
}
