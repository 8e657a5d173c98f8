#version 300 es
// The Mandelbrot set, magnified a million million times. Floats give out at about 10^5; doubles
// work in every browser too, which computes them in integers.

precision highp float;
precision highp int;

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

layout(std140) uniform Params {
  // the size of the picture
  vec2 resolution;
  // the magnification as a power of ten, from 0 to 13; default 12
  float depth;
  // the centre; default -0.10109636384562216
  ivec2 real;
  // default 0.9562865108091415
  ivec2 imaginary;
} params;

in vec2 v_screen;
layout(location = 0) out vec4 out_color;

const ivec2 INFINITY_BITS = ivec2(0, 2146435072);
const ivec2 NAN_BITS = ivec2(0, 2146959360);
const int STEPS = 200;

ivec2 choose(bool a, ivec2 b, ivec2 c) {
  return c ^ ((b ^ c) & -int(a));
}

int choose_1(bool a, int b, int c) {
  return c ^ ((b ^ c) & -int(a));
}

bool choose_2(bool a, bool b, bool c) {
  return any(bvec2(all(bvec2(a, b)), all(bvec2(!a, c))));
}

ivec2 choose_3(bool a, ivec2 b, ivec2 c) {
  return c ^ ((b ^ c) & -int(a));
}

// Keeps the driver from simplifying the arithmetic around a value.
float asWritten(float a) {
  return uintBitsToFloat(min(floatBitsToUint(a), 0xfffffffeu));
}

// log(1 + f) as 2 atanh(f / (2 + f)), by a minimax fit.
float nearOne(float f) {
  float s = f / (2.0 + f);
  float z = s * s;
  return s * (2.0 + z * (0.66666776 + z * (0.39977497 + z * 0.2987307)));
}

float log_(float x) {
  float near = nearOne(x - 1.0);
  float far = log(x);
  return abs(x - 1.0) < 0.29 ? near : far;
}

// A GPU's own loses accuracy in proportion to the argument, and may lose a NaN.
bool isBeyondOwnExp(float x) {
  return (floatBitsToInt(x) & 0x7fffffff) > 1090519040;
}

// For an exponent from -126 to 127.
float powerOfTwo(int exponent) {
  return intBitsToFloat((exponent + 127) << 23);
}

// e^x * 2^scale, which overflows only if that product does.
float scaledExp(float x, int scale) {
  float bounded = clamp(x, -110.0, 110.0);
  float k = roundEven(bounded * 1.442695);
  float rest = uintBitsToFloat(min(floatBitsToUint(bounded - k * 0.69311523), 0xfffffffeu))
    - k * 3.1946183e-5;
  int exponent = int(k) + scale;
  int half_ = floatBitsToInt(exp(uintBitsToFloat(min(floatBitsToUint(rest), 0xfffffffeu))))
    + ((exponent >> 1) << 23);
  float result = intBitsToFloat(half_) * powerOfTwo(exponent - (exponent >> 1));
  return (floatBitsToInt(x) & 0x7fffffff) > 2139095040 ? x : result;
}

float exp_(float x) {
  float result = exp(x);
  if (isBeyondOwnExp(x)) {
    result = scaledExp(x, 0);
  }
  return result;
}

float anyPower(float x, float y) {
  bool whole = y == floor(y);
  if (whole && abs(y) <= 128.0) {
    int n = int(abs(y));
    float x2 = x * x;
    float x4 = x2 * x2;
    float x8 = x4 * x4;
    float x16 = x8 * x8;
    float x32 = x16 * x16;
    float x64 = x32 * x32;
    float power = ((n & 1) != 0 ? x : 1.0) * ((n & 2) != 0 ? x2 : 1.0) * ((n & 4) != 0 ? x4 : 1.0) * ((n & 8) != 0 ? x8 : 1.0) * ((n & 16) != 0 ? x16 : 1.0) * ((n & 32) != 0 ? x32 : 1.0) * ((n & 64) != 0 ? x64 : (n == 128 ? x64 * x64 : 1.0));
    if (y >= 0.0 || abs(power) >= 1.1754944e-38) {
      return y < 0.0 ? 1.0 / power : power;
    }
  }
  float atZero = asWritten(y) > 0.0 ? 0.0 : uintBitsToFloat(0x7f800000u);
  int sign = (whole && !(y * 0.5 == floor(y * 0.5))) ? int(0x80000000u) : 0;
  float raised = pow(abs(x), y);
  if ((floatBitsToInt(y) & 0x7fffffff) > 1090519040) {
    raised = exp_(y * log_(abs(x)));
  }
  int size = floatBitsToInt(x) & 0x7fffffff;
  int magnitude = floatBitsToInt(!(x == 0.0) ? raised : atZero);
  float signed_ = intBitsToFloat(magnitude | (floatBitsToInt(x) & sign));
  bool undefined = max(size, floatBitsToInt(y) & 0x7fffffff) > 2139095040
    || (x < 0.0 && size < 2139095040 && !whole);
  return undefined ? uintBitsToFloat(0x7fc00000u) : signed_;
}

