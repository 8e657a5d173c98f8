#version 310 es

precision highp float;
precision highp int;
layout(local_size_x = 64) in;

// A star on an ellipse about the centre. The ellipses turn a little from each to the next, and
// the arms are where they crowd.
struct Star {
  vec3 position;
  float pull;
  vec3 velocity;
  float size;
  vec3 light;
};

layout(std430, binding = 0) buffer StarsBlock {
  Star stars[];
};
layout(std140) uniform Params {
  float dt;
  int count;
  int origin;
} params;

// Kicks half-way through the drift, which keeps the orbit from spiralling out.
void Star_advance(int starIndex, float dt) {
  stars[starIndex].position += stars[starIndex].velocity * (dt / 2.0);
  stars[starIndex].velocity -= stars[starIndex].position * (stars[starIndex].pull * dt);
  stars[starIndex].position += stars[starIndex].velocity * (dt / 2.0);
}

void main() {
  int i = params.origin + int(gl_GlobalInvocationID.x);
  if (i >= params.count) {
    return;
  }
  Star_advance(i, params.dt);
}
