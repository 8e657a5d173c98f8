// Each item draws paths final prices, and keeps their mean payoff.

// The right to buy at strike, after some years, a share that costs spot now.
struct CallUniform {
  spot: vec2i,
  strike: vec2i,
  years: vec2i,
  rate: vec2i,
  volatility: vec2i,
  pad: u32,
  pad_1: u32,
}

struct Params {
  call: CallUniform,
  paths: i32,
  count: i32,
  origin: i32,
}

// The right to buy at strike, after some years, a share that costs spot now.
struct Call {
  spot: vec2i,
  strike: vec2i,
  years: vec2i,
  rate: vec2i,
  volatility: vec2i,
}

// A PCG random number generator. Make one in each invocation, as in new Rng(seed, index),
// or keep an array of them in a buffer. Each stream repeats after 2^32 numbers. Not for secrets.
struct Rng {
  // The position in the stream.
  state: i32,
  // Which stream this is; any odd number.
  increment: i32,
}

// A magnitude as significand * 2^(exponent - 1075).
struct Unpacked {
  // with its leading bit at 52, unless it is zero
  significand: vec2i,
  exponent: i32,
}

// An integer of 128 bits, in two's complement.
struct Int128 {
  upper: vec2i,
  lower: vec2i,
}

// An argument as k ln 2 + head + tail; turns is k again.
struct Reduced {
  k: i32,
  turns: vec2i,
  head: vec2i,
  tail: vec2i,
}

@group(0) @binding(0) var<storage, read_write> means: array<vec2i>;
@group(0) @binding(1) var<uniform> params: Params;

const INFINITY_BITS: vec2i = vec2i(0, 2146435072);
// A float guesses a digit of this many bits to within one, at WGSL's worst accuracy.
const DIGIT_BITS: i32 = 18;
const NAN_BITS: vec2i = vec2i(0, 2146959360);
// Adding this rounds to a whole number, which is then the sum's low word.
const ROUNDER: vec2i = vec2i(0, 1127743488);
// The leading 32 bits of ln 2, whose multiples are exact.
const LN2_HEAD: vec2i = vec2i(-16777216, 1072049730);
// (e^r - 1 - r) / r^2, for |r| up to half of ln 2.
const EXP = array<vec2i, 11>(
  vec2i(-1322388088, 1042413752), vec2i(1523577254, 1046148325),
  vec2i(-897286330, 1049787980), vec2i(534255384, 1053236704), vec2i(449882576, 1056571808),
  vec2i(448759595, 1059717536), vec2i(381768145, 1062650220), vec2i(286326973, 1065423121),
  vec2i(1431655768, 1067799893), vec2i(1431655767, 1069897045), vec2i(0, 1071644672)
);
const PI_F: f32 = 3.1415927;

fn load_params_call() -> Call {
  return Call(
    params.call.spot,
    params.call.strike,
    params.call.years,
    params.call.rate,
    params.call.volatility
  );
}

// The output function of the PCG generator with 32 bits of state (RXS M XS).
fn permute(state: i32) -> i32 {
  let word = (i32(u32(state) >> u32(i32(u32(state) >> 28u) + 4)) ^ state) * 277803737;
  return i32(u32(word) >> 22u) ^ word;
}

// Scrambles the bits of x. No two inputs give the same result.
fn hash(x: i32) -> i32 {
  return permute(x * 747796405 + -1403630843);
}

// Hashes two numbers.
fn hash_1(x: i32, y: i32) -> i32 {
  return hash(x + hash(y));
}

// Starts stream 0 of a seed.
fn Rng_new(seed: i32) -> Rng {
  return Rng(hash_1(seed, 0), hash(0) | 1);
}

fn bits(x: vec2i) -> vec2i {
  return x;
}

// The bits without the sign, which order magnitudes, with NaN above infinity.
fn magnitude(x: vec2i) -> vec2i {
  return bits(x) & vec2i(-1, 2147483647);
}

// The fraction, with the implicit bit 52 of a normal number.
fn significand(magnitude: vec2i) -> vec2i {
  return vec2i(magnitude.x, min(magnitude.y, (magnitude.y & 0xfffff) | 0x100000));
}

// The biased exponent, which for a subnormal is that of the least normal number.
fn exponent(magnitude: vec2i) -> i32 {
  return max(magnitude.y >> 20u, 1);
}

fn numberOfLeadingZeros(x: vec2i) -> i32 {
  return countLeadingZeros(x.y) + select(0, countLeadingZeros(x.x), x.y == 0);
}

