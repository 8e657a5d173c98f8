import { el, switches } from "./dom.js";

const KEYWORDS =
  "as assert await break case class const continue continuing default discard do else enable enum false final fn for from " +
  "highp if import instanceof layout let loop new override precision private public record return static struct " +
  "switch this throw true uniform var while yield";

const TOKENS = Object.entries({
  comment: /\/\/.*|\/\*[^]*?\*\//,
  string: /"(?:[^"\\\n]|\\.)*"/,
  attribute: /@\w+|^#\w+/,
  keyword: new RegExp(`\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b`),
  type: /\b(?:[A-Z]\w*|[iub]?(?:vec|mat)\d\w*|[fiu](?:16|32)|u?int|float|long|bool|boolean|void|array|atomic)\b/,
  number: /\b\d[\w.]*/,
});

const TOKEN = new RegExp(TOKENS.map(([, pattern]) => `(${pattern.source})`).join("|"), "gm");

function highlighted(text) {
  const code = el("code");
  let end = 0;
  for (const match of text.matchAll(TOKEN)) {
    const [className] = TOKENS[match.slice(1).findIndex(Boolean)];
    code.append(text.slice(end, match.index), el("span", { className }, match[0]));
    end = match.index + match[0].length;
  }
  code.append(text.slice(end));
  return code;
}

/** Shows one of some `[label, text]` pairs at a time. */
export function codePanel(files) {
  const pre = el("pre", { tabIndex: 0 });
  const tabs = switches(
    files.map(([label]) => label),
    (i) => {
      const [, text] = files[i];
      pre.classList.toggle("wrapped", /^.{300}/m.test(text));
      pre.replaceChildren(highlighted(text));
    },
  );
  const bar = el("div", { className: "bar" }, tabs, copyButton(pre));
  return el("div", { className: "panel code" }, bar, pre);
}

function copyButton(pre) {
  const button = el("button", { className: "last", ariaLive: "polite" }, "Copy");
  let timer;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(pre.textContent);
      button.textContent = "Copied";
    } catch {
      // A page on plain http has no clipboard, and a browser may refuse it to any page.
      getSelection().selectAllChildren(pre);
      button.textContent = "Selected; copy it yourself";
    }
    clearTimeout(timer);
    timer = setTimeout(() => (button.textContent = "Copy"), 2500);
  };
  return button;
}
