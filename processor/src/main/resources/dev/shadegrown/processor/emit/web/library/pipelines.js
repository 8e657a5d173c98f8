import { LruCache, perDevice } from "./cache.js";
import { checkKeys, isA, mismatch } from "./errors.js";
import { Constants, Setters, pickEntry, pickRenderEntries } from "./values.js";

/** How many pipelines are kept for one shader on one device. */
const PIPELINE_LIMIT = 256;

export async function requestDevice(modules) {
  const adapter = await globalThis.navigator?.gpu?.requestAdapter();
  if (!adapter)
    throw new Error("WebGPU is not available; it needs a recent browser, and https or localhost");
  const requiredFeatures = new Set();
  const requiredLimits = {};
  for (const { reflection } of modules) {
    checkAbilities(adapter, reflection, "this GPU does not have it");
    reflection.requiredFeatures?.forEach((feature) => requiredFeatures.add(feature));
    for (const { name, value } of reflection.requiredLimits ?? []) {
      requiredLimits[name] = Math.max(value, requiredLimits[name] ?? 0);
    }
  }
  return adapter.requestDevice({ requiredFeatures: [...requiredFeatures], requiredLimits });
}

function checkAbilities({ features, limits }, reflection, fix) {
  const feature = reflection.requiredFeatures?.find((name) => !features.has(name));
  const limit = reflection.requiredLimits?.find(({ name, value }) => limits[name] < value);
  if (feature || limit) {
    const need = feature ? `the feature "${feature}"` : `a ${limit.name} of ${limit.value}`;
    throw new Error(`${reflection.name} needs ${need}; ${fix}`);
  }
}

export function checkDevice(device, name) {
  if (!isA(device, "GPUDevice")) {
    const error = mismatch(`The device of ${name}`, "a GPUDevice", device);
    if (isA(device, "WebGL2RenderingContext")) error.message += "; call bindWebGL";
    if (device instanceof Promise) error.message += "; await it";
    throw error;
  }
}

export function bindGroupLayout(device, descriptor) {
  return perDevice(device, descriptor, () => device.createBindGroupLayout(descriptor));
}

/** The shader module and the pipeline layout of a shader. */
export function compiled(shader, device) {
  const label = shader.reflection.name;
  checkDevice(device, label);
  return perDevice(device, shader, () => {
    checkAbilities(device, shader.reflection, "get the device from the module's requestDevice");
    const bindGroupLayouts = shader.bindGroupLayouts.map((descriptor) =>
      bindGroupLayout(device, descriptor),
    );
    return {
      module: device.createShaderModule({ label, code: shader.wgsl }),
      layout: device.createPipelineLayout({ label, bindGroupLayouts }),
      pipelines: new LruCache(PIPELINE_LIMIT),
    };
  });
}

function constantsOf(shader, values = {}) {
  const setters = new Setters(shader.reflection.name);
  const constants = new Constants(shader, setters);
  setters.start(values);
  return constants.numbers;
}

export function computePipelineDescriptor(shader, device, name, constants) {
  return describeCompute(
    shader,
    device,
    pickEntry(shader.reflection, "compute", name),
    constantsOf(shader, constants),
  );
}

export function renderPipelineDescriptor(shader, device, options = {}, constants) {
  return describeRender(shader, device, options, constantsOf(shader, constants));
}

export function describeCompute(shader, device, entry, constants) {
  const { module, layout } = compiled(shader, device);
  const label = `${shader.reflection.name}.${entry.javaName}`;
  return { label, layout, compute: { module, entryPoint: entry.name, constants } };
}

export function describeRender(shader, device, options, constants) {
  const label = shader.reflection.name;
  checkKeys(label, "option", options, [
    "vertex",
    "fragment",
    "targets",
    "depthStencil",
    "primitive",
    "multisample",
  ]);
  const { module, layout } = compiled(shader, device);
  const { vertex, fragment, varyings } = pickRenderEntries(shader.reflection, options);
  const { depthStencil, primitive, multisample } = options;
  return {
    label,
    layout,
    vertex: vertex
      ? {
          module,
          entryPoint: vertex.name,
          constants,
          buffers: shader.vertexLayouts[vertex.javaName],
        }
      : { module: fullScreenModule(device, varyings), entryPoint: "main" },
    fragment: fragment && {
      module,
      entryPoint: fragment.name,
      constants,
      targets: targetsOf(label, fragment, options),
    },
    depthStencil:
      typeof depthStencil === "string"
        ? { format: depthStencil, depthWriteEnabled: true, depthCompare: "less" }
        : depthStencil,
    primitive,
    multisample,
  };
}

function targetsOf(label, fragment, { targets }) {
  const colors = fragment.outputs?.filter((port) => port.location !== undefined) ?? [];
  if (targets === undefined && colors.every((port) => port.location === 0 && port.type === "f32")) {
    return colors.map(() => ({ format: navigator.gpu.getPreferredCanvasFormat() }));
  }
  if (!Array.isArray(targets)) {
    const names = colors.map((port) => port.name).join(", ");
    throw mismatch(
      `The targets of ${label}.${fragment.javaName}`,
      `an array with a format for ${names}`,
      targets,
    );
  }
  return targets.map((target) => (typeof target === "string" ? { format: target } : target));
}

/** Each varying runs from (0, 0) at the top left to (1, 1). */
function fullScreenModule(device, varyings) {
  const code = [
    "struct Out { @builtin(position) clip: vec4f,",
    ...varyings.map(({ location }) => `@location(${location}) uv${location}: vec2f,`),
    "}",
    "@vertex fn main(@builtin(vertex_index) i: u32) -> Out {",
    "let uv = vec2f(f32(i & 2u), f32((i & 1u) * 2u));",
    `return Out(vec4f(2 * uv.x - 1, 1 - 2 * uv.y, 0, 1)${", uv".repeat(varyings.length)}); }`,
  ].join("\n");
  const modules = perDevice(device, fullScreenModule, () => new LruCache(16));
  return modules.get(code, () => device.createShaderModule({ label: "full screen", code }));
}