float pow_(float x, float y) {
  bool broken = !(y == floor(y)) && (floatBitsToInt(y) & 0x7fffffff) <= 1090519040;
  bool positive = uint(floatBitsToInt(x) - 8388608) < 0x7f000000u;
  if (positive && broken) {
    return pow(x, y);
  } else {
    return anyPower(x, y);
  }
}

// Takes the steps until the orbit escaped, with a fraction that hides the bands.
vec4 colour(float steps) {
  return vec4(cos(vec3(0.0, 0.7, 1.3) + 0.3 * steps) * 0.5 + 0.5, 1.0);
}

int numberOfLeadingZeros(int x) {
  return int(31 - sg_topBit(uint(x)));
}

// The bits of an unsigned word times 2^(exponent - 1023).
ivec2 scaledWord(int word, int exponent) {
  int shift = numberOfLeadingZeros(word);
  int top = word << (shift & 31);
  return choose(
    word == 0,
    ivec2(0, 0),
    ivec2(top << 21, int(uint(top) >> 11) + ((exponent + 30 - shift) << 20))
  );
}

// Word by word, since SwiftShader folds this and the next two wrongly on some zero vectors.
ivec2 or(ivec2 a, ivec2 b) {
  return ivec2(a.x | b.x, a.y | b.y);
}

ivec2 signed_(int sign, ivec2 magnitude) {
  return or(magnitude, ivec2(0, sign));
}

ivec2 toDouble(float x) {
  int size = floatBitsToInt(x) & 0x7fffffff;
  ivec2 result = ivec2(size << 29, (size >> 3) + choose_1(size >= 2139095040, 1879048192, 939524096));
  result = choose(size < 8388608, scaledWord(size, 874), result);
  return signed_(floatBitsToInt(x) & int(0x80000000u), result);
}

ivec2 bits(ivec2 x) {
  return x;
}

// The bits without the sign, which order magnitudes, with NaN above infinity.
ivec2 magnitude(ivec2 x) {
  return bits(x) & ivec2(-1, 2147483647);
}

bool less(ivec2 a, ivec2 b) {
  return choose_2(a.y == b.y, uint(a.x) < uint(b.x), a.y < b.y);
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
  return choose(
    (count & 32) != 0,
    ivec2(0, moved),
    ivec2(moved, (a.y << (count & 31)) | int((uint(a.x) >> 1) >> (~count & 31)))
  );
}

