#version 310 es
// Each item draws paths final prices, and keeps their mean payoff.

precision highp float;
precision highp int;
layout(local_size_x = 64) in;

int sg_topBit(uint v) {
  return max((floatBitsToInt(float(v & ~(v >> 1))) >> 23) - 127, -1);
}

// The right to buy at strike, after some years, a share that costs spot now.
struct CallUniform {
  ivec2 spot;
  ivec2 strike;
  ivec2 years;
  ivec2 rate;
  ivec2 volatility;
  uint pad;
  uint pad_1;
};

// The right to buy at strike, after some years, a share that costs spot now.
struct Call {
  ivec2 spot;
  ivec2 strike;
  ivec2 years;
  ivec2 rate;
  ivec2 volatility;
};

// A PCG random number generator. Make one in each invocation, as in new Rng(seed, index),
// or keep an array of them in a buffer. Each stream repeats after 2^32 numbers. Not for secrets.
struct Rng {
  // The position in the stream.
  int state;
  // Which stream this is; any odd number.
  int increment;
};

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

// An argument as k ln 2 + head + tail; turns is k again.
struct Reduced {
  int k;
  ivec2 turns;
  ivec2 head;
  ivec2 tail;
};

layout(std430, binding = 0) buffer MeansBlock {
  ivec2 means[];
};
layout(std140) uniform Params {
  CallUniform call;
  int paths;
  int count;
  int origin;
} params;

const ivec2 INFINITY_BITS = ivec2(0, 2146435072);
// A float guesses a digit of this many bits to within one, at WGSL's worst accuracy.
const int DIGIT_BITS = 18;
const ivec2 NAN_BITS = ivec2(0, 2146959360);
// Adding this rounds to a whole number, which is then the sum's low word.
const ivec2 ROUNDER = ivec2(0, 1127743488);
// The leading 32 bits of ln 2, whose multiples are exact.
const ivec2 LN2_HEAD = ivec2(-16777216, 1072049730);
// (e^r - 1 - r) / r^2, for |r| up to half of ln 2.
const ivec2 EXP[11] = ivec2[11](
  ivec2(-1322388088, 1042413752), ivec2(1523577254, 1046148325),
  ivec2(-897286330, 1049787980), ivec2(534255384, 1053236704), ivec2(449882576, 1056571808),
  ivec2(448759595, 1059717536), ivec2(381768145, 1062650220), ivec2(286326973, 1065423121),
  ivec2(1431655768, 1067799893), ivec2(1431655767, 1069897045), ivec2(0, 1071644672)
);
const float PI_F = 3.1415927;

int choose(bool a, int b, int c) {
  return c ^ ((b ^ c) & -int(a));
}

ivec2 choose_1(bool a, ivec2 b, ivec2 c) {
  return c ^ ((b ^ c) & -int(a));
}

bool choose_2(bool a, bool b, bool c) {
  return any(bvec2(all(bvec2(a, b)), all(bvec2(!a, c))));
}

ivec2 choose_3(bool a, ivec2 b, ivec2 c) {
  return c ^ ((b ^ c) & -int(a));
}

Call load_params_call() {
  return Call(
    params.call.spot,
    params.call.strike,
    params.call.years,
    params.call.rate,
    params.call.volatility
  );
}

// The output function of the PCG generator with 32 bits of state (RXS M XS).
int permute(int state) {
  int word = (int(uint(state) >> ((int(uint(state) >> 28) + 4) & 31)) ^ state) * 277803737;
  return int(uint(word) >> 22) ^ word;
}

// Scrambles the bits of x. No two inputs give the same result.
int hash(int x) {
  return permute(x * 747796405 + -1403630843);
}

// Hashes two numbers.
int hash_1(int x, int y) {
  return hash(x + hash(y));
}

// Starts stream 0 of a seed.
Rng Rng_new(int seed) {
  return Rng(hash_1(seed, 0), hash(0) | 1);
}

ivec2 bits(ivec2 x) {
  return x;
}

// The bits without the sign, which order magnitudes, with NaN above infinity.
ivec2 magnitude(ivec2 x) {
  return bits(x) & ivec2(-1, 2147483647);
}

