#version 310 es
// Each workgroup counts in its own fast memory and adds its totals at the end, so that few
// invocations ever wait for the same counter.

precision highp float;
precision highp int;
layout(local_size_x = 256) in;

void sg_workgroupBarrier() {
  memoryBarrierShared();
  barrier();
}

layout(std430, binding = 0) readonly buffer DataBlock {
  int data[];
};
layout(std430, binding = 1) coherent buffer TotalsBlock {
  int totals[];
};
layout(std140) uniform Params {
  int data_length;
} params;

shared int counts[256];

const int BINS = 256;

int load_data(int i) {
  int shift = (i & 3) * 8;
  return (data[i >> 2] << ((24 - shift) & 31)) >> 24;
}

void main() {
  int first = int(gl_GlobalInvocationID.x);
  int bin = int(gl_LocalInvocationIndex);
  int groups = int(gl_NumWorkGroups.x);
  counts[gl_LocalInvocationIndex] = 0;
  memoryBarrierShared();
  barrier();
  for (int i = first; i < params.data_length; i += groups * BINS) {
    atomicAdd(counts[load_data(i) & 0xff], 1);
  }
  sg_workgroupBarrier();
  atomicAdd(totals[bin], atomicOr(counts[bin], 0));
}
