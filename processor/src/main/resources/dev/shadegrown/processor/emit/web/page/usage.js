const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const member = (name) => (IDENTIFIER.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`);

/** The outline of a program that uses a shader. */
export function usage({ name, module: path }, { reflection }) {
  const lines = [
    `import * as ${name} from "./${path}";`,
    "",
    `const device = await ${name}.requestDevice();`,
  ];
  const values = [];
  const buffer = (owner, key) => `${owner}.buffers${member(key)}.createBuffer(device, …)`;
  const resource = (owner, { javaName, layout, resourceKind }) =>
    `${javaName}: ${layout ? buffer(owner, javaName) : resourceKind === "external-texture" ? "video" : resourceKind.split("-").at(-1)}`;
  for (const group of reflection.bindGroups) {
    const owner = group.name ? `${name}.${group.name}` : name;
    const given = group.entries.flatMap((binding) =>
      binding.role
        ? binding.layout.members
            .filter((each) => each.javaName)
            .map((each) => `${each.javaName}: …`)
        : resource(owner, binding),
    );
    if (group.name)
      lines.push(
        `const ${group.javaName} = ${owner}.bind(device, {`,
        ...given.map((each) => `  ${each},`),
        "});",
      );
    values.push(...(group.name ? [group.javaName] : given));
  }
  values.push(...(reflection.overrides ?? []).map((each) => `${each.javaName}: …`));
  lines.push(`const shader = ${name}.bind(device, {`, ...values.map((each) => `  ${each},`), "});");
  const of = (stage) => reflection.entries.filter((entry) => entry.stage === stage);
  for (const { javaName, indexDimensions = 0 } of of("compute")) {
    lines.push(
      `shader${member(javaName)}(${["workgroups", "count", "[width, height]", "[width, height, depth]"][indexDimensions]});`,
    );
  }
  if (of("compute").length < reflection.entries.length) {
    const picks = ["vertex", "fragment"]
      .filter((stage) => of(stage).length > 1)
      .map((stage) => `${stage}: "${of(stage)[0].javaName}", `);
    const colors = of("fragment")[0]?.outputs?.filter((port) => port.location !== undefined) ?? [];
    const state =
      colors.length > 0
        ? `targets: [${colors.map(() => "format").join(", ")}]`
        : 'depthStencil: "depth32float"';
    const slots = of("vertex")[0]?.vertexBuffers?.map(
      (slot) => `${slot.javaName}: ${buffer(name, slot.javaName)}`,
    );
    lines.push(`const pipeline = shader.pipeline({ ${picks.join("")}${state} });`);
    if (slots) lines.push("const vertices = {", ...slots.map((each) => `  ${each},`), "};");
    lines.push(`pipeline.draw(pass, { ${slots ? "vertices" : "count: 3"} });`);
  }
  return lines.join("\n");
}
