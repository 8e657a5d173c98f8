import { LruCache, cached, perDevice } from "./cache.js";
import { bindingsOf } from "./values.js";

/** How many programs are kept for one shader in one context. */
const PROGRAM_LIMIT = 64;

/** A program that the user was given may still be in use, so it is left to the garbage collector. */
function releaseProgram(gl, { program, vertexArray, exposed }) {
  gl.deleteVertexArray(vertexArray);
  if (!exposed) gl.deleteProgram(program);
}

/** Links two entries, and points their blocks and samplers where reflection says. */
export function linkedProgram(shader, glsl, gl, { vertex, fragment, varyings }, constants) {
  const { reflection } = shader;
  const programs = perDevice(
    gl,
    shader,
    () => new LruCache(PROGRAM_LIMIT, (linked) => releaseProgram(gl, linked)),
  );
  const key = `${vertex?.name} ${fragment?.name} ${constants.key}`;
  return programs.get(key, () => {
    const source = (entry) => sourceOf(reflection, glsl, entry, constants.numbers);
    const program = link(gl, reflection.name, [
      [gl.VERTEX_SHADER, vertex ? source(vertex) : fullScreenSource(reflection, varyings)],
      [gl.FRAGMENT_SHADER, fragment ? source(fragment) : "#version 300 es\nvoid main() {}"],
    ]);
    const locations = new Map();
    const uniform = (name) => cached(locations, name, () => gl.getUniformLocation(program, name));
    const reached = new Set([...(vertex?.bindings ?? []), ...(fragment?.bindings ?? [])]);
    const bindings = bindingsOf(reflection).filter((binding) => reached.has(binding.name));
    gl.useProgram(program);
    for (const { glsl: place } of bindings.filter((binding) => binding.glsl)) {
      const block = place.blockName
        ? gl.getUniformBlockIndex(program, place.blockName)
        : gl.INVALID_INDEX;
      if (block !== gl.INVALID_INDEX) gl.uniformBlockBinding(program, block, place.point);
      if (place.dataTexture) gl.uniform1i(uniform(place.dataTexture.name), place.dataTexture.unit);
    }
    const samplers = (reflection.glslSamplers ?? []).filter((pair) => uniform(pair.name));
    samplers.forEach((pair) => gl.uniform1i(uniform(pair.name), pair.unit));
    const attributes = new Map();
    const attribute = (name) => cached(attributes, name, () => gl.getAttribLocation(program, name));
    return {
      program,
      uniform,
      attribute,
      bindings,
      samplers,
      vertexArray: gl.createVertexArray(),
    };
  });
}

function link(gl, name, stages) {
  const program = gl.createProgram();
  const shaders = stages.map(([kind, source]) => {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  const linked = gl.getProgramParameter(program, gl.LINK_STATUS);
  const log =
    linked ||
    [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)].join(
      "",
    );
  shaders.forEach((shader) => gl.deleteShader(shader));
  if (!linked) {
    gl.deleteProgram(program);
    throw new Error(`${name} does not link in WebGL2: ${log || "the context is lost"}`);
  }
  return program;
}

function sourceOf(reflection, glsl, entry, numbers) {
  if (entry.glsl?.version !== "300 es") {
    throw new Error(
      `${reflection.name}.${entry.javaName} needs WebGPU: ${entry.glsl?.reason ?? "it has no GLSL"}`,
    );
  }
  const macros = (reflection.overrides ?? []).map(
    ({ name, glslMacro, type }) =>
      `#define ${glslMacro} ${glslLiteral(type.type, numbers, name)}\n`,
  );
  return glsl[entry.javaName].replace("\n", () => `\n${macros.join("")}`);
}

function glslLiteral(type, numbers, name) {
  if (type === "f64") return `ivec2(${numbers[`${name}_low`]}, ${numbers[`${name}_high`]})`;
  const number = numbers[name];
  if (type === "bool") return number ? "true" : "false";
  if (type === "u32") return `${number}u`;
  return `(${type === "f32" ? number.toExponential() : number})`;
}

/** Each varying runs from (0, 0) at the top left to (1, 1). */
function fullScreenSource({ glslTarget }, varyings) {
  return [
    "#version 300 es",
    `uniform highp float ${glslTarget.flipY};`,
    ...varyings.map((port) => `out vec2 ${port.glslName};`),
    "void main() {",
    "vec2 sg_uv = vec2(gl_VertexID & 2, (gl_VertexID & 1) * 2);",
    ...varyings.map((port) => `${port.glslName} = sg_uv;`),
    `gl_Position = vec4((2.0 * sg_uv - 1.0) * vec2(1, ${glslTarget.flipY} != 0.0 ? 1 : -1), -1, 1); }`,
  ].join("\n");
}

/** Sets a loose uniform, and all its parts, from the bytes of its value. */
export function setLoose(gl, uniform, name, type, bytes, at) {
  if (type.kind === "struct") {
    type.members.forEach((member) =>
      setLoose(gl, uniform, `${name}.${member.name}`, member.type, bytes, at + member.offset),
    );
  } else if (type.kind === "array") {
    for (let i = 0; i < type.length; i++)
      setLoose(gl, uniform, `${name}[${i}]`, type.element, bytes, at + i * type.stride);
  } else if (type.kind === "matrix") {
    const { columns, rows, columnStride } = type;
    const numbers = Array.from({ length: columns }, (_, i) => [
      ...new Float32Array(bytes, at + i * columnStride, rows),
    ]);
    gl[`uniformMatrix${columns === rows ? rows : `${columns}x${rows}`}fv`](
      uniform(name),
      false,
      numbers.flat(),
    );
  } else {
    const count = ["i64", "f64"].includes(type.type) ? 2 : (type.components ?? 1);
    const [letter, Numbers] = { f32: ["f", Float32Array], u32: ["ui", Uint32Array] }[type.type] ?? [
      "i",
      Int32Array,
    ];
    gl[`uniform${count}${letter}v`](uniform(name), new Numbers(bytes, at, count));
  }
}

export function setAttribute(gl, location, { format, offset }, slot, start) {
  const [, kind, bits, count = 1] = /^([a-z]+)(\d+)(?:x(\d))?$/.exec(format);
  const integer = { 8: "BYTE", 16: "SHORT", 32: "INT" }[bits];
  const type =
    gl[
      kind === "float"
        ? bits === "16"
          ? "HALF_FLOAT"
          : "FLOAT"
        : kind[0] === "u"
          ? `UNSIGNED_${integer}`
          : integer
    ];
  gl.enableVertexAttribArray(location);
  gl.vertexAttribDivisor(location, slot.stepMode === "instance" ? 1 : 0);
  if (kind.endsWith("int"))
    gl.vertexAttribIPointer(location, count, type, slot.arrayStride, start + offset);
  else
    gl.vertexAttribPointer(
      location,
      count,
      type,
      kind !== "float",
      slot.arrayStride,
      start + offset,
    );
}
