/** Makes an element. Strings among the children become text, never markup. */
export function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const mono = (text) => el("code", {}, text);

/** Paragraphs, in which words between backquotes are code. */
export function prose(text = "") {
  const inline = (paragraph) =>
    paragraph.split(/`([^`]+)`/).map((part, i) => (i % 2 ? mono(part) : part));
  return text
    .split(/\n\s*\n/)
    .filter(Boolean)
    .map((paragraph) => el("p", {}, inline(paragraph)));
}

/** Buttons of which one is pressed; `choose` hears of the first, and of each change. */
export function switches(labels, choose, first = 0) {
  const press = (chosen) => {
    buttons.forEach((button, i) => (button.ariaPressed = String(i === chosen)));
    choose(chosen);
  };
  const buttons = labels.map((label, i) => el("button", { onclick: () => press(i) }, label));
  press(first);
  return buttons;
}

export function table(headings, rows) {
  const line = (tag, cells) =>
    el(
      "tr",
      {},
      cells.map((cell) => el(tag, {}, cell)),
    );
  return el(
    "div",
    { className: "scroll" },
    el(
      "table",
      {},
      line("th", headings),
      rows.map((cells) => line("td", cells)),
    ),
  );
}
