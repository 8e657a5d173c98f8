import { createBuffer, lengthIn } from "./buffer.js";
import { checkCount, mismatch } from "./errors.js";

/**
 * Turns values of one type into the bytes that a shader reads, and back.
 *
 * `put(view, at, value, what)` and `get(view, at)` do the work; `what` names the value in errors.
 * A type that ends in an array of any length has a `tailStride`, and `size` is where that array
 * starts; its buffer may have to be padded to `leastSize`. Types with the same `signature` have the same bytes.
 */
export class Codec {
  constructor(parts) {
    this.name = parts.name;
    this.signature = parts.signature ?? parts.name;
    this.size = parts.size;
    this.stride = parts.stride ?? parts.size;
    this.tailStride = parts.tailStride ?? 0;
    this.tailLength = parts.tailLength ?? (() => 0);
    this.leastSize = parts.leastSize ?? 0;
    this.offsets = parts.offsets;
    this.element = parts.element;
    this.TypedArray = parts.TypedArray;
    this.put = parts.put;
    this.get = parts.get;
  }

  get array() {
    return array(this, this.stride);
  }

  sizeOf(value) {
    return this.size + this.tailStride * this.tailLength(value, this.name);
  }

  encode(value) {
    const bytes = new ArrayBuffer(this.sizeOf(value));
    this.put(new DataView(bytes), 0, value, this.name);
    return bytes;
  }

  write(target, value, byteOffset = 0) {
    this.put(
      viewWithRoom(this, target, byteOffset, this.sizeOf(value)),
      byteOffset,
      value,
      this.name,
    );
  }

  read(source, byteOffset = 0) {
    return this.get(viewWithRoom(this, source, byteOffset, this.size), byteOffset);
  }

  createBuffer(context, value) {
    const length =
      value instanceof ArrayBuffer
        ? lengthIn(this, value.byteLength)
        : this.tailLength(value, this.name);
    return createBuffer(context, this, length).write(value);
  }

  zeroBuffer(context, length) {
    const count = this.tailStride ? checkCount(`The length of ${this.name}`, length) : 0;
    return createBuffer(context, this, count);
  }
}

function viewWithRoom(codec, bytes, at, needed) {
  let view = bytes;
  if (!ArrayBuffer.isView(bytes)) {
    if (bytes?.byteLength === undefined)
      throw mismatch("The bytes", "an ArrayBuffer or a view of one", bytes);
    view = new DataView(bytes);
  } else if (!(bytes instanceof DataView)) {
    view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }
  if (checkCount("byteOffset", at) + needed > view.byteLength) {
    throw new RangeError(
      `${codec.name} takes ${needed} bytes at offset ${at}, but there are ${view.byteLength} in all`,
    );
  }
  return view;
}

/** Wraps the code that a module has for one struct. `tail` is its last member, if that has no fixed length. */
export function struct({ put, tail, ...parts }) {
  const checked = (value, what) => {
    if (typeof value !== "object" || value === null) {
      throw mismatch(what, `an object with ${Object.keys(parts.offsets).join(", ")}`, value);
    }
    return value;
  };
  const last = Object.keys(parts.offsets).at(-1);
  return new Codec({
    ...parts,
    tailStride: tail?.tailStride,
    tailLength:
      tail &&
      ((value, what) => tail.tailLength(checked(value, what)[last], `${parts.name}.${last}`)),
    put: (view, at, value, what) => put(view, at, checked(value, what)),
  });
}

/** A sealed interface, whose values are `{ kind, value }`. A case with no data has no `codec`. */
export function union({ cases, ...parts }) {
  const kinds = cases.map((each) => each.kind);
  return new Codec({
    ...parts,
    put(view, at, given, what) {
      const tag = kinds.indexOf(given?.kind);
      if (tag < 0) throw mismatch(`The kind of ${what}`, `one of ${kinds.join(", ")}`, given?.kind);
      const { kind, offset, codec } = cases[tag];
      view.setInt32(at, tag, true);
      codec?.put(view, at + offset, given.value, `the value of a ${kind}`);
    },
    get(view, at) {
      const tag = view.getInt32(at, true);
      if (!cases[tag]) throw new RangeError(`${tag} is no tag of ${parts.name}`);
      const { kind, offset, codec } = cases[tag];
      return codec ? { kind, value: codec.get(view, at + offset) } : { kind };
    },
  });
}

function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

