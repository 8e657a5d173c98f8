// The Mandelbrot set, magnified a million million times. Floats give out at about 10^5; doubles
// work in every browser too, which computes them in integers.

struct Params {
  // the size of the picture
  resolution: vec2f,
  // the magnification as a power of ten, from 0 to 13; default 12
  depth: f32,
  // the centre; default -0.10109636384562216
  real: vec2i,
  // default 0.9562865108091415
  imaginary: vec2i,
}

// A corner of the one triangle that covers the screen, which spans -1 to 1 with y up.
struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) screen: vec2f,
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

@group(0) @binding(0) var<uniform> params: Params;

const INFINITY_BITS: vec2i = vec2i(0, 2146435072);
const NAN_BITS: vec2i = vec2i(0, 2146959360);
const STEPS: i32 = 200;

// Hides a value from constant evaluation, which could refuse the shader.
fn atRunTime(a: u32) -> u32 {
  return a;
}

// Keeps the driver from simplifying the arithmetic around a value.
fn asWritten(a: f32) -> f32 {
  return bitcast<f32>(min(bitcast<u32>(a), 0xfffffffeu));
}

fn Corner_of(vertex: i32) -> Corner {
  let screen = vec2f(f32(select(-1, 3, vertex == 1)), f32(select(-1, 3, vertex == 2)));
  return Corner(vec4f(screen, 1.0, 1.0), screen);
}

// log(1 + f) as 2 atanh(f / (2 + f)), by a minimax fit.
fn nearOne(f: f32) -> f32 {
  let s = f / (2.0 + f);
  let z = s * s;
  return s * (2.0 + z * (0.66666776 + z * (0.39977497 + z * 0.2987307)));
}

fn log_(x: f32) -> f32 {
  let near = nearOne(x - 1.0);
  let far = log(x);
  return select(far, near, abs(x - 1.0) < 0.29);
}

// A GPU's own loses accuracy in proportion to the argument, and may lose a NaN.
fn isBeyondOwnExp(x: f32) -> bool {
  return (bitcast<i32>(x) & 0x7fffffff) > 1090519040;
}

// For an exponent from -126 to 127.
fn powerOfTwo(exponent: i32) -> f32 {
  return bitcast<f32>((exponent + 127) << 23u);
}

// e^x * 2^scale, which overflows only if that product does.
fn scaledExp(x: f32, scale: i32) -> f32 {
  let bounded = clamp(x, -110.0, 110.0);
  let k = round(bounded * 1.442695);
  let rest = bitcast<f32>(min(bitcast<u32>(bounded - k * 0.69311523), 0xfffffffeu)) - k * 3.1946183e-5;
  let exponent = i32(k) + scale;
  let half_ = bitcast<i32>(exp(bitcast<f32>(min(bitcast<u32>(rest), 0xfffffffeu))))
    + ((exponent >> 1u) << 23u);
  let result = bitcast<f32>(half_) * powerOfTwo(exponent - (exponent >> 1u));
  return select(result, x, (bitcast<i32>(x) & 0x7fffffff) > 2139095040);
}

fn exp_(x: f32) -> f32 {
  var result = exp(x);
  if isBeyondOwnExp(x) {
    result = scaledExp(x, 0);
  }
  return result;
}

fn anyPower(x: f32, y: f32) -> f32 {
  let whole = y == floor(y);
  if whole && abs(y) <= 128.0 {
    let n = i32(abs(y));
    let x2 = x * x;
    let x4 = x2 * x2;
    let x8 = x4 * x4;
    let x16 = x8 * x8;
    let x32 = x16 * x16;
    let x64 = x32 * x32;
    let power = select(1.0, x, (n & 1) != 0) * select(1.0, x2, (n & 2) != 0) * select(1.0, x4, (n & 4) != 0) * select(1.0, x8, (n & 8) != 0) * select(1.0, x16, (n & 16) != 0) * select(1.0, x32, (n & 32) != 0) * select(select(1.0, x64 * x64, n == 128), x64, (n & 64) != 0);
    if y >= 0.0 || abs(power) >= 1.1754944e-38 {
      return select(power, 1.0 / power, y < 0.0);
    }
  }
  let atZero = select(bitcast<f32>(atRunTime(0x7f800000u)), 0.0, asWritten(y) > 0.0);
  let sign = select(0, i32(-2147483648), whole && !(y * 0.5 == floor(y * 0.5)));
  var raised = pow(abs(x), y);
  if (bitcast<i32>(y) & 0x7fffffff) > 1090519040 {
    raised = exp_(y * log_(abs(x)));
  }
  let size = bitcast<i32>(x) & 0x7fffffff;
  let magnitude = bitcast<i32>(select(atZero, raised, !(x == 0.0)));
  let signed_ = bitcast<f32>(magnitude | (bitcast<i32>(x) & sign));
  let undefined = max(size, bitcast<i32>(y) & 0x7fffffff) > 2139095040
    || (x < 0.0 && size < 2139095040 && !whole);
  return select(signed_, bitcast<f32>(atRunTime(0x7fc00000u)), undefined);
}

