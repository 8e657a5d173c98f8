import { perDevice } from "./cache.js";
import { checkCount, isA, mismatch } from "./errors.js";
import { fallbacksOf } from "./fallbacks.js";
import { Group, checkAliases } from "./groups.js";
import { compiled, describeCompute, describeRender } from "./pipelines.js";
import {
  Constants,
  Params,
  Setters,
  bindingsOf,
  pickRenderEntries,
  resolveDraw,
  sharedGroup,
} from "./values.js";

/**
 * Hands out uniform memory that is written once. A write to a buffer overtakes the commands that
 * are recorded but not yet submitted, so each set of plain values needs a place of its own.
 */
class Uniforms {
  #buffer;
  #used = 0;

  place(device, bytes) {
    const size = bytes.byteLength;
    if (!this.#buffer || this.#used + size > this.#buffer.size) {
      const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
      this.#buffer = device.createBuffer({ label: "params", size: Math.max(size, 65536), usage });
      this.#used = 0;
    }
    const offset = this.#used;
    this.#used += Math.ceil(size / 256) * 256;
    device.queue.writeBuffer(this.#buffer, offset, bytes);
    return { buffer: this.#buffer, offset, size };
  }
}

/** One serves all of a device's shaders, since each dispatch leaves it ready for the next. */
function scratchOf(device, size) {
  return perDevice(device, scratchOf, () => {
    const buffer = device.createBuffer({ label: "scratch", size, usage: GPUBufferUsage.STORAGE });
    return { buffer, offset: 0, size };
  });
}

/** A shader with a value for each of its components. */
class Bound {
  #shader;
  #device;
  #setters;
  #params;
  #constants;
  #groups;
  #places = new Map();

  constructor(shader, device, values) {
    const { reflection } = shader;
    compiled(shader, device);
    this.#shader = shader;
    this.#device = device;
    this.#setters = new Setters(reflection.name);
    this.#params = new Params(shader, this.#setters);
    this.#constants = new Constants(shader, this.#setters);
    this.#groups = shader.bindGroupLayouts.map((descriptor, number) => {
      const group = reflection.bindGroups.find((each) => each.group === number) ?? { entries: [] };
      group.entries.forEach((binding, i) => this.#places.set(binding.name, [number, i]));
      if (!group.javaType) {
        const names = group.entries.map((binding) => binding.javaName);
        const fallbacks = fallbacksOf(group.entries);
        return new Group(device, descriptor, names, shader.codecs, fallbacks, this.#setters);
      }
      this.#setters.set(group.javaName, (value, what) => {
        this.#groups[number] = sharedGroup(device, group, value, what, "bind");
      });
      return undefined;
    });
    this.#setters.start(values);
    const scratch = bindingsOf(reflection).find((binding) => binding.role === "scratch");
    if (scratch) {
      const [number, i] = this.#places.get(scratch.name);
      this.#groups[number].place(i, scratchOf(device, scratch.minBindingSize));
    }
    for (const entry of reflection.entries.filter((each) => each.stage === "compute")) {
      const value = (size, target) => this.#dispatch(entry, size, target);
      Object.defineProperty(this, shader.methods[entry.javaName], { value, enumerable: true });
    }
  }

  set(values) {
    this.#setters.update(values);
    return this;
  }

  get bindGroups() {
    return this.#currentGroups().map((group) => group.bindGroup);
  }

