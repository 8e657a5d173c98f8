// The body of an async function: compares an exported module's codecs with the bytes in `input`,
// then runs the module on `values` in WebGPU and in WebGL2.
const module = await import(input.module);
const { reflection } = module;
const ownerOf = (group) => (group.name ? module[group.name] : module);

const differing = [];
let compared = 0;
function compare(name, bytes) {
  const java = Uint8Array.from(input.bytes[name]);
  // Either side may count padding at the end as part of a value.
  const length = Math.max(java.length, bytes.length);
  for (let i = 0; i < length; i++) {
    if ((java[i] ?? 0) !== (bytes[i] ?? 0)) return differing.push(`${name} at byte ${i}`);
  }
}
for (const group of reflection.bindGroups) {
  for (const { javaName, layout, role, hasDynamicOffset } of group.entries.filter(
    (binding) => binding.layout,
  )) {
    const codec = role ? module.Params : ownerOf(group).buffers[javaName];
    const value = role
      ? Object.fromEntries(
          layout.members.map((each) => [
            each.javaName ?? each.name,
            each.role ? 0 : values[each.javaName],
          ]),
        )
      : hasDynamicOffset
        ? [values[javaName]]
        : values[javaName];
    const written = codec.encode(value);
    const members = role
      ? layout.members.filter((each) => !each.role)
      : [{ javaName, offset: 0, type: {} }];
    for (const bytes of [written, codec.encode(codec.read(written))]) {
      for (const { javaName: name, offset, type } of members)
        compare(name, new Uint8Array(bytes, offset, type.size));
    }
    compared += members.length;
  }
}
if (module.requiredFeatures.length > 0) return { differing, compared };

/** Binds every buffer, and whatever else `resource` makes. */
function bindAll(context, method, resource) {
  const given = {};
  for (const { javaName } of reflection.overrides ?? []) given[javaName] = values[javaName];
  for (const group of reflection.bindGroups) {
    const own = group.name ? {} : given;
    for (const binding of group.entries) {
      const { javaName: name, layout, role, hasDynamicOffset } = binding;
      const codec = ownerOf(group).buffers[name];
      if (role)
        layout.members
          .filter((each) => !each.role)
          .forEach((each) => (own[each.javaName] = values[each.javaName]));
      else if (!layout) own[name] = resource(binding);
      else if (hasDynamicOffset)
        own[name] = { buffer: codec.zeroBuffer(context, 3).write([values[name]], 2), index: 2 };
      else own[name] = codec.createBuffer(context, values[name]);
    }
    if (group.name) given[group.javaName] = ownerOf(group)[method](context, own);
  }
  return { shader: module[method](context, given), out: given.out };
}

const gpu = await device();
gpu.pushErrorScope("validation");
const { shader, out } = bindAll(
  gpu,
  "bind",
  ({ resourceKind, samplerComparison, textureDim, storageFormat, sampleType }) => {
    if (resourceKind === "sampler")
      return gpu.createSampler({ compare: samplerComparison && "less" });
    const samples = textureDim === "2d-ms" ? 4 : 1;
    return gpu.createTexture({
      size: [1, 1, textureDim.startsWith("cube") ? 6 : 1],
      dimension: ["1d", "3d"].includes(textureDim) ? textureDim : "2d",
      format:
        storageFormat ??
        { depth: "depth32float", uint: "r32uint", sint: "r32sint" }[sampleType] ??
        "rgba8unorm",
      sampleCount: samples,
      usage:
        GPUTextureUsage[storageFormat ? "STORAGE_BINDING" : "TEXTURE_BINDING"] |
        (samples > 1 && GPUTextureUsage.RENDER_ATTACHMENT),
    });
  },
);
shader.run(1);
const error = await gpu.popErrorScope();
if (error) throw new Error(error.message);

const gl = (globalThis.exportedGl ??= new OffscreenCanvas(1, 1).getContext("webgl2"));
const words = gl.createRenderbuffer();
gl.bindRenderbuffer(gl.RENDERBUFFER, words);
gl.renderbufferStorage(gl.RENDERBUFFER, gl.R32I, input.drawn, 1);
gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, words);
gl.viewport(0, 0, input.drawn, 1);
const inGl = bindAll(gl, "bindWebGL", ({ resourceKind }) =>
  resourceKind === "sampler" ? gl.createSampler() : gl.createTexture(),
);
inGl.shader.pipeline().draw({ count: 3 });
const texels = new Int32Array(4 * input.drawn);
gl.readPixels(0, 0, input.drawn, 1, gl.RGBA_INTEGER, gl.INT, texels);

return {
  differing,
  compared,
  computed: await out.read(),
  drawn: texels.filter((_, i) => i % 4 === 0),
};
