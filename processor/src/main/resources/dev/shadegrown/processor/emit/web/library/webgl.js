import { bufferRange } from "./buffer.js";
import { checkKeys, isA, mismatch } from "./errors.js";
import { allowFallbacks, fallbackTextureWebGL, fallbacksOf } from "./fallbacks.js";
import { takesFirstVertex, withFirstVertexLast } from "./flat.js";
import { linkedProgram, setAttribute, setLoose } from "./programs.js";
import { bindDataTexture, bindTexture } from "./textures.js";
import {
  Constants,
  Params,
  Setters,
  boundGroups,
  isVideo,
  pickRenderEntries,
  resolveDraw,
  sharedGroup,
} from "./values.js";

const MODES = {
  "point-list": "POINTS",
  "line-list": "LINES",
  "line-strip": "LINE_STRIP",
  "triangle-list": "TRIANGLES",
  "triangle-strip": "TRIANGLE_STRIP",
};

function checkContext(gl, name) {
  if (!isA(gl, "WebGL2RenderingContext")) {
    throw mismatch(
      `The context of ${name}`,
      'a WebGL2RenderingContext, from getContext("webgl2")',
      gl,
    );
  }
}

/** Checks a value against the entry of a bind group layout, and returns what a draw needs of it. */
function glResource(gl, entry, codec, value, what) {
  if (entry.buffer) {
    const { type, hasDynamicOffset, minBindingSize } = entry.buffer;
    const range = bufferRange(
      gl,
      what,
      codec,
      value,
      hasDynamicOffset ? codec.tailStride : undefined,
    );
    if (type !== "uniform" && !hasDynamicOffset) return range;
    if (range.size - range.dynamicOffset < minBindingSize) {
      throw new RangeError(
        `${what} needs at least ${minBindingSize} bytes, and its buffer has ${range.size}`,
      );
    }
    return { ...range, offset: range.offset + range.dynamicOffset, size: minBindingSize };
  }
  if (
    entry.sampler
      ? !isA(value, "WebGLSampler")
      : !isA(value, "WebGLTexture") && !(entry.externalTexture && isVideo(value))
  ) {
    const video = entry.externalTexture ? ", a video element or a VideoFrame" : "";
    throw mismatch(
      what,
      entry.sampler ? "a WebGLSampler, from gl.createSampler" : `a WebGLTexture${video}`,
      value,
    );
  }
  return value;
}

/** Adds a setter for each named entry of a group, and returns the map that they fill. */
function glGroup(gl, descriptor, names, codecs, fallbacks, setters) {
  const resources = new Map();
  descriptor.entries.forEach((entry, i) => {
    const name = names[i];
    if (name)
      setters.set(name, (value, what) =>
        resources.set(name, glResource(gl, entry, codecs[name], value, what)),
      );
  });
  allowFallbacks(gl, fallbackTextureWebGL, descriptor, names, fallbacks, setters);
  return resources;
}

export function bindGroupWebGL(spec, gl, values) {
  checkContext(gl, spec.name);
  const setters = new Setters(spec.name);
  const { names, codecs, fallbacks } = spec;
  const resources = glGroup(gl, spec.bindGroupLayout, names, codecs, fallbacks, setters);
  setters.start(values);
  const bound = { webGLGroup: spec.javaType, set: (changes) => (setters.update(changes), bound) };
  boundGroups.set(bound, { context: gl, javaType: spec.javaType, resources });
  return bound;
}

/** A shader with a value for each of its components, in WebGL2. */
class WebGLBound {
  #shader;
  #glsl;
  #gl;
  #setters;
  #params;
  #paramsBuffer;
  #constants;
  #groups = [];
  #bindings = new Map();

