import { el, prose } from "./dom.js";

/** The numbers that the page supplies, by a value's name and its count of components. */
const DRIVEN = [
  [/^(elapsed)?(time|seconds)$|^t$/, 1, "the clock, in seconds", (now) => [now.seconds]],
  [/^frame(index|number|count)?$/, 1, "the number of the frame", (now) => [now.frame]],
  [
    /^(screen|canvas|viewport)?(resolution|size)$|^viewport$|^screen$/,
    2,
    "the size in pixels",
    (now) => [now.width, now.height],
  ],
  [/^width$/, 1, "the width in pixels", (now) => [now.width]],
  [/^height$/, 1, "the height in pixels", (now) => [now.height]],
  [/^aspect(ratio)?$/, 1, "width over height", (now) => [now.width / now.height]],
  [/^(mouse|pointer)$/, 2, "the pointer, in pixels", (now) => now.pointer],
];

const NUMBER = String.raw`-?\d*\.?\d+(?:e-?\d+)?`;
const RANGE = new RegExp(`(?:from|between)\\s+(${NUMBER})\\s+(?:to|and)\\s+(${NUMBER})`, "i");
const DEFAULT = /\bdefaults?\s+(?:to\s+|is\s+)?`?(\([^)]*\)|[\w.+-]*\w)/i;

const wholeNumbers = (type) => !["f64", "f32", "f16"].includes(type.type);

/**
 * Adds the controls of a value to `rows`, and returns a function that gives the value for a frame.
 * Its Javadoc may say "from 0 to 4" and "default 1.5".
 */
export function control(rows, docs, path, type, doc = "") {
  if (type.kind === "struct") {
    const members = type.members.map(({ javaName, type: inner }) => [
      javaName,
      control(rows, docs, `${path}.${javaName}`, inner, docs.get(`${type.javaType}/${javaName}`)),
    ]);
    return (now) => Object.fromEntries(members.map(([name, read]) => [name, read(now)]));
  }
  if (type.kind === "array") {
    const shown = type.length <= 8 ? rows : [];
    const elements = Array.from({ length: Math.min(type.length, 8) }, (_, i) =>
      control(shown, docs, `${path}[${i}]`, type.element),
    );
    return (now) => Array.from({ length: type.length }, (_, i) => elements[i % 8](now));
  }
  if (type.kind === "matrix") {
    const identity = Array.from({ length: type.columns * type.rows }, (_, i) =>
      Number(i % (type.rows + 1) === 0),
    );
    return () => identity;
  }
  const { inputs, note, read } = leaf(path, type, doc);
  for (const input of inputs)
    input.querySelectorAll("input").forEach((part) => (part.ariaLabel = path));
  rows.push(el("div", { className: "control" }, el("b", {}, path), inputs, prose(note ?? doc)));
  return type.kind === "vector" ? read : (now) => read(now)[0];
}

function leaf(path, type, doc) {
  const count = type.components ?? 1;
  const stated = DEFAULT.exec(doc)?.[1];
  if (type.kind === "enumeration") {
    const options = type.values.map((name) => el("option", { selected: name === stated }, name));
    const select = el("select", { ariaLabel: path }, options);
    return { inputs: [select], read: () => [select.selectedIndex] };
  }
  if (type.type === "bool") {
    const boxes = Array.from({ length: count }, () =>
      el("input", { type: "checkbox", checked: stated === "true" }),
    );
    return { inputs: [el("div", {}, boxes)], read: () => boxes.map((box) => box.checked) };
  }
  const name = path
    .split(".")
    .at(-1)
    .replace(/^(u_|[iu](?=[A-Z]))/, "")
    .toLowerCase();
  const convert = (numbers) => (wholeNumbers(type) ? numbers.map(Math.round) : numbers);
  const given = stated?.match(new RegExp(NUMBER, "gi"))?.map(Number);
  const range = RANGE.exec(doc)?.slice(1).map(Number);
  const driven =
    !given && DRIVEN.find(([names, components]) => names.test(name) && components === count);
  if (driven)
    return {
      inputs: [],
      note: `Set by the page: ${driven[2]}.`,
      read: (now) => convert(driven[3](now)),
    };
  const starts = Array.from(
    { length: count },
    (_, i) => given?.[i % given.length] ?? guess(name, type, range, i),
  );
  const colored =
    count >= 3 &&
    !wholeNumbers(type) &&
    /colou?r|tint|albedo/.test(name) &&
    Math.max(...starts) <= 1;
  const parts = colored
    ? [colorInput(starts)]
    : starts.map((start) => numberInput(start, range, wholeNumbers(type)));
  return {
    inputs: parts.map((part) => part.row),
    read: () => convert(parts.flatMap((part) => part.read())),
  };
}

function guess(name, type, range, component) {
  if (range) return (range[0] + range[1]) / 2;
  if (wholeNumbers(type)) return /iter|step|sample/.test(name) ? 64 : 1;
  if (/colou?r|tint|albedo/.test(name)) return [0.9, 0.55, 0.25, 1][component];
  return /cent(er|re)|offset|origin|pan$|angle/.test(name) ? 0 : 1;
}

function numberInput(start, range, whole) {
  const reach = Math.max(whole ? 8 : 1, 4 * Math.abs(start));
  const [min, max] = range ?? [start > 0 || (whole && start === 0) ? 0 : -reach, reach];
  const step = whole ? 1 : 10 ** Math.floor(Math.log10((max - min) / 200));
  const value = whole ? Math.round(start) : start;
  const slider = el("input", {
    type: "range",
    min,
    max,
    step,
    value,
    oninput: () => (field.value = slider.value),
  });
  const field = el("input", {
    type: "number",
    step: whole ? 1 : "any",
    value,
    oninput: () => (slider.value = field.value),
  });
  return {
    row: el("div", { className: "row" }, slider, field),
    read: () => [field.valueAsNumber || 0],
  };
}

function colorInput(starts) {
  const hex = starts.slice(0, 3).map((part) =>
    Math.round(255 * Math.max(0, part))
      .toString(16)
      .padStart(2, "0"),
  );
  const picker = el("input", { type: "color", value: `#${hex.join("")}` });
  const read = () => [
    ...picker.value.match(/\w\w/g).map((digits) => parseInt(digits, 16) / 255),
    ...starts.slice(3),
  ];
  return { row: el("div", { className: "row" }, picker), read };
}
