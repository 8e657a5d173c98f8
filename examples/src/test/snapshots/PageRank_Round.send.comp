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

layout(std430, binding = 0) readonly buffer LinksBlock {
  int links[];
};
layout(std430, binding = 1) coherent buffer RankBlock {
  ivec2 rank[];
};
layout(std430, binding = 2) coherent buffer ReceivedBlock {
  int received[][2];
};
layout(std430, binding = 3) coherent buffer UnlinkedBlock {
  int unlinked[][2];
};
layout(std430, binding = 5) readonly buffer Links_rowsBlock {
  int links_rows[];
};
layout(std140) uniform Params {
  int count;
  int origin;
} params;
layout(std430, binding = 4) coherent buffer ScratchBlock {
  int scratch[];
};

const ivec2 INFINITY_BITS = ivec2(0, 2146435072);
const ivec2 NAN_BITS = ivec2(0, 2146959360);
// A float guesses a digit of this many bits to within one, at WGSL's worst accuracy.
const int DIGIT_BITS = 18;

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

void received_add(int i, ivec2 amount) {
  int zero = scratch[0];
  ivec2 carried = amount;
  int offer = -786432;
  int found = -786432;
  while ((found & -262144) == -786432) {
    found = atomicExchange(received[i][1], offer);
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
      int first = (i * 162013) & 0x3ffff;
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
  int low = atomicOr(received[i][0], found & zero);
  carried = add_1(ivec2(low, found), carried);
  while (true) {
    int stored = atomicExchange(received[i][0], carried.x);
    int part = -786432 | (stored & zero);
    bool released = atomicCompSwap(received[i][1], part, (carried.y & -262144) == -786432 ? 2146959360 : carried.y) == part;
    if (released) {
      return;
    }
    int found_1 = atomicExchange(received[i][1], -786432);
    if ((found_1 & -262144) == -786432 && found_1 != -786432) {
      int cell = found_1 & 0x3ffff;
      int low_1 = atomicOr(scratch[cell * 4 + 1], found_1 & zero);
      int high = atomicOr(scratch[cell * 4 + 2], found_1 & zero);
      atomicAnd(scratch[cell * 4 + 0], (low_1 | high) & zero);
      carried = add_1(carried, ivec2(low_1, high));
    }
  }
}

void unlinked_add(ivec2 amount) {
  int zero = scratch[0];
  ivec2 carried = amount;
  int offer = -786432;
  int found = -786432;
  while ((found & -262144) == -786432) {
    found = atomicExchange(unlinked[0][1], offer);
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
  int low = atomicOr(unlinked[0][0], found & zero);
  carried = add_1(ivec2(low, found), carried);
  while (true) {
    int stored = atomicExchange(unlinked[0][0], carried.x);
    int part = -786432 | (stored & zero);
    bool released = atomicCompSwap(unlinked[0][1], part, (carried.y & -262144) == -786432 ? 2146959360 : carried.y) == part;
    if (released) {
      return;
    }
    int found_1 = atomicExchange(unlinked[0][1], -786432);
    if ((found_1 & -262144) == -786432 && found_1 != -786432) {
      int cell = found_1 & 0x3ffff;
      int low_1 = atomicOr(scratch[cell * 4 + 1], found_1 & zero);
      int high = atomicOr(scratch[cell * 4 + 2], found_1 & zero);
      atomicAnd(scratch[cell * 4 + 0], (low_1 | high) & zero);
      carried = add_1(carried, ivec2(low_1, high));
    }
  }
}

int numberOfLeadingZeros_1(int x) {
  return int(31 - sg_topBit(uint(x)));
}

// The bits of an unsigned word times 2^(exponent - 1023).
ivec2 scaledWord(int word, int exponent) {
  int shift = numberOfLeadingZeros_1(word);
  int top = word << (shift & 31);
  return choose_1(
    word == 0,
    ivec2(0, 0),
    ivec2(top << 21, int(uint(top) >> 11) + ((exponent + 30 - shift) << 20))
  );
}

ivec2 toDouble(int x) {
  ivec2 exact = scaledWord(abs(x), 1023);
  return signed_(x & int(0x80000000u), exact);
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

ivec2 shiftRight(ivec2 a, int count) {
  int moved = a.y >> (count & 31);
  return choose_1(
    (count & 32) != 0,
    ivec2(moved, a.y >> 31),
    ivec2(int(uint(a.x) >> (count & 31)) | ((a.y << 1) << (~count & 31)), moved)
  );
}

int nearest(float x) {
  return int(roundEven(x));
}

ivec2 toLong(int x) {
  return ivec2(x, x >> 31);
}

// The high word of the unsigned product.
int productHigh(int a, int b) {
  int middle = int(uint(a) >> 16) * (b & 0xffff) + int(uint((a & 0xffff) * (b & 0xffff)) >> 16);
  int other = (a & 0xffff) * int(uint(b) >> 16) + (middle & 0xffff);
  return int(uint(a) >> 16) * int(uint(b) >> 16) + int(uint(middle) >> 16) + int(uint(other) >> 16);
}

ivec2 multiply(ivec2 a, ivec2 b) {
  return ivec2(a.x * b.x, productHigh(a.x, b.x) + a.x * b.y + a.y * b.x);
}

ivec2 subtract(ivec2 a, ivec2 b) {
  return ivec2(a.x - b.x, a.y - b.y - choose_2(uint(a.x) < uint(b.x), 1, 0));
}

// Makes a significand of a 55-bit result that is off by less than one, given its remainder.
ivec2 settle(ivec2 result, ivec2 remainder) {
  return or(
    shiftLeft(add(result, shiftRight(remainder, 63)), 8),
    ivec2(choose_2(notEqual_(remainder, ivec2(0, 0)), 1, 0), 0)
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

ivec2 divide(ivec2 a, ivec2 b) {
  Unpacked x = unpack(magnitude(a));
  Unpacked y = unpack(magnitude(b));
  ivec2 divisor = y.significand;
  bool less_1 = less(x.significand, divisor);
  ivec2 left = choose_1(less_1, shiftLeft(x.significand, 1), x.significand);
  float reciprocal = 262144.0 / float(shiftRight(divisor, 24).x);
  ivec2 quotient = ivec2(0, 0);
  for (int step = 0; step < 3; step++) {
    int digit = nearest(float(shiftRight(left, 24).x) * reciprocal);
    left = subtract(shiftLeft(left, DIGIT_BITS), multiply(toLong(digit), divisor));
    quotient = add(shiftLeft(quotient, DIGIT_BITS), toLong(digit));
  }
  ivec2 result = roundAny(settle(quotient, left), x.exponent - y.exponent + choose_2(less_1, 1022, 1023));
  bool toZero = any(bvec2(equal_(magnitude(a), ivec2(0, 0)), y.exponent == 2047));
  bool toInfinity = any(bvec2(equal_(magnitude(b), ivec2(0, 0)), x.exponent == 2047));
  bool taken = any(bvec2(toZero, toInfinity));
  bool undefined = any(bvec2(any(bvec2(isNaN(a), isNaN(b))), all(bvec2(toZero, toInfinity))));
  result = choose_1(
    taken,
    choose_1(undefined, NAN_BITS, choose_1(toZero, ivec2(0, 0), INFINITY_BITS)),
    result
  );
  return signed_(sign_(a) ^ sign_(b), result);
}

void main() {
  int page = params.origin + int(gl_GlobalInvocationID.x);
  if (page >= params.count) {
    return;
  }
  for (int index = 0; index < links_rows[page + 1 + 1] - links_rows[page + 1]; index++) {
    int target_ = links[links_rows[page + 1] + index];
    received_add(
      target_,
      divide(rank[page], toDouble(links_rows[page + 1 + 1] - links_rows[page + 1]))
    );
  }
  if (links_rows[page + 1 + 1] - links_rows[page + 1] == 0) {
    unlinked_add(rank[page]);
  }
}
