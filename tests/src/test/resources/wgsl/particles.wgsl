// Layouts that Java would not choose by itself.

enable f16;
requires readonly_and_readwrite_storage_textures;
diagnostic(off, derivative_uniformity);

@group(GROUP) @binding(2 + 1) var<storage, read_write> world: World;
@group(GROUP) @binding(0) var<uniform> step_params: Step;
@group(0) @binding(7) var<storage, read_write> total: Total;
@group(0) @binding(1) var<storage> unused: array<f32>;

const GROUP = sides.y / 2;
const sides = vec2(3, 4);
alias Total = atomic<u32>;

struct Step {
  turn: mat2x2f,
  @align(32) @size(12) dt: f32,
  gain: f16,
}

struct World {
  moved: u32,
  @align(64) particles: array<Particle>,
}

struct Particle {
  at: vec2f,
  @size(32) tags: array<u32, sides.x>,
  @align(32) speed: vec3f,
}

@id(4) override scale: f32;
override lanes = 2u;
override doubled = scale * 2;

fn tag(particle: Particle) -> u32 {
  return particle.tags[2];
}

@compute @workgroup_size(lanes)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&world.particles) {
    return;
  }
  let p = &world.particles[id.x];
  (*p).at = step_params.turn * (*p).at + (*p).speed.xy * step_params.dt * doubled;
  (*p).speed.z = f32(step_params.gain);
  let whole = *p;
  atomicAdd(&total, tag(whole) + tag(*p) - whole.tags[2]);
  if id.x == 0 {
    world.moved = arrayLength(&world.particles);
  }
}
