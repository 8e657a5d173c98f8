import { el, mono, prose, table } from "./dom.js";
import { componentKey } from "./hints.js";

const ROLES = {
  params: "The plain values. `bind` fills it.",
  rows: "Where each row starts. It comes with the rows' buffer.",
  scratch: "Room for sums of doubles. `bind` supplies it.",
};

export function typeName(type) {
  switch (type.kind) {
    case "scalar":
      return type.atomic ? `atomic<${type.type}>` : type.type;
    case "vector":
      return `vec${type.components}<${type.type}>`;
    case "matrix":
      return `mat${type.columns}x${type.rows}<f32>`;
    case "array":
      return `${typeName(type.element)}[${type.length ?? ""}]`;
    default:
      return type.name ?? type.format;
  }
}

/** What a buffer holds, without the struct that a uniform needs around a bare value. */
export function contentOf({ layout, role }) {
  return layout.kind === "struct" && !layout.javaType && !role ? layout.members[0].type : layout;
}

export const allBindings = (reflection) => reflection.bindGroups.flatMap((group) => group.entries);

function resourceName(binding) {
  const { resourceKind, textureDim, sampleType, storageFormat, samplerType } = binding;
  if (binding.layout) return typeName(contentOf(binding)) + "[]".repeat((binding.rows?.depth ?? 1) - 1);
  return (
    [textureDim, sampleType, storageFormat, samplerType].filter(Boolean).join(", ") || resourceKind
  );
}

const framed = (content) => el("div", { className: "panel" }, content);

export function bindingsTable(reflection, docs) {
  const rows = reflection.bindGroups.flatMap((group) =>
    group.entries.map((binding) => [
      mono([group.javaName, binding.javaName ?? binding.name].filter(Boolean).join(".")),
      `${binding.group} / ${binding.binding}`,
      [
        binding.resourceKind.replace("-", " "),
        binding.access ?? binding.storageAccess,
        binding.hasDynamicOffset && "dynamic",
      ]
        .filter(Boolean)
        .join(", "),
      mono(resourceName(binding)),
      binding.stages.join(", ") || "none",
      prose(binding.role ? ROLES[binding.role] : docs.get(componentKey(group, binding))),
    ]),
  );
  for (const { javaName, type } of reflection.overrides ?? []) {
    rows.push([
      mono(javaName),
      "",
      "pipeline constant",
      mono(typeName(type)),
      "",
      prose(docs.get(javaName)),
    ]);
  }
  return (
    rows.length > 0 &&
    framed(table(["Name", "Group / binding", "Kind", "Type", "Stages", ""], rows))
  );
}

export function entriesTable({ entries }) {
  const ports = (all = []) =>
    all.map((port) => (port.builtin ? `@${port.builtin}` : port.name)).join(", ");
  const size = (entry) =>
    entry.workgroupSize.map((each, axis) => entry.workgroupSizeFrom?.[axis] ?? each).join(" × ");
  const rows = entries.map((entry) => [
    mono(entry.javaName),
    entry.stage === "compute" ? `compute, ${size(entry)}` : entry.stage,
    el("p", {}, ports(entry.inputs)),
    el("p", {}, ports(entry.outputs)),
    entry.glsl?.version === "300 es"
      ? "WebGPU, WebGL2"
      : el("span", { title: entry.glsl?.reason ?? "" }, "WebGPU"),
  ]);
  return rows.length > 0 && framed(table(["Name", "Stage", "Inputs", "Outputs", "Runs on"], rows));
}

/** A panel for each struct in a buffer, once for each layout that it has. */
export function layoutPanels(reflection) {
  const panels = new Map();
  const visit = (type, use) => {
    if (type.kind === "array") visit(type.element, use);
    if (type.kind === "union") type.cases.forEach((each) => each.type && visit(each.type, use));
    if (type.kind !== "struct") return;
    const key = JSON.stringify([
      type.javaType,
      type.name,
      type.size,
      type.members.map((member) => member.offset),
    ]);
    if (panels.has(key)) return;
    panels.set(key, layoutPanel(type, use));
    type.members.forEach((member) => visit(member.type, use));
  };
  for (const binding of allBindings(reflection))
    if (binding.layout) visit(contentOf(binding), binding.space);
  for (const entry of reflection.entries)
    entry.vertexBuffers?.forEach((slot) => visit(slot.layout, "vertex"));
  return panels.size > 0 && el("div", { className: "pair layouts" }, [...panels.values()]);
}

function layoutPanel({ name, size, members }, use) {
  const color = (i) => `background: hsl(${150 + i * 67} 45% 55%)`;
  const share = (bytes) => `${(100 * bytes) / size}%`;
  const blocks = members.map((member, i) =>
    el("span", {
      title: member.name,
      style: `${color(i)}; left: ${share(member.offset)}; width: ${share(member.type.size)}`,
    }),
  );
  const rows = members.map((member, i) => [
    [
      el("span", { className: "swatch", style: color(i) }),
      mono(member.javaName ?? member.name),
      member.role && el("span", { className: "quiet" }, " (added)"),
    ],
    mono(typeName(member.type)),
    member.offset,
    member.type.stride ? `${member.type.length ?? "n"} × ${member.type.stride}` : member.type.size,
  ]);
  return framed([
    el(
      "div",
      { className: "bar" },
      el("strong", {}, name),
      el("span", { className: "quiet" }, `${use}, ${size} bytes`),
    ),
    el("div", { className: "bytes" }, blocks),
    table(["Member", "Type", "Offset", "Bytes"], rows),
  ]);
}
