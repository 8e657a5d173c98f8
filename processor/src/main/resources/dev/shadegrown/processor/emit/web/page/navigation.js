import { el } from "./dom.js";
import { entriesOf } from "./stages.js";

function kindOf({ preview, exports: { reflection } }) {
  if (preview.pairs.length > 0) return "live";
  return entriesOf(reflection, "compute").length < reflection.entries.length ? "render" : "compute";
}

/**
 * Fills the list of shaders, and returns a function that marks the current one. The elements are
 * made once, so that the keyboard's focus stays on them.
 */
export function fillNavigation(nav, shaders) {
  const open = (id) => (location.hash = encodeURI(id));
  const items = shaders.map((shader) => ({
    shader,
    words: `${shader.packageName}.${shader.id} ${kindOf(shader)}`.toLowerCase(),
    option: el("option", {}, shader.id),
    link: el(
      "a",
      { href: `#${encodeURI(shader.id)}`, title: shader.id },
      el("span", {}, shader.id),
      el("small", {}, kindOf(shader)),
    ),
  }));
  const select = el("select", { ariaLabel: "Shader", onchange: () => open(select.value) });
  const nothing = el("p", { className: "quiet", role: "status" });
  const filter = el("input", {
    type: "search",
    placeholder: "Filter",
    ariaLabel: "Filter shaders",
  });
  let current;
  const matching = () => {
    const wanted = filter.value.toLowerCase().split(/\s+/);
    // The package counts only if the filter names one, since most shaders share theirs.
    const text = ({ shader, words }, word) =>
      word.includes(".") ? words : words.slice(shader.packageName.length);
    return items.filter((item) => wanted.every((word) => text(item, word).includes(word)));
  };
  const selectCurrent = () => {
    const listed = items.find((item) => item.shader === current)?.option;
    select.selectedIndex = listed?.parentNode ? listed.index : 0;
  };
  filter.oninput = () => {
    const shown = matching();
    items.forEach((item) => (item.link.hidden = !shown.includes(item)));
    nothing.textContent = shown.length > 0 ? "" : "No shader matches.";
    const count = el("option", { disabled: true }, `${shown.length} of ${items.length} shaders`);
    select.replaceChildren(count, ...shown.map((item) => item.option));
    selectCurrent();
  };
  filter.onkeydown = ({ key }) => {
    const [first] = matching();
    if (key === "Enter" && first) open(first.shader.id);
  };
  filter.oninput();
  const links = items.map((item) => item.link);
  nav.replaceChildren(el("strong", {}, "Shaders"), filter, ...links, nothing, select);
  return (shader) => {
    current = shader;
    items.forEach((item) => (item.link.ariaCurrent = item.shader === shader ? "page" : null));
    selectCurrent();
  };
}
