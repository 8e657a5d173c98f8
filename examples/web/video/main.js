import * as Ripple from "./shaders/Ripple.js";

const canvas = document.querySelector("canvas");
const video = Object.assign(document.createElement("video"), {
  muted: true,
  loop: true,
  srcObject: testCard(),
});
await video.play();

const device = await Ripple.requestDevice();
const context = canvas.getContext("webgpu");
context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });

// The module imports the video's current frame for each draw.
const linear = device.createSampler({ magFilter: "linear", minFilter: "linear" });
const ripple = Ripple.bind(device, { video, linear, time: 0, strength: 0 });
const pipeline = ripple.pipeline();

requestAnimationFrame(function frame(milliseconds) {
  requestAnimationFrame(frame);
  if (video.readyState < video.HAVE_CURRENT_DATA) return;
  ripple.set({
    time: milliseconds / 1000,
    strength: document.getElementById("strength").valueAsNumber,
  });
  const encoder = device.createCommandEncoder();
  const view = context.getCurrentTexture().createView();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }],
  });
  pipeline.draw(pass);
  pass.end();
  device.queue.submit([encoder.finish()]);
  canvas.dataset.drawn = "true";
});

document.getElementById("file").onchange = ({ target }) => {
  Object.assign(video, { srcObject: null, src: URL.createObjectURL(target.files[0]) }).play();
};

/** A video to start with: four colours and a clock. */
function testCard() {
  const card = Object.assign(document.createElement("canvas"), { width: 640, height: 360 });
  const pen = card.getContext("2d", { alpha: false, willReadFrequently: true });
  const paint = () => {
    ["#d9532c", "#17708a", "#f0c850", "#3c8c50"].forEach((color, i) => {
      pen.fillStyle = color;
      pen.fillRect((i % 2) * 320, (i >> 1) * 180, 320, 180);
    });
    Object.assign(pen, { fillStyle: "#fff", font: "bold 72px sans-serif", textAlign: "center" });
    pen.fillText(new Date().toLocaleTimeString(), 320, 205);
  };
  paint();
  setInterval(paint, 100);
  return card.captureStream();
}
