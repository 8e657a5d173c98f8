import { animate } from "./animation.js";
import { webGlBackend, webGpuBackend } from "./backends.js";
import { readers } from "./bindings.js";
import { el, prose, switches } from "./dom.js";
import { choice } from "./fields.js";

const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/** Says why a shader has no picture. */
export function noPreviewPanel(reasons) {
  return el(
    "div",
    { className: "panel notice" },
    el("strong", {}, "This page cannot draw this shader"),
    el(
      "ul",
      {},
      reasons.map((reason) => el("li", {}, prose(sentence(reason)))),
    ),
    prose(
      "It draws only full-screen shaders that take plain values, uniforms and 2D textures. " +
        "To run this one, start from the program under “Use it”.",
    ),
  );
}

/** The picture and its controls. It draws until `signal` is aborted. */
export function previewPanel({ exports, about, preview: { pairs } }, hasWebGpu, signal) {
  const rows = [];
  const state = {
    entries: pairs[0],
    playing: !matchMedia("(prefers-reduced-motion)").matches,
    now: { seconds: 0, frame: 0, width: 1, height: 1, pointer: [0, 0] },
    readers: readers(exports.reflection, about, rows),
  };
  if (pairs.length > 1) {
    const names = pairs.map((pair) => pair.fragment);
    const { element } = choice("Fragment entry", names, 0);
    element.oninput = () => (state.entries = pairs[element.selectedIndex]);
    rows.unshift(el("div", { className: "control" }, el("b", {}, "entry"), element));
  }
  const stage = el("div", { className: "stage" });
  const status = el("p", { className: "quiet", role: "status" });
  const backends = [...(hasWebGpu ? [["WebGPU", webGpuBackend]] : []), ["WebGL2", webGlBackend]];
  let run;
  let retry;
  const start = async (i) => {
    // Only the first start does, so that choosing WebGPU by hand shows its error.
    state.mayFallBack = hasWebGpu && !run;
    run?.abort();
    const own = (run = new AbortController());
    const canvas = el("canvas");
    retry = undefined;
    status.textContent = "";
    stage.replaceChildren(canvas);
    try {
      await animate(exports, canvas, backends[i][1], state, own.signal);
    } catch (error) {
      if (own.signal.aborted) return;
      if (state.mayFallBack && (error.deviceLost || !canvas.dataset.drawn)) {
        buttons[1].click();
        status.textContent = `WebGPU failed, so WebGL2 took over: ${error.message}`;
        return;
      }
      stage.append(el("p", { role: "alert" }, error.message));
      // A value that the shader refuses can be put right.
      retry = () => start(i);
    }
  };
  const labels = backends.map(([label]) => label);
  const buttons = switches(labels, start);
  const pause = el("button", { className: "last" }, state.playing ? "Pause" : "Play");
  pause.onclick = () => {
    state.playing = !state.playing;
    pause.textContent = state.playing ? "Pause" : "Play";
  };
  const redraw = () => (retry ? retry() : (state.changed = true));
  addEventListener("resize", redraw, { signal });
  signal.addEventListener("abort", () => run.abort());
  const bar = el("div", { className: "bar" }, buttons, pause);
  return el(
    "div",
    { className: "panel preview" },
    stage,
    el("div", { className: "side", oninput: redraw }, bar, status, rows),
  );
}