  constructor(shader, glsl, gl, values) {
    const { reflection } = shader;
    checkContext(gl, reflection.name);
    this.#shader = shader;
    this.#glsl = glsl;
    this.#gl = gl;
    this.#setters = new Setters(reflection.name);
    this.#params = new Params(shader, this.#setters);
    this.#constants = new Constants(shader, this.#setters);
    reflection.bindGroups.forEach((group) => this.#addGroup(group));
    // An engine supplies what it owns, and nothing that only a compute entry reaches is needed.
    const drawn = (binding) => binding.stages.some((stage) => stage !== "compute");
    const optional = reflection.bindGroups.flatMap((group) =>
      group.javaType
        ? []
        : group.entries
            .filter((each) => each.owner === "host" || !drawn(each))
            .map((each) => each.javaName),
    );
    this.#setters.start(values, optional);
  }

  #addGroup(group) {
    const number = group.group;
    const { bindGroupLayouts, codecs } = this.#shader;
    group.entries.forEach((binding) => this.#bindings.set(binding.name, binding));
    if (group.javaType) {
      this.#setters.set(group.javaName, (value, what) => {
        this.#groups[number] = sharedGroup(this.#gl, group, value, what, "bindWebGL").resources;
      });
      return;
    }
    const names = group.entries.map((binding) => binding.javaName);
    const layout = bindGroupLayouts[number];
    const fallbacks = fallbacksOf(group.entries);
    const resources = glGroup(this.#gl, layout, names, codecs, fallbacks, this.#setters);
    this.#groups[number] = resources;
    for (const { javaName, minBindingSize } of group.entries.filter(
      (binding) => binding.glslSpelling === "loose",
    )) {
      this.#setters.set(javaName, (value, what) => {
        const bytes = new ArrayBuffer(minBindingSize);
        codecs[javaName].put(new DataView(bytes), 0, value, what);
        resources.set(javaName, bytes);
      });
    }
  }

  #resource(name) {
    const binding = this.#bindings.get(name);
    if (binding.role !== "rows") return this.#groups[binding.group].get(binding.javaName);
    const owner = [...this.#bindings.values()].find(
      (each) => each.group === binding.group && each.rows?.binding === binding.binding,
    );
    return this.#resource(owner.name)?.table;
  }

  set(values) {
    this.#setters.update(values);
    return this;
  }

  pipeline(options = {}) {
    const gl = this.#gl;
    const shader = this.#shader;
    const { name } = shader.reflection;
    checkKeys(name, "option", options, ["vertex", "fragment", "primitive", "zeroToOneDepth"]);
    checkKeys(`In WebGL2, ${name}`, "primitive option", options.primitive ?? {}, [
      "topology",
      "frontFace",
      "cullMode",
    ]);
    const { topology = "triangle-list", frontFace = "ccw", cullMode } = options.primitive ?? {};
    if (!Object.hasOwn(MODES, topology))
      throw mismatch("The topology", Object.keys(MODES).join(" or "), topology);
    const state = { frontFace, cullMode, zeroToOneDepth: options.zeroToOneDepth ?? true };
    const entries = pickRenderEntries(shader.reflection, options);
    const current = () => linkedProgram(shader, this.#glsl, gl, entries, this.#constants);
    const flat =
      topology !== "point-list" && entries.varyings.some((port) => port.interpolation === "flat");
    const reorders = flat && !takesFirstVertex(gl);
    const mode = gl[MODES[reorders ? topology.replace("strip", "list") : topology]];
    current();
    return {
      get program() {
        return Object.assign(current(), { exposed: true }).program;
      },
      use: () => this.#use(current(), state),
      draw: (drawOptions) => {
        const draw = resolveDraw(gl, shader, entries.vertex, drawOptions);
        const linked = current();
        this.#use(linked, state);
        drawWith(gl, linked, mode, reorders ? withFirstVertexLast(gl, topology, draw) : draw);
      },
    };
  }

  #use({ program, uniform, bindings, samplers }, { frontFace, cullMode, zeroToOneDepth }) {
    const gl = this.#gl;
    const { glslTarget } = this.#shader.reflection;
    // A texture is drawn upside down, so that its first row is the top, as in WebGPU.
    const flipped = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) !== null;
    gl.useProgram(program);
    gl.uniform1f(uniform(glslTarget.flipY), flipped ? 1 : 0);
    gl.uniform1f(uniform(glslTarget.height), gl.drawingBufferHeight);
    gl.uniform1f(uniform(glslTarget.zeroToOneDepth), zeroToOneDepth ? 1 : 0);
    gl.frontFace((frontFace === "ccw") === flipped ? gl.CW : gl.CCW);
    if (cullMode) gl[cullMode === "none" ? "disable" : "enable"](gl.CULL_FACE);
    if (cullMode && cullMode !== "none") gl.cullFace(cullMode === "front" ? gl.FRONT : gl.BACK);
    for (const binding of bindings.filter((each) => each.layout)) {
      if (binding.role === "params") this.#bindParams(binding);
      else bindBuffer(gl, uniform, binding, this.#resource(binding.name));
    }
    for (const { unit, texture, sampler } of samplers) {
      const given = this.#resource(texture);
      if (given)
        bindTexture(
          gl,
          unit,
          this.#bindings.get(texture),
          given,
          sampler && this.#resource(sampler),
        );
    }
  }

  #bindParams(binding) {
    const gl = this.#gl;
    const params = this.#params;
    params.setLengths((name) => this.#resource(name));
    gl.bindBufferBase(
      gl.UNIFORM_BUFFER,
      binding.glsl.point,
      (this.#paramsBuffer ??= gl.createBuffer()),
    );
    if (params.changed) gl.bufferData(gl.UNIFORM_BUFFER, params.view, gl.DYNAMIC_DRAW);
    params.changed = false;
  }
}

export function bindWebGL(shader, glsl, gl, values = {}) {
  return new WebGLBound(shader, glsl, gl, values);
}

function bindBuffer(gl, uniform, { glsl, layout }, given) {
  if (!given) return;
  if (glsl.looseNames) {
    layout.members.forEach((member, i) =>
      setLoose(gl, uniform, glsl.looseNames[i], member.type, given, member.offset),
    );
  } else if (glsl.dataTexture) {
    bindDataTexture(gl, glsl.dataTexture, given);
    if (glsl.dataTexture.lengthName)
      gl.uniform1i(uniform(glsl.dataTexture.lengthName), given.length);
  } else {
    gl.bindBufferRange(gl.UNIFORM_BUFFER, glsl.point, given.buffer, given.offset, given.size);
  }
}

function drawWith(
  gl,
  { vertexArray, attribute },
  mode,
  { buffers, indices, first, count, instances },
) {
  gl.bindVertexArray(vertexArray);
  for (const { slot, buffer, offset } of buffers) {
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    for (const input of slot.attributes.filter((each) => attribute(each.glslName) >= 0)) {
      setAttribute(gl, attribute(input.glslName), input, slot, offset);
    }
  }
  if (indices) {
    const type = indices.bytes === 2 ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices.buffer);
    gl.drawElementsInstanced(mode, count, type, indices.offset + first * indices.bytes, instances);
  } else {
    gl.drawArraysInstanced(mode, first, count, instances);
  }
  gl.bindVertexArray(null);
}
