import { componentKey, initialNumbers, memberKey, valueFrom } from "./hints.js";
import { entriesOf, feeds, located } from "./stages.js";
import { contentOf } from "./tables.js";

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const GLOBALS = ["Array", "Uint8Array", "GPUTextureUsage", "VideoFrame"];

const dot = (name) => (IDENTIFIER.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`);

function property(name, code) {
  // Without brackets, __proto__ would set the object's prototype.
  const plain = IDENTIFIER.test(name) && name !== "__proto__";
  return `${plain ? name : `[${JSON.stringify(name)}]`}: ${code}`;
}

/** An object literal, on one line if that is short. */
function objectLiteral(properties) {
  const line = `{ ${properties.join(", ")} }`;
  if (properties.length === 0) return "{}";
  if (line.length <= 70 && !line.includes("\n")) return line;
  return `{\n${properties.map((each) => `${each},`.replace(/^/gm, "  ")).join("\n")}\n}`;
}

const hasTail = (type) =>
  type.kind === "struct"
    ? hasTail(type.members.at(-1).type)
    : type.kind === "array" && type.length === undefined;

/** Writes a whole program that uses a shader, with placeholder data in its buffers and textures. */
class Outline {
  /** The constants that the program has used so far, each with its declaration. */
  #constants = new Map();
  #last = [];

  constructor({ name, module, about, exports }) {
    const usable = /^[A-Z][\w$]*$/.test(name) && !GLOBALS.includes(name);
    Object.assign(this, { name: usable ? name : "Exported", module, about, exports });
    this.reflection = exports.reflection;
  }

  text() {
    const values = this.#values();
    const work = [...this.#dispatches(), ...this.#draw()];
    return [
      `import * as ${this.name} from ${JSON.stringify(`./${this.module}`)};`,
      "",
      `const device = await ${this.name}.requestDevice();`,
      "",
      "// The values are placeholders, and the buffers and textures hold zeros.",
      ...this.#constants.values(),
      `const shader = ${this.name}.bind(device, ${objectLiteral(values)});`,
      ...work,
      ...this.#last,
    ].join("\n");
  }

  #constant(name, code, remark) {
    this.#constants.set(name, `const ${name} = ${code};${remark ? ` // ${remark}` : ""}`);
    return name;
  }

  #length = () => this.#constant("length", 60, "elements in each array");
  #side = () => this.#constant("side", 8, "pixels or items along each axis");

  #values() {
    const { bindGroups, overrides = [] } = this.reflection;
    const plain = ({ javaName, type }) => property(javaName, this.#value(javaName, javaName, type));
    const members = (owner, group) =>
      group.entries.flatMap((binding) =>
        binding.role
          ? (binding.layout.members ?? []).filter((member) => member.javaName).map(plain)
          : property(binding.javaName, this.#resource(owner, group, binding)),
      );
    const given = bindGroups.flatMap((group) => {
      if (!group.javaType) return members(this.name, group);
      const layout = this.exports.bindGroupLayouts[group.group];
      const [alias] = Object.entries(this.exports).find(
        ([, each]) => each.bindGroupLayout === layout,
      );
      const owner = this.name + dot(alias);
      const values = objectLiteral(members(owner, group));
      return property(group.javaName, `${owner}.bind(device, ${values})`);
    });
    return [...given, ...overrides.map(plain)];
  }

  #value(key, name, type) {
    if (type.kind === "struct") {
      return objectLiteral(
        type.members.map((each) =>
          property(each.javaName, this.#value(memberKey(type, each), each.javaName, each.type)),
        ),
      );
    }
    if (type.kind === "union") {
      const [first] = type.cases;
      const held = first.type ? [property("value", this.#value(key, name, first.type))] : [];
      return objectLiteral([property("kind", JSON.stringify(first.name)), ...held]);
    }
    if (type.kind === "array")
      return `Array(${type.length}).fill(${this.#value(key, name, type.element)})`;
    const value = valueFrom(type, initialNumbers(this.about.hints.get(key) ?? {}, name, type));
    if (type.kind === "enumeration" && this.exports[type.name]?.[type.values[value]] === value)
      return this.name + dot(type.name) + dot(type.values[value]);
    if (type.type === "i64") return `${value}n`;
    return Array.isArray(value) ? `[${value.join(", ")}]` : String(value);
  }

  #resource(owner, group, binding) {
    const { resourceKind, samplerComparison } = binding;
    if (binding.layout) return this.#buffer(owner, group, binding);
    if (resourceKind === "sampler")
      return `device.createSampler(${samplerComparison ? '{ compare: "less" }' : ""})`;
    if (resourceKind !== "external-texture") return this.#texture(binding);
    if (!this.#constants.has("video")) this.#last.push("video.close();");
    const frame = '{ format: "RGBX", codedWidth: 1, codedHeight: 1, timestamp: 0 }';
    return this.#constant("video", `new VideoFrame(new Uint8Array(4), ${frame})`, "or a <video>");
  }

  #buffer(owner, group, binding) {
    const { javaName, layout, hasDynamicOffset, resourceKind, access } = binding;
    const codec = `${owner}.buffers${dot(javaName)}`;
    if (resourceKind === "uniform-buffer" && !hasDynamicOffset) {
      const value = this.#value(componentKey(group, binding), javaName, contentOf(binding));
      return `${codec}.createBuffer(device, ${value})`;
    }
    const depth = binding.rows?.depth ?? (hasDynamicOffset || hasTail(layout) ? 1 : 0);
    const lengths = Array.from({ length: depth }, () => `, ${this.#length()}`).join("");
    const zeros = `${codec}.zeroBuffer(device${lengths})`;
    if (access !== "read_write" || this.#constants.has("output")) return zeros;
    this.#last.push("console.log(await output.read());");
    return this.#constant("output", zeros);
  }

  #texture({ textureDim, textureElem, textureDepth, storageFormat }) {
    const side = this.#side();
    const depth = { "3d": side, cube: 6, "cube-array": 6, "2d-array": 2 }[textureDim];
    const size = textureDim === "1d" ? [side] : [side, side, depth].filter(Boolean);
    const sampled = { f32: "rgba8unorm", i32: "rgba8sint", u32: "rgba8uint" }[textureElem];
    const usage = storageFormat ? "STORAGE_BINDING" : "TEXTURE_BINDING";
    const second = textureDim === "2d-ms" ? "RENDER_ATTACHMENT" : "COPY_DST";
    const descriptor = [
      `size: [${size.join(", ")}]`,
      ["1d", "3d"].includes(textureDim) && `dimension: "${textureDim}"`,
      textureDim === "2d-ms" && "sampleCount: 4",
      `format: "${storageFormat ?? (textureDepth ? "depth32float" : sampled)}"`,
      `usage: GPUTextureUsage.${usage} | GPUTextureUsage.${second}`,
    ];
    return `device.createTexture(${objectLiteral(descriptor.filter(Boolean))})`;
  }

  #dispatches() {
    return entriesOf(this.reflection, "compute").map(({ javaName, indexDimensions }) => {
      const call = `shader${dot(this.about.methods.get(javaName) ?? javaName)}`;
      if (!indexDimensions) return `${call}(1); // workgroups`;
      if (indexDimensions === 1) return `${call}(${this.#length()});`;
      return `${call}([${Array(indexDimensions).fill(this.#side()).join(", ")}]);`;
    });
  }

  /** The first entries that fit each other; or else a vertex entry, which can draw depth alone. */
  #renderEntries() {
    const vertices = entriesOf(this.reflection, "vertex");
    const pairs = entriesOf(this.reflection, "fragment").flatMap((fragment) =>
      (vertices.length > 0 ? vertices : [undefined]).map((vertex) => ({ vertex, fragment })),
    );
    return pairs.find(({ vertex, fragment }) => feeds(vertex, fragment)) ?? { vertex: vertices[0] };
  }

  #draw() {
    const { vertex, fragment } = this.#renderEntries();
    const fragments = entriesOf(this.reflection, "fragment").length;
    if (!vertex && !fragment)
      return fragments > 0 ? ["// Drawing takes a vertex entry that gives the inputs."] : [];
    const formats = colorFormats(located(fragment?.outputs));
    const depth =
      formats.length === 0 || fragment.outputs.some((port) => port.builtin === "frag_depth");
    const options = [
      entriesOf(this.reflection, "vertex").length > 1 && `vertex: "${vertex.javaName}"`,
      fragments > (fragment ? 1 : 0) && `fragment: ${JSON.stringify(fragment?.javaName ?? null)}`,
      formats.length > 0 && `targets: [${formats.map((each) => JSON.stringify(each)).join(", ")}]`,
      depth && 'depthStencil: "depth32float"',
    ];
    const color = (format) =>
      format ? `{ view: target("${format}"), loadOp: "clear", storeOp: "store" }` : "null";
    const clearDepth = ['depthLoadOp: "clear"', "depthClearValue: 1", 'depthStoreOp: "store"'];
    const attachments = [
      `colorAttachments: [${formats.map((format) => `\n  ${color(format)},`).join("")}\n]`,
      depth &&
        `depthStencilAttachment: ${objectLiteral(['view: target("depth32float")', ...clearDepth])}`,
    ];
    const size = `[${this.#side()}, side]`;
    const { before, counts } = this.#counts(vertex);
    return [
      `const pipeline = shader.pipeline(${objectLiteral(options.filter(Boolean))});`,
      "",
      "// To draw on a canvas, take the view from its context's getCurrentTexture().",
      "const usage = GPUTextureUsage.RENDER_ATTACHMENT;",
      `const target = (format) => device.createTexture({ size: ${size}, format, usage }).createView();`,
      "const encoder = device.createCommandEncoder();",
      `const pass = encoder.beginRenderPass(${objectLiteral(attachments.filter(Boolean))});`,
      ...before,
      `pipeline.draw(pass${counts.length > 0 ? `, ${objectLiteral(counts)}` : ""});`,
      "pass.end();",
      "device.queue.submit([encoder.finish()]);",
    ];
  }

  /** The properties of the draw's options, and the lines that must come before it. */
  #counts(vertex) {
    const slots = vertex?.vertexBuffers ?? [];
    const buffers = slots.map(({ javaName }) => {
      const renamed = `${vertex.javaName}_${javaName}`;
      const codec = dot(Object.hasOwn(this.exports.buffers, renamed) ? renamed : javaName);
      return property(
        javaName,
        `${this.name}.buffers${codec}.zeroBuffer(device, ${this.#length()})`,
      );
    });
    const counts = slots.length > 0 ? [`vertices: ${objectLiteral(buffers)}`] : [];
    if (!vertex || slots.some((slot) => slot.stepMode === "vertex")) return { before: [], counts };
    const known = this.about.vertexCounts.get(vertex.javaName);
    let line = "const count = 3; // one triangle; change it if the vertex entry makes more";
    if (known?.of)
      line = `const count = ${known.each} * ${this.#length()}; // ${known.each} for each element of ${known.of}`;
    else if (known)
      line = `const count = ${known.each}; // from the array that the vertex entry indexes`;
    return { before: [line], counts: [...counts, "count"] };
  }
}

/** A format for each location, or null. A format may not have more channels than its output. */
function colorFormats(outputs) {
  const length = Math.max(0, ...outputs.map((port) => port.location + 1));
  return Array.from({ length }, (_, location) => {
    const port = outputs.find((each) => each.location === location);
    if (!port) return null;
    // More than four rgba8unorm targets exceed WebGPU's default limit on bytes for a pixel.
    const channels = outputs.length > 4 ? "r" : ["r", "rg", "rg", "rgba"][port.components - 1];
    return `${channels}8${{ i32: "sint", u32: "uint" }[port.type] ?? "unorm"}`;
  });
}

export const outline = (shader) => new Outline(shader).text();
