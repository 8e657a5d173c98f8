@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> bodies: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> pulls: array<vec4f>;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= n {
    return;
  }
  let own = bodies[id.x].xyz;
  var pull = vec3f();
  for (var j = 0u; j < n; j++) {
    let other = bodies[j];
    let d = other.xyz - own;
    let inverse = inverseSqrt(dot(d, d) + 0.01);
    pull += d * (other.w * inverse * inverse * inverse);
  }
  pulls[id.x] = vec4f(pull, 0);
}
