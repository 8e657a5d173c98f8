// Each export is a test of the modules that are made from Samples.java.

function equal(actual, expected) {
  const text = (value) =>
    JSON.stringify(value, (_, part) =>
      ArrayBuffer.isView(part) ? [...part] : typeof part === "bigint" ? `${part}n` : part,
    );
  if (text(actual) !== text(expected)) throw new Error(`${text(actual)} is not ${text(expected)}`);
}

async function refuses(action, message) {
  let said = "nothing";
  try {
    await action();
  } catch (error) {
    said = error.message;
  }
  if (!said.includes(message)) throw new Error(`Expected "${message}", but got: ${said}`);
}

const body = {
  position: [1, 2, 3],
  mass: 4,
  mode: 1,
  awake: true,
  id: -(2n ** 40n),
  trail: [
    [5, 6],
    [7, 8],
  ],
};

/** Draws 2 by 2 pixels in WebGPU, on a WebGL2 canvas and into a WebGL2 texture, and compares all three. */
async function drawEverywhere(device, bind, { options, counts = () => undefined }, expected) {
  const texture = device.createTexture({
    size: [2, 2],
    format: "rgba8unorm",
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
  const buffer = device.createBuffer({
    size: 512,
    usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
  });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: texture.createView(), loadOp: "clear", storeOp: "store" }],
  });
  bind(device, "bind")
    .pipeline({ ...options, targets: ["rgba8unorm"] })
    .draw(pass, counts(device));
  pass.end();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 256 }, [2, 2]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const mapped = new Uint8Array(buffer.getMappedRange());
  const results = { WebGPU: [...mapped.slice(0, 8), ...mapped.slice(256, 264)] };

  const gl = new OffscreenCanvas(2, 2).getContext("webgl2", { antialias: false });
  const draw = () => {
    const bytes = new Uint8Array(16);
    bind(gl, "bindWebGL").pipeline(options).draw(counts(gl));
    gl.readPixels(0, 0, 2, 2, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return [...bytes];
  };
  const upsideDown = draw();
  results.canvas = [...upsideDown.slice(8), ...upsideDown.slice(0, 8)];
  const target = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, target);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 2, 2);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0);
  results.texture = draw();
  gl.getExtension("WEBGL_lose_context").loseContext();
  equal(results, { WebGPU: expected.flat(), canvas: expected.flat(), texture: expected.flat() });
}

const everywhere = (pixel) => Array(4).fill(pixel);

export async function eachDispatchTakesTheValuesOfItsTime(device, { Scale }) {
  const data = Scale.buffers.data.createBuffer(device, [1, 2, 3]);
  const scale = Scale.bind(device, { factor: 0, mode: Scale.Mode.ADD, data });
  const encoder = device.createCommandEncoder();
  for (let factor = 1; factor <= 300; factor++) scale.set({ factor }).run(2, encoder);
  const pass = encoder.beginComputePass();
  scale.set({ factor: 2, mode: Scale.Mode.MULTIPLY }).run(3, pass).run(0, pass);
  pass.end();
  device.queue.submit([encoder.finish()]);
  equal(await data.read(), [90302, 90304, 6]);
}

export async function dispatchesPastTheWorkgroupLimitRunEachItemOnce(device, { Visit }) {
  const counts = Visit.buffers.counts.zeroBuffer(device, 280001);
  const visit = Visit.bind(device, { lanes: 2, step: 10, counts });
  visit.line(140001).box([2, 70000, 2]).set({ lanes: 3, step: 100 }).line(4);
  const wanted = (i) => (i < 4 ? 100 : 0) + (i < 140001 ? 10 : 0) + (i < 280000 ? 1 : 0);
  equal(
    (await counts.read()).findIndex((count, i) => count !== wanted(i)),
    -1,
  );
}

export async function workgroupsMayComeFromABuffer(device, { Visit }) {
  const counts = Visit.buffers.counts.zeroBuffer(device, 6);
  const indirect = Visit.buffers.counts.createBuffer(device, [9, 2, 1, 1]);
  Visit.bind(device, { lanes: 1, step: 1, counts }).set_({ indirect, offset: 4 });
  equal(await counts.read(), [7, 7, 7, 7, 0, 0]);
}

