// Compiles only if every marked line is an error, and no other line is.
import * as Copy from "./Copy.js";
import * as Engine from "./Engine.js";
import * as Gradient from "./Gradient.js";
import * as Graph from "./Graph.js";
import * as Halves from "./Halves.js";
import * as Hostile from "./Hostile.js";
import * as Packed4 from "./Packed4.js";
import * as Quad from "./Quad.js";
import * as Scale from "./Scale.js";
import * as Visit from "./Visit.js";

declare const gl: WebGL2RenderingContext;
declare const pass: Parameters<ReturnType<Gradient.Bound["pipeline"]>["draw"]>[0];

const device = await Scale.requestDevice(Copy, Halves, Hostile);
const data = Scale.buffers.data.createBuffer(device, [1, 2]);
const bodies = Copy.Body.array.zeroBuffer(device, 1);
const scale = Scale.bind(device, { factor: 1, mode: Scale.Mode.ADD, data }).run(2);
const floats: Float32Array = await data.read();
const [body] = await bodies.read();
const id: bigint = body!.id;
scale
  .set({ data: device.createBuffer({ size: 4, usage: 128 }) })
  .set({ data: { buffer: bodies, offset: 0 } });
device.createBindGroupLayout(Scale.bindGroupLayouts[0]!);
device.createComputePipeline(Visit.computePipelineDescriptor(device, "box", { lanes: 1, step: 1 }));
device.createRenderPipeline(
  Packed4.renderPipelineDescriptor(device, { fragment: null, depthStencil: "depth32float" }),
);

const visit = Visit.bind(device, {
  lanes: 1,
  step: 1,
  counts: Visit.buffers.counts.zeroBuffer(device, 1),
})
  .box([1, 2, 3])
  .set_([1, 2]);
const look = Gradient.Look.bind(device, {
  tint: Gradient.Look.Tint.createBuffer(device, { color: [1, 1, 1, 1] }),
});
Gradient.bind(device, { look, blue: 0, swap: true })
  .pipeline({ targets: ["rgba8unorm", { format: "r8unorm", writeMask: 1 }] })
  .draw(pass);
const packed = Packed4.bind(device).pipeline({ fragment: "kind", primitive: { cullMode: "back" } });
const corner = Packed4.buffers.corner.zeroBuffer(device, 3);
packed.draw(pass, {
  vertices: { corner, gain: data },
  indices: Packed4.createIndexBuffer(device, [0, 1, 2]),
});

const glLook = Gradient.Look.bindWebGL(gl, { tint: gl.createBuffer() });
Gradient.bindWebGL(gl, { look: glLook, blue: 0, swap: true }).pipeline().draw();
glLook.set({ tint: Gradient.Look.Tint.zeroBuffer(gl) });
Engine.bindWebGL(gl, {}).set({ light: { mix: [], on: true, lamps: [], bits: [1, 2] } });

// @ts-expect-error a buffer of another type
scale.set({ data: bodies });
// @ts-expect-error an array where a buffer belongs
scale.set({ data: floats });
// @ts-expect-error a WebGL buffer
scale.set({ data: Scale.buffers.data.zeroBuffer(gl, 1) });
// @ts-expect-error no such constant
scale.set({ mode: 2 });
// @ts-expect-error no such value
scale.set({ facter: 2 });
// @ts-expect-error a value is missing
Scale.bind(device, { factor: 1, data });
// @ts-expect-error one axis too many
scale.run([1, 2]);
// @ts-expect-error one axis too few
visit.box([1, 2]);
// @ts-expect-error a vector of two
Copy.Body.encode({ ...body!, id, position: [1, 2] });
// @ts-expect-error the length is missing
Copy.Body.array.zeroBuffer(device);
// @ts-expect-error a WebGL group
Gradient.bind(device, { look: glLook, blue: 0, swap: true });
// @ts-expect-error there are two fragment entries
Packed4.bind(device).pipeline({});
// @ts-expect-error the vertex buffers are swapped
packed.draw(pass, { vertices: { corner: data, gain: corner } });
// @ts-expect-error a WebGL buffer of another type
glLook.set({ tint: Scale.buffers.data.zeroBuffer(gl, 1) });
// @ts-expect-error a WebGPU buffer
glLook.set({ tint: Gradient.Look.Tint.zeroBuffer(device) });

declare const quad: Quad.Bound;
const texture = device.createTexture({ size: [1, 1], format: "r8unorm", usage: 4 });
quad
  .set({ picture: texture, linear: device.createSampler() })
  .set({ picture: texture.createView() });
// @ts-expect-error a buffer where a texture belongs
quad.set({ picture: data });
// @ts-expect-error a buffer where a sampler belongs
quad.set({ linear: data });
// @ts-expect-error nothing tells how many vertices there are
quad.pipeline().draw(pass);

const cells = Graph.buffers.cells.createBuffer(device, [[[1], Int16Array.of(2, 3)], []]);
const rows: Int16Array[][] = await cells.read();
Graph.buffers.cells.zeroBuffer(device, 1, 2, 3).write(rows);
// @ts-expect-error a level of rows is missing
cells.write([[1]]);
