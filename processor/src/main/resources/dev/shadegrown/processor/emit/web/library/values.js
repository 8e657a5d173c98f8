import { bufferRange, madeBuffers } from "./buffer.js";
import { checkCount, checkKeys, isA, mismatch } from "./errors.js";
import { u32 } from "./scalars.js";
import { array } from "./codec.js";

/** The state behind each object that a shared group's `bind` or `bindWebGL` has returned. */
export const boundGroups = new WeakMap();

export const bindingsOf = (reflection) => reflection.bindGroups.flatMap((group) => group.entries);

export const isVideo = (value) => isA(value, "HTMLVideoElement") || isA(value, "VideoFrame");

/** Routes each named value to the function that checks and takes it. */
export class Setters extends Map {
  /** The names of the textures that have a fallback. */
  nullable = new Set();

  constructor(owner) {
    super();
    this.owner = owner;
  }

  /** Takes the first values, among which all but the `optional` ones must be. */
  start(values, optional = []) {
    this.optional = optional;
    this.#take(this.#complete("", this.#byPath("", values)));
  }

  update(values) {
    this.#take(this.#byPath("", values));
  }

  #take(values) {
    values.forEach((value, name) => this.get(name)(value, `${this.owner}.${name}`));
  }

  #within = (prefix) => [...this.keys()].filter((name) => name.startsWith(prefix));

  /** Names each member of a material by its path. A material is always given whole. */
  #byPath(prefix, values, found = new Map()) {
    const refuse = () => {
      const known = this.#within(prefix).map((name) => name.slice(prefix.length).split(".")[0]);
      checkKeys(`${this.owner}.${prefix}`.slice(0, -1), "value", values, [...new Set(known)]);
    };
    if (typeof values !== "object" || values === null) refuse();
    for (const key of Object.keys(values)) {
      const name = prefix + key;
      if (this.has(name)) found.set(name, values[key]);
      else if (this.#within(`${name}.`).length === 0) refuse();
      else this.#complete(`${name}.`, this.#byPath(`${name}.`, values[key], found));
    }
    return found;
  }

  #complete(prefix, found) {
    const absent = this.#within(prefix).filter((name) => !found.has(name));
    absent.filter((name) => this.nullable.has(name)).forEach((name) => found.set(name, null));
    const missing = absent.filter((name) => !found.has(name) && !this.optional.includes(name));
    if (missing.length > 0)
      throw new TypeError(`${this.owner} needs a value for ${missing.join(", ")}`);
    return found;
  }
}

/** The bytes of a shader's plain values, with the members that the compiler added to them. */
export class Params {
  constructor(shader, setters) {
    this.binding = bindingsOf(shader.reflection).find((binding) => binding.role === "params");
    this.members = this.binding?.layout.members ?? [];
    this.view = new DataView(new ArrayBuffer(this.binding?.minBindingSize ?? 0));
    this.changed = true;
    for (const { javaName, offset } of this.members.filter((member) => member.javaName)) {
      setters.set(javaName, (value, what) => {
        this.changed = true;
        shader.codecs[javaName].put(this.view, offset, value, what);
      });
    }
  }

  /** Sets the "count" or the "origin" of an indexed entry, on as many axes as the shader has. */
  setRange(role, numbers) {
    const member = this.members.find((each) => each.role === role);
    for (let axis = 0; axis < (member.type.components ?? 1); axis++) {
      this.#setInt(member.offset + 4 * axis, numbers[axis]);
    }
  }

  /** `rangeOf` gives the buffer range of a binding, by its name in the shader's code. */
  setLengths(rangeOf) {
    for (const member of this.members) {
      if (member.role === "length")
        this.#setInt(member.offset, rangeOf(member.lengthOf)?.length ?? 0);
    }
  }

  #setInt(at, number) {
    this.changed ||= this.view.getInt32(at, true) !== number;
    this.view.setInt32(at, number, true);
  }
}

/** An override has at most 32 bits, so a double is two of them. */
function overridesOf(name, type, number) {
  if (type.type !== "f64") return { [name]: number };
  const [low, high] = new Int32Array(Float64Array.of(number).buffer);
  return { [`${name}_low`]: low, [`${name}_high`]: high };
}

/** The values of a shader's constants as numbers, by their ids or names in its code. */
export class Constants {
  numbers = {};
  key = "";

