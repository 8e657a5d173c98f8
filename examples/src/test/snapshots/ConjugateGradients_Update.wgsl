struct Params {
  factor: vec2i,
  count: i32,
  origin: i32,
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

@group(0) @binding(0) var<storage, read_write> x: array<vec2i>;
@group(0) @binding(1) var<storage, read_write> r: array<vec2i>;
@group(0) @binding(2) var<storage, read_write> p: array<vec2i>;
@group(0) @binding(3) var<storage, read> q: array<vec2i>;
@group(0) @binding(4) var<storage, read_write> dots: array<array<atomic<i32>, 2>>;
@group(0) @binding(5) var<uniform> params: Params;
@group(0) @binding(6) var<storage, read_write> scratch: array<atomic<i32>>;

const INFINITY_BITS: vec2i = vec2i(0, 2146435072);
const NAN_BITS: vec2i = vec2i(0, 2146959360);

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

// Word by word, since SwiftShader folds this and the next two wrongly on some zero vectors.
fn or(a: vec2i, b: vec2i) -> vec2i {
  return vec2i(a.x | b.x, a.y | b.y);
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

fn numberOfLeadingZeros(x: vec2i) -> i32 {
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

fn signed_(sign: i32, magnitude: vec2i) -> vec2i {
  return or(magnitude, vec2i(0, sign));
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

fn dots_add(amount: vec2i) {
  let zero = atomicLoad(&scratch[0]);
  var carried = amount;
  var offer = -786432;
  var found = -786432;
  while (found & -262144) == -786432 {
    found = atomicExchange(&dots[1][1], offer);
    if ((found & -262144) == -786432) & (found != -786432) {
      let cell = found & 0x3ffff;
      let low = atomicOr(&scratch[cell * 4 + 1], found & zero);
      let high = atomicOr(&scratch[cell * 4 + 2], found & zero);
      _ = atomicAnd(&scratch[cell * 4 + 0], (low | high) & zero);
      carried = add_1(carried, vec2i(low, high));
    }
    if offer != -786432 {
      if found == -786432 {
        return;
      }
      offer = -786432;
    } else if (found & -262144) == -786432 {
      var cell = 0;
      let first = (0i * 162013) & 0x3ffff;
      while cell == 0 {
        let ticket = atomicAdd(&scratch[first * 4 + 3], 1);
        let tried = max((first + ticket) & 0x3ffff, 1);
        let used = atomicExchange(&scratch[tried * 4 + 0], 1);
        cell = select(0, tried, used == 0);
      }
      let stored = atomicExchange(&scratch[cell * 4 + 1], carried.x);
      let stored_1 = atomicExchange(&scratch[cell * 4 + 2], carried.y);
      offer = -786432 | cell | ((stored | stored_1) & zero);
      carried = vec2i(0, i32(-2147483648));
    }
  }
  let low = atomicOr(&dots[1][0], found & zero);
  carried = add_1(vec2i(low, found), carried);
  while true {
    let stored = atomicExchange(&dots[1][0], carried.x);
    let released = atomicCompareExchangeWeak(&dots[1][1], -786432 | (stored & zero), select(carried.y, 2146959360, (carried.y & -262144) == -786432)).exchanged;
    if released {
      return;
    }
    let found_1 = atomicExchange(&dots[1][1], -786432);
    if ((found_1 & -262144) == -786432) & (found_1 != -786432) {
      let cell = found_1 & 0x3ffff;
      let low_1 = atomicOr(&scratch[cell * 4 + 1], found_1 & zero);
      let high = atomicOr(&scratch[cell * 4 + 2], found_1 & zero);
      _ = atomicAnd(&scratch[cell * 4 + 0], (low_1 | high) & zero);
      carried = add_1(carried, vec2i(low_1, high));
    }
  }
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

fn xor(a: vec2i, b: vec2i) -> vec2i {
  return vec2i(a.x ^ b.x, a.y ^ b.y);
}

fn negate_1(a: vec2i) -> vec2i {
  return xor(bits(a), vec2i(0, -2147483648));
}

fn subtract(a: vec2i, b: vec2i) -> vec2i {
  return add_1(a, negate_1(b));
}

@compute @workgroup_size(64)
fn descend(@builtin(global_invocation_id) id: vec3u) {
  let i = params.origin + i32(id.x);
  if i >= params.count {
    return;
  }
  x[i] = add_1(x[i], multiply(params.factor, p[i]));
  r[i] = subtract(r[i], multiply(params.factor, q[i]));
  dots_add(multiply(r[i], r[i]));
}

@compute @workgroup_size(64)
fn turn(@builtin(global_invocation_id) id: vec3u) {
  let i = params.origin + i32(id.x);
  if i >= params.count {
    return;
  }
  p[i] = add_1(r[i], multiply(params.factor, p[i]));
}