// The fraction, with the implicit bit 52 of a normal number.
ivec2 significand(ivec2 magnitude) {
  return ivec2(magnitude.x, min(magnitude.y, (magnitude.y & 0xfffff) | 0x100000));
}

// The biased exponent, which for a subnormal is that of the least normal number.
int exponent(ivec2 magnitude) {
  return max(magnitude.y >> 20, 1);
}

int numberOfLeadingZeros(ivec2 x) {
  return int(31 - sg_topBit(uint(x.y))) + choose(x.y == 0, int(31 - sg_topBit(uint(x.x))), 0);
}

ivec2 shiftLeft(ivec2 a, int count) {
  int moved = a.x << (count & 31);
  return choose_1(
    (count & 32) != 0,
    ivec2(0, moved),
    ivec2(moved, (a.y << (count & 31)) | int((uint(a.x) >> 1) >> (~count & 31)))
  );
}

Unpacked unpack(ivec2 magnitude) {
  ivec2 significand_1 = significand(magnitude);
  int exponent_1 = exponent(magnitude);
  bool taken = magnitude.y < 1048576;
  int shift = numberOfLeadingZeros(significand_1) - 11;
  significand_1 = choose_1(taken, shiftLeft(significand_1, shift), significand_1);
  exponent_1 = choose(taken, exponent_1 - shift, exponent_1);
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
  return ivec2(a.x - b.x, a.y - b.y - choose(uint(a.x) < uint(b.x), 1, 0));
}

