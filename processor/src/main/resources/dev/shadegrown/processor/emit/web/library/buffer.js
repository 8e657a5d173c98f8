import { checkCount, isA, mismatch } from "./errors.js";

/** What is known of the buffers made here: their codec, length, context and count of writes. */
export const madeBuffers = new WeakMap();

const roundUp = (size, unit) => Math.ceil(size / unit) * unit;

/** How many elements of a codec's last array fit in so many bytes. */
export function lengthIn(codec, bytes) {
  return codec.tailStride && Math.max(0, Math.floor((bytes - codec.size) / codec.tailStride));
}

/** A GPUBuffer or a WebGLBuffer with room for one value, whose last array has `length` elements. */
export function createBuffer(context, codec, length, forIndices = false) {
  const webgl = isA(context, "WebGL2RenderingContext");
  if (!webgl && !isA(context, "GPUDevice")) {
    throw mismatch("The first argument", "a GPUDevice or a WebGL2RenderingContext", context);
  }
  const size = codec.size + length * codec.tailStride;
  // Uniform blocks come in units of 16. An array gets no more than it must, or it would be longer.
  const padded = Math.max(
    roundUp(size, codec.tailStride ? 4 : 16),
    length > 0 ? codec.leastSize : 0,
  );
  const buffer = webgl
    ? allocateInGl(context, padded, forIndices)
    : allocateOnDevice(context, padded, codec.name);
  const made = { codec, length, context, size: padded, writes: 0 };
  madeBuffers.set(buffer, made);
  return Object.assign(buffer, {
    holds: codec.name,
    length,
    write(value, first = 0) {
      const offset = checkCount("The first index", first) * codec.tailStride;
      const bytes = bytesAt(codec, value, first, size);
      made.writes++;
      if (webgl) {
        context.bindBuffer(context.COPY_WRITE_BUFFER, buffer);
        context.bufferSubData(context.COPY_WRITE_BUFFER, offset, bytes);
      } else {
        context.queue.writeBuffer(buffer, offset, inWords(codec, bytes, offset, size));
      }
      return buffer;
    },
    async read() {
      const bytes = webgl
        ? readFromGl(context, buffer, 0, padded)
        : await readFromDevice(context, buffer);
      return codec.get(new DataView(bytes, 0, size), 0);
    },
  });
}

function allocateOnDevice(device, size, label) {
  if (size > device.limits.maxBufferSize) {
    throw new RangeError(
      `This ${label} takes ${size} bytes, and the device's maxBufferSize is ${device.limits.maxBufferSize}; ` +
        "split it, or raise that limit in requestDevice",
    );
  }
  const { UNIFORM, STORAGE, VERTEX, INDEX, INDIRECT, COPY_SRC, COPY_DST } = GPUBufferUsage;
  return device.createBuffer({
    label,
    size,
    usage: UNIFORM | STORAGE | VERTEX | INDEX | INDIRECT | COPY_SRC | COPY_DST,
  });
}

function allocateInGl(gl, size, forIndices) {
  const buffer = gl.createBuffer();
  if (forIndices) {
    // WebGL lets a buffer hold indices only if this is the first thing that it is bound as.
    const bound = gl.getParameter(gl.ELEMENT_ARRAY_BUFFER_BINDING);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffer);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, bound);
  }
  gl.bindBuffer(gl.COPY_WRITE_BUFFER, buffer);
  gl.bufferData(gl.COPY_WRITE_BUFFER, size, gl.DYNAMIC_DRAW);
  return buffer;
}

function bytesAt(codec, value, first, room) {
  if (first > 0 && (codec.size > 0 || !codec.tailStride)) {
    throw new RangeError(`A buffer of ${codec.name} is written whole; leave out the index`);
  }
  const { element } = codec;
  const ready =
    element?.TypedArray &&
    value instanceof element.TypedArray &&
    value.BYTES_PER_ELEMENT === element.size;
  const bytes =
    ready && codec.tailStride === element.size
      ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
      : new Uint8Array(value instanceof ArrayBuffer ? value : codec.encode(value));
  if (first * codec.tailStride + bytes.length > room) {
    const [given, had] = codec.tailStride
      ? [`${lengthIn(codec, bytes.length)} elements at index ${first}`, lengthIn(codec, room)]
      : [`${bytes.length} bytes`, room];
    throw new RangeError(
      `${given} do not fit in this buffer of ${codec.name}, which has ${had}; make a larger one`,
    );
  }
  return bytes;
}

