// The body of an async function of `input`: a WebGL2 host that knows only a shader's JSON.
const gl = window.layoutContext ??= new OffscreenCanvas(1, 1).getContext('webgl2');
const reflection = JSON.parse(input.json);
const decode = text => Uint8Array.from(atob(text), c => c.charCodeAt(0));

const program = gl.createProgram();
for (const [type, source] of [[gl.VERTEX_SHADER, input.vert], [gl.FRAGMENT_SHADER, input.frag]]) {
  const shader = gl.createShader(type);
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
  gl.attachShader(program, shader);
  gl.deleteShader(shader);
}
gl.linkProgram(program);
if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
gl.useProgram(program);

const disagreements = [];
let compared = 0;

// Follows a name such as Block.m1[2].m0 through a layout. Padding and wrappers have no place in it.
function find(layout, name) {
  let place = {offset: 0, type: layout};
  for (const step of name.split(/[.[\]]+/).slice(1).filter(step => step)) {
    const {offset, type} = place;
    const member = type.members?.find(member => member.name === step);
    if (type.kind === 'array' && /^\d/.test(step)) place = {offset: offset + step * type.stride, type: type.element, array: type};
    else if (member) place = {offset: offset + member.offset, type: member.type};
    else if (step.startsWith('pad')) return undefined;
    else place = {offset, type};
  }
  return place;
}

function compareOffsets(b, block) {
  const indices = [...gl.getActiveUniformBlockParameter(program, block, gl.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES)];
  const [offsets, arrayStrides, matrixStrides] = [gl.UNIFORM_OFFSET, gl.UNIFORM_ARRAY_STRIDE, gl.UNIFORM_MATRIX_STRIDE]
      .map(fact => gl.getActiveUniforms(program, indices, fact));
  indices.forEach((index, i) => {
    const {name} = gl.getActiveUniform(program, index);
    const place = find(b.layout, name);
    if (!place) return;
    compared++;
    const reported = [offsets[i], arrayStrides[i], matrixStrides[i]].join();
    const stated = [place.offset, place.array?.stride ?? 0, place.type.columnStride ?? 0].join();
    if (reported !== stated) disagreements.push(`${name}: ${reported} in GL, ${stated} in reflection`);
  });
  const size = gl.getActiveUniformBlockParameter(program, block, gl.UNIFORM_BLOCK_DATA_SIZE);
  if (size > b.minBindingSize) disagreements.push(`${b.structName} takes ${size} bytes, not ${b.minBindingSize}`);
}

const made = [];
function texture(unit, format, width, height) {
  const texture = gl.createTexture();
  made.push(() => gl.deleteTexture(texture));
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  return texture;
}

for (const b of reflection.bindGroups.flatMap(group => group.entries).filter(b => b.stages.includes('fragment'))) {
  const bytes = decode(input.buffers[b.name]);
  const data = b.glsl.dataTexture;
  if (data) {
    const rows = Math.ceil(bytes.length / 4 / data.width);
    const words = new Uint32Array(rows * data.width);
    words.set(new Uint32Array(bytes.buffer));
    texture(data.unit, gl.R32UI, data.width, rows);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, data.width, rows, gl.RED_INTEGER, gl.UNSIGNED_INT, words);
    gl.uniform1i(gl.getUniformLocation(program, data.name), data.unit);
    gl.uniform1i(gl.getUniformLocation(program, data.lengthName), input.lengths[b.name]);
  } else {
    const block = gl.getUniformBlockIndex(program, b.structName);
    if (block === gl.INVALID_INDEX) throw new Error(`no block is called ${b.structName}`);
    const buffer = gl.createBuffer();
    made.push(() => gl.deleteBuffer(buffer));
    gl.uniformBlockBinding(program, block, b.glsl.point);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, b.glsl.point, buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, bytes, gl.STATIC_DRAW);
    compareOffsets(b, block);
  }
}

const target = gl.createFramebuffer();
gl.bindFramebuffer(gl.FRAMEBUFFER, target);
gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture(31, gl.R32I, input.drawn, 1), 0);
gl.bindTexture(gl.TEXTURE_2D, null);
gl.uniform1f(gl.getUniformLocation(program, reflection.glslTarget.flipY), 1);
gl.viewport(0, 0, input.drawn, 1);
gl.drawArrays(gl.TRIANGLES, 0, 3);
const pixels = new Int32Array(4 * input.drawn);
gl.readPixels(0, 0, input.drawn, 1, gl.RGBA_INTEGER, gl.INT, pixels);
const error = gl.getError();
made.forEach(free => free());
gl.deleteFramebuffer(target);
gl.deleteProgram(program);
if (error) throw new Error(`GL error 0x${error.toString(16)}`);
return {words: pixels.filter((_, i) => i % 4 === 0), disagreements, compared};