ivec2 shiftRightUnsigned(ivec2 a, int count) {
  int moved = int(uint(a.y) >> (count & 31));
  return choose(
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

// Shifts a natural number right, and sets bit 0 if any bit that was set is lost.
ivec2 shiftSticky(ivec2 x, int count) {
  int bounded = min(count, 63);
  ivec2 kept = shiftRightUnsigned(x, bounded);
  return or(kept, ivec2(choose_1(notEqual_(shiftLeft(kept, bounded), x), 1, 0), 0));
}

ivec2 negate(ivec2 a) {
  return ivec2(-a.x, choose_1(a.x == 0, -a.y, ~a.y));
}

ivec2 add(ivec2 a, ivec2 b) {
  int sum = a.x + b.x;
  return ivec2(sum, a.y + b.y + choose_1(uint(sum) < uint(a.x), 1, 0));
}

int numberOfLeadingZeros_1(ivec2 x) {
  return int(31 - sg_topBit(uint(x.y))) + choose_1(x.y == 0, int(31 - sg_topBit(uint(x.x))), 0);
}

// Rounds significand * 2^(exponent - 1085) to the nearest magnitude, ties to even. The
// leading bit is at 62, or lower if the exponent is 1.
ivec2 round_(ivec2 significand, int exponent) {
  ivec2 rounded = shiftRightUnsigned(add(significand, ivec2(511 + ((significand.x >> 10) & 1), 0)), 10);
  return choose(
    exponent >= 2047,
    INFINITY_BITS,
    ivec2(rounded.x, rounded.y + ((exponent - 1) << 20))
  );
}

ivec2 add_1(ivec2 a, ivec2 b) {
  bool swap = less(magnitude(a), magnitude(b));
  ivec2 larger = choose(swap, magnitude(b), magnitude(a));
  ivec2 smaller = choose(swap, magnitude(a), magnitude(b));
  bool opposite = sign_(a) != sign_(b);
  int exponent_1 = exponent(larger);
  ivec2 first = shiftLeft(significand(larger), 9);
  ivec2 second = shiftSticky(shiftLeft(significand(smaller), 9), exponent_1 - exponent(smaller));
  ivec2 sum = add(first, choose(opposite, negate(second), second));
  int shift = min(numberOfLeadingZeros_1(sum) - 1, exponent_1);
  ivec2 rounded = round_(shiftLeft(sum, shift), exponent_1 + 1 - shift);
  ivec2 special = choose(all(bvec2(opposite, smaller.y >= 2146435072)), NAN_BITS, larger);
  bool cancels = all(bvec2(opposite, equal_(larger, smaller)));
  int sign = sign_(choose_3(swap, b, a));
  return signed_(
    choose_1(cancels, 0, sign),
    choose(
      exponent_1 == 2047,
      special,
      choose(equal_(sum, ivec2(0, 0)), ivec2(0, 0), rounded)
    )
  );
}

ivec2 xor(ivec2 a, ivec2 b) {
  return ivec2(a.x ^ b.x, a.y ^ b.y);
}

ivec2 negate_1(ivec2 a) {
  return xor(bits(a), ivec2(0, int(0x80000000u)));
}

ivec2 subtract(ivec2 a, ivec2 b) {
  return add_1(a, negate_1(b));
}

Unpacked unpack(ivec2 magnitude) {
  ivec2 significand_1 = significand(magnitude);
  int exponent_1 = exponent(magnitude);
  bool taken = magnitude.y < 1048576;
  int shift = numberOfLeadingZeros_1(significand_1) - 11;
  significand_1 = choose(taken, shiftLeft(significand_1, shift), significand_1);
  exponent_1 = choose_1(taken, exponent_1 - shift, exponent_1);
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
  aligned = choose(exponent < 1, shiftSticky(significand, 1 - exponent), aligned);
  return round_(aligned, max(exponent, 1));
}

bool isNaN(ivec2 x) {
  return less(INFINITY_BITS, magnitude(x));
}

ivec2 multiply(ivec2 a, ivec2 b) {
  Unpacked x = unpack(magnitude(a));
  Unpacked y = unpack(magnitude(b));
  Int128 product = product_1(shiftLeft(x.significand, 10), shiftLeft(y.significand, 11));
  ivec2 upper = or(product.upper, ivec2(choose_1(notEqual_(product.lower, ivec2(0, 0)), 1, 0), 0));
  int carry = upper.y >> 30;
  ivec2 rounded = roundAny(
    choose(carry != 0, upper, shiftLeft(upper, 1)),
    x.exponent + y.exponent - 1023 + carry
  );
  bool zero = upper.y == 0;
  ivec2 result = choose(zero, ivec2(0, 0), rounded);
  result = choose(
    max(x.exponent, y.exponent) == 2047,
    choose(any(bvec2(any(bvec2(zero, isNaN(a))), isNaN(b))), NAN_BITS, INFINITY_BITS),
    result
  );
  return signed_(sign_(a) ^ sign_(b), result);
}

float toFloat(ivec2 x) {
  int exponent_1 = exponent(magnitude(x)) - 896;
  int kept = shiftSticky(significand(magnitude(x)), 22 + max(1 - exponent_1, 0)).x;
  int rounded = int(uint(kept + 63 + ((kept >> 7) & 1)) >> 7) + (max(exponent_1 - 1, 0) << 23);
  int beyond = choose_1(less(INFINITY_BITS, magnitude(x)), 2143289344, 2139095040);
  return intBitsToFloat(sign_(x) | choose_1(exponent_1 >= 255, beyond, rounded));
}

void main() {
  vec2 offset = v_screen * params.resolution * (1.5 * pow_(10.0, -params.depth) / params.resolution.y);
  ivec2 cx = add_1(params.real, toDouble(offset.x));
  ivec2 cy = add_1(params.imaginary, toDouble(offset.y));
  ivec2 x = ivec2(0, 0);
  ivec2 y = ivec2(0, 0);
  for (int step = 0; step < STEPS; step++) {
    ivec2 next = add_1(multiply(add_1(x, y), subtract(x, y)), cx);
    y = add_1(multiply(add_1(x, x), y), cy);
    x = next;
    float size = length(vec2(toFloat(x), toFloat(y)));
    if (size > 64.0) {
      out_color = colour(float(step) - log2(log2(size)));
      return;
    }
  }
  out_color = vec4(0.0, 0.0, 0.0, 1.0);
}
