struct Particle {
  position: vec4f,
  velocity: vec4f,
}

@group(0) @binding(0) var<uniform> dt: f32;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&particles) {
    return;
  }
  var p = particles[id.x];
  p.velocity.y -= 9.8 * dt;
  p.position += vec4f(p.velocity.xyz * dt, dt);
  if p.position.y < 0 {
    p.velocity.y = abs(p.velocity.y);
  }
  particles[id.x] = p;
}
