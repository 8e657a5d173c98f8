#version 310 es
// offsets holds one target after another, each as long as rest.

precision highp float;
precision highp int;
layout(local_size_x = 64) in;

layout(std430, binding = 0) readonly buffer RestBlock {
  float rest[];
};
layout(std430, binding = 1) readonly buffer OffsetsBlock {
  float offsets[];
};
layout(std430, binding = 2) readonly buffer WeightsBlock {
  float weights[];
};
layout(std430, binding = 3) buffer MixedBlock {
  float mixed[];
};
layout(std140) uniform Params {
  int count;
  int origin;
} params;

void main() {
  int i = params.origin + int(gl_GlobalInvocationID.x);
  if (i >= params.count) {
    return;
  }
  float value = rest[i];
  for (int target_ = 0; target_ < weights.length(); target_++) {
    value += weights[target_] * offsets[target_ * rest.length() + i];
  }
  mixed[i] = value;
}
