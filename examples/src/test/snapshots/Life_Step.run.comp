#version 310 es

precision highp float;
precision highp int;
layout(local_size_x = 8, local_size_y = 8) in;

layout(std430, binding = 0) readonly buffer BeforeBlock {
  int before[];
};
layout(std430, binding = 1) buffer AfterBlock {
  int after[];
};
layout(std140) uniform Params {
  ivec2 size;
  ivec2 count;
  ivec2 origin;
} params;

// A living cell. A dead one counts down from here, which leaves a trail.
const int ALIVE = 40;

// a / b as in Java, rounding towards zero.
int divide(int a, int b) {
  int size = int(uint(abs(a)) / max(uint(abs(b)), 1u));
  return (a ^ b) < 0 ? -size : size;
}

// a % b, which some drivers get wrong for negative operands.
int remainder(int a, int b) {
  return a - divide(a, b) * b;
}

int floorMod(int a, int b) {
  int left = remainder(a, b);
  return b > 0 ? (left < 0 ? left + b : left) : (left > 0 ? left + b : left);
}

// The grid wraps around at its edges.
int index(ivec2 cell, ivec2 size) {
  return floorMod(cell.y, size.y) * size.x + floorMod(cell.x, size.x);
}

void main() {
  ivec2 cell = params.origin + ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(cell, params.count))) {
    return;
  }
  int neighbours = 0;
  for (int dy = -1; dy <= 1; dy++) {
    for (int dx = -1; dx <= 1; dx++) {
      if ((dx != 0 || dy != 0) && before[index(cell + ivec2(dx, dy), params.size)] == ALIVE) {
        neighbours++;
      }
    }
  }
  int i = index(cell, params.size);
  bool lives = neighbours == 3 || (neighbours == 2 && before[i] == ALIVE);
  after[i] = lives ? ALIVE : max(before[i] - 1, 0);
}
