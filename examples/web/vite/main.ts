import * as Dots from "./shaders/Dots.js";
import * as Orbit from "./shaders/Orbit.js";

const canvas = document.querySelector("canvas")!;
const device = await Orbit.requestDevice(Dots);
const context = canvas.getContext("webgpu")!;
context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });

/** A mote on a circular orbit. */
function mote(radius: number, angle: number): Orbit.Mote {
  const [x, y] = [Math.cos(angle), Math.sin(angle)];
  const speed = radius ** -0.5;
  return { position: [radius * x, radius * y], velocity: [-speed * y, speed * x] };
}

const ring = Array.from({ length: 2000 }, (_, i) => mote(0.5 + (0.4 * i) / 2000, i * 2.4));
const motes = Orbit.buffers.motes.createBuffer(device, ring);
const orbit = Orbit.bind(device, { motes, dt: 0.004 });
const dots = Dots.bind(device, { radius: 0.005, color: [1, 0.7, 0.3] }).pipeline({
  primitive: { topology: "triangle-strip" },
});

async function frame() {
  const encoder = device.createCommandEncoder();
  orbit.step(motes.length, encoder);
  const view = context.getCurrentTexture().createView();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }],
  });
  dots.draw(pass, { vertices: { mote: motes }, count: 4 });
  pass.end();
  device.queue.submit([encoder.finish()]);

  const [{ position }] = await motes.read();
  document.querySelector("output")!.value = `${position[0].toFixed(3)}, ${position[1].toFixed(3)}`;
  requestAnimationFrame(frame);
}

requestAnimationFrame(frame);
