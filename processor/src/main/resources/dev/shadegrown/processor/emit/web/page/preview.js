import { testFrame, webGlBackend, webGpuBackend } from "./backends.js";
import { control } from "./controls.js";
import { el, switches } from "./dom.js";
import { allBindings, contentOf } from "./tables.js";

const located = (ports = []) => ports.filter((port) => port.location !== undefined);

/** The pairs of entries that draw one colour over the screen from what the page can supply. */
export function previewable(reflection) {
  const supplied = (binding) =>
    binding.resourceKind === "uniform-buffer" ||
    binding.resourceKind === "external-texture" ||
    (binding.textureDim === "2d" && binding.textureElem === "f32") ||
    (binding.resourceKind === "sampler" && !binding.samplerComparison);
  if (!allBindings(reflection).every(supplied)) return [];
  const vertices = reflection.entries.filter((entry) => entry.stage === "vertex");
  const feeds = (vertex, port) =>
    located(vertex.outputs).some(
      (out) =>
        out.location === port.location &&
        out.components === port.components &&
        out.type === port.type,
    );
  return reflection.entries.flatMap((fragment) => {
    const [color, ...others] = fragment.outputs ?? [];
    if (
      fragment.stage !== "fragment" ||
      color?.location !== 0 ||
      color.type !== "f32" ||
      color.components < 4 ||
      others.length > 0
    )
      return [];
    const inputs = located(fragment.inputs);
    const vertex = vertices.find(
      (each) => !each.vertexBuffers && inputs.every((port) => feeds(each, port)),
    );
    const alone =
      vertices.length === 0 && inputs.every((port) => port.type === "f32" && port.components === 2);
    return vertex || alone ? [{ vertex: vertex?.javaName, fragment: fragment.javaName }] : [];
  });
}

/** Makes the controls, and returns the function of each plain value, constant and uniform buffer. */
function readers(reflection, docs, rows) {
  const read = (name, type) => control(rows, docs, name, type, docs.get(name));
  const params =
    allBindings(reflection).find((binding) => binding.role === "params")?.layout.members ?? [];
  const plain = [...params.filter((member) => member.javaName), ...(reflection.overrides ?? [])];
  const uniforms = allBindings(reflection).filter((binding) => binding.layout && binding.javaName);
  return {
    plain: plain.map(({ javaName, type }) => [javaName, read(javaName, type)]),
    uniforms: new Map(
      uniforms.map((binding) => [binding, read(binding.javaName, contentOf(binding))]),
    ),
  };
}

/** Binds the shader, and returns a function that brings its values up to date. */
function bindPreview(module, backend, { plain, uniforms }, now) {
  const updates = [];
  const plainValues = () => Object.fromEntries(plain.map(([name, read]) => [name, read(now)]));
  const webgl = backend.context instanceof WebGL2RenderingContext;
  const resource = (owner, binding) => {
    const { javaName, resourceKind, samplerType } = binding;
    if (resourceKind === "sampler")
      return backend.sampler(samplerType === "filtering" ? "linear" : "nearest");
    if (resourceKind === "external-texture") return (backend.frame ??= testFrame());
    if (resourceKind === "texture") return backend.texture();
    const value = () =>
      binding.hasDynamicOffset ? [uniforms.get(binding)(now)] : uniforms.get(binding)(now);
    if (webgl && binding.glslSpelling === "loose") {
      updates.push(() => bound.set({ [javaName]: value() }));
      return value();
    }
    const buffer = owner.buffers[javaName].createBuffer(backend.context, value());
    updates.push(() => buffer.write(value()));
    return buffer;
  };
  const resources = module.reflection.bindGroups.flatMap((group) => {
    const owner =
      Object.values(module).find(
        (each) => each.bindGroupLayout === module.bindGroupLayouts[group.group],
      ) ?? module;
    const named = group.entries
      .filter((binding) => binding.javaName)
      .map((binding) => [binding.javaName, resource(owner, binding)]);
    return owner === module
      ? named
      : [[group.javaName, backend.bind(owner, Object.fromEntries(named))]];
  });
  const bound = backend.bind(module, { ...plainValues(), ...Object.fromEntries(resources) });
  return () => {
    updates.forEach((update) => update());
    return bound.set(plainValues());
  };
}

const SHAPES = [
  { count: 3, topology: "triangle-list" },
  { count: 6, topology: "triangle-list" },
  { count: 4, topology: "triangle-strip" },
];