  constructor(shader, setters) {
    const scratch = new DataView(new ArrayBuffer(8));
    for (const { name, id, javaName, type } of shader.reflection.overrides ?? []) {
      Object.assign(this.numbers, overridesOf(id ?? name, type, 0));
      setters.set(javaName, (value, what) => {
        const codec = shader.codecs[javaName];
        codec.put(scratch, 0, value, what);
        const number = Number(codec.get(scratch, 0));
        if (!Number.isFinite(number)) throw mismatch(what, "a finite number", value);
        Object.assign(this.numbers, overridesOf(id ?? name, type, number));
        this.key = Object.values(this.numbers).join();
      });
    }
  }
}

/** The state of the shared group that is given for one of a shader's groups. */
export function sharedGroup(context, group, value, what, maker) {
  const state = boundGroups.get(value);
  if (state?.javaType !== group.javaType || state.context !== context) {
    throw mismatch(what, `what ${group.name}.${maker} returns for this device or context`, value);
  }
  return state;
}

/** The entry of a stage that is named, or else the only one. Undefined if the shader has none. */
export function pickEntry(reflection, stage, name) {
  const entries = reflection.entries.filter((entry) => entry.stage === stage);
  if (name === undefined && entries.length < 2) return entries[0];
  const entry = entries.find((each) => each.javaName === name);
  if (!entry) {
    const names = entries.map((each) => `"${each.javaName}"`).join(" or ");
    throw mismatch(`The ${stage} entry of ${reflection.name}`, names || "left out", name);
  }
  return entry;
}

/** The entries of a render pipeline. With no vertex entry, a triangle covers the screen. */
export function pickRenderEntries(reflection, options) {
  const vertex = pickEntry(reflection, "vertex", options.vertex);
  const fragment =
    options.fragment === null ? undefined : pickEntry(reflection, "fragment", options.fragment);
  if (!vertex && !fragment) throw new TypeError(`${reflection.name} has no entry that draws`);
  const varyings = fragment?.inputs?.filter((port) => port.location !== undefined) ?? [];
  const odd = varyings.find(
    (port) => port.type !== "f32" || port.components !== 2 || port.interpolation !== "perspective",
  );
  if (!vertex && odd) {
    throw new TypeError(
      `${reflection.name}.${fragment.javaName} needs ${odd.name} from a vertex entry, and there is none`,
    );
  }
  return { vertex, fragment, varyings };
}

/** Checks the arguments of a draw, and fills in its counts from its buffers. */
export function resolveDraw(context, shader, vertex, options = {}) {
  const owner = `${shader.reflection.name}.${vertex?.javaName ?? "draw"}`;
  const slots = vertex?.vertexBuffers ?? [];
  checkKeys(owner, "option", options, [
    "vertices",
    "indices",
    "indexFormat",
    "count",
    "first",
    "instances",
  ]);
  checkKeys(
    owner,
    "vertex buffer",
    options.vertices ?? {},
    slots.map((slot) => slot.javaName),
  );
  const buffers = slots.map((slot, i) => {
    const codec = shader.vertexCodecs[vertex.javaName][i];
    const what = `The vertex buffer ${slot.javaName} of ${owner}`;
    return { slot, what, ...bufferRange(context, what, codec, options.vertices?.[slot.javaName]) };
  });
  const shortest = (stepMode) =>
    buffers
      .filter((each) => each.slot.stepMode === stepMode)
      .sort((a, b) => a.length - b.length)[0];
  const indices = options.indices && indexRange(context, owner, options);
  const counted = indices ?? shortest("vertex");
  const first = checkCount("first", options.first ?? 0);
  const count =
    options.count ?? (counted ? Math.max(0, counted.length - first) : vertex ? undefined : 3);
  if (count === undefined)
    throw new TypeError(
      `${owner} has no vertex buffer to count; pass a count, such as { count: 3 }`,
    );
  const instances = checkCount("instances", options.instances ?? shortest("instance")?.length ?? 1);
  for (const [range, needed] of [
    [counted, first + checkCount("count", count)],
    [shortest("instance"), instances],
  ]) {
    if (range && needed > range.length) {
      throw new RangeError(
        `${range.what} has ${range.length} elements, and this draw needs ${needed}`,
      );
    }
  }
  return { buffers, indices, first, count, instances };
}

function indexRange(context, owner, { indices, indexFormat }) {
  const what = `The index buffer of ${owner}`;
  const made = madeBuffers.get(indices);
  if (made && !["u16[]", "u32[]", "i32[]"].includes(made.codec.name)) {
    throw new TypeError(`${what} holds ${made.codec.name}; make one with createIndexBuffer`);
  }
  const bytes = made?.codec.tailStride ?? (indexFormat === "uint16" ? 2 : 4);
  return { what, bytes, ...bufferRange(context, what, made?.codec ?? array(u32, bytes), indices) };
}
