#version 310 es

precision highp float;
precision highp int;
layout(local_size_x = 64) in;

int sg_topBit(uint v) {
  return max((floatBitsToInt(float(v & ~(v >> 1))) >> 23) - 127, -1);
}

// A magnitude as significand * 2^(exponent - 1075).
struct Unpacked {
  // with its leading bit at 52, unless it is zero
  ivec2 significand;
  int exponent;
};

// An integer of 128 bits, in two's complement.
struct Int128 {
  ivec2 upper;
  ivec2 lower;
};

layout(std430, binding = 0) readonly buffer StartsBlock {
  int starts[];
};
layout(std430, binding = 1) readonly buffer ColumnsBlock {
  int columns[];
};
layout(std430, binding = 2) readonly buffer ValuesBlock {
  ivec2 values[];
};
layout(std430, binding = 3) readonly buffer PBlock {
  ivec2 p[];
};
layout(std430, binding = 4) coherent buffer QBlock {
  ivec2 q[];
};
layout(std430, binding = 5) coherent buffer DotsBlock {
  int dots[][2];
};
layout(std140) uniform Params {
  int count;
  int origin;
} params;
layout(std430, binding = 6) coherent buffer ScratchBlock {
  int scratch[];
};

const ivec2 INFINITY_BITS = ivec2(0, 2146435072);
const ivec2 NAN_BITS = ivec2(0, 2146959360);

bool choose(bool a, bool b, bool c) {
  return any(bvec2(all(bvec2(a, b)), all(bvec2(!a, c))));
}

ivec2 choose_1(bool a, ivec2 b, ivec2 c) {
  return c ^ ((b ^ c) & -int(a));
}

int choose_2(bool a, int b, int c) {
  return c ^ ((b ^ c) & -int(a));
}

ivec2 choose_3(bool a, ivec2 b, ivec2 c) {
  return c ^ ((b ^ c) & -int(a));
}

ivec2 bits(ivec2 x) {
  return x;
}

// The bits without the sign, which order magnitudes, with NaN above infinity.
ivec2 magnitude(ivec2 x) {
  return bits(x) & ivec2(-1, 2147483647);
}

bool less(ivec2 a, ivec2 b) {
  return choose(a.y == b.y, uint(a.x) < uint(b.x), a.y < b.y);
}

// The sign bit, where an int has it.
int sign_(ivec2 x) {
  return bits(x).y & int(0x80000000u);
}

// The biased exponent, which for a subnormal is that of the least normal number.
int exponent(ivec2 magnitude) {
  return max(magnitude.y >> 20, 1);
}

// The fraction, with the implicit bit 52 of a normal number.
ivec2 significand(ivec2 magnitude) {
  return ivec2(magnitude.x, min(magnitude.y, (magnitude.y & 0xfffff) | 0x100000));
}

ivec2 shiftLeft(ivec2 a, int count) {
  int moved = a.x << (count & 31);
  return choose_1(
    (count & 32) != 0,
    ivec2(0, moved),
    ivec2(moved, (a.y << (count & 31)) | int((uint(a.x) >> 1) >> (~count & 31)))
  );
}

ivec2 shiftRightUnsigned(ivec2 a, int count) {
  int moved = int(uint(a.y) >> (count & 31));
  return choose_1(
    (count & 32) != 0,
    ivec2(moved, 0),
    ivec2(int(uint(a.x) >> (count & 31)) | ((a.y << 1) << (~count & 31)), moved)
  );
}

bool equal_(ivec2 a, ivec2 b) {
  return all(bvec2(a.x == b.x, a.y == b.y));
}

bool notEqual_(ivec2 a, ivec2 b) {
  return !equal_(a, b);
}

// Word by word, since SwiftShader folds this and the next two wrongly on some zero vectors.
ivec2 or(ivec2 a, ivec2 b) {
  return ivec2(a.x | b.x, a.y | b.y);
}

// Shifts a natural number right, and sets bit 0 if any bit that was set is lost.
ivec2 shiftSticky(ivec2 x, int count) {
  int bounded = min(count, 63);
  ivec2 kept = shiftRightUnsigned(x, bounded);
  return or(kept, ivec2(choose_2(notEqual_(shiftLeft(kept, bounded), x), 1, 0), 0));
}