/** Tries each usual way to cover the screen on a tiny canvas, and returns the first that does best. */
function bestShape(canvas, draw) {
  const side = 8;
  const pen = el("canvas", { width: side, height: side }).getContext("2d", {
    willReadFrequently: true,
  });
  Object.assign(canvas, { width: side, height: side });
  const uncovered = SHAPES.map((shape) => {
    draw(shape, [1, 0, 1, 1]);
    pen.drawImage(canvas, 0, 0);
    return new Uint32Array(pen.getImageData(0, 0, side, side).data.buffer).filter(
      (pixel) => pixel === 0xffff00ff,
    ).length;
  });
  return SHAPES[uncovered.indexOf(Math.min(...uncovered))];
}

/** Draws frames until `signal` is aborted. */
async function animate(module, stage, open, state, signal) {
  const canvas = el("canvas");
  const fail = (error) =>
    signal.aborted || stage.replaceChildren(canvas, el("p", { role: "alert" }, error.message));
  const { now } = state;
  const scale = () => Math.min(devicePixelRatio, 2);
  canvas.onpointermove = (event) =>
    (now.pointer = [event.offsetX * scale(), event.offsetY * scale()]);
  stage.replaceChildren(canvas);
  let backend;
  try {
    backend = await open(module, canvas, fail);
    const update = bindPreview(module, backend, state.readers, now);
    const draw = ({ count, topology }, clear) =>
      backend.draw(update().pipeline({ ...state.entries, primitive: { topology } }), count, clear);
    const shapes = new Map();
    for (let last = await nextFrame(); !signal.aborted;) {
      if (!shapes.has(state.entries)) {
        shapes.set(state.entries, state.entries.vertex ? bestShape(canvas, draw) : SHAPES[0]);
      }
      now.width = Math.max(1, Math.round(canvas.clientWidth * scale()));
      now.height = Math.max(1, Math.round(canvas.clientHeight * scale()));
      if (canvas.width !== now.width || canvas.height !== now.height)
        Object.assign(canvas, { width: now.width, height: now.height });
      await draw(shapes.get(state.entries), [0, 0, 0, 1]);
      canvas.dataset.drawn = "true";
      do {
        const time = await nextFrame();
        if (state.playing)
          Object.assign(now, { seconds: now.seconds + (time - last) / 1000, frame: now.frame + 1 });
        last = time;
      } while (!state.playing && !state.changed && !signal.aborted);
      state.changed = false;
    }
  } catch (error) {
    fail(error);
    // A value that the shader refuses can be put right.
    state.retry = !signal.aborted;
  }
  backend?.frame?.close();
  backend?.close();
}

const nextFrame = () => new Promise(requestAnimationFrame);

export function previewPanel(module, docs, hasWebGpu, signal) {
  const choices = previewable(module.reflection);
  const rows = [];
  const state = {
    entries: choices[0],
    playing: !matchMedia("(prefers-reduced-motion)").matches,
    now: { seconds: 0, frame: 0, width: 1, height: 1, pointer: [0, 0] },
    readers: readers(module.reflection, docs, rows),
  };
  if (choices.length > 1) {
    const select = el(
      "select",
      { ariaLabel: "Fragment entry" },
      choices.map((choice) => el("option", {}, choice.fragment)),
    );
    select.oninput = () => (state.entries = choices[select.selectedIndex]);
    rows.unshift(el("div", { className: "control" }, el("b", {}, "entry"), select));
  }
  const stage = el("div", { className: "stage" });
  const backends = [...(hasWebGpu ? [["WebGPU", webGpuBackend]] : []), ["WebGL2", webGlBackend]];
  let run;
  const start = (i) => {
    run?.abort();
    run = new AbortController();
    Object.assign(state, { backend: i, retry: false });
    animate(module, stage, backends[i][1], state, run.signal);
  };
  const pause = el("button", { className: "last" }, state.playing ? "Pause" : "Play");
  pause.onclick = () => {
    state.playing = !state.playing;
    pause.textContent = state.playing ? "Pause" : "Play";
  };
  const bar = el(
    "div",
    { className: "bar" },
    switches(
      backends.map(([label]) => label),
      start,
    ),
    pause,
  );
  const redraw = () => (state.retry ? start(state.backend) : (state.changed = true));
  addEventListener("resize", redraw, { signal });
  signal.addEventListener("abort", () => run.abort());
  return el(
    "div",
    { className: "panel preview" },
    stage,
    el("div", { className: "side", oninput: redraw }, bar, rows),
  );
}