fn pow_(x: f32, y: f32) -> f32 {
  let broken = !(y == floor(y)) && (bitcast<i32>(y) & 0x7fffffff) <= 1090519040;
  let positive = u32(bitcast<i32>(x) - 8388608) < 0x7f000000u;
  if positive && broken {
    return pow(x, y);
  } else {
    return anyPower(x, y);
  }
}

// Takes the steps until the orbit escaped, with a fraction that hides the bands.
fn colour(steps: f32) -> vec4f {
  return vec4f(cos(vec3f(0.0, 0.7, 1.3) + 0.3 * steps) * 0.5 + 0.5, 1.0);
}

fn numberOfLeadingZeros(x: i32) -> i32 {
  return countLeadingZeros(x);
}

// The bits of an unsigned word times 2^(exponent - 1023).
fn scaledWord(word: i32, exponent: i32) -> vec2i {
  let shift = numberOfLeadingZeros(word);
  let top = word << u32(shift);
  return select(
    vec2i(top << 21u, i32(u32(top) >> 11u) + ((exponent + 30 - shift) << 20u)),
    vec2i(0, 0),
    word == 0
  );
}

// Word by word, since SwiftShader folds this and the next two wrongly on some zero vectors.
fn or(a: vec2i, b: vec2i) -> vec2i {
  return vec2i(a.x | b.x, a.y | b.y);
}

fn signed_(sign: i32, magnitude: vec2i) -> vec2i {
  return or(magnitude, vec2i(0, sign));
}

fn toDouble(x: f32) -> vec2i {
  let size = bitcast<i32>(x) & 0x7fffffff;
  var result = vec2i(size << 29u, (size >> 3u) + select(939524096, 1879048192, size >= 2139095040));
  result = select(result, scaledWord(size, 874), size < 8388608);
  return signed_(bitcast<i32>(x) & i32(-2147483648), result);
}

fn bits(x: vec2i) -> vec2i {
  return x;
}

// The bits without the sign, which order magnitudes, with NaN above infinity.
fn magnitude(x: vec2i) -> vec2i {
  return bits(x) & vec2i(-1, 2147483647);
}

fn less(a: vec2i, b: vec2i) -> bool {
  return select(a.y < b.y, u32(a.x) < u32(b.x), a.y == b.y);
}

// The sign bit, where an int has it.
fn sign_(x: vec2i) -> i32 {
  return bits(x).y & i32(-2147483648);
}

// The biased exponent, which for a subnormal is that of the least normal number.
fn exponent(magnitude: vec2i) -> i32 {
  return max(magnitude.y >> 20u, 1);
}

// The fraction, with the implicit bit 52 of a normal number.
fn significand(magnitude: vec2i) -> vec2i {
  return vec2i(magnitude.x, min(magnitude.y, (magnitude.y & 0xfffff) | 0x100000));
}

