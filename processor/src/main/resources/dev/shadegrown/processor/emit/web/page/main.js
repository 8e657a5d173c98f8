import { codePanel } from "./code.js";
import { el, mono, prose } from "./dom.js";
import { moduleLoader } from "./modules.js";
import { fillNavigation } from "./navigation.js";
import { outline } from "./outline.js";
import { noPreviewPanel, previewPanel } from "./preview.js";
import { previewable } from "./stages.js";
import { bindingsTable, entriesTable, layoutPanels } from "./tables.js";

const section = (title, content) => content && el("section", {}, el("h2", {}, title), content);

function shaderView(shader, hasWebGpu, signal) {
  const { name, packageName, about, exports, preview } = shader;
  const { reflection, wgsl, glsl } = exports;
  const stages = reflection.entries.filter((entry) => entry.glsl?.file);
  const generated = [
    ["WGSL", wgsl],
    ...stages.map((entry) => [`GLSL ${entry.javaName}`, glsl[entry.javaName]]),
  ];
  const needs = [
    ...exports.requiredFeatures,
    ...Object.entries(exports.requiredLimits).map((limit) => limit.join(" ≥ ")),
  ];
  return el(
    "article",
    {},
    el(
      "header",
      {},
      el("p", { className: "quiet" }, packageName),
      el("h1", {}, name),
      prose(about.doc),
    ),
    needs.length > 0 && prose(`Needs ${needs.map((need) => `\`${need}\``).join(", ")}.`),
    preview.pairs.length > 0
      ? previewPanel(shader, hasWebGpu, signal)
      : noPreviewPanel(preview.reasons),
    section(
      "Code",
      el("div", { className: "pair" }, codePanel([["Java", about.java]]), codePanel(generated)),
    ),
    section("Use it", codePanel([["JavaScript", outline(shader)]])),
    section("Entries", entriesTable(reflection)),
    section("Bindings", bindingsTable(reflection, about.docs)),
    section("Layouts", layoutPanels(reflection)),
  );
}

function missingView(name) {
  return el(
    "article",
    {},
    el("h1", {}, "Shader not found"),
    el(
      "p",
      { role: "alert" },
      "This export has no shader named ",
      mono(name),
      ". It may have been renamed or removed. Choose one from the list.",
    ),
  );
}

/** The name in the page's address, which is empty if there is none. */
function linkedName() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

/** An adapter may be listed and still give no device. */
async function opensWebGpu() {
  try {
    const adapter = await navigator.gpu.requestAdapter();
    (await adapter.requestDevice()).destroy();
    return true;
  } catch {
    return false;
  }
}

async function loadShader(load, shader) {
  const exports = await load(shader.module);
  const about = { ...shader.about };
  // A Map has no inherited keys for a Java name to meet.
  for (const part of ["docs", "hints", "methods", "vertexCounts"])
    about[part] = new Map(Object.entries(about[part] ?? {}));
  const id = shader.module.slice(0, -".js".length);
  return { ...shader, about, exports, id, preview: previewable(exports.reflection) };
}

async function startPage() {
  const data = JSON.parse(document.getElementById("data").textContent);
  const load = moduleLoader(data.modules);
  const [hasWebGpu, ...shaders] = await Promise.all([
    opensWebGpu(),
    ...data.shaders.map((shader) => loadShader(load, shader)),
  ]);
  // What runs on its own comes before what needs a picture to work on.
  const pictures = (shader) => shader.exports.reflection.glslSamplers?.length ?? 0;
  const [first = shaders[0]] = shaders
    .filter((shader) => shader.preview.pairs.length > 0)
    .sort((a, b) => pictures(a) - pictures(b));
  const markCurrent = fillNavigation(document.querySelector("nav"), shaders);
  let shown;
  const show = () => {
    const name = linkedName();
    const current = name ? shaders.find((shader) => shader.id === name) : first;
    shown?.abort();
    shown = new AbortController();
    document.title = `${current?.name ?? "Not found"} · Shaders`;
    markCurrent(current);
    const view = current ? shaderView(current, hasWebGpu, shown.signal) : missingView(name);
    document.querySelector("main").replaceChildren(view);
    scrollTo(0, 0);
  };
  addEventListener("hashchange", show);
  show();
}

startPage();