ivec2 negate(ivec2 a) {
  return ivec2(-a.x, choose_2(a.x == 0, -a.y, ~a.y));
}

ivec2 add(ivec2 a, ivec2 b) {
  int sum = a.x + b.x;
  return ivec2(sum, a.y + b.y + choose_2(uint(sum) < uint(a.x), 1, 0));
}

int numberOfLeadingZeros(ivec2 x) {
  return int(31 - sg_topBit(uint(x.y))) + choose_2(x.y == 0, int(31 - sg_topBit(uint(x.x))), 0);
}

// Rounds significand * 2^(exponent - 1085) to the nearest magnitude, ties to even. The
// leading bit is at 62, or lower if the exponent is 1.
ivec2 round_(ivec2 significand, int exponent) {
  ivec2 rounded = shiftRightUnsigned(add(significand, ivec2(511 + ((significand.x >> 10) & 1), 0)), 10);
  return choose_1(
    exponent >= 2047,
    INFINITY_BITS,
    ivec2(rounded.x, rounded.y + ((exponent - 1) << 20))
  );
}

ivec2 signed_(int sign, ivec2 magnitude) {
  return or(magnitude, ivec2(0, sign));
}

ivec2 add_1(ivec2 a, ivec2 b) {
  bool swap = less(magnitude(a), magnitude(b));
  ivec2 larger = choose_1(swap, magnitude(b), magnitude(a));
  ivec2 smaller = choose_1(swap, magnitude(a), magnitude(b));
  bool opposite = sign_(a) != sign_(b);
  int exponent_1 = exponent(larger);
  ivec2 first = shiftLeft(significand(larger), 9);
  ivec2 second = shiftSticky(shiftLeft(significand(smaller), 9), exponent_1 - exponent(smaller));
  ivec2 sum = add(first, choose_1(opposite, negate(second), second));
  int shift = min(numberOfLeadingZeros(sum) - 1, exponent_1);
  ivec2 rounded = round_(shiftLeft(sum, shift), exponent_1 + 1 - shift);
  ivec2 special = choose_1(all(bvec2(opposite, smaller.y >= 2146435072)), NAN_BITS, larger);
  bool cancels = all(bvec2(opposite, equal_(larger, smaller)));
  int sign = sign_(choose_3(swap, b, a));
  return signed_(
    choose_2(cancels, 0, sign),
    choose_1(
      exponent_1 == 2047,
      special,
      choose_1(equal_(sum, ivec2(0, 0)), ivec2(0, 0), rounded)
    )
  );
}

void dots_add(ivec2 amount) {
  int zero = scratch[0];
  ivec2 carried = amount;
  int offer = -786432;
  int found = -786432;
  while ((found & -262144) == -786432) {
    found = atomicExchange(dots[0][1], offer);
    if ((found & -262144) == -786432 && found != -786432) {
      int cell = found & 0x3ffff;
      int low = atomicOr(scratch[cell * 4 + 1], found & zero);
      int high = atomicOr(scratch[cell * 4 + 2], found & zero);
      atomicAnd(scratch[cell * 4 + 0], (low | high) & zero);
      carried = add_1(carried, ivec2(low, high));
    }
    if (offer != -786432) {
      if (found == -786432) {
        return;
      }
      offer = -786432;
    } else if ((found & -262144) == -786432) {
      int cell = 0;
      int first = (0 * 162013) & 0x3ffff;
      while (cell == 0) {
        int ticket = atomicAdd(scratch[first * 4 + 3], 1);
        int tried = max((first + ticket) & 0x3ffff, 1);
        int used = atomicExchange(scratch[tried * 4 + 0], 1);
        cell = used == 0 ? tried : 0;
      }
      int stored = atomicExchange(scratch[cell * 4 + 1], carried.x);
      int stored_1 = atomicExchange(scratch[cell * 4 + 2], carried.y);
      offer = -786432 | cell | ((stored | stored_1) & zero);
      carried = ivec2(0, int(0x80000000u));
    }
  }
  int low = atomicOr(dots[0][0], found & zero);
  carried = add_1(ivec2(low, found), carried);
  while (true) {
    int stored = atomicExchange(dots[0][0], carried.x);
    int part = -786432 | (stored & zero);
    bool released = atomicCompSwap(dots[0][1], part, (carried.y & -262144) == -786432 ? 2146959360 : carried.y) == part;
    if (released) {
      return;
    }
    int found_1 = atomicExchange(dots[0][1], -786432);
    if ((found_1 & -262144) == -786432 && found_1 != -786432) {
      int cell = found_1 & 0x3ffff;
      int low_1 = atomicOr(scratch[cell * 4 + 1], found_1 & zero);
      int high = atomicOr(scratch[cell * 4 + 2], found_1 & zero);
      atomicAnd(scratch[cell * 4 + 0], (low_1 | high) & zero);
      carried = add_1(carried, ivec2(low_1, high));
    }
  }
}

