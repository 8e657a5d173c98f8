import { cached, perDevice } from "./cache.js";
import { textureTarget, withPlainUnpacking } from "./textures.js";

/** The texel of each texture among some bindings that may be left out, by its name. */
export const fallbacksOf = (bindings) =>
  Object.fromEntries(
    bindings.filter((each) => each.fallback).map((each) => [each.javaName, each.fallback]),
  );

/** Lets the textures of a group be left out. `make` is one of the two functions below. */
export function allowFallbacks(context, make, descriptor, names, fallbacks, setters) {
  descriptor.entries.forEach(({ texture }, i) => {
    const name = names[i];
    if (!Object.hasOwn(fallbacks, name)) return;
    const take = setters.get(name);
    const { sampleType, viewDimension } = texture;
    const fallback = () =>
      cached(
        perDevice(context, make, () => new Map()),
        `${sampleType} ${viewDimension} ${fallbacks[name]}`,
        () => make(context, viewDimension, sampleType === "depth", fallbacks[name]),
      );
    setters.set(name, (value, what) => take(value ?? fallback(), what));
    setters.nullable.add(name);
  });
}

export function fallbackTexture(device, dimension, depth, texel) {
  const layers = dimension.startsWith("cube") ? 6 : 1;
  const texture = device.createTexture({
    label: "fallback",
    size: [1, 1, layers],
    dimension: dimension === "1d" || dimension === "3d" ? dimension : "2d",
    format: depth ? "depth16unorm" : "rgba8unorm",
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  const bytes = Uint8Array.from(Array(layers).fill(texel).flat());
  const layout = { bytesPerRow: 4, rowsPerImage: 1 };
  device.queue.writeTexture({ texture }, bytes, layout, [1, 1, layers]);
  return texture;
}

export function fallbackTextureWebGL(gl, dimension, depth, texel) {
  const target = textureTarget(gl, dimension);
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
