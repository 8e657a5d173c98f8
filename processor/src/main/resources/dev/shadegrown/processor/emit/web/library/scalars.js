import { Codec } from "./codec.js";
import { mismatch } from "./errors.js";

function float(value, what) {
  if (typeof value !== "number") throw mismatch(what, "a number", value);
  return value;
}

function whole(value, least, most, what) {
  if (!(Number.isInteger(value) && value >= least && value <= most)) {
    throw mismatch(what, `a whole number from ${least} to ${most}`, value);
  }
  return value;
}

export const f32 = new Codec({
  name: "f32",
  size: 4,
  TypedArray: Float32Array,
  put: (view, at, value, what) => view.setFloat32(at, float(value, what), true),
  get: (view, at) => view.getFloat32(at, true),
});

export const f64 = new Codec({
  name: "f64",
  size: 8,
  TypedArray: Float64Array,
  put: (view, at, value, what) => view.setFloat64(at, float(value, what), true),
  get: (view, at) => view.getFloat64(at, true),
});

/** Takes unsigned numbers too, since that is how JavaScript writes a colour such as 0xff0000ff. */
export const i32 = new Codec({
  name: "i32",
  size: 4,
  TypedArray: Int32Array,
  put: (view, at, value, what) =>
    view.setInt32(at, whole(value, -(2 ** 31), 2 ** 32 - 1, what), true),
  get: (view, at) => view.getInt32(at, true),
});

/** Takes negative numbers too, since JavaScript's bit operators give them. */
export const u32 = new Codec({
  name: "u32",
  size: 4,
  TypedArray: Uint32Array,
  put: i32.put,
  get: (view, at) => view.getUint32(at, true),
});

export const i64 = new Codec({
  name: "i64",
  size: 8,
  TypedArray: BigInt64Array,
  put(view, at, value, what) {
    const big = Number.isSafeInteger(value) ? BigInt(value) : value;
    if (typeof big !== "bigint" || BigInt.asIntN(64, big) !== big)
      throw mismatch(what, "a 64-bit bigint", value);
    view.setBigInt64(at, big, true);
  },
  get: (view, at) => view.getBigInt64(at, true),
});

export const bool = new Codec({
  name: "bool",
  size: 4,
  put(view, at, value, what) {
    if (typeof value !== "boolean") throw mismatch(what, "true or false", value);
    view.setUint32(at, value ? 1 : 0, true);
  },
  get: (view, at) => view.getUint32(at, true) !== 0,
});

/** An integer of 8 or 16 bits, such as "i8" or "u16", stored in `size` bytes. */
export function narrow(name, size) {
  const bits = Number(name.slice(1));
  const least = name[0] === "i" ? -(2 ** (bits - 1)) : 0;
  const most = least + 2 ** bits - 1;
  return new Codec({
    name,
    signature: `${name}/${size}`,
    size,
    TypedArray: { i8: Int8Array, u8: Uint8Array, i16: Int16Array, u16: Uint16Array }[name],
    put(view, at, value, what) {
      whole(value, least, most, what);
      if (size === 1) view.setInt8(at, value);
      else if (size === 2) view.setInt16(at, value, true);
      else view.setInt32(at, value, true);
    },
    get(view, at) {
      const stored = bits === 8 ? view.getUint8(at) : view.getUint16(at, true);
      return stored > most ? stored - 2 ** bits : stored;
    },
  });
}

/** A fraction from 0 or -1 to 1, stored in an integer such as "u8" or "i16". */
export function normalized(name) {
  const bits = Number(name.slice(1));
  const stored = narrow(name, bits / 8);
  const least = name[0] === "i" ? -1 : 0;
  const scale = 2 ** (bits + least) - 1;
  return new Codec({
    name: `${least ? "s" : "u"}norm${bits}`,
    size: stored.size,
    put(view, at, value, what) {
      const fraction = Math.min(Math.max(Math.fround(float(value, what)), least), 1);
      stored.put(view, at, Math.round(Math.fround(fraction * scale)) || 0, what);
    },
    get: (view, at) => Math.max(Math.fround(stored.get(view, at) / scale), -1),
  });
}

function halfBits(number) {
  if (Number.isNaN(number)) return 0x7e00;
  const sign = number < 0 || Object.is(number, -0) ? 0x8000 : 0;
  const magnitude = Math.abs(number);
  if (magnitude >= 65520) return sign | 0x7c00;
  const exponent = 17 - Math.clz32(Math.max(1, magnitude * 2 ** 14));
  // The sum has no room for a fraction, so the addition rounds to even.
  const mantissa = magnitude * 2 ** (10 - exponent) + 2 ** 52 - 2 ** 52;
  return sign | (((exponent + 14) << 10) + mantissa);
}

function halfValue(bits) {
  const exponent = (bits >> 10) & 31;
  const mantissa = bits & 1023;
  const sign = bits & 0x8000 ? -1 : 1;
  if (exponent === 31) return mantissa ? NaN : sign * Infinity;
  return sign * (exponent ? mantissa + 1024 : mantissa * 2) * 2 ** (exponent - 25);
}

export const f16 = new Codec({
  name: "f16",
  size: 2,
  TypedArray: Float32Array,
  put: (view, at, value, what) =>
    view.setUint16(at, halfBits(Math.fround(float(value, what))), true),
  get: (view, at) => halfValue(view.getUint16(at, true)),
});

/** `values` maps each name to its number. */
export function enumeration(name, values) {
  const names = Object.keys(values);
  return new Codec({
    name,
    signature: "i32",
    size: 4,
    put(view, at, value, what) {
      if (!Number.isInteger(value) || value < 0 || value >= names.length) {
        throw mismatch(what, `one of ${names.map((each) => `${name}.${each}`).join(", ")}`, value);
      }
      view.setInt32(at, value, true);
    },
    get: i32.get,
  });
}
