import { createBuffer, madeBuffers } from "./buffer.js";
import { array } from "./codec.js";
import { checkCount, mismatch } from "./errors.js";
import { i32 } from "./scalars.js";

/**
 * Makes buffers for an array of arrays. `flat` is the codec of its innermost rows, which lie one
 * after another. A second buffer, bound at `tableBinding`, says where each row starts.
 */
export function rows(flat, depth, tableBinding) {
  const name = flat.name + "[]".repeat(depth - 1);
  const codec = {
    name,
    signature: `${flat.signature} in ${depth} dimensions`,
    tableBinding,
    createBuffer: (context, value) =>
      createRows(context, codec, flat, shapeOf(flat, depth, value, name)).write(value),
    zeroBuffer(context, ...lengths) {
      const rectangle = (level) => {
        const length = checkCount(`Length ${level + 1} of ${name}`, lengths[level]);
        return level === depth - 1 ? length : Array(length).fill(rectangle(level + 1));
      };
      return createRows(context, codec, flat, { depth, lengths: rectangle(0) });
    },
  };
  return codec;
}

/** A value's `lengths` are the value with each innermost row replaced by its length. */
function shapeOf(flat, depth, value, name) {
  const measure = (part, level, what) => {
    if (level === depth) return flat.tailLength(part, what);
    if (!Array.isArray(part)) throw mismatch(what, "an array of rows", part);
    return Array.from(part, (row, i) => measure(row, level + 1, `${what}, row ${i}`));
  };
  return { depth, lengths: measure(value, 1, name) };
}

/** The table that the shader reads: the length, and then each level's starts and its end. */
function tableOf({ depth, lengths }) {
  const table = [lengths.length];
  for (let level = 2, parts = lengths; level <= depth; level++, parts = parts.flat()) {
    let start = level === depth ? 0 : table.length + parts.length + 1;
    for (const part of parts) {
      table.push(start);
      start += level === depth ? part : part.length;
    }
    table.push(start);
  }
  return table;
}

const elementsIn = (lengths) => lengths.flat(Infinity).reduce((sum, length) => sum + length, 0);

function createRows(context, codec, flat, shape) {
  const { depth, lengths } = shape;
  // WebGPU binds no empty buffer.
  const buffer = createBuffer(context, flat, Math.max(1, elementsIn(lengths)));
  const table = array(i32, 4).createBuffer(context, tableOf(shape));
  const { size, length } = madeBuffers.get(table);
  Object.assign(madeBuffers.get(buffer), {
    codec,
    table: { buffer: table, offset: 0, size, length },
  });
  const { write, read } = buffer;
  return Object.assign(buffer, {
    holds: codec.name,
    length: lengths.length,
    write(value, first = 0) {
      const given = shapeOf(flat, depth, value, codec.name).lengths;
      const had = lengths.slice(checkCount("The first index", first), first + given.length);
      if (JSON.stringify(given) !== JSON.stringify(had)) {
        throw new RangeError(
          `The rows of a buffer of ${codec.name} keep their number and lengths; make a new one`,
        );
      }
      const view = new DataView(new ArrayBuffer(elementsIn(given) * flat.tailStride));
      let at = 0;
      for (const row of value.flat(depth - 2)) {
        flat.put(view, at, row, `A row of ${codec.name}`);
        at += flat.tailLength(row) * flat.tailStride;
      }
      return at > 0 ? write(view.buffer, elementsIn(lengths.slice(0, first))) : buffer;
    },
    async read() {
      const all = await read();
      let at = 0;
      const cut = (part) => (Array.isArray(part) ? part.map(cut) : all.slice(at, (at += part)));
      return cut(lengths);
    },
  });
}
