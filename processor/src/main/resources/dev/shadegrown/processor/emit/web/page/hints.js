// The compiler has read each value's name and Javadoc into a hint; see InputHints.java.

export const holdsFractions = (type) => type.kind === "matrix" || /^f\d/.test(type.type);

export const partsOf = (type) =>
  type.kind === "matrix" ? type.columns * type.rows : (type.components ?? 1);

export const namesColor = (name) => /colou?r|tint|albedo/i.test(name);

/** The key of a component's hint and Javadoc. */
export const componentKey = (group, { javaName }) =>
  [group.javaName, javaName].filter(Boolean).join(".");

export const memberKey = (struct, { javaName }) => `${struct.javaType}/${javaName}`;

/** The numbers that a value starts with. `element` is its index, if it is in an array. */
export function initialNumbers({ initial }, name, type, element = 0) {
  const parts = partsOf(type);
  return Array.from(
    { length: parts },
    (_, i) => initial?.[(element * parts + i) % initial.length] ?? guess(name, type, i),
  );
}

function guess(name, type, part) {
  if (type.kind === "enumeration" || type.type === "bool") return 0;
  if (type.kind === "matrix") return Number(Math.floor(part / type.rows) === part % type.rows);
  if (!holdsFractions(type)) return /iter|step|sample/i.test(name) ? 64 : 1;
  if (namesColor(name)) return [0.9, 0.55, 0.25, 1][part];
  return /cent(er|re)|offset|origin|pan$|angle/i.test(name) ? 0 : 1;
}

/** Turns numbers into the value that a module takes for a scalar, vector, matrix or enum. */
export function valueFrom(type, numbers) {
  const whole = (number) => (holdsFractions(type) ? number : Math.round(number));
  const parts = numbers.map(type.type === "bool" ? Boolean : whole);
  return type.kind === "vector" || type.kind === "matrix" ? parts : parts[0];
}