export async function descriptorsServeAHostThatDoesTheRestItself(device, { Scale }) {
  const layout = device.createBindGroupLayout(Scale.bindGroupLayouts[0]);
  const data = Scale.buffers.data.createBuffer(device, [1, 2]);
  const params = Scale.Params.createBuffer(device, {
    factor: 5,
    mode: Scale.Mode.MULTIPLY,
    count: 1,
    origin: 0,
  });
  const entries = [data, params].map((buffer, binding) => ({ binding, resource: { buffer } }));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(
    await device.createComputePipelineAsync(Scale.computePipelineDescriptor(device, "run")),
  );
  pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  device.queue.submit([encoder.finish()]);
  equal(await data.read(), [5, 2]);
}

export async function buffersMayBeRangesAndYourOwn(device, { Scale }) {
  const data = Scale.buffers.data
    .zeroBuffer(device, 70)
    .write(new Float32Array([9, 1, 2]).subarray(1), 64);
  const scale = Scale.bind(device, {
    factor: 1,
    mode: 0,
    data: { buffer: data, offset: 256, size: 8 },
  }).run(2);
  equal((await data.read()).slice(63, 67), [0, 2, 3, 0]);
  scale.set({ data: device.createBuffer({ size: 4, usage: GPUBufferUsage.STORAGE }) }).run(1);
}

export function structsRoundTripAtAnyOffset(device, { Copy }) {
  const bytes = new Uint8Array(3 + 2 * Copy.Body.stride);
  Copy.Body.array.write(
    bytes.subarray(1),
    [body, { ...body, position: new Float32Array(3), id: 5 }],
    2,
  );
  equal(Copy.Body.array.read(bytes, 3), [body, { ...body, position: [0, 0, 0], id: 5n }]);
  equal(Copy.Body.offsets, { position: 0, mass: 12, mode: 16, awake: 20, id: 24, trail: 32 });
  equal(Copy.Body.encode({ ...body, trail: new Float32Array([5, 6, 7, 8]) }).byteLength, 48);
  equal(Copy.Body.read(Copy.Body.encode({ ...body, trail: new Float32Array([5, 6, 7, 8]) })), body);
}

export function halvesRoundAsTheBrowserDoes(device, { Halves }) {
  const codec = Halves.buffers.data;
  const all = codec.read(Uint16Array.from({ length: 0x7c01 }, (_, bits) => bits));
  equal(
    all.findIndex((value, bits) => value !== new Float16Array(Uint16Array.of(bits).buffer)[0]),
    -1,
  );
  const near = [...all.slice(0, -1)].flatMap((value, i) =>
    [0, 0.49, 0.5, 0.51].map((t) => Math.fround(-value - t * Math.min(32, all[i + 1] - value))),
  );
  const ours = new Uint16Array(codec.encode(near));
  equal(
    new Uint16Array(Float16Array.from(near).buffer).findIndex((bits, i) => bits !== ours[i]),
    -1,
  );
  equal(Halves.requiredFeatures, ["shader-f16"]);
}

export async function aFragmentEntryAloneCoversTheScreen(device, { Gradient }) {
  const bind = (swap) => (context, method) => {
    const look = Gradient.Look[method](context, {
      tint: Gradient.Look.buffers.tint.createBuffer(context, { color: [9, 9, 9, 9] }),
    });
    const gradient = Gradient[method](context, { look, blue: 0.2, swap: false }).set({ swap });
    look.set({ tint: Gradient.Look.Tint.createBuffer(context, { color: [1, 1, 2, 1] }) });
    return gradient;
  };
  const pixel = (red, green) => [red, green, 102, 255];
  await drawEverywhere(device, bind(false), {}, [
    pixel(64, 64),
    pixel(191, 64),
    pixel(64, 191),
    pixel(191, 191),
  ]);
  await drawEverywhere(device, bind(true), {}, [
    pixel(64, 64),
    pixel(64, 191),
    pixel(191, 64),
    pixel(191, 191),
  ]);
}