ivec2 add(ivec2 a, ivec2 b) {
  int sum = a.x + b.x;
  return ivec2(sum, a.y + b.y + choose(uint(sum) < uint(a.x), 1, 0));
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

// Makes a significand of a 55-bit result that is off by less than one, given its remainder.
ivec2 settle(ivec2 result, ivec2 remainder) {
  return or(
    shiftLeft(add(result, shiftRight(remainder, 63)), 8),
    ivec2(choose(notEqual_(remainder, ivec2(0, 0)), 1, 0), 0)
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

bool less(ivec2 a, ivec2 b) {
  return choose_2(a.y == b.y, uint(a.x) < uint(b.x), a.y < b.y);
}

ivec2 sqrt_(ivec2 a) {
  Unpacked x = unpack(magnitude(a));
  ivec2 square = choose_1((x.exponent & 1) == 0, shiftLeft(x.significand, 1), x.significand);
  float guess = sqrt(float(shiftRight(square, 24).x));
  float slope = 0.5 / guess;
  ivec2 root = toLong(nearest(guess * 16.0));
  ivec2 left = subtract(square, shiftLeft(multiply(root, root), 16));
  root = add(
    shiftLeft(root, DIGIT_BITS),
    toLong(nearest(float(shiftRight(left, 6).x) * slope * 16.0))
  );
  left = subtract(shiftLeft(square, 20), multiply(root, root));
  root = add(
    shiftLeft(root, DIGIT_BITS),
    toLong(nearest(float(shiftRight(left, 8).x) * slope * 16.0))
  );
  left = subtract(shiftLeft(square, 56), multiply(root, root));
  ivec2 result = round_(settle(root, left), (x.exponent + 1023) >> 1);
  bool itself = any(bvec2(equal_(magnitude(a), ivec2(0, 0)), all(bvec2(x.exponent == 2047, less(ivec2(0, 0), bits(a))))));
  return choose_1(itself, bits(a), choose_1(less(bits(a), ivec2(0, 0)), NAN_BITS, result));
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

// Shifts a natural number right, and sets bit 0 if any bit that was set is lost.
ivec2 shiftSticky(ivec2 x, int count) {
  int bounded = min(count, 63);
  ivec2 kept = shiftRightUnsigned(x, bounded);
  return or(kept, ivec2(choose(notEqual_(shiftLeft(kept, bounded), x), 1, 0), 0));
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

// The sign bit, where an int has it.
int sign_(ivec2 x) {
  return bits(x).y & int(0x80000000u);
}

ivec2 signed_(int sign, ivec2 magnitude) {
  return or(magnitude, ivec2(0, sign));
}

ivec2 multiply_1(ivec2 a, ivec2 b) {
  Unpacked x = unpack(magnitude(a));
  Unpacked y = unpack(magnitude(b));
  Int128 product = product_1(shiftLeft(x.significand, 10), shiftLeft(y.significand, 11));
  ivec2 upper = or(product.upper, ivec2(choose(notEqual_(product.lower, ivec2(0, 0)), 1, 0), 0));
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

ivec2 Call_spread(Call call) {
  return multiply_1(call.volatility, sqrt_(call.years));
}

ivec2 xor(ivec2 a, ivec2 b) {
  return ivec2(a.x ^ b.x, a.y ^ b.y);
}

ivec2 negate(ivec2 a) {
  return xor(bits(a), ivec2(0, int(0x80000000u)));
}

ivec2 negate_1(ivec2 a) {
  return ivec2(-a.x, choose(a.x == 0, -a.y, ~a.y));
}

ivec2 add_1(ivec2 a, ivec2 b) {
  bool swap = less(magnitude(a), magnitude(b));
  ivec2 larger = choose_1(swap, magnitude(b), magnitude(a));
  ivec2 smaller = choose_1(swap, magnitude(a), magnitude(b));
  bool opposite = sign_(a) != sign_(b);
  int exponent_1 = exponent(larger);
  ivec2 first = shiftLeft(significand(larger), 9);
  ivec2 second = shiftSticky(shiftLeft(significand(smaller), 9), exponent_1 - exponent(smaller));
  ivec2 sum = add(first, choose_1(opposite, negate_1(second), second));
  int shift = min(numberOfLeadingZeros(sum) - 1, exponent_1);
  ivec2 rounded = round_(shiftLeft(sum, shift), exponent_1 + 1 - shift);
  ivec2 special = choose_1(all(bvec2(opposite, smaller.y >= 2146435072)), NAN_BITS, larger);
  bool cancels = all(bvec2(opposite, equal_(larger, smaller)));
  int sign = sign_(choose_3(swap, b, a));
  return signed_(
    choose(cancels, 0, sign),
    choose_1(
      exponent_1 == 2047,
      special,
      choose_1(equal_(sum, ivec2(0, 0)), ivec2(0, 0), rounded)
    )
  );
}

ivec2 subtract_1(ivec2 a, ivec2 b) {
  return add_1(a, negate(b));
}

Reduced reduce(ivec2 x) {
  ivec2 shifted = add_1(multiply_1(x, ivec2(1697350398, 1073157447)), ROUNDER);
  ivec2 k = subtract_1(shifted, ROUNDER);
  return Reduced(
    bits(shifted).x,
    k,
    subtract_1(x, multiply_1(k, LN2_HEAD)),
    multiply_1(k, ivec2(706416166, 1036458051))
  );
}

// The sums with a product in them, which the native form may fuse.
ivec2 multiplyAdd(ivec2 a, ivec2 b, ivec2 c) {
  return add_1(multiply_1(a, b), c);
}

ivec2 hornerStep(ivec2 a, ivec2 b, ivec2 c) {
  return multiplyAdd(a, b, c);
}

// Horner's rule. It is a loop, so that the portable form holds its arithmetic only once.
ivec2 polynomial(ivec2 x) {
  ivec2 sum = EXP[0];
  for (int i = 1; i < 11; i++) {
    sum = hornerStep(sum, x, EXP[i]);
  }
  return sum;
}

// Multiplies by a power of two, where the operand and the result are both normal.
ivec2 addToExponent(ivec2 x, int exponent) {
  return ivec2(bits(x).x, bits(x).y + (exponent << 20));
}

// Whether a magnitude is under a limit whose low word is zero; false for NaN.
bool below(ivec2 x, ivec2 limit) {
  return magnitude(x).y < bits(limit).y;
}

// For an exponent from -1022 to 1023.
ivec2 powerOfTwo(int exponent) {
  return ivec2(0, (exponent + 1023) << 20);
}

// Multiplies a number near 1 by a power of two that may itself be out of range.
ivec2 scale(ivec2 x, int k) {
  return multiply_1(addToExponent(x, k >> 1), powerOfTwo(k - (k >> 1)));
}

ivec2 outOfRange(ivec2 x) {
  ivec2 limit = choose_3(sign_(x) != 0, ivec2(0, 0), ivec2(0, 2146435072));
  return choose_3(isNaN(x), x, limit);
}

// Scales the power of a reduced argument to that of the whole one, which is x.
ivec2 restore(ivec2 power, int k, ivec2 x) {
  ivec2 result = addToExponent(power, k);
  bool taken = !below(x, ivec2(0, 1082523648));
  ivec2 chosen = ivec2(0, 0);
  bool taken_1 = below(x, ivec2(0, 1082617856));
  chosen = choose_3(taken, choose_3(taken_1, scale(power, k), chosen), chosen);
  chosen = choose_3(taken, choose_3(!taken_1, outOfRange(x), chosen), chosen);
  result = choose_3(taken, chosen, result);
  return result;
}

ivec2 exp_(ivec2 x) {
  Reduced reduced = reduce(x);
  ivec2 r = hornerStep(reduced.turns, ivec2(706416166, 1036458051), reduced.head);
  return restore(
    hornerStep(hornerStep(polynomial(r), r, ivec2(0, 1072693248)), r, ivec2(0, 1072693248)),
    reduced.k,
    x
  );
}

ivec2 Call_discount(Call call) {
  return exp_(multiply_1(negate(call.rate), call.years));
}

// Returns 32 random bits.
int Rng_nextInt(inout Rng rng) {
  rng.state = rng.state * 747796405 + rng.increment;
  return permute(rng.state);
}

// Turns random bits into a float from 0 to below 1.
float unit(int bits) {
  return float(int(uint(bits) >> 8)) * 5.9604645e-8;
}

// Returns a float from 0 to below 1.
float Rng_nextFloat(inout Rng rng) {
  return unit(Rng_nextInt(rng));
}

// Returns a float from low to high.
float Rng_nextFloat_1(inout Rng rng, float low, float high) {
  return low + (high - low) * Rng_nextFloat(rng);
}

// Returns a direction in the plane.
vec2 Rng_onCircle(inout Rng rng) {
  float angle = Rng_nextFloat_1(rng, -3.1415927, PI_F);
  return vec2(cos(angle), sin(angle));
}

// Returns a normally distributed float with mean 0 and deviation 1.
float Rng_nextGaussian(inout Rng rng) {
  float nextFloat = Rng_nextFloat(rng);
  return sqrt(max(-2.0 * log(1.0 - nextFloat), 0.0)) * Rng_onCircle(rng).x;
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

ivec2 toDouble(float x) {
  int size = floatBitsToInt(x) & 0x7fffffff;
  ivec2 result = ivec2(size << 29, (size >> 3) + choose(size >= 2139095040, 1879048192, 939524096));
  result = choose_1(size < 8388608, scaledWord(size, 874), result);
  return signed_(floatBitsToInt(x) & int(0x80000000u), result);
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
  ivec2 result = roundAny(settle(quotient, left), x.exponent - y.exponent + choose(less_1, 1022, 1023));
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

// A long that is ordered as the number is, with the negative zero below the positive one.
ivec2 order(ivec2 x) {
  return xor(bits(x), shiftRightUnsigned(shiftRight(bits(x), 63), 1));
}

ivec2 max_(ivec2 a, ivec2 b) {
  return choose_3(any(bvec2(isNaN(a), all(bvec2(less(order(b), order(a)), !isNaN(b))))), a, b);
}

ivec2 toDouble_1(int x) {
  ivec2 exact = scaledWord(abs(x), 1023);
  return signed_(x & int(0x80000000u), exact);
}

void main() {
  int i = params.origin + int(gl_GlobalInvocationID.x);
  if (i >= params.count) {
    return;
  }
  Rng rng = Rng_new(i);
  ivec2 spread = Call_spread(load_params_call());
  ivec2 strike = multiply_1(params.call.strike, Call_discount(load_params_call()));
  ivec2 sum = ivec2(0, 0);
  for (int path = 0; path < params.paths; path++) {
    float nextGaussian = Rng_nextGaussian(rng);
    ivec2 growth = exp_(
      multiply_1(
        spread,
        subtract_1(toDouble(nextGaussian), divide(spread, ivec2(0, 1073741824)))
      )
    );
    sum = add_1(sum, max_(subtract_1(multiply_1(params.call.spot, growth), strike), ivec2(0, 0)));
  }
  means[i] = divide(sum, toDouble_1(params.paths));
}
