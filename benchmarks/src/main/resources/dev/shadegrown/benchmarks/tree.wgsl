@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> values: array<f32>;
@group(0) @binding(2) var<storage, read_write> sums: array<f32>;

var<workgroup> tile: array<f32, 256>;

fn fold(lane: u32, step: u32) {
  workgroupBarrier();
  if lane < step {
    tile[lane] += tile[lane + step];
  }
}

@compute @workgroup_size(256)
fn main(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
  @builtin(workgroup_id) group: vec3u,
) {
  tile[lane] = select(0, values[id.x], id.x < n);
  fold(lane, 128);
  fold(lane, 64);
  fold(lane, 32);
  fold(lane, 16);
  fold(lane, 8);
  fold(lane, 4);
  fold(lane, 2);
  fold(lane, 1);
  if lane == 0 {
    sums[group.x] = tile[0];
  }
}