export async function looseUniformsTakeAValueInWebGl(device, { Engine }) {
  const light = {
    mix: [0, 0, 0, 0, 0, 0.2],
    on: true,
    lamps: [
      { power: 0, band: 0 },
      { power: 0.2, band: 2 },
    ],
    bits: [1, 154],
  };
  const bind = (context, method) =>
    Engine[method](context, {
      light: method === "bind" ? Engine.buffers.light.createBuffer(context, light) : light,
    });
  await drawEverywhere(device, bind, {}, everywhere([51, 102, 77, 255]));
}

export async function vertexFormatsWindingAndFlatValuesAgree(device, { Packed4 }) {
  const positions = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  const corners = positions.map((position, i) => ({
    position,
    color: [0.4, 0.8, 1, 1],
    shade: [1, 0.5, 0],
    kind: [0, 200 + i],
  }));
  const counts = (context) => ({
    vertices: {
      corner: Packed4.buffers.corner.createBuffer(context, corners),
      gain: Packed4.buffers.gain.createBuffer(context, [0, 0.5]),
    },
    indices: Packed4.createIndexBuffer(context, new Uint16Array([3, 0, 1, 2, 0, 2, 3])),
    first: 1,
  });
  const bind = (context, method) => Packed4[method](context);
  await drawEverywhere(
    device,
    bind,
    { options: { fragment: "color", primitive: { cullMode: "back" } }, counts },
    everywhere([51, 51, 0, 255]),
  );
  await drawEverywhere(
    device,
    bind,
    { options: { fragment: "kind" }, counts },
    everywhere([200, 255, 0, 255]),
  );
  await drawEverywhere(
    device,
    bind,
    { options: { fragment: "kind", primitive: { frontFace: "cw" } }, counts },
    everywhere([200, 0, 0, 255]),
  );
  const strip = (context) => {
    const corner = Packed4.buffers.corner.createBuffer(
      context,
      [0, 1, 3, 2].map((i) => corners[i]),
    );
    return {
      vertices: {
        ...counts(context).vertices,
        corner: corner.write([{ ...corners[3], position: [-1, 0.9] }], 2),
      },
    };
  };
  const [lower, upper] = [200, 201].map((kind) => [kind, 255, 0, 255]);
  const options = { fragment: "kind", primitive: { topology: "triangle-strip" } };
  await drawEverywhere(device, bind, { options, counts: strip }, [upper, upper, lower, upper]);
}

export async function anyJavaNameIsAProperty(device, { Hostile }) {
  const inner = (number) => ({ ["__proto__"]: number, in: 0, $: number });
  const bind = (context, method) => {
    const then = Hostile.buffers.then.createBuffer(context, { value: inner(0.6) });
    return Hostile[method](context, {
      ["__proto__"]: 0.2,
      "größe€": 0.8,
      constructor: inner(0.5),
      sg: 0,
      then,
    });
  };
  await drawEverywhere(device, bind, {}, everywhere([51, 102, 153, 255]));
  equal(Hostile.function2.read(Hostile.function2.encode(inner(2))), inner(2));
  equal(globalThis.attacked, undefined);
}

