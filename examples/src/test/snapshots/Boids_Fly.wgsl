struct Boid {
  position: vec2f,
  velocity: vec2f,
}

struct Params {
  hawk: vec2f,
  dt: f32,
  count: i32,
  origin: i32,
}

@group(0) @binding(0) var<storage, read> before: array<Boid>;
@group(0) @binding(1) var<storage, read_write> after: array<Boid>;
@group(0) @binding(2) var<uniform> params: Params;

const SIGHT: f32 = 0.13;
const ROOM: f32 = 0.045;

fn wrap(p: vec2f) -> vec2f {
  let span = vec2f(3.2, 1.8);
  return p - span * round(p / span);
}

@compute @workgroup_size(64)
fn run(@builtin(global_invocation_id) id: vec3u) {
  let i = params.origin + i32(id.x);
  if i >= params.count {
    return;
  }
  let me = before[i];
  var towardsFlock = vec2f(0.0);
  var heading = vec2f(0.0);
  var away = vec2f(0.0);
  var seen = 0;
  for (var index = 0; index < i32(arrayLength(&before)); index++) {
    let other = before[index];
    let offset = wrap(other.position - me.position);
    let gap = length(offset);
    if gap > 0.0 && gap < SIGHT {
      towardsFlock += offset;
      heading += other.velocity - me.velocity;
      away -= offset * (max(ROOM - gap, 0.0) / (ROOM * gap));
      seen++;
    }
  }
  var steering = (towardsFlock * 4.0 + heading * 3.0) / f32(max(seen, 1)) + away;
  let fromHawk = me.position - params.hawk;
  steering += fromHawk * (40.0 * smoothstep(0.0, 0.3, 0.3 - length(fromHawk)));
  var velocity = me.velocity + steering * params.dt;
  velocity = normalize(velocity) * clamp(length(velocity), 0.25, 0.45);
  after[i] = Boid(wrap(me.position + velocity * params.dt), velocity);
}