export function vector(scalar, count) {
  const { put, get, size } = scalar;
  const suffix = { f32: "f", f16: "h", i32: "i", u32: "u" }[scalar.name];
  return new Codec({
    name: suffix ? `vec${count}${suffix}` : `vec${count}<${scalar.name}>`,
    size: count * size,
    element: scalar,
    put(view, at, value, what) {
      if (typeof value !== "object" || value?.length !== count) {
        throw mismatch(
          what,
          `an array of ${count} ${scalar.name === "bool" ? "booleans" : "numbers"}`,
          value,
        );
      }
      put(view, at, value[0], what);
      put(view, at + size, value[1], what);
      if (count > 2) put(view, at + 2 * size, value[2], what);
      if (count > 3) put(view, at + 3 * size, value[3], what);
    },
    get(view, at) {
      const x = get(view, at);
      const y = get(view, at + size);
      if (count === 2) return [x, y];
      const z = get(view, at + 2 * size);
      return count === 3 ? [x, y, z] : [x, y, z, get(view, at + 3 * size)];
    },
  });
}

/** Column after column. Some libraries pad columns of three numbers to four, which is taken too. */
export function matrix(columns, rows, stride) {
  return new Codec({
    name: `mat${columns}x${rows}f`,
    signature: `mat${columns}x${rows}f/${stride}`,
    size: (columns - 1) * stride + rows * 4,
    put(view, at, value, what) {
      const step = isList(value) && value.length / columns;
      if (step !== rows && !(rows === 3 && step === 4)) {
        throw mismatch(what, `an array of ${columns * rows} numbers, column after column`, value);
      }
      for (let column = 0; column < columns; column++) {
        for (let row = 0; row < rows; row++) {
          const number = value[column * step + row];
          if (typeof number !== "number")
            throw mismatch(`Each part of ${what}`, "a number", number);
          view.setFloat32(at + column * stride + row * 4, number, true);
        }
      }
    },
    get(view, at) {
      const numbers = [];
      for (let column = 0; column < columns; column++) {
        for (let row = 0; row < rows; row++) {
          numbers.push(view.getFloat32(at + column * stride + row * 4, true));
        }
      }
      return numbers;
    },
  });
}

/** With no `length`, the array has as many elements as it is given. */
export function array(element, stride, length) {
  const { put, get, TypedArray } = element;
  // Vectors may come as one flat typed array.
  const width =
    element.name.startsWith("vec") && element.element ? element.size / element.element.size : 0;
  const isFlat = (value) => width > 0 && ArrayBuffer.isView(value);
  const count = (value, what) => {
    if (!isList(value)) throw mismatch(what, `an array of ${element.name}`, value);
    const given = isFlat(value) ? value.length / width : value.length;
    if (given % 1 !== 0) throw mismatch(what, `${width} numbers for each element`, value);
    if (given !== (length ?? given))
      throw mismatch(what, `an array of ${length} ${element.name}`, value);
    return given;
  };
  const dense = TypedArray?.BYTES_PER_ELEMENT === stride && element.size === stride;
  return new Codec({
    name: `${element.name}[]`,
    signature: `${element.signature}[${stride}]`,
    size: (length ?? 0) * stride,
    tailStride: length === undefined ? stride : 0,
    tailLength: length === undefined ? count : undefined,
    element,
    put(view, at, value, what) {
      const given = count(value, what);
      if (dense && sameBits(value, TypedArray)) {
        const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
        new Uint8Array(view.buffer, view.byteOffset + at, bytes.length).set(bytes);
        return;
      }
      let i = 0;
      try {
        if (isFlat(value)) {
          putFlat(element.element, width, view, at, stride, value, what);
        } else {
          for (; i < given; i++) put(view, at + i * stride, value[i], "the element");
        }
      } catch (error) {
        if (!isFlat(value)) error.message = `${what}, at index ${i}: ${error.message}`;
        throw error;
      }
    },
    get(view, at) {
      const stored = length ?? Math.floor((view.byteLength - at) / stride);
      const values = new (TypedArray ?? Array)(stored);
      if (dense) {
        new Uint8Array(values.buffer).set(
          new Uint8Array(view.buffer, view.byteOffset + at, stored * stride),
        );
      } else {
        for (let i = 0; i < stored; i++) values[i] = get(view, at + i * stride);
      }
      return values;
    },
  });
}

function putFlat({ put, size }, width, view, at, stride, numbers, what) {
  for (let i = 0; i < numbers.length; i += width, at += stride) {
    for (let part = 0; part < width; part++) put(view, at + part * size, numbers[i + part], what);
  }
}

/** Bytes are bytes, whether the array calls them signed or not. */
function sameBits(value, TypedArray) {
  return value instanceof TypedArray || (TypedArray === Int8Array && value.BYTES_PER_ELEMENT === 1);
}
