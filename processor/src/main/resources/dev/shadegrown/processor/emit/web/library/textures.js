import { madeBuffers } from "./buffer.js";
import { LruCache, cached, perDevice } from "./cache.js";
import { isVideo } from "./values.js";

/** How many ranges of one buffer keep their data textures; more than one draw can bind. */
const RANGE_LIMIT = 64;

const dataTextures = new WeakMap();
const hasLevels = new WeakMap();

export const textureTarget = (gl, dimension) =>
  ({ "2d-array": gl.TEXTURE_2D_ARRAY, "3d": gl.TEXTURE_3D, cube: gl.TEXTURE_CUBE_MAP })[
    dimension
  ] ?? gl.TEXTURE_2D;

/** Binds the texture and the sampler of one GLSL uniform. With no sampler, it is only loaded. */
export function bindTexture(gl, unit, binding, texture, sampler) {
  const target = textureTarget(gl, binding.textureDim);
  gl.activeTexture(gl.TEXTURE0 + unit);
  if (isVideo(texture)) {
    // A video is uploaded for every draw, so one texture on each unit serves all videos.
    const byUnit = perDevice(gl, bindTexture, () => new Map());
    gl.bindTexture(
      target,
      cached(byUnit, unit, () => gl.createTexture()),
    );
    withPlainUnpacking(gl, () =>
      gl.texImage2D(target, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, texture),
    );
    gl.texParameteri(target, gl.TEXTURE_MAX_LEVEL, 0);
  } else {
    gl.bindTexture(target, texture);
  }
  gl.bindSampler(unit, sampler ?? nearestSampler(gl, texture, target));
}

/** GL reads black unless the filter suits the format and the levels of the bound texture. */
function nearestSampler(gl, texture, target) {
  const levels = cached(hasLevels, texture, () =>
    gl.getTexParameter(target, gl.TEXTURE_IMMUTABLE_FORMAT),
  );
  const filter = levels ? gl.NEAREST_MIPMAP_NEAREST : gl.NEAREST;
  const byFilter = perDevice(gl, nearestSampler, () => new Map());
  return cached(byFilter, filter, () => {
    const sampler = gl.createSampler();
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, filter);
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    return sampler;
  });
}

/** Binds a texture that has the words of a buffer range, copying them if they may have changed. */
export function bindDataTexture(gl, { unit, width }, { buffer, offset, size }) {
  gl.activeTexture(gl.TEXTURE0 + unit);
  const copies = cached(
    dataTextures,
    buffer,
    () => new LruCache(RANGE_LIMIT, (copy) => gl.deleteTexture(copy.texture)),
  );
  const words = Math.floor(size / 4);
  const rows = Math.floor(words / width);
  // Four words are one fetch, but GL copies only whole texels from a buffer.
  const [each, stored, format] =
    words % 4 === 0 ? [4, gl.RGBA32UI, gl.RGBA_INTEGER] : [1, gl.R32UI, gl.RED_INTEGER];
  const copy = copies.get(`${offset} ${size}`, () => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, stored, width / each, Math.max(1, Math.ceil(words / width)));
    return { texture, writes: -1 };
  });
  gl.bindTexture(gl.TEXTURE_2D, copy.texture);
  gl.bindSampler(unit, nearestSampler(gl, copy.texture, gl.TEXTURE_2D));
  const writes = madeBuffers.get(buffer)?.writes;
  if (writes !== undefined && writes === copy.writes) return;
  copy.writes = writes;
  withPlainUnpacking(gl, () => {
    const upload = (y, across, down) =>
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        y,
        across / each,
        down,
        format,
        gl.UNSIGNED_INT,
        offset + y * width * 4,
      );
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer);
    if (rows > 0) upload(0, width, rows);
    if (words % width > 0) upload(rows, words % width, 1);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  });
}

export function withPlainUnpacking(gl, upload) {
  const settings = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL];
  const on = settings.filter((setting) => gl.getParameter(setting));
  on.forEach((setting) => gl.pixelStorei(setting, false));
  upload();
  on.forEach((setting) => gl.pixelStorei(setting, true));
}
