import { el } from "./dom.js";

// Each of these returns an `element`, and a function `read` that gives its numbers.

const clamp = (number, least, most) => Math.min(Math.max(number, least), most);

/**
 * A box to type a number in. It gives the nearest number within `limits`, and shows that number
 * once the typing is done. While its text is no number, it keeps the last one.
 */
export function numberField(ariaLabel, start, { whole, limits: [least, most] }) {
  let number = start;
  const element = el("input", { type: "number", ariaLabel, step: whole ? 1 : "any" });
  if (Number.isFinite(least)) Object.assign(element, { min: least, max: most });
  const show = () => (element.value = whole ? number : Number(number.toPrecision(7)));
  const take = (given) => {
    if (Number.isFinite(Math.fround(given)))
      number = clamp(whole ? Math.round(given) : given, least, most);
  };
  element.addEventListener("input", () => take(element.valueAsNumber));
  element.addEventListener("change", show);
  show();
  return { element, read: () => [number], set: (given) => (take(given), show()) };
}

/** A slider with a box. Unless `range` is stated, the slider grows to take what is typed. */
export function slider(ariaLabel, start, { whole, limits, range }) {
  const field = numberField(ariaLabel, start, { whole, limits: range ?? limits });
  const reach = Math.max(whole ? 8 : 1, 4 * Math.abs(start));
  const [min, max] =
    range ??
    [start > 0 || (whole && start === 0) ? 0 : -reach, reach].map((end) => clamp(end, ...limits));
  const bar = el("input", { type: "range", ariaLabel, min, max, step: whole ? 1 : "any" });
  const follow = () => {
    const [number] = field.read();
    Object.assign(bar, { min: Math.min(bar.min, number), max: Math.max(bar.max, number) });
    bar.value = number;
  };
  bar.oninput = () => {
    // About three digits are all that a hand can aim at. The ends stay exact.
    const scale = 10 ** Math.ceil(Math.log10(200 / (bar.max - bar.min)));
    const atEnd = bar.value === bar.min || bar.value === bar.max;
    field.set(atEnd ? bar.valueAsNumber : Math.round(bar.valueAsNumber * scale) / scale);
  };
  field.element.addEventListener("input", follow);
  follow();
  return {
    element: el("div", { className: "row" }, bar, field.element),
    read: field.read,
    set(number) {
      if (number === field.read()[0] || document.activeElement === field.element) return;
      field.set(number);
      follow();
    },
  };
}

/** A picker has 256 levels, so the colour stays as it was given until one is picked. */
export function colorField(ariaLabel, start) {
  let channels = start;
  const hex = (channel) => (256 + Math.round(255 * channel)).toString(16).slice(1);
  const picker = el("input", { type: "color", ariaLabel, value: `#${start.map(hex).join("")}` });
  picker.oninput = () =>
    (channels = picker.value.match(/\w\w/g).map((digits) => parseInt(digits, 16) / 255));
  return { element: el("div", { className: "row" }, picker), read: () => channels };
}

export function checkbox(ariaLabel, start) {
  const element = el("input", { type: "checkbox", ariaLabel, checked: Boolean(start) });
  return { element, read: () => [Number(element.checked)] };
}

export function choice(ariaLabel, names, start) {
  const options = names.map((name, i) => el("option", { selected: i === start }, name));
  const element = el("select", { ariaLabel }, options);
  return { element, read: () => [element.selectedIndex] };
}