fn shiftLeft(a: vec2i, count: i32) -> vec2i {
  let moved = a.x << u32(count);
  return select(
    vec2i(moved, (a.y << u32(count)) | i32((u32(a.x) >> 1u) >> u32(~count))),
    vec2i(0, moved),
    (count & 32) != 0
  );
}

fn unpack(magnitude: vec2i) -> Unpacked {
  var significand_1 = significand(magnitude);
  var exponent_1 = exponent(magnitude);
  let taken = magnitude.y < 1048576;
  let shift = numberOfLeadingZeros(significand_1) - 11;
  significand_1 = select(significand_1, shiftLeft(significand_1, shift), taken);
  exponent_1 = select(exponent_1, exponent_1 - shift, taken);
  return Unpacked(significand_1, exponent_1);
}

fn shiftRight(a: vec2i, count: i32) -> vec2i {
  let moved = a.y >> u32(count);
  return select(
    vec2i(i32(u32(a.x) >> u32(count)) | ((a.y << 1u) << u32(~count)), moved),
    vec2i(moved, a.y >> 31u),
    (count & 32) != 0
  );
}

fn nearest(x: f32) -> i32 {
  return i32(round(x));
}

fn toLong(x: i32) -> vec2i {
  return vec2i(x, x >> 31u);
}

// The high word of the unsigned product.
fn productHigh(a: i32, b: i32) -> i32 {
  let middle = i32(u32(a) >> 16u) * (b & 0xffff) + i32(u32((a & 0xffff) * (b & 0xffff)) >> 16u);
  let other = (a & 0xffff) * i32(u32(b) >> 16u) + (middle & 0xffff);
  return i32(u32(a) >> 16u) * i32(u32(b) >> 16u) + i32(u32(middle) >> 16u) + i32(u32(other) >> 16u);
}

fn multiply(a: vec2i, b: vec2i) -> vec2i {
  return vec2i(a.x * b.x, productHigh(a.x, b.x) + a.x * b.y + a.y * b.x);
}

fn subtract(a: vec2i, b: vec2i) -> vec2i {
  return vec2i(a.x - b.x, a.y - b.y - select(0, 1, u32(a.x) < u32(b.x)));
}

fn add(a: vec2i, b: vec2i) -> vec2i {
  let sum = a.x + b.x;
  return vec2i(sum, a.y + b.y + select(0, 1, u32(sum) < u32(a.x)));
}

fn equal_(a: vec2i, b: vec2i) -> bool {
  return (a.x == b.x) & (a.y == b.y);
}

fn notEqual_(a: vec2i, b: vec2i) -> bool {
  return !equal_(a, b);
}

// Word by word, since SwiftShader folds this and the next two wrongly on some zero vectors.
fn or(a: vec2i, b: vec2i) -> vec2i {
  return vec2i(a.x | b.x, a.y | b.y);
}

// Makes a significand of a 55-bit result that is off by less than one, given its remainder.
fn settle(result: vec2i, remainder: vec2i) -> vec2i {
  return or(
    shiftLeft(add(result, shiftRight(remainder, 63)), 8),
    vec2i(select(0, 1, notEqual_(remainder, vec2i(0, 0))), 0)
  );
}

fn shiftRightUnsigned(a: vec2i, count: i32) -> vec2i {
  let moved = i32(u32(a.y) >> u32(count));
  return select(
    vec2i(i32(u32(a.x) >> u32(count)) | ((a.y << 1u) << u32(~count)), moved),
    vec2i(moved, 0),
    (count & 32) != 0
  );
}

// Rounds significand * 2^(exponent - 1085) to the nearest magnitude, ties to even. The
// leading bit is at 62, or lower if the exponent is 1.
fn round_(significand: vec2i, exponent: i32) -> vec2i {
  let rounded = shiftRightUnsigned(add(significand, vec2i(511 + ((significand.x >> 10u) & 1), 0)), 10);
  return select(
    vec2i(rounded.x, rounded.y + ((exponent - 1) << 20u)),
    INFINITY_BITS,
    exponent >= 2047
  );
}

fn less(a: vec2i, b: vec2i) -> bool {
  return select(a.y < b.y, u32(a.x) < u32(b.x), a.y == b.y);
}

