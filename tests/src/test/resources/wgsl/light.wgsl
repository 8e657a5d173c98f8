// Its names are also those of the Java shader that calls it.

struct Light { direction: vec3f, @align(16) power: f32, bands: array<u32, 2> }
struct Lit { color: vec2f, filter_: Light }

const params = 2.0;
override out: f32 = 3.0;
var<private> calls: i32;

@group(0) @binding(0) var<uniform> neverReached: f32;

fn run(light: Light, normal: vec3f) -> Lit {
  let Lit2 = dot(light.direction, normal) * light.power * params;
  return Lit(vec2f(Lit2, out), Light(-light.direction, 0, array(light.bands[1], light.bands[0])));
}

fn next_random(state: ptr<function, u32>) -> u32 {
  *state = *state * 747796405u + 2891336453u;
  return *state >> 28;
}

fn dim(light: ptr<function, Light>) {
  calls++;
  (*light).power /= f32(calls + 1);
}

fn center(t: texture_2d<f32>, s: sampler) -> f32 {
  return textureSampleLevel(t, s, vec2f(0.5), 0).r;
}

fn wrong(x: f32) -> f32 {
  let y = x;
  return y + 1u;
}
