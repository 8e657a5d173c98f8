import { cached, perDevice } from "./cache.js";
import { textureTarget, withPlainUnpacking } from "./textures.js";

/** The texel of each texture among some bindings that may be left out, by its name. */
export const fallbacksOf = (bindings) =>
  Object.fromEntries(
    bindings.filter((each) => each.fallback).map((each) => [each.javaName, each.fallback]),
  );

/** Lets the textures of a group be left out. `make` is one of the last two functions here. */
export function allowFallbacks(context, make, descriptor, names, fallbacks, setters) {
  descriptor.entries.forEach(({ texture }, i) => {
    const name = names[i];
    if (name === undefined || !Object.hasOwn(fallbacks, name)) return;
    const take = setters.get(name);
    const { sampleType, viewDimension } = texture;
    const fallback = () =>
      cached(
        perDevice(context, make, () => new Map()),
        `${sampleType} ${viewDimension} ${fallbacks[name]}`,
        () => make(context, texture, fallbacks[name]),
      );
    setters.set(name, (value, what) => take(value ?? fallback(), what));
    setters.nullable.add(name);
  });
}

/** A texture of one texel that fits an entry of a bind group layout. */
export function placeholderTexture(device, { texture, storageTexture }) {
  const dimension = (texture ?? storageTexture).viewDimension;
  const formats = { depth: "depth16unorm", sint: "rgba8sint", uint: "rgba8uint" };
  const { COPY_DST, RENDER_ATTACHMENT, STORAGE_BINDING, TEXTURE_BINDING } = GPUTextureUsage;
  const filled = texture?.multisampled ? RENDER_ATTACHMENT : COPY_DST;
  return device.createTexture({
    label: "placeholder",
    size: [1, 1, dimension.startsWith("cube") ? 6 : 1],
    dimension: dimension === "1d" || dimension === "3d" ? dimension : "2d",
    format: storageTexture?.format ?? formats[texture.sampleType] ?? "rgba8unorm",
    sampleCount: texture?.multisampled ? 4 : 1,
    usage: texture ? TEXTURE_BINDING | filled : STORAGE_BINDING,
  });
}

export function fallbackTexture(device, layoutEntry, texel) {
  const texture = placeholderTexture(device, { texture: layoutEntry });
  const layers = texture.depthOrArrayLayers;
  const bytes = Uint8Array.from(Array(layers).fill(texel).flat());
  const layout = { bytesPerRow: 4, rowsPerImage: 1 };
  device.queue.writeTexture({ texture }, bytes, layout, [1, 1, layers]);
  return texture;
}

export function fallbackTextureWebGL(gl, { viewDimension, sampleType }, texel) {
  const target = textureTarget(gl, viewDimension);
  const depth = sampleType === "depth";
  const texture = gl.createTexture();
  const [stored, ...source] = depth
    ? [gl.DEPTH_COMPONENT16, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT, Uint16Array.of(0xffff)]
    : [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.from(texel)];
  gl.bindTexture(target, texture);
  withPlainUnpacking(gl, () => {
    if (target === gl.TEXTURE_CUBE_MAP) {
      for (let face = 0; face < 6; face++)
        gl.texImage2D(gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, stored, 1, 1, 0, ...source);
    } else if (target === gl.TEXTURE_2D) {
      gl.texImage2D(target, 0, stored, 1, 1, 0, ...source);
    } else {
      gl.texImage3D(target, 0, stored, 1, 1, 1, 0, ...source);
    }
  });
  return texture;
}
