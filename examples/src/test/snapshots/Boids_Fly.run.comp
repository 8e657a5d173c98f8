#version 310 es

precision highp float;
precision highp int;
layout(local_size_x = 64) in;

struct Boid {
  vec2 position;
  vec2 velocity;
};

layout(std430, binding = 0) readonly buffer BeforeBlock {
  Boid before[];
};
layout(std430, binding = 1) buffer AfterBlock {
  Boid after[];
};
layout(std140) uniform Params {
  vec2 hawk;
  float dt;
  int count;
  int origin;
} params;

const float SIGHT = 0.13;
const float ROOM = 0.045;

vec2 wrap(vec2 p) {
  vec2 span = vec2(3.2, 1.8);
  return p - span * roundEven(p / span);
}

void main() {
  int i = params.origin + int(gl_GlobalInvocationID.x);
  if (i >= params.count) {
    return;
  }
  Boid me = before[i];
  vec2 towardsFlock = vec2(0.0);
  vec2 heading = vec2(0.0);
  vec2 away = vec2(0.0);
  int seen = 0;
  for (int index = 0; index < before.length(); index++) {
    Boid other = before[index];
    vec2 offset = wrap(other.position - me.position);
    float gap = length(offset);
    if (gap > 0.0 && gap < SIGHT) {
      towardsFlock += offset;
      heading += other.velocity - me.velocity;
      away -= offset * (max(ROOM - gap, 0.0) / (ROOM * gap));
      seen++;
    }
  }
  vec2 steering = (towardsFlock * 4.0 + heading * 3.0) / float(max(seen, 1)) + away;
  vec2 fromHawk = me.position - params.hawk;
  steering += fromHawk * (40.0 * smoothstep(0.0, 0.3, 0.3 - length(fromHawk)));
  vec2 velocity = me.velocity + steering * params.dt;
  velocity = normalize(velocity) * clamp(length(velocity), 0.25, 0.45);
  after[i] = Boid(wrap(me.position + velocity * params.dt), velocity);
}