fn sqrt_(a: vec2i) -> vec2i {
  let x = unpack(magnitude(a));
  let square = select(x.significand, shiftLeft(x.significand, 1), (x.exponent & 1) == 0);
  let guess = sqrt(f32(shiftRight(square, 24).x));
  let slope = 0.5 / guess;
  var root = toLong(nearest(guess * 16.0));
  var left = subtract(square, shiftLeft(multiply(root, root), 16));
  root = add(
    shiftLeft(root, DIGIT_BITS),
    toLong(nearest(f32(shiftRight(left, 6).x) * slope * 16.0))
  );
  left = subtract(shiftLeft(square, 20), multiply(root, root));
  root = add(
    shiftLeft(root, DIGIT_BITS),
    toLong(nearest(f32(shiftRight(left, 8).x) * slope * 16.0))
  );
  left = subtract(shiftLeft(square, 56), multiply(root, root));
  let result = round_(settle(root, left), (x.exponent + 1023) >> 1u);
  let itself = equal_(magnitude(a), vec2i(0, 0)) | ((x.exponent == 2047) & less(vec2i(0, 0), bits(a)));
  return select(select(result, NAN_BITS, less(bits(a), vec2i(0, 0))), bits(a), itself);
}

fn product(a: i32, b: i32) -> vec2i {
  return vec2i(a * b, productHigh(a, b));
}

// The product of two unsigned longs.
fn product_1(a: vec2i, b: vec2i) -> Int128 {
  let bottom = product(a.x, b.x);
  let middle = add(product(a.y, b.x), shiftRightUnsigned(bottom, 32));
  let other = add(product(a.x, b.y), vec2i(middle.x, 0));
  return Int128(
    add(
      add(product(a.y, b.y), shiftRightUnsigned(middle, 32)),
      shiftRightUnsigned(other, 32)
    ),
    vec2i(bottom.x, other.x)
  );
}

// Shifts a natural number right, and sets bit 0 if any bit that was set is lost.
fn shiftSticky(x: vec2i, count: i32) -> vec2i {
  let bounded = min(count, 63);
  let kept = shiftRightUnsigned(x, bounded);
  return or(kept, vec2i(select(0, 1, notEqual_(shiftLeft(kept, bounded), x)), 0));
}

// The same, for a leading bit at 62 and an exponent that may be below 1.
fn roundAny(significand: vec2i, exponent: i32) -> vec2i {
  var aligned = significand;
  aligned = select(aligned, shiftSticky(significand, 1 - exponent), exponent < 1);
  return round_(aligned, max(exponent, 1));
}

fn isNaN(x: vec2i) -> bool {
  return less(INFINITY_BITS, magnitude(x));
}

// The sign bit, where an int has it.
fn sign_(x: vec2i) -> i32 {
  return bits(x).y & i32(-2147483648);
}

fn signed_(sign: i32, magnitude: vec2i) -> vec2i {
  return or(magnitude, vec2i(0, sign));
}

fn multiply_1(a: vec2i, b: vec2i) -> vec2i {
  let x = unpack(magnitude(a));
  let y = unpack(magnitude(b));
  let product = product_1(shiftLeft(x.significand, 10), shiftLeft(y.significand, 11));
  let upper = or(product.upper, vec2i(select(0, 1, notEqual_(product.lower, vec2i(0, 0))), 0));
  let carry = upper.y >> 30u;
  let rounded = roundAny(
    select(shiftLeft(upper, 1), upper, carry != 0),
    x.exponent + y.exponent - 1023 + carry
  );
  let zero = upper.y == 0;
  var result = select(rounded, vec2i(0, 0), zero);
  result = select(
    result,
    select(INFINITY_BITS, NAN_BITS, zero | isNaN(a) | isNaN(b)),
    max(x.exponent, y.exponent) == 2047
  );
  return signed_(sign_(a) ^ sign_(b), result);
}

fn Call_spread(call: Call) -> vec2i {
  return multiply_1(call.volatility, sqrt_(call.years));
}

fn xor(a: vec2i, b: vec2i) -> vec2i {
  return vec2i(a.x ^ b.x, a.y ^ b.y);
}

fn negate(a: vec2i) -> vec2i {
  return xor(bits(a), vec2i(0, -2147483648));
}

fn negate_1(a: vec2i) -> vec2i {
  return vec2i(-a.x, select(~a.y, -a.y, a.x == 0));
}

