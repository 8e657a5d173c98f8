import { madeBuffers, readFromGl } from "./buffer.js";
import { LruCache, cached, perDevice } from "./cache.js";
import { createIndexBuffer } from "./indices.js";

// WebGPU takes a flat value from a primitive's first vertex, and GL from its last.

/** How many reordered lists are kept for one index buffer. */
const LIST_LIMIT = 64;

/** Has GL do as WebGPU does, and tells whether it can. */
export function takesFirstVertex(gl) {
  const extension = gl.getExtension("WEBGL_provoking_vertex");
  extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
  return Boolean(extension);
}

/** The same draw as a list of lines or triangles, each of which ends in its first vertex. */
export function withFirstVertexLast(gl, topology, draw) {
  const { indices, first, count } = draw;
  const lists = cached(
    perDevice(gl, withFirstVertexLast, () => new WeakMap()),
    indices?.buffer ?? gl,
    () => new LruCache(LIST_LIMIT, (list) => gl.deleteBuffer(list.buffer)),
  );
  const key = [topology, indices?.offset, indices?.bytes, first, count].join();
  const list = lists.get(key, () => ({ buffer: null, writes: -1 }));
  const writes = indices ? madeBuffers.get(indices.buffer)?.writes : 0;
  if (writes === undefined || list.writes !== writes) {
    gl.deleteBuffer(list.buffer);
    list.buffer = createIndexBuffer(gl, reorder(topology, verticesOf(gl, draw)));
    list.writes = writes;
  }
  const { buffer } = list;
  return { ...draw, indices: { buffer, offset: 0, bytes: 4 }, first: 0, count: buffer.length };
}

/** The vertices of a draw in order, with -1 where a strip starts again. */
function verticesOf(gl, { indices, first, count }) {
  if (!indices) return Int32Array.from({ length: count }, (_, i) => first + i);
  const { buffer, offset, bytes } = indices;
  const stored = readFromGl(gl, buffer, offset + first * bytes, count * bytes);
  return bytes === 4
    ? new Int32Array(stored)
    : Int32Array.from(new Uint16Array(stored), (index) => (index === 0xffff ? -1 : index));
}

function reorder(topology, vertices) {
  const corners = topology.startsWith("line") ? 2 : 3;
  const strip = topology.endsWith("strip");
  const list = [];
  let run = 0;
  vertices.forEach((vertex, i) => {
    run = vertex < 0 ? 0 : run + 1;
    if (run < corners || (!strip && run % corners !== 0)) return;
    if (corners === 2) list.push(vertex, vertices[i - 1]);
    else if (strip && run % 2 === 0) list.push(vertex, vertices[i - 1], vertices[i - 2]);
    else list.push(vertices[i - 1], vertex, vertices[i - 2]);
  });
  return Uint32Array.from(list);
}
