import { codePanel } from "./code.js";
import { el, prose } from "./dom.js";
import { moduleLoader } from "./modules.js";
import { previewPanel, previewable } from "./preview.js";
import { bindingsTable, entriesTable, layoutPanels } from "./tables.js";
import { usage } from "./usage.js";

const section = (title, content) => content && el("section", {}, el("h2", {}, title), content);

function shaderView(shader, hasWebGpu, signal) {
  const { name, packageName, about, exports } = shader;
  const { reflection, wgsl, glsl } = exports;
  const docs = new Map(Object.entries(about.docs));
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
    shader.live && previewPanel(exports, docs, hasWebGpu, signal),
    section(
      "Code",
      el("div", { className: "pair" }, codePanel([["Java", about.java]]), codePanel(generated)),
    ),
    section("Use it", codePanel([["JavaScript", usage(shader, exports)]])),
    section("Entries", entriesTable(reflection)),
    section("Bindings", bindingsTable(reflection, docs)),
    section("Layouts", layoutPanels(reflection)),
  );
}

function navigation(shaders, current) {
  const kind = ({ live, exports }) =>
    live
      ? "live"
      : exports.reflection.entries.some((entry) => entry.stage !== "compute")
        ? "render"
        : "compute";
  const links = shaders.map((shader) =>
    el(
      "a",
      { href: `#${shader.id}`, title: shader.id, ariaCurrent: shader === current ? "page" : null },
      el("span", {}, shader.id),
      el("small", {}, kind(shader)),
    ),
  );
  const select = el(
    "select",
    { ariaLabel: "Shader", onchange: () => (location.hash = select.value) },
    shaders.map((shader) => el("option", { selected: shader === current }, shader.id)),
  );
  return [el("strong", {}, "Shaders"), ...links, select];
}

async function startPage() {
  const data = JSON.parse(document.getElementById("data").textContent);
  const load = moduleLoader(data.modules);
  // An adapter may be listed and still give no device.
  const opened = navigator.gpu
    ?.requestAdapter()
    .then((adapter) => adapter.requestDevice())
    .then((device) => (device.destroy(), true))
    .catch(() => false);
  const shaders = await Promise.all(
    data.shaders.map(async (shader) => {
      const exports = await load(shader.module);
      return {
        ...shader,
        exports,
        id: shader.module.slice(0, -3),
        live: previewable(exports.reflection).length > 0,
      };
    }),
  );
  const hasWebGpu = Boolean(await opened);
  // What runs on its own comes before what needs a picture to work on.
  const pictures = (shader) => shader.exports.reflection.glslSamplers?.length ?? 0;
  const [first = shaders[0]] = shaders
    .filter((shader) => shader.live)
    .sort((a, b) => pictures(a) - pictures(b));
  let shown;
  const show = () => {
    const current = shaders.find((shader) => location.hash === `#${encodeURI(shader.id)}`) ?? first;
    shown?.abort();
    shown = new AbortController();
    document.title = `${current.name} · Shaders`;
    document.querySelector("nav").replaceChildren(...navigation(shaders, current));
    document.querySelector("main").replaceChildren(shaderView(current, hasWebGpu, shown.signal));
    scrollTo(0, 0);
  };
  addEventListener("hashchange", show);
  show();
}

startPage();
