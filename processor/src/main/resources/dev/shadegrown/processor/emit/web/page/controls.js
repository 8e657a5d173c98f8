import { el, prose } from "./dom.js";
import { checkbox, choice, colorField, numberField, slider } from "./fields.js";
import { holdsFractions, initialNumbers, memberKey, namesColor, valueFrom } from "./hints.js";

/** What the page can supply, by the names of InputSource.java. */
const SOURCES = {
  TIME: ["the clock, in seconds", (now) => [now.seconds]],
  FRAME: ["the number of the frame", (now) => [now.frame]],
  SIZE: ["the picture's size in pixels", (now) => [now.width, now.height]],
  WIDTH: ["the picture's width in pixels", (now) => [now.width]],
  HEIGHT: ["the picture's height in pixels", (now) => [now.height]],
  ASPECT: ["the picture's width over its height", (now) => [now.width / now.height]],
  POINTER: ["the pointer, in pixels", (now) => now.pointer],
};

/** Only so many elements of an array get controls, and the others repeat them. */
const MOST_ELEMENTS = 16;

/**
 * Adds the controls of a value to `rows`, and returns a function that gives the value for a frame.
 * `place` has the `path` to show, the `key` of its hint and Javadoc, and its index as an `element`.
 */
export function control(rows, about, place, type) {
  const { path, key, element = 0 } = place;
  if (type.kind === "struct") {
    const members = type.members.map((member) => {
      const inner = { path: `${path}.${member.javaName}`, key: memberKey(type, member) };
      return [member.javaName, control(rows, about, inner, member.type)];
    });
    return (now) => Object.fromEntries(members.map(([name, read]) => [name, read(now)]));
  }
  if (type.kind === "union") return unionControl(rows, about, place, type);
  if (type.kind === "array") return arrayControl(rows, about, place, type);
  const hint = about.hints.get(key) ?? {};
  const name = path.split(".").at(-1);
  const fields = fieldsFor(path, type, hint, initialNumbers(hint, name, type, element));
  const inputs = el(
    "div",
    { className: type.kind === "matrix" ? "matrix" : "fields" },
    fields.map((field) => field.element),
  );
  if (type.kind === "matrix") inputs.style.gridTemplateRows = `repeat(${type.rows}, auto)`;
  const row = el("div", { className: "control" }, el("b", {}, path), inputs);
  const follow = hint.source && followSource(path, hint, fields, inputs);
  if (element === 0) inputs.after(...prose(about.docs.get(key)));
  rows.push(row);
  return (now) => valueFrom(type, follow?.(now) ?? fields.flatMap((field) => field.read()));
}

/** A choice of the case, and then the controls of every case. */
function unionControl(rows, about, { path, key }, { cases }) {
  const values = cases.map((each) => each.name);
  const tag = control(rows, about, { path, key }, { kind: "enumeration", values });
  const held = cases.map(
    ({ name, type }) => type && control(rows, about, { path: `${path}.${name}` }, type),
  );
  return (now) => ({ kind: values[tag(now)], value: held[tag(now)]?.(now) });
}

function arrayControl(rows, about, { path, key, element = 0 }, type) {
  const length = Math.min(type.length, MOST_ELEMENTS);
  const own = [];
  const elements = Array.from({ length }, (_, i) => {
    const place = { path: `${path}[${i}]`, key, element: element * type.length + i };
    return control(own, about, place, type.element);
  });
  // A default may list every element, so the rest keep to it.
  const hint = about.hints.get(key);
  const stated = hint?.initial && !["struct", "union", "array"].includes(type.element.kind);
  const fixed = (i) =>
    valueFrom(type.element, initialNumbers(hint, path, type.element, element * type.length + i));
  if (length < type.length) {
    const rest = stated ? "keep their defaults" : "repeat these";
    own.push(el("div", { className: "control" }, prose(`The other elements ${rest}.`)));
  }
  const summary = el("summary", {}, el("b", {}, `${path}, ${type.length} elements`));
  rows.push(el("details", { open: length <= 4 }, summary, own));
  return (now) =>
    Array.from({ length: type.length }, (_, i) =>
      i >= length && stated ? fixed(i) : elements[i % length](now),
    );
}

function fieldsFor(path, type, { min, max }, starts) {
  if (type.kind === "enumeration") return [choice(path, type.values, starts[0])];
  const label = (i) => (type.kind === "vector" ? `${path}.${"xyzw"[i]}` : path);
  if (type.type === "bool") return starts.map((start, i) => checkbox(label(i), start));
  const whole = !holdsFractions(type);
  const limits = whole ? limitsOf(type.type) : [-Infinity, Infinity];
  const range = (i) => min && [min[i], max[i]];
  if (type.kind === "matrix") {
    return starts.map((start, i) =>
      numberField(`${path}, column ${Math.floor(i / type.rows)}, row ${i % type.rows}`, start, {
        limits,
      }),
    );
  }
  const isColor =
    starts.length >= 3 &&
    !whole &&
    namesColor(path.split(".").at(-1)) &&
    starts.every((start, i) => start >= 0 && start <= 1 && (!min || range(i).join() === "0,1"));
  if (!isColor)
    return starts.map((start, i) => slider(label(i), start, { whole, limits, range: range(i) }));
  const alpha = starts.slice(3).map((start) => slider(label(3), start, { range: [0, 1] }));
  return [colorField(path, starts.slice(0, 3)), ...alpha];
}

function limitsOf(integerType) {
  const bits = Number(integerType.slice(1));
  if (bits === 64) return [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER];
  return integerType[0] === "u" ? [0, 2 ** bits - 1] : [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1];
}

/**
 * A name is only a guess at what a value is for, so a box chooses between the source and the
 * fields. Returns a function that gives the source's numbers while the box is ticked.
 */
function followSource(path, { source, automatic }, fields, inputs) {
  const [description, numbersAt] = SOURCES[source];
  const box = checkbox(`${path} follows ${description}`, automatic).element;
  inputs.after(el("label", {}, box, `Follow ${description}`));
  inputs.addEventListener("input", () => (box.checked = false));
  return (now) => {
    if (!box.checked) return undefined;
    const numbers = numbersAt(now);
    fields.forEach((field, i) => field.set(Math.round(numbers[i] * 100) / 100));
    return numbers;
  };
}
