import { bufferRange } from "./buffer.js";
import { cached } from "./cache.js";
import { isA, mismatch } from "./errors.js";
import { allowFallbacks, fallbackTexture, placeholderTexture } from "./fallbacks.js";
import { bindGroupLayout, checkDevice } from "./pipelines.js";
import { Setters, boundGroups, isVideo } from "./values.js";

const textureViews = new WeakMap();

/** One WebGPU bind group, made again when a resource has changed. */
export class Group {
  #bindGroup;
  #reduced = new Map();

  /** `names` has the name of each of the descriptor's entries, or nothing for a generated one. */
  constructor(device, descriptor, names, codecs, fallbacks, setters) {
    this.context = device;
    this.descriptor = descriptor;
    this.resources = [];
    descriptor.entries.forEach((entry, i) => {
      if (!names[i]) return;
      const codec = codecs[names[i]];
      const table = descriptor.entries.findIndex((each) => each.binding === codec?.tableBinding);
      setters.set(names[i], (value, what) => {
        const resource = resourceFor(device, entry, codec, value, what);
        this.place(i, resource);
        if (table >= 0) this.place(table, resource.table);
      });
    });
    allowFallbacks(device, fallbackTexture, descriptor, names, fallbacks, setters);
  }

  place(i, resource) {
    const old = this.resources[i];
    if (!old || ["buffer", "offset", "size", "object"].some((key) => old[key] !== resource[key])) {
      this.#bindGroup = undefined;
    }
    this.resources[i] = resource;
  }

  /** This group with placeholders for the textures at some indices. */
  without(indices) {
    if (indices.length === 0) return this;
    const { context, descriptor } = this;
    const reduced = cached(this.#reduced, indices.join(), () => {
      const group = new Group(context, descriptor, [], {}, {});
      for (const i of indices) {
        const entry = descriptor.entries[i];
        const texture = placeholderTexture(context, entry);
        group.place(i, { object: viewFor(context, entry, texture, "placeholder") });
      }
      return group;
    });
    this.resources.forEach((resource, i) => indices.includes(i) || reduced.place(i, resource));
    return reduced;
  }

  get dynamicOffsets() {
    const { entries } = this.descriptor;
    return this.resources
      .filter((_, i) => entries[i].buffer?.hasDynamicOffset)
      .map((range) => range.dynamicOffset);
  }

  get bindGroup() {
    // The texture of a video lasts only until its next frame.
    if (!this.#bindGroup || this.resources.some((resource) => resource.video)) {
      const { context, descriptor } = this;
      const entries = this.resources.map(({ buffer, offset, size, object, video }, i) => ({
        binding: descriptor.entries[i].binding,
        resource: video
          ? context.importExternalTexture({ source: object })
          : (object ?? { buffer, offset, size }),
      }));
      const layout = bindGroupLayout(context, descriptor);
      this.#bindGroup = context.createBindGroup({ label: descriptor.label, layout, entries });
    }
    return this.#bindGroup;
  }
}

export function bindGroup(spec, device, values) {
  checkDevice(device, spec.name);
  const setters = new Setters(spec.name);
  const { names, codecs, fallbacks } = spec;
  const group = new Group(device, spec.bindGroupLayout, names, codecs, fallbacks, setters);
  group.javaType = spec.javaType;
  setters.start(values);
  const bound = {
    group: spec.javaType,
    set: (changes) => (setters.update(changes), bound),
    get bindGroup() {
      return group.bindGroup;
    },
    get dynamicOffsets() {
      return group.dynamicOffsets;
    },
  };
  boundGroups.set(bound, group);
  return bound;
}

/** Refuses a buffer that a shader would write through one binding and reach through another. */
export function checkAliases(groups) {
  const ranges = groups
    .flatMap((group) => group.resources)
    .filter((resource) => resource.what && resource.buffer);
  for (const written of ranges.filter((range) => range.written)) {
    const overlaps = (range) =>
      range.offset < written.offset + written.size && written.offset < range.offset + range.size;
    const other = ranges.find(
      (range) =>
        range !== written &&
        range.buffer === written.buffer &&
        (!range.written || (!range.dynamic && !written.dynamic && overlaps(range))),
    );
    if (other) {
      throw new TypeError(
        `${written.what} is written, and ${other.what} is the same buffer; give each a buffer of its own`,
      );
    }
  }
}