export async function wrongValuesAreNamed(device, { Copy, Scale }) {
  const { bodies, from } = Copy.buffers;
  await refuses(
    () => bodies.encode([body, { ...body, mass: undefined }]),
    "at index 1: Body.mass must be a number, not undefined",
  );
  await refuses(
    () => bodies.encode([{ ...body, position: [1, 2] }]),
    "Body.position must be an array of 3 numbers, not an array of 2",
  );
  await refuses(
    () => bodies.encode([{ ...body, mode: "ADD" }]),
    'Body.mode must be one of Mode.ADD, Mode.MULTIPLY, not "ADD"',
  );
  await refuses(
    () => bodies.encode([{ ...body, trail: [] }]),
    "Body.trail must be an array of 2 vec2f",
  );
  await refuses(() => bodies.encode([null]), "must be an object with position, mass");
  await refuses(
    () => Copy.Body.write(new ArrayBuffer(50), body, 4),
    "Body takes 48 bytes at offset 4, but there are 50",
  );
  await refuses(() => from.createBuffer(device, 3), "f32[] must be an array of f32, not 3");
  await refuses(
    () => from.zeroBuffer(device, 2).write([1, 2], 1),
    "2 elements at index 1 do not fit in this buffer of f32[], which has 2",
  );
  await refuses(() => from.zeroBuffer(device, 2 ** 30), "maxBufferSize");
  const data = from.zeroBuffer(device, 1);
  await refuses(() => Scale.bind(device, { data }), "Scale needs a value for factor, mode");
  await refuses(
    () => Scale.bind(device, { data, factor: 1, mode: 0, facter: 1 }),
    'Scale has no value "facter"; it has factor, mode, data',
  );
  await refuses(
    () => Scale.bind(device, { data, factor: "1", mode: 0 }),
    'Scale.factor must be a number, not "1"',
  );
  await refuses(() => Scale.bind(Promise.resolve(device), {}), "await it");
  await refuses(
    () => Scale.bind(device, { data, factor: 1, mode: 0 }).run(1.5),
    "The size of Scale.run must be a whole number",
  );
  data.destroy();
  await refuses(() => data.read(), "This buffer of f32[] cannot be read");
}

export async function wrongResourcesAreNamed(device, { Copy, Gradient, Packed4, Halves, Visit }) {
  const floats = (length) => Copy.buffers.from.zeroBuffer(device, length);
  const tints = Copy.buffers.tint.zeroBuffer(device, 2);
  const copy = Copy.bind(device, {
    from: floats(1),
    to: floats(1),
    bodies: Copy.buffers.bodies.zeroBuffer(device, 1),
    tint: tints,
  });
  await refuses(
    () => copy.set({ from: [1] }),
    "Copy.from must be a GPUBuffer of f32[], not an array of 1; make one with createBuffer",
  );
  await refuses(
    () => copy.set({ bodies: floats(12) }),
    "Copy.bodies takes a buffer of Body[], but this one holds f32[]",
  );
  await refuses(() => copy.set({ from: floats(0) }), "Copy.from needs at least 4 bytes");
  await refuses(
    () => copy.set({ from: { buffer: floats(9), offset: 4 } }),
    "The offset of Copy.from must be a multiple of 256",
  );
  await refuses(
    () => copy.set({ from: device.createBuffer({ size: 4, usage: GPUBufferUsage.VERTEX }) }),
    "GPUBufferUsage.STORAGE",
  );
  await refuses(
    () => copy.set({ tint: { buffer: tints, index: 2 } }),
    "The index of Copy.tint is 2, but its buffer has 2",
  );
  await refuses(
    () => copy.set({ tint: Copy.Tint.array.zeroBuffer(device, 99) }),
    "Tint[] in another layout",
  );
  const both = floats(1);
  await refuses(
    () => copy.set({ from: both, to: both }).run(1),
    "Copy.to is written, and Copy.from is the same buffer",
  );
  await refuses(
    () => Gradient.bind(device, { look: {}, blue: 0, swap: true }),
    "Gradient.look must be what Look.bind returns",
  );
  await refuses(
    () => Packed4.bind(device).pipeline(),
    'The fragment entry of Packed4 must be "color" or "kind"',
  );
  await refuses(
    () => Visit.bind(device, { lanes: 1, step: 1, counts: { buffer: both } }).set_(70000),
    "can have 65535 workgroups on an axis",
  );
  const plain = await (await navigator.gpu.requestAdapter()).requestDevice();
  await refuses(
    () => Halves.bind(plain, {}),
    'Halves needs the feature "shader-f16"; get the device from the module\'s requestDevice',
  );
  await refuses(
    () => Copy.bind(plain, { from: both, to: both, bodies: both, tint: both }),
    "Copy.from belongs to another device",
  );
  plain.destroy();
}

