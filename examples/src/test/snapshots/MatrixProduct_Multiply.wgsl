// A workgroup makes one tile of c. It fetches each number of a and b that
// it needs once, and uses it TILE times. All three are stored by rows.

struct Params {
  rows: i32,
  inner: i32,
  columns: i32,
}

@group(0) @binding(0) var<storage, read> a: array<f32>;
@group(0) @binding(1) var<storage, read> b: array<f32>;
@group(0) @binding(2) var<storage, read_write> c: array<f32>;
@group(0) @binding(3) var<uniform> params: Params;

const TILE: i32 = 16;

var<workgroup> left: array<array<f32, 16>, 16>;
var<workgroup> right: array<array<f32, 16>, 16>;

@compute @workgroup_size(16, 16)
fn run(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local_id: vec3u) {
  let cell = vec2i(id.xy);
  let local = vec2i(local_id.xy);
  let row = cell.y;
  let column = cell.x;
  let x = local.x;
  let y = local.y;
  var sum = 0.0;
  for (var start = 0; start < params.inner; start += TILE) {
    left[y][x] = select(
      0.0,
      a[row * params.inner + start + x],
      row < params.rows && start + x < params.inner
    );
    right[y][x] = select(
      0.0,
      b[(start + y) * params.columns + column],
      start + y < params.inner && column < params.columns
    );
    workgroupBarrier();
    for (var k = 0; k < TILE; k++) {
      sum += left[y][k] * right[k][x];
    }
    workgroupBarrier();
  }
  if row < params.rows && column < params.columns {
    c[row * params.columns + column] = sum;
  }
}
