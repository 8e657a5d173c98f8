enable subgroups;

@group(0) @binding(0) var<storage, read_write> out: array<i32>;

override size: u32 = 8;

struct Bin {
  count: atomic<i32>,
  rows: array<array<i32, 2>, 3>,
}

var<workgroup> bins: array<Bin, 5>;
var<workgroup> lone: i32;
var<workgroup> tile: array<i32, size>;

@compute @workgroup_size(4)
fn zeroed(@builtin(local_invocation_id) local: vec3u, @builtin(workgroup_id) group: vec3u) {
  let before = lone + bins[4].rows[2][1] + tile[size - 1];
  workgroupBarrier();
  atomicAdd(&bins[4].count, 1);
  lone = 100;
  bins[4].rows[2][1] = 1000;
  tile[size - 1] = 10000;
  workgroupBarrier();
  out[group.x] = before + atomicLoad(&bins[4].count);
}

@compute @workgroup_size(1)
fn loops() {
  @diagnostic(off, derivative_uniformity) for (var i = 0; i < out[1]; i++) {
    var t: array<i32, 2>;
    t[i & 0]++;
    out[0] += t[0];
  }
}

fn bump(p: ptr<function, i32>) {
  *p += 1;
}

@compute @workgroup_size(1)
fn pointer() {
  var a = array(1, 2);
  bump(&a[out[0]]);
  out[0] = a[0];
}

@compute @workgroup_size(1)
fn mistyped() {
  let a = 1;
  out[a] = vec2f(1.5);
}
