import { allBindings } from "./tables.js";

export const located = (ports = []) => ports.filter((port) => port.location !== undefined);

export const entriesOf = ({ entries }, stage) => entries.filter((entry) => entry.stage === stage);

/** Whether a vertex entry gives a fragment entry its inputs. With none, each input is the uv. */
export function feeds(vertex, fragment) {
  const matches = (input) => (output) =>
    ["location", "components", "type", "interpolation"].every((key) => output[key] === input[key]);
  return located(fragment.inputs).every((input) =>
    vertex
      ? located(vertex.outputs).some(matches(input))
      : input.type === "f32" && input.components === 2 && input.interpolation === "perspective",
  );
}

/** What kind of resource this is, if the page cannot supply it. */
function unsupplied({ resourceKind, textureDim, textureElem, textureDepth, samplerComparison }) {
  if (resourceKind.startsWith("storage")) return `a ${resourceKind.replace("-", " ")}`;
  if (resourceKind === "sampler") return samplerComparison && "a comparison sampler";
  if (resourceKind !== "texture") return false;
  if (textureDepth) return "a depth texture";
  if (textureDim !== "2d") return `a ${textureDim} texture`;
  return textureElem !== "f32" && "a texture of integers";
}

/** The vertex entry that the page would draw a fragment entry with, or the reason that it cannot. */
function pairFor(reflection, fragment) {
  const name = `\`${fragment.javaName}\``;
  const [color, ...others] = located(fragment.outputs);
  if (others.length > 0) return { reason: `${name} draws into ${others.length + 1} targets` };
  if (fragment.outputs?.some((port) => port.builtin))
    return { reason: `${name} writes a depth, a sample mask or a blend source` };
  if (color?.location !== 0 || color.type !== "f32" || color.components < 4)
    return { reason: `${name} does not return one \`Vec4\` colour` };
  const vertices = entriesOf(reflection, "vertex");
  const feeding = (vertices.length > 0 ? vertices : [undefined]).filter((vertex) =>
    feeds(vertex, fragment),
  );
  if (feeding.length === 0) return { reason: `no vertex entry gives ${name} its inputs` };
  const free = feeding.filter((vertex) => !vertex?.vertexBuffers);
  if (free.length === 0) return { reason: `\`${feeding[0].javaName}\` needs vertex buffers` };
  return { vertex: free[0]?.javaName, fragment: fragment.javaName };
}

/**
 * The pairs of entries that draw one colour over the screen from what the page can supply. If there
 * are none, `reasons` says why.
 */
export function previewable(reflection) {
  const fragments = entriesOf(reflection, "fragment");
  if (fragments.length === 0) {
    const computes = entriesOf(reflection, "compute").length > 0;
    return {
      pairs: [],
      reasons: [`it has no fragment entry${computes ? ", and only computes" : ""}`],
    };
  }
  const tried = fragments.map((fragment) => pairFor(reflection, fragment));
  const pairs = tried.filter((pair) => !pair.reason);
  const reasons = [
    ...(pairs.length > 0 ? [] : new Set(tried.map((pair) => pair.reason))),
    ...allBindings(reflection)
      .filter(unsupplied)
      .map((binding) => `\`${binding.javaName}\` is ${unsupplied(binding)}`),
  ];
  return { pairs: reasons.length > 0 ? [] : pairs, reasons };
}