export async function wrongTexturesAreNamed(device, { Quad }) {
  const texture = (format, usage = GPUTextureUsage.TEXTURE_BINDING) =>
    device.createTexture({ format, usage, size: [1, 1] });
  const quad = Quad.bind(device, {
    picture: texture("r8unorm").createView(),
    linear: device.createSampler(),
    resolution: [1, 1],
  });
  await refuses(
    () => quad.set({ picture: texture("r32uint") }),
    "Quad.picture needs a texture of a filterable float format, not r32uint",
  );
  await refuses(
    () => quad.set({ picture: texture("r8unorm", GPUTextureUsage.COPY_DST) }),
    "GPUTextureUsage.TEXTURE_BINDING",
  );
  await refuses(
    () => quad.set({ linear: { magFilter: "linear" } }),
    "Quad.linear must be a GPUSampler, from device.createSampler",
  );
  const pass = device.createRenderBundleEncoder({ colorFormats: ["r8unorm"] });
  await refuses(
    () => quad.pipeline().draw(pass),
    "Quad.vertex has no vertex buffer to count; pass a count",
  );
}

/** Counts the calls of one method of an object. */
function counter(object, method) {
  const counted = { calls: 0 };
  const original = Object.getPrototypeOf(object)[method];
  object[method] = (...values) => (counted.calls++, original.apply(object, values));
  return counted;
}

export async function onlyRecentPipelinesAreKept(shared, { Visit }) {
  const device = await Visit.requestDevice();
  const made = counter(device, "createComputePipeline");
  const counts = Visit.buffers.counts.zeroBuffer(device, 1);
  const visit = Visit.bind(device, { lanes: 1, step: 1, counts });
  // These are never submitted, which spares the driver most of its work.
  const encoder = device.createCommandEncoder();
  for (let step = 2; step <= 260; step++) {
    visit.set({ step: 1 }).line(1, encoder).set({ step }).line(1, encoder);
  }
  equal(made.calls, 260);
  visit.set({ step: 260 }).line(1).set({ step: 2 }).line(1);
  equal(made.calls, 261);
  equal(await counts.read(), [262]);
  device.destroy();
}

function pixelOf(gl) {
  const bytes = new Uint8Array(4);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return bytes;
}

export function onlyRecentProgramsAreKept(device, { Table }) {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  const [made, deleted] = ["createProgram", "deleteProgram"].map((name) => counter(gl, name));
  const table = Table.bindWebGL(gl, { red: 0, green: Table.buffers.green.createBuffer(gl, [1]) });
  const pipeline = table.pipeline();
  const { program } = pipeline;
  for (let red = 1; red < 70; red++) table.set({ red }).pipeline();
  equal([made.calls, deleted.calls, gl.isProgram(program)], [70, 5, true]);
  table.set({ red: 1 });
  pipeline.draw();
  equal(pixelOf(gl), [1, 255, 0, 255]);
}

export function onlyRecentDataTexturesAreKept(device, { Table }) {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  const [made, deleted] = ["createTexture", "deleteTexture"].map((name) => counter(gl, name));
  const levels = Array.from({ length: 100 }, (_, i) => i / 255);
  const buffer = Table.buffers.green.createBuffer(gl, levels);
  const table = Table.bindWebGL(gl, { red: 0, green: buffer });
  for (const i of [...levels.keys(), 1]) {
    table
      .set({ green: { buffer, offset: 4 * i } })
      .pipeline()
      .draw();
    equal(pixelOf(gl), [0, i, 0, 255]);
  }
  equal(made.calls - deleted.calls, 64);
}

export async function aRestoredContextLinksItsProgramsAgain(device, { Table }) {
  const canvas = document.createElement("canvas");
  const gl = canvas.getContext("webgl2");
  const extension = gl.getExtension("WEBGL_lose_context");
  const event = (name) => new Promise((done) => canvas.addEventListener(name, done));
  canvas.addEventListener("webglcontextlost", (lost) => lost.preventDefault());
  for (let turn = 0; turn < 3; turn++) {
    const green = Table.buffers.green.createBuffer(gl, [1]);
    Table.bindWebGL(gl, { red: 7, green }).pipeline().draw();
    equal(pixelOf(gl), [7, 255, 0, 255]);
    extension.loseContext();
    await event("webglcontextlost");
    await new Promise((done) => setTimeout(done));
    extension.restoreContext();
    await event("webglcontextrestored");
  }
}

