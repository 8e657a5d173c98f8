#version 310 es
// A workgroup makes one tile of c. It fetches each number of a and b that
// it needs once, and uses it TILE times. All three are stored by rows.

precision highp float;
precision highp int;
layout(local_size_x = 16, local_size_y = 16) in;

void sg_workgroupBarrier() {
  memoryBarrierShared();
  barrier();
}

layout(std430, binding = 0) readonly buffer ABlock {
  float a[];
};
layout(std430, binding = 1) readonly buffer BBlock {
  float b[];
};
layout(std430, binding = 2) coherent buffer CBlock {
  float c[];
};
layout(std140) uniform Params {
  int rows;
  int inner;
  int columns;
} params;

shared float left[16][16];
shared float right[16][16];

const int TILE = 16;

void main() {
  ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
  ivec2 local = ivec2(gl_LocalInvocationID.xy);
  left[gl_LocalInvocationIndex / 16u][gl_LocalInvocationIndex % 16u] = 0.0;
  right[gl_LocalInvocationIndex / 16u][gl_LocalInvocationIndex % 16u] = 0.0;
  memoryBarrierShared();
  barrier();
  int row = cell.y;
  int column = cell.x;
  int x = local.x;
  int y = local.y;
  float sum = 0.0;
  for (int start = 0; start < params.inner; start += TILE) {
    left[y][x] = (row < params.rows && start + x < params.inner) ? a[row * params.inner + start + x] : 0.0;
    right[y][x] = (start + y < params.inner && column < params.columns) ? b[(start + y) * params.columns + column] : 0.0;
    sg_workgroupBarrier();
    for (int k = 0; k < TILE; k++) {
      sum += left[y][k] * right[k][x];
    }
    sg_workgroupBarrier();
  }
  if (row < params.rows && column < params.columns) {
    c[row * params.columns + column] = sum;
  }
}
