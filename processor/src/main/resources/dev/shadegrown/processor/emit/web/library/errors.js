/** Says what a value is, for a message. */
export function describe(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const kind = Array.isArray(value) ? "array" : (value.constructor?.name ?? "Object");
  const noun = `${/^[aeio]/i.test(kind) ? "an" : "a"} ${kind === "Object" ? "object" : kind}`;
  return Array.isArray(value) || ArrayBuffer.isView(value) ? `${noun} of ${value.length}` : noun;
}

export function mismatch(what, wanted, value) {
  return new TypeError(`${what} must be ${wanted}, not ${describe(value)}`);
}

export function checkCount(what, value) {
  if ((value | 0) !== value || value < 0) {
    throw mismatch(what, "a whole number from 0 to 2147483647", value);
  }
  return value;
}

export function checkKeys(owner, noun, given, known) {
  if (typeof given !== "object" || given === null) {
    throw mismatch(`The ${noun}s of ${owner}`, `an object with ${known.join(", ")}`, given);
  }
  for (const key of Object.keys(given)) {
    if (!known.includes(key)) {
      throw new TypeError(`${owner} has no ${noun} "${key}"; it has ${known.join(", ") || "none"}`);
    }
  }
}

/** Whether a value is of a browser class that this browser may lack. */
export function isA(value, className) {
  return className in globalThis && value instanceof globalThis[className];
}