/** WebGPU writes four bytes at a time; only the end of a buffer may be padded for that. */
function inWords(codec, bytes, offset, size) {
  if (offset % 4 === 0 && bytes.length % 4 === 0) return bytes;
  if (offset % 4 !== 0 || offset + bytes.length !== size) {
    throw new RangeError(
      `A write to ${codec.name} must start and end on a multiple of 4 bytes, or reach the end`,
    );
  }
  const padded = new Uint8Array(roundUp(bytes.length, 4));
  padded.set(bytes);
  return padded;
}

async function readFromDevice(device, buffer) {
  const staging = device.createBuffer({
    size: buffer.size,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  try {
    device.pushErrorScope("validation");
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(buffer, 0, staging, 0, buffer.size);
    device.queue.submit([encoder.finish()]);
    // A copy that failed would read as zeros.
    const [error] = await Promise.all([device.popErrorScope(), staging.mapAsync(GPUMapMode.READ)]);
    if (error) throw new Error(`This buffer of ${buffer.holds} cannot be read: ${error.message}`);
    return staging.getMappedRange().slice(0);
  } finally {
    staging.destroy();
  }
}

export function readFromGl(gl, buffer, offset, size) {
  const bytes = new Uint8Array(size);
  gl.bindBuffer(gl.COPY_READ_BUFFER, buffer);
  gl.getBufferSubData(gl.COPY_READ_BUFFER, offset, bytes);
  return bytes.buffer;
}

/**
 * Checks what is given for a buffer, and returns the part of it that is meant. Wrapping a buffer
 * as `{ buffer }` waives the check of its type. `stride` is that of a dynamic offset.
 */
export function bufferRange(context, what, codec, value, stride) {
  const webgl = isA(context, "WebGL2RenderingContext");
  const kind = webgl ? "WebGLBuffer" : "GPUBuffer";
  const given = isA(value, kind) ? { buffer: value } : value;
  if (!isA(given?.buffer, kind)) {
    const error = mismatch(what, `a ${kind} of ${codec.name}`, value);
    error.message += "; make one with createBuffer, from the module's `buffers`";
    throw error;
  }
  const { buffer, offset = 0, index = 0 } = given;
  const made = madeBuffers.get(buffer);
  if (made && made.context !== context)
    throw new TypeError(`${what} belongs to another device or context`);
  if (made && (buffer === value || stride) && made.codec.signature !== codec.signature) {
    const other =
      made.codec.name === codec.name ? `${codec.name} in another layout` : made.codec.name;
    throw new TypeError(
      `${what} takes a buffer of ${codec.name}, but this one holds ${other}; make it from the module's \`buffers\``,
    );
  }
  if (codec.tableBinding !== undefined && !(made && buffer === value)) {
    throw mismatch(what, `a whole buffer of ${codec.name}, from the module's \`buffers\``, value);
  }
  const all = made?.size ?? (webgl ? sizeInGl(context, buffer) : buffer.size);
  const size = checkCount(
    `The size of ${what}`,
    given.size ?? Math.max(0, all - checkCount(`The offset of ${what}`, offset)),
  );
  if (offset + size > all)
    throw new RangeError(`${what} ends at byte ${offset + size} of a buffer of ${all}`);
  const length = made && buffer === value ? made.length : lengthIn(codec, size);
  if ("index" in given && !stride)
    throw new TypeError(`${what} has no dynamic offset; leave out its index`);
  if (stride && checkCount(`The index of ${what}`, index) >= Math.ceil(size / stride)) {
    throw new RangeError(
      `The index of ${what} is ${index}, but its buffer has ${Math.ceil(size / stride)} elements`,
    );
  }
  return { buffer, offset, size, length, dynamicOffset: index * (stride ?? 0), table: made?.table };
}

function sizeInGl(gl, buffer) {
  gl.bindBuffer(gl.COPY_READ_BUFFER, buffer);
  return gl.getBufferParameter(gl.COPY_READ_BUFFER, gl.BUFFER_SIZE);
}
