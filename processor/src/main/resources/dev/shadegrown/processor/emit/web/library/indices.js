import { createBuffer } from "./buffer.js";
import { array } from "./codec.js";
import { narrow, u32 } from "./scalars.js";

export function createIndexBuffer(context, indices) {
  const codec = indices instanceof Uint16Array ? array(narrow("u16", 2), 2) : array(u32, 4);
  return createBuffer(context, codec, codec.tailLength(indices, "The indices"), true).write(
    indices,
  );
}