fn add_1(a: vec2i, b: vec2i) -> vec2i {
  let swap = less(magnitude(a), magnitude(b));
  let larger = select(magnitude(a), magnitude(b), swap);
  let smaller = select(magnitude(b), magnitude(a), swap);
  let opposite = sign_(a) != sign_(b);
  let exponent_1 = exponent(larger);
  let first = shiftLeft(significand(larger), 9);
  let second = shiftSticky(shiftLeft(significand(smaller), 9), exponent_1 - exponent(smaller));
  let sum = add(first, select(second, negate_1(second), opposite));
  let shift = min(numberOfLeadingZeros(sum) - 1, exponent_1);
  let rounded = round_(shiftLeft(sum, shift), exponent_1 + 1 - shift);
  let special = select(larger, NAN_BITS, opposite & (smaller.y >= 2146435072));
  let cancels = opposite & equal_(larger, smaller);
  let sign = sign_(select(a, b, swap));
  return signed_(
    select(sign, 0, cancels),
    select(
      select(rounded, vec2i(0, 0), equal_(sum, vec2i(0, 0))),
      special,
      exponent_1 == 2047
    )
  );
}

fn subtract_1(a: vec2i, b: vec2i) -> vec2i {
  return add_1(a, negate(b));
}

fn reduce(x: vec2i) -> Reduced {
  let shifted = add_1(multiply_1(x, vec2i(1697350398, 1073157447)), ROUNDER);
  let k = subtract_1(shifted, ROUNDER);
  return Reduced(
    bits(shifted).x,
    k,
    subtract_1(x, multiply_1(k, LN2_HEAD)),
    multiply_1(k, vec2i(706416166, 1036458051))
  );
}

// The sums with a product in them, which the native form may fuse.
fn multiplyAdd(a: vec2i, b: vec2i, c: vec2i) -> vec2i {
  return add_1(multiply_1(a, b), c);
}

fn hornerStep(a: vec2i, b: vec2i, c: vec2i) -> vec2i {
  return multiplyAdd(a, b, c);
}

// Horner's rule. It is a loop, so that the portable form holds its arithmetic only once.
fn polynomial(x: vec2i) -> vec2i {
  var sum = EXP[0];
  for (var i = 1; i < 11; i++) {
    sum = hornerStep(sum, x, EXP[i]);
  }
  return sum;
}

// Multiplies by a power of two, where the operand and the result are both normal.
fn addToExponent(x: vec2i, exponent: i32) -> vec2i {
  return vec2i(bits(x).x, bits(x).y + (exponent << 20u));
}

// Whether a magnitude is under a limit whose low word is zero; false for NaN.
fn below(x: vec2i, limit: vec2i) -> bool {
  return magnitude(x).y < bits(limit).y;
}

// For an exponent from -1022 to 1023.
fn powerOfTwo(exponent: i32) -> vec2i {
  return vec2i(0, (exponent + 1023) << 20u);
}

// Multiplies a number near 1 by a power of two that may itself be out of range.
fn scale(x: vec2i, k: i32) -> vec2i {
  return multiply_1(addToExponent(x, k >> 1u), powerOfTwo(k - (k >> 1u)));
}

fn outOfRange(x: vec2i) -> vec2i {
  let limit = select(vec2i(0, 2146435072), vec2i(0, 0), sign_(x) != 0);
  return select(limit, x, isNaN(x));
}

// Scales the power of a reduced argument to that of the whole one, which is x.
fn restore(power: vec2i, k: i32, x: vec2i) -> vec2i {
  var result = addToExponent(power, k);
  let taken = !below(x, vec2i(0, 1082523648));
  var chosen = vec2i(0, 0);
  let taken_1 = below(x, vec2i(0, 1082617856));
  chosen = select(chosen, select(chosen, scale(power, k), taken_1), taken);
  chosen = select(chosen, select(chosen, outOfRange(x), !taken_1), taken);
  result = select(result, chosen, taken);
  return result;
}

fn exp_(x: vec2i) -> vec2i {
  let reduced = reduce(x);
  let r = hornerStep(reduced.turns, vec2i(706416166, 1036458051), reduced.head);
  return restore(
    hornerStep(hornerStep(polynomial(r), r, vec2i(0, 1072693248)), r, vec2i(0, 1072693248)),
    reduced.k,
    x
  );
}

fn Call_discount(call: Call) -> vec2i {
  return exp_(multiply_1(negate(call.rate), call.years));
}

// Returns 32 random bits.
fn Rng_nextInt(rng: ptr<function, Rng>) -> i32 {
  (*rng).state = (*rng).state * 747796405 + (*rng).increment;
  return permute((*rng).state);
}

// Turns random bits into a float from 0 to below 1.
fn unit(bits: i32) -> f32 {
  return f32(i32(u32(bits) >> 8u)) * 5.9604645e-8;
}

// Returns a float from 0 to below 1.
fn Rng_nextFloat(rng: ptr<function, Rng>) -> f32 {
  return unit(Rng_nextInt(rng));
}

