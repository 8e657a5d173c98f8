import { el } from "./dom.js";

const ERROR_FILTERS = ["validation", "internal", "out-of-memory"];

/** A picture for textures: colours that tell its corners apart, under a chequerboard. */
function testCard() {
  const canvas = el("canvas", { width: 512, height: 512 });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  for (let i = 0; i < 64; i++) {
    const [x, y] = [i % 8, i >> 3];
    pen.fillStyle = `hsl(${x * 40 + y * 8} 65% ${((x + y) % 2 ? 70 : 55) - y * 4}%)`;
    pen.fillRect(x * 64, y * 64, 64, 64);
  }
  Object.assign(pen, { fillStyle: "#fff", font: "bold 170px sans-serif", textAlign: "center" });
  pen.fillText("Aa", 256, 315);
  return pen.getImageData(0, 0, 512, 512);
}

/** The same picture, as a frame of video. The caller closes it. */
export function testFrame() {
  const { data, width, height } = testCard();
  return new VideoFrame(data, {
    format: "RGBX",
    codedWidth: width,
    codedHeight: height,
    timestamp: 0,
  });
}

/** What the preview needs of WebGPU. Its `draw` gives a promise that fails if the frame does. */
export async function webGpuBackend(module, canvas) {
  const device = await module.requestDevice();
  let failure;
  device.lost.then(({ message }) => {
    failure = Object.assign(new Error(message || "the device is lost"), { deviceLost: true });
  });
  // Scopes tell of an error with its own frame, where an uncaptured error may come later.
  const openScopes = () => ERROR_FILTERS.forEach((filter) => device.pushErrorScope(filter));
  const closeScopes = () => ERROR_FILTERS.map(() => device.popErrorScope());
  openScopes();
  const context = canvas.getContext("webgpu");
  context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
  return {
    context: device,
    bind: (owner, values) => owner.bind(device, values),
    texture() {
      const { data, width, height } = testCard();
      const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
      const texture = device.createTexture({ size: [width, height], format: "rgba8unorm", usage });
      device.queue.writeTexture({ texture }, data, { bytesPerRow: 4 * width }, [width, height]);
      return texture;
    },
    sampler: (filter) => device.createSampler({ magFilter: filter, minFilter: filter }),
    async draw(pipeline, count, clearValue) {
      const encoder = device.createCommandEncoder();
      const view = context.getCurrentTexture().createView();
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view, clearValue, loadOp: "clear", storeOp: "store" }],
      });
      pipeline.draw(pass, { count });
      pass.end();
      device.queue.submit([encoder.finish()]);
      const errors = closeScopes();
      openScopes();
      const results = await Promise.all([...errors, device.queue.onSubmittedWorkDone()]);
      const error = failure ?? results.find(Boolean);
      if (error) throw error;
    },
    close: () => device.destroy(),
  };
}

/** The same, of WebGL2. */
export function webGlBackend(module, canvas) {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  if (!gl) throw new Error("WebGL2 is not available in this browser");
  return {
    context: gl,
    bind: (owner, values) => owner.bindWebGL(gl, values),
    texture() {
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, testCard());
      return texture;
    },
    sampler(filter) {
      const sampler = gl.createSampler();
      for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
        gl.samplerParameteri(sampler, name, gl[filter.toUpperCase()]);
      for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.samplerParameteri(sampler, name, gl.CLAMP_TO_EDGE);
      return sampler;
    },
    draw(pipeline, count, clearValue) {
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.clearColor(...clearValue);
      gl.clear(gl.COLOR_BUFFER_BIT);
      pipeline.draw({ count });
    },
    close() {
      // Browsers take old contexts away with a warning, unless they are given back.
      gl.getExtension("WEBGL_lose_context")?.loseContext();
    },
  };
}
