import { bindPreview } from "./bindings.js";
import { el } from "./dom.js";

const SHAPES = [
  { count: 3, topology: "triangle-list" },
  { count: 6, topology: "triangle-list" },
  { count: 4, topology: "triangle-strip" },
];

const MAGENTA = 0xffff00ff;

const nextFrame = () => new Promise(requestAnimationFrame);

/** Draws over magenta on a tiny canvas, and returns its pixels and the promise of the draw. */
function probe(canvas, draw, shape) {
  const side = 8;
  const pen = el("canvas", { width: side, height: side }).getContext("2d", {
    willReadFrequently: true,
  });
  Object.assign(canvas, { width: side, height: side });
  const done = draw(shape, [1, 0, 1, 1]);
  pen.drawImage(canvas, 0, 0);
  return { pixels: new Uint32Array(pen.getImageData(0, 0, side, side).data.buffer), done };
}

/** Some drivers report no error and show nothing. A draw of no vertices must leave the magenta. */
async function checkPresents(canvas, draw) {
  const { pixels, done } = probe(canvas, draw, { ...SHAPES[0], count: 0 });
  await done;
  if (!pixels.includes(MAGENTA)) throw new Error("the canvas stays blank");
}

/** Tries each usual way to cover the screen, and returns the first that does best. */
async function bestShape(canvas, draw) {
  const uncovered = [];
  for (const shape of SHAPES) {
    const { pixels, done } = probe(canvas, draw, shape);
    await done;
    uncovered.push(pixels.filter((pixel) => pixel === MAGENTA).length);
  }
  return SHAPES[uncovered.indexOf(Math.min(...uncovered))];
}

/** Draws frames until `signal` is aborted, or throws. `open` gives the backend. */
export async function animate(module, canvas, open, state, signal) {
  const { now } = state;
  const scale = () => Math.min(devicePixelRatio, 2);
  canvas.onpointermove = (event) => {
    now.pointer = [event.offsetX * scale(), event.offsetY * scale()];
    state.changed = true;
  };
  const backend = await open(module, canvas);
  try {
    const update = bindPreview(module, backend, state.readers, now);
    const draw = ({ count, topology }, clear) =>
      backend.draw(update().pipeline({ ...state.entries, primitive: { topology } }), count, clear);
    // A browser may also blur what is read from a canvas, so this is no reason to give up altogether.
    if (state.mayFallBack) await checkPresents(canvas, draw);
    const shapes = new Map();
    for (let last = await nextFrame(); !signal.aborted;) {
      const { entries } = state;
      state.changed = false;
      if (!shapes.has(entries))
        shapes.set(entries, entries.vertex ? await bestShape(canvas, draw) : SHAPES[0]);
      now.width = Math.max(1, Math.round(canvas.clientWidth * scale()));
      now.height = Math.max(1, Math.round(canvas.clientHeight * scale()));
      if (canvas.width !== now.width || canvas.height !== now.height)
        Object.assign(canvas, { width: now.width, height: now.height });
      await draw(shapes.get(entries), [0, 0, 0, 1]);
      canvas.dataset.drawn = "true";
      do {
        const time = await nextFrame();
        if (state.playing)
          Object.assign(now, { seconds: now.seconds + (time - last) / 1000, frame: now.frame + 1 });
        last = time;
      } while (!state.playing && !state.changed && !signal.aborted);
    }
  } finally {
    backend.frame?.close();
    backend.close();
  }
}