fn shiftLeft(a: vec2i, count: i32) -> vec2i {
  let moved = a.x << u32(count);
  return select(
    vec2i(moved, (a.y << u32(count)) | i32((u32(a.x) >> 1u) >> u32(~count))),
    vec2i(0, moved),
    (count & 32) != 0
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

fn equal_(a: vec2i, b: vec2i) -> bool {
  return (a.x == b.x) & (a.y == b.y);
}

fn notEqual_(a: vec2i, b: vec2i) -> bool {
  return !equal_(a, b);
}

// Shifts a natural number right, and sets bit 0 if any bit that was set is lost.
fn shiftSticky(x: vec2i, count: i32) -> vec2i {
  let bounded = min(count, 63);
  let kept = shiftRightUnsigned(x, bounded);
  return or(kept, vec2i(select(0, 1, notEqual_(shiftLeft(kept, bounded), x)), 0));
}

fn negate(a: vec2i) -> vec2i {
  return vec2i(-a.x, select(~a.y, -a.y, a.x == 0));
}

fn add(a: vec2i, b: vec2i) -> vec2i {
  let sum = a.x + b.x;
  return vec2i(sum, a.y + b.y + select(0, 1, u32(sum) < u32(a.x)));
}

fn numberOfLeadingZeros_1(x: vec2i) -> i32 {
  return countLeadingZeros(x.y) + select(0, countLeadingZeros(x.x), x.y == 0);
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

fn add_1(a: vec2i, b: vec2i) -> vec2i {
  let swap = less(magnitude(a), magnitude(b));
  let larger = select(magnitude(a), magnitude(b), swap);
  let smaller = select(magnitude(b), magnitude(a), swap);
  let opposite = sign_(a) != sign_(b);
  let exponent_1 = exponent(larger);
  let first = shiftLeft(significand(larger), 9);
  let second = shiftSticky(shiftLeft(significand(smaller), 9), exponent_1 - exponent(smaller));
  let sum = add(first, select(second, negate(second), opposite));
  let shift = min(numberOfLeadingZeros_1(sum) - 1, exponent_1);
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

fn xor(a: vec2i, b: vec2i) -> vec2i {
  return vec2i(a.x ^ b.x, a.y ^ b.y);
}

fn negate_1(a: vec2i) -> vec2i {
  return xor(bits(a), vec2i(0, -2147483648));
}

fn subtract(a: vec2i, b: vec2i) -> vec2i {
  return add_1(a, negate_1(b));
}

fn unpack(magnitude: vec2i) -> Unpacked {
  var significand_1 = significand(magnitude);
  var exponent_1 = exponent(magnitude);
  let taken = magnitude.y < 1048576;
  let shift = numberOfLeadingZeros_1(significand_1) - 11;
  significand_1 = select(significand_1, shiftLeft(significand_1, shift), taken);
  exponent_1 = select(exponent_1, exponent_1 - shift, taken);
  return Unpacked(significand_1, exponent_1);
}

// The high word of the unsigned product.
fn productHigh(a: i32, b: i32) -> i32 {
  let middle = i32(u32(a) >> 16u) * (b & 0xffff) + i32(u32((a & 0xffff) * (b & 0xffff)) >> 16u);
  let other = (a & 0xffff) * i32(u32(b) >> 16u) + (middle & 0xffff);
  return i32(u32(a) >> 16u) * i32(u32(b) >> 16u) + i32(u32(middle) >> 16u) + i32(u32(other) >> 16u);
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

// The same, for a leading bit at 62 and an exponent that may be below 1.
fn roundAny(significand: vec2i, exponent: i32) -> vec2i {
  var aligned = significand;
  aligned = select(aligned, shiftSticky(significand, 1 - exponent), exponent < 1);
  return round_(aligned, max(exponent, 1));
}

fn isNaN(x: vec2i) -> bool {
  return less(INFINITY_BITS, magnitude(x));
}

fn multiply(a: vec2i, b: vec2i) -> vec2i {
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

fn toFloat(x: vec2i) -> f32 {
  let exponent_1 = exponent(magnitude(x)) - 896;
  let kept = shiftSticky(significand(magnitude(x)), 22 + max(1 - exponent_1, 0)).x;
  let rounded = i32(u32(kept + 63 + ((kept >> 7u) & 1)) >> 7u) + (max(exponent_1 - 1, 0) << 23u);
  let beyond = select(2139095040, 2143289344, less(INFINITY_BITS, magnitude(x)));
  return bitcast<f32>(sign_(x) | select(rounded, beyond, exponent_1 >= 255));
}

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> Corner {
  let index = i32(vertex_index);
  return Corner_of(index);
}

@fragment
fn fragment(in_: Corner) -> @location(0) vec4f {
  let offset = in_.screen * params.resolution * (1.5 * pow_(10.0, -params.depth) / params.resolution.y);
  let cx = add_1(params.real, toDouble(offset.x));
  let cy = add_1(params.imaginary, toDouble(offset.y));
  var x = vec2i(0, 0);
  var y = vec2i(0, 0);
  for (var step = 0; step < STEPS; step++) {
    let next = add_1(multiply(add_1(x, y), subtract(x, y)), cx);
    y = add_1(multiply(add_1(x, x), y), cy);
    x = next;
    let size = length(vec2f(toFloat(x), toFloat(y)));
    if size > 64.0 {
      return colour(f32(step) - log2(log2(size)));
    }
  }
  return vec4f(0.0, 0.0, 0.0, 1.0);
}