export function theDepthRangeIsWebGpusUnlessAnEngineDraws(device, { Sprite }) {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  const after = (draw) => (gl.clear(gl.COLOR_BUFFER_BIT), draw(), pixelOf(gl));
  const sprite = Sprite.bindWebGL(gl, { z: 0 });
  const ours = (z, options) => after(() => sprite.set({ z }).pipeline(options).draw({ count: 3 }));
  equal(ours(0.2), [51, 255, 0, 255]);
  equal(ours(-1), [0, 0, 0, 0]);
  equal(ours(0.2, { zeroToOneDepth: false }), [153, 255, 0, 255]);
  equal(ours(-1, { zeroToOneDepth: false }), [0, 255, 0, 255]);

  // An engine links the text itself and sets no uniform. The block that holds z is still bound.
  const program = gl.createProgram();
  for (const stage of ["vertex", "fragment"]) {
    const shader = gl.createShader(gl[`${stage.toUpperCase()}_SHADER`]);
    gl.shaderSource(shader, Sprite.glsl[stage]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  equal(
    after(() => gl.drawArrays(gl.TRIANGLES, 0, 3)),
    [0, 255, 0, 255],
  );
}

export async function rowsMayDifferInLength(device, { Graph }) {
  const edges = Graph.Links.buffers.edges.createBuffer(device, [[1, 2], [], Int32Array.of(2)]);
  const incoming = Graph.buffers.incoming.zeroBuffer(device, 3);
  const cells = Graph.buffers.cells.createBuffer(device, [[[1], [2, 3]], [], [[], [4, 5]]]);
  const graph = Graph.bind(device, { links: Graph.Links.bind(device, { edges }), incoming, cells });
  graph.run(edges.length);
  equal(await incoming.read(), [0, 1, 2]);
  equal(await cells.read(), [[[322], [324, 325]], [], [[], [326, 327]]]);

  edges.write([[], [0]], 1);
  const zeros = Graph.buffers.cells.zeroBuffer(device, 3, 1, 2);
  graph.set({ cells: zeros }).run(3);
  equal(await incoming.read(), [1, 2, 3]);
  equal(await zeros.read(), Array(3).fill([[312, 312]]));
  const empty = Graph.buffers.cells.createBuffer(device, [[]]);
  graph.set({ cells: empty }).run(1);
  equal(await empty.read(), [[]]);

  await refuses(() => edges.write([[1]]), "keep their number and lengths");
  await refuses(() => edges.write([[1, 2], null]), "row 1");
  await refuses(() => graph.set({ cells: incoming }), "takes a buffer of i16[][][]");
  await refuses(() => graph.set({ cells: { buffer: cells } }), "a whole buffer");
}

export async function rowsCanBeDrawn(device, { Palette }) {
  const [red, green] = [Array.of(1, 0, 0, 1), Array.of(0, 1, 0, 1)];
  const bind = (context, how) =>
    Palette[how](context, {
      colours: Palette.buffers.colours.createBuffer(context, [[red], [red, red, green], [red]]),
      row: 1,
    });
  await drawEverywhere(device, bind, {}, everywhere([0, 255, 0, 255]));
}

export async function itemsMayShareASumOfDoubles(device, { Totals }) {
  const data = Array.from({ length: 5000 }, (_, i) => [i, 2 ** -40]);
  const rows = Totals.buffers.rows.createBuffer(device, data);
  const sums = Totals.buffers.sums.createBuffer(device, [0.5, 1]);
  Totals.bind(device, { rows, sums }).run(5000).run(5000);
  equal(await sums.read(), [24995000.5, 1 + 10000 * 2 ** -40]);
}