function resourceFor(device, entry, codec, value, what) {
  if (entry.buffer) return bufferFor(device, entry.buffer, codec, value, what);
  if (entry.sampler) {
    if (!isA(value, "GPUSampler"))
      throw mismatch(what, "a GPUSampler, from device.createSampler", value);
    return { object: value };
  }
  if (entry.externalTexture) {
    if (!isVideo(value) && !isA(value, "GPUExternalTexture")) {
      throw mismatch(what, "a video element, a VideoFrame or a GPUExternalTexture", value);
    }
    return { object: value, video: isVideo(value) };
  }
  return { object: isA(value, "GPUTextureView") ? value : viewFor(device, entry, value, what) };
}

function bufferFor(device, { type, hasDynamicOffset, minBindingSize }, codec, value, what) {
  const range = bufferRange(
    device,
    what,
    codec,
    value,
    hasDynamicOffset ? codec.tailStride : undefined,
  );
  const uniform = type === "uniform";
  const usage = uniform ? "UNIFORM" : "STORAGE";
  if (!(range.buffer.usage & GPUBufferUsage[usage])) {
    throw new TypeError(`${what} needs a buffer whose usage has GPUBufferUsage.${usage}`);
  }
  if (range.size - range.dynamicOffset < minBindingSize) {
    throw new RangeError(
      `${what} needs at least ${minBindingSize} bytes, and its buffer has ${range.size}` +
        (codec.tailStride ? "; give its array an element" : ""),
    );
  }
  const { limits } = device;
  const alignment = uniform
    ? limits.minUniformBufferOffsetAlignment
    : limits.minStorageBufferOffsetAlignment;
  if (range.offset % alignment !== 0)
    throw mismatch(`The offset of ${what}`, `a multiple of ${alignment}`, range.offset);
  const size = uniform || hasDynamicOffset ? minBindingSize : range.size;
  if (size > limits.maxStorageBufferBindingSize) {
    throw new RangeError(
      `${what} has ${size} bytes, and the device's maxStorageBufferBindingSize is ${limits.maxStorageBufferBindingSize}; ` +
        "bind a part of it as { buffer, offset, size }, or raise that limit",
    );
  }
  return { ...range, size, what, dynamic: hasDynamicOffset, written: type === "storage" };
}

function viewFor(device, { texture, storageTexture }, value, what) {
  if (!isA(value, "GPUTexture")) throw mismatch(what, "a GPUTexture or a GPUTextureView", value);
  const usage = texture ? "TEXTURE_BINDING" : "STORAGE_BINDING";
  if (!(value.usage & GPUTextureUsage[usage])) {
    throw new TypeError(`${what} needs a texture whose usage has GPUTextureUsage.${usage}`);
  }
  if (
    texture
      ? !sampleTypes(device, value.format).includes(texture.sampleType)
      : value.format !== storageTexture.format
  ) {
    const kinds = { float: "a filterable float format", "unfilterable-float": "a float format" };
    const wanted =
      storageTexture?.format ?? kinds[texture.sampleType] ?? `a ${texture.sampleType} format`;
    throw new TypeError(`${what} needs a texture of ${wanted}, not ${value.format}`);
  }
  const dimension = (texture ?? storageTexture).viewDimension;
  const view = {
    dimension,
    mipLevelCount: texture ? undefined : 1,
    aspect: /^depth/.test(value.format) ? "depth-only" : "all",
  };
  const views = cached(textureViews, value, () => new Map());
  return cached(views, usage + dimension, () => value.createView({ label: what, ...view }));
}

function sampleTypes(device, format) {
  if (/^depth/.test(format)) return ["depth", "unfilterable-float"];
  if (/uint$|^stencil/.test(format)) return ["uint"];
  if (/sint$/.test(format)) return ["sint"];
  const filterable = !/32float$/.test(format) || device.features.has("float32-filterable");
  return filterable ? ["float", "unfilterable-float"] : ["unfilterable-float"];
}