Unpacked unpack(ivec2 magnitude) {
  ivec2 significand_1 = significand(magnitude);
  int exponent_1 = exponent(magnitude);
  bool taken = magnitude.y < 1048576;
  int shift = numberOfLeadingZeros(significand_1) - 11;
  significand_1 = choose_1(taken, shiftLeft(significand_1, shift), significand_1);
  exponent_1 = choose_2(taken, exponent_1 - shift, exponent_1);
  return Unpacked(significand_1, exponent_1);
}

// The high word of the unsigned product.
int productHigh(int a, int b) {
  int middle = int(uint(a) >> 16) * (b & 0xffff) + int(uint((a & 0xffff) * (b & 0xffff)) >> 16);
  int other = (a & 0xffff) * int(uint(b) >> 16) + (middle & 0xffff);
  return int(uint(a) >> 16) * int(uint(b) >> 16) + int(uint(middle) >> 16) + int(uint(other) >> 16);
}

ivec2 product(int a, int b) {
  return ivec2(a * b, productHigh(a, b));
}

// The product of two unsigned longs.
Int128 product_1(ivec2 a, ivec2 b) {
  ivec2 bottom = product(a.x, b.x);
  ivec2 middle = add(product(a.y, b.x), shiftRightUnsigned(bottom, 32));
  ivec2 other = add(product(a.x, b.y), ivec2(middle.x, 0));
  return Int128(
    add(
      add(product(a.y, b.y), shiftRightUnsigned(middle, 32)),
      shiftRightUnsigned(other, 32)
    ),
    ivec2(bottom.x, other.x)
  );
}

// The same, for a leading bit at 62 and an exponent that may be below 1.
ivec2 roundAny(ivec2 significand, int exponent) {
  ivec2 aligned = significand;
  aligned = choose_1(exponent < 1, shiftSticky(significand, 1 - exponent), aligned);
  return round_(aligned, max(exponent, 1));
}

bool isNaN(ivec2 x) {
  return less(INFINITY_BITS, magnitude(x));
}

ivec2 multiply(ivec2 a, ivec2 b) {
  Unpacked x = unpack(magnitude(a));
  Unpacked y = unpack(magnitude(b));
  Int128 product = product_1(shiftLeft(x.significand, 10), shiftLeft(y.significand, 11));
  ivec2 upper = or(product.upper, ivec2(choose_2(notEqual_(product.lower, ivec2(0, 0)), 1, 0), 0));
  int carry = upper.y >> 30;
  ivec2 rounded = roundAny(
    choose_1(carry != 0, upper, shiftLeft(upper, 1)),
    x.exponent + y.exponent - 1023 + carry
  );
  bool zero = upper.y == 0;
  ivec2 result = choose_1(zero, ivec2(0, 0), rounded);
  result = choose_1(
    max(x.exponent, y.exponent) == 2047,
    choose_1(any(bvec2(any(bvec2(zero, isNaN(a))), isNaN(b))), NAN_BITS, INFINITY_BITS),
    result
  );
  return signed_(sign_(a) ^ sign_(b), result);
}

void main() {
  int i = params.origin + int(gl_GlobalInvocationID.x);
  if (i >= params.count) {
    return;
  }
  ivec2 sum = ivec2(0, 0);
  for (int k = starts[i]; k < starts[i + 1]; k++) {
    sum = add_1(sum, multiply(values[k], p[columns[k]]));
  }
  q[i] = sum;
  dots_add(multiply(p[i], sum));
}
