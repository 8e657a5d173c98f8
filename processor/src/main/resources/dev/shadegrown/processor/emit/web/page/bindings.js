import { testFrame } from "./backends.js";
import { control } from "./controls.js";
import { componentKey } from "./hints.js";
import { allBindings, contentOf } from "./tables.js";

/** Makes the controls, and returns the function of each plain value, constant and uniform buffer. */
export function readers(reflection, about, rows) {
  const read = (key, type) => control(rows, about, { path: key, key }, type);
  const params =
    allBindings(reflection).find((binding) => binding.role === "params")?.layout.members ?? [];
  const plain = [...params.filter((member) => member.javaName), ...(reflection.overrides ?? [])];
  const uniforms = (group) =>
    group.entries
      .filter((binding) => binding.layout && binding.javaName)
      .map((binding) => [binding, read(componentKey(group, binding), contentOf(binding))]);
  return {
    plain: plain.map(({ javaName, type }) => [javaName, read(javaName, type)]),
    uniforms: new Map(reflection.bindGroups.flatMap(uniforms)),
  };
}

/** Binds the shader, and returns a function that brings its values up to date. */
export function bindPreview(module, backend, { plain, uniforms }, now) {
  const updates = [];
  const plainValues = () => Object.fromEntries(plain.map(([name, read]) => [name, read(now)]));
  const webgl = backend.context instanceof WebGL2RenderingContext;
  const resource = (owner, binding) => {
    const { javaName, resourceKind, samplerType } = binding;
    if (resourceKind === "sampler")
      return backend.sampler(samplerType === "filtering" ? "linear" : "nearest");
    if (resourceKind === "external-texture") return (backend.frame ??= testFrame());
    if (resourceKind === "texture") return backend.texture();
    const value = () =>
      binding.hasDynamicOffset ? [uniforms.get(binding)(now)] : uniforms.get(binding)(now);
    if (webgl && binding.glslSpelling === "loose") {
      updates.push(() => bound.set({ [javaName]: value() }));
      return value();
    }
    const buffer = owner.buffers[javaName].createBuffer(backend.context, value());
    updates.push(() => buffer.write(value()));
    return buffer;
  };
  const resources = module.reflection.bindGroups.flatMap((group) => {
    const owner =
      Object.values(module).find(
        (each) => each.bindGroupLayout === module.bindGroupLayouts[group.group],
      ) ?? module;
    const named = group.entries
      .filter((binding) => binding.javaName)
      .map((binding) => [binding.javaName, resource(owner, binding)]);
    return owner === module
      ? named
      : [[group.javaName, backend.bind(owner, Object.fromEntries(named))]];
  });
  const bound = backend.bind(module, { ...plainValues(), ...Object.fromEntries(resources) });
  return () => {
    updates.forEach((update) => update());
    return bound.set(plainValues());
  };
}