// Returns a float from low to high.
fn Rng_nextFloat_1(rng: ptr<function, Rng>, low: f32, high: f32) -> f32 {
  return low + (high - low) * Rng_nextFloat(rng);
}

// Returns a direction in the plane.
fn Rng_onCircle(rng: ptr<function, Rng>) -> vec2f {
  let angle = Rng_nextFloat_1(rng, -3.1415927, PI_F);
  return vec2f(cos(angle), sin(angle));
}

// Returns a normally distributed float with mean 0 and deviation 1.
fn Rng_nextGaussian(rng: ptr<function, Rng>) -> f32 {
  let nextFloat = Rng_nextFloat(rng);
  return sqrt(max(-2.0 * log(1.0 - nextFloat), 0.0)) * Rng_onCircle(rng).x;
}

fn numberOfLeadingZeros_1(x: i32) -> i32 {
  return countLeadingZeros(x);
}

// The bits of an unsigned word times 2^(exponent - 1023).
fn scaledWord(word: i32, exponent: i32) -> vec2i {
  let shift = numberOfLeadingZeros_1(word);
  let top = word << u32(shift);
  return select(
    vec2i(top << 21u, i32(u32(top) >> 11u) + ((exponent + 30 - shift) << 20u)),
    vec2i(0, 0),
    word == 0
  );
}

fn toDouble(x: f32) -> vec2i {
  let size = bitcast<i32>(x) & 0x7fffffff;
  var result = vec2i(size << 29u, (size >> 3u) + select(939524096, 1879048192, size >= 2139095040));
  result = select(result, scaledWord(size, 874), size < 8388608);
  return signed_(bitcast<i32>(x) & i32(-2147483648), result);
}

fn divide(a: vec2i, b: vec2i) -> vec2i {
  let x = unpack(magnitude(a));
  let y = unpack(magnitude(b));
  let divisor = y.significand;
  let less_1 = less(x.significand, divisor);
  var left = select(x.significand, shiftLeft(x.significand, 1), less_1);
  let reciprocal = 262144.0 / f32(shiftRight(divisor, 24).x);
  var quotient = vec2i(0, 0);
  for (var step = 0; step < 3; step++) {
    let digit = nearest(f32(shiftRight(left, 24).x) * reciprocal);
    left = subtract(shiftLeft(left, DIGIT_BITS), multiply(toLong(digit), divisor));
    quotient = add(shiftLeft(quotient, DIGIT_BITS), toLong(digit));
  }
  var result = roundAny(settle(quotient, left), x.exponent - y.exponent + select(1023, 1022, less_1));
  let toZero = equal_(magnitude(a), vec2i(0, 0)) | (y.exponent == 2047);
  let toInfinity = equal_(magnitude(b), vec2i(0, 0)) | (x.exponent == 2047);
  let taken = toZero | toInfinity;
  let undefined = isNaN(a) | isNaN(b) | (toZero & toInfinity);
  result = select(
    result,
    select(select(INFINITY_BITS, vec2i(0, 0), toZero), NAN_BITS, undefined),
    taken
  );
  return signed_(sign_(a) ^ sign_(b), result);
}

// A long that is ordered as the number is, with the negative zero below the positive one.
fn order(x: vec2i) -> vec2i {
  return xor(bits(x), shiftRightUnsigned(shiftRight(bits(x), 63), 1));
}

fn max_(a: vec2i, b: vec2i) -> vec2i {
  return select(b, a, isNaN(a) | (less(order(b), order(a)) & !isNaN(b)));
}

fn toDouble_1(x: i32) -> vec2i {
  let exact = scaledWord(abs(x), 1023);
  return signed_(x & i32(-2147483648), exact);
}

@compute @workgroup_size(64)
fn run(@builtin(global_invocation_id) id: vec3u) {
  let i = params.origin + i32(id.x);
  if i >= params.count {
    return;
  }
  var rng = Rng_new(i);
  let spread = Call_spread(load_params_call());
  let strike = multiply_1(params.call.strike, Call_discount(load_params_call()));
  var sum = vec2i(0, 0);
  for (var path = 0; path < params.paths; path++) {
    let nextGaussian = Rng_nextGaussian(&rng);
    let growth = exp_(
      multiply_1(
        spread,
        subtract_1(toDouble(nextGaussian), divide(spread, vec2i(0, 1073741824)))
      )
    );
    sum = add_1(sum, max_(subtract_1(multiply_1(params.call.spot, growth), strike), vec2i(0, 0)));
  }
  means[i] = divide(sum, toDouble_1(params.paths));
}
