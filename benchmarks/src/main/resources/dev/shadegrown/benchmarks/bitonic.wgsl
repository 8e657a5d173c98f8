// One step of a bitonic sort. Steps that stay within 512 keys all run in workgroup memory.
struct Step {
  size: u32,
  gap: u32,
}

@group(0) @binding(0) var<uniform> step: Step;
@group(0) @binding(1) var<storage, read_write> keys: array<i32>;

var<workgroup> tile: array<i32, 512>;

fn lower(pair: u32, gap: u32) -> u32 {
  return 2 * pair - (pair & (gap - 1));
}

@compute @workgroup_size(256)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let base = (id.x + id.y * groups.x) * 512;
  if step.gap > 256 {
    let i = lower(base / 2 + lane, step.gap);
    let a = keys[i];
    let b = keys[i + step.gap];
    if (a > b) == ((i & step.size) == 0) {
      keys[i] = b;
      keys[i + step.gap] = a;
    }
    return;
  }
  tile[lane] = keys[base + lane];
  tile[lane + 256] = keys[base + lane + 256];
  for (var size = select(step.size, 2, step.size == 512); size <= step.size; size *= 2) {
    for (var gap = min(size / 2, 256); gap > 0; gap /= 2) {
      workgroupBarrier();
      let i = lower(lane, gap);
      let a = tile[i];
      let b = tile[i + gap];
      if (a > b) == (((base + i) & size) == 0) {
        tile[i] = b;
        tile[i + gap] = a;
      }
    }
  }
  workgroupBarrier();
  keys[base + lane] = tile[lane];
  keys[base + lane + 256] = tile[lane + 256];
}