  #currentGroups() {
    const params = this.#params;
    params.setLengths((name) => {
      const [number, i] = this.#places.get(name);
      return this.#groups[number].resources[i];
    });
    if (params.binding && params.changed) {
      const [number, i] = this.#places.get(params.binding.name);
      const uniforms = perDevice(this.#device, Uniforms, () => new Uniforms());
      this.#groups[number].place(i, uniforms.place(this.#device, params.view.buffer));
      params.changed = false;
    }
    checkAliases(this.#groups);
    return this.#groups;
  }

  setBindGroups(pass) {
    this.#setGroups(pass, []);
  }

  /** `unused` has, by group, the indices of the textures to leave out. */
  #setGroups(pass, unused) {
    this.#currentGroups().forEach((group, number) =>
      pass.setBindGroup(
        number,
        group.without(unused[number] ?? []).bindGroup,
        group.dynamicOffsets,
      ),
    );
  }

  pipeline(options = {}) {
    const shader = this.#shader;
    const device = this.#device;
    const { vertex, fragment } = pickRenderEntries(shader.reflection, options);
    const unused = unusedTextures(shader.reflection, [vertex, fragment]);
    const key = JSON.stringify(options);
    const current = () =>
      this.#cached(key, (constants) =>
        device.createRenderPipeline(describeRender(shader, device, JSON.parse(key), constants)),
      );
    current();
    return {
      get pipeline() {
        return current();
      },
      draw: (pass, drawOptions) => {
        if (!isA(pass, "GPURenderPassEncoder") && !isA(pass, "GPURenderBundleEncoder")) {
          throw mismatch(
            `The pass of ${shader.reflection.name}`,
            "a render pass, from beginRenderPass",
            pass,
          );
        }
        const draw = resolveDraw(device, shader, vertex, drawOptions);
        if (draw.count === 0 || draw.instances === 0) return;
        pass.setPipeline(current());
        this.#setGroups(pass, unused);
        record(pass, draw);
      },
    };
  }

  #cached(key, make) {
    const { pipelines } = compiled(this.#shader, this.#device);
    return pipelines.get(`${key} ${this.#constants.key}`, () => make(this.#constants.numbers));
  }

  #dispatch(entry, size, target) {
    const device = this.#device;
    const what = `${this.#shader.reflection.name}.${entry.javaName}`;
    const indirect = !entry.indexDimensions && size?.indirect;
    const extent = indirect ? undefined : extentOf(what, entry, size, device.limits);
    if (extent?.includes(0)) return this;
    inComputePass(device, target, what, (pass) => {
      const make = (constants) =>
        device.createComputePipeline(describeCompute(this.#shader, device, entry, constants));
      pass.setPipeline(this.#cached(entry.name, make));
      if (entry.indexDimensions) {
        this.#dispatchItems(pass, entry, extent);
        return;
      }
      this.setBindGroups(pass);
      if (indirect) pass.dispatchWorkgroupsIndirect(indirect, size.offset ?? 0);
      else pass.dispatchWorkgroups(...extent);
    });
    return this;
  }

  /** Covers the items with as many dispatches as the device's limit on workgroups demands. */
  #dispatchItems(pass, entry, count) {
    const most = this.#device.limits.maxComputeWorkgroupsPerDimension;
    const items = entry.itemsPerWorkgroup.map((each, axis) => {
      const constant = entry.workgroupSizeFrom?.[axis];
      const factor = constant ? this.#constants.numbers[constant] : 1;
      if (factor < 1) throw mismatch(`The workgroup size ${constant}`, "at least 1", factor);
      return each * factor;
    });
    this.#params.setRange("count", count);
    for (let z = 0; z < count[2]; z += most * items[2]) {
      for (let y = 0; y < count[1]; y += most * items[1]) {
        for (let x = 0; x < count[0]; x += most * items[0]) {
          const origin = [x, y, z];
          this.#params.setRange("origin", origin);
          this.setBindGroups(pass);
          pass.dispatchWorkgroups(
            ...origin.map((start, axis) =>
              Math.min(most, Math.ceil((count[axis] - start) / items[axis])),
            ),
          );
        }
      }
    }
  }
}

export function bind(shader, device, values = {}) {
  return new Bound(shader, device, values);
}

/** WebGPU refuses a group that holds a target of the pass, even if no entry reads it. */
function unusedTextures({ bindGroups }, entries) {
  const used = entries.flatMap((entry) => entry?.bindings ?? []);
  const unused = [];
  for (const group of bindGroups) {
    unused[group.group] = group.entries.flatMap(({ name, textureDim }, i) =>
      textureDim && !used.includes(name) ? [i] : [],
    );
  }
  return unused;
}

/** The items of an indexed entry, or else the workgroups, on three axes. */
function extentOf(what, { indexDimensions }, size, limits) {
  const given = typeof size === "number" ? [size] : size;
  if (
    !Array.isArray(given) ||
    given.length !== (indexDimensions ?? Math.min(given.length || 1, 3))
  ) {
    const shapes = [
      "a count of workgroups, or [x, y, z]",
      "a count of items",
      "[width, height]",
      "[width, height, depth]",
    ];
    throw mismatch(`The size of ${what}`, shapes[indexDimensions ?? 0], size);
  }
  const extent = [0, 1, 2].map((axis) =>
    checkCount(`The size of ${what}`, axis < given.length ? given[axis] : 1),
  );
  const most = limits.maxComputeWorkgroupsPerDimension;
  if (!indexDimensions && Math.max(...extent) > most) {
    throw new RangeError(
      `${what} can have ${most} workgroups on an axis, not ${Math.max(...extent)}; use a second axis`,
    );
  }
  return extent;
}

function inComputePass(device, target, label, work) {
  if (isA(target, "GPUComputePassEncoder")) return work(target);
  if (target !== undefined && !isA(target, "GPUCommandEncoder")) {
    throw mismatch(
      `The second argument of ${label}`,
      "a command encoder or a compute pass",
      target,
    );
  }
  const encoder = target ?? device.createCommandEncoder({ label });
  const pass = encoder.beginComputePass({ label });
  try {
    work(pass);
  } finally {
    pass.end();
  }
  if (!target) device.queue.submit([encoder.finish()]);
}

function record(pass, { buffers, indices, first, count, instances }) {
  buffers.forEach(({ slot, buffer, offset, size }) =>
    pass.setVertexBuffer(slot.slot, buffer, offset, size),
  );
  if (indices) {
    pass.setIndexBuffer(indices.buffer, `uint${8 * indices.bytes}`, indices.offset, indices.size);
    pass.drawIndexed(count, instances, first);
  } else {
    pass.draw(count, instances, first);
  }
}
