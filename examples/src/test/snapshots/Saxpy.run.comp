#version 310 es
// The first program: y = a * x + y, once on arrays and then on data that stays on the GPU.

precision highp float;
precision highp int;
layout(local_size_x = 64) in;

layout(std430, binding = 0) readonly buffer XBlock {
  float x[];
};
layout(std430, binding = 1) buffer YBlock {
  float y[];
};
layout(std140) uniform Params {
  float a;
  int count;
  int origin;
} params;

void main() {
  int i = params.origin + int(gl_GlobalInvocationID.x);
  if (i >= params.count) {
    return;
  }
  y[i] = params.a * x[i] + y[i];
}
