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

layout(std430, binding = 1) coherent buffer CentresBlock {
  ivec2 centres[];
};
layout(std430, binding = 2) coherent buffer SumsBlock {
  int sums[][2];
};
layout(std430, binding = 3) coherent buffer CountsBlock {
  int counts[];
};
layout(std430, binding = 6) readonly buffer Centres_rowsBlock {
  int centres_rows[];
};
layout(std430, binding = 7) readonly buffer Sums_rowsBlock {
  int sums_rows[];
};
layout(std140) uniform Params {
  int count;
  int origin;
} params;

const ivec2 INFINITY_BITS = ivec2(0, 2146435072);
// A float guesses a digit of this many bits to within one, at WGSL's worst accuracy.
const int DIGIT_BITS = 18;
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

ivec2 load_sums(int i) {
  return ivec2(sums[i][0], sums[i][1]);
}

int load_counts(int i) {
  return counts[i];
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

// The same, for a leading bit at 62 and an exponent that may be below 1.
ivec2 roundAny(ivec2 significand, int exponent) {
  ivec2 aligned = significand;
  aligned = choose_1(exponent < 1, shiftSticky(significand, 1 - exponent), aligned);
  return round_(aligned, max(exponent, 1));
}

bool isNaN(ivec2 x) {
  return less(INFINITY_BITS, magnitude(x));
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
  int c = params.origin + int(gl_GlobalInvocationID.x);
  if (c >= params.count) {
    return;
  }
  for (int d = 0; d < sums_rows[c + 1 + 1] - sums_rows[c + 1] && load_counts(c) > 0; d++) {
    centres[centres_rows[c + 1] + d] = divide(load_sums(sums_rows[c + 1] + d), toDouble(load_counts(c)));
  }
}
