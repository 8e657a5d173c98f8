/** The value of a key, made on first use. For a WeakMap, or a Map whose keys are few. */
export function cached(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

/** Keeps the `limit` most recently used values, and passes each one that it drops to `release`. */
export class LruCache {
  #values = new Map();
  #limit;
  #release;

  constructor(limit, release = () => {}) {
    this.#limit = limit;
    this.#release = release;
  }

  get(key, make) {
    const value = this.#values.get(key) ?? make();
    // A Map lists its keys in the order in which they were added.
    this.#values.delete(key);
    this.#values.set(key, value);
    if (this.#values.size > this.#limit) {
      const [[oldest, dropped]] = this.#values;
      this.#values.delete(oldest);
      this.#release(dropped);
    }
    return value;
  }
}

const madeOnDevices = new WeakMap();

/** Makes a thing once for each GPUDevice or WebGL context, and keeps it while `owner` lives. */
export function perDevice(device, owner, make) {
  const made = cached(madeOnDevices, device, () => {
    // A WebGL context that was lost and restored has forgotten its objects.
    device.canvas?.addEventListener("webglcontextlost", () => madeOnDevices.delete(device), {
      once: true,
    });
    return new WeakMap();
  });
  return cached(made, owner, make);
}
