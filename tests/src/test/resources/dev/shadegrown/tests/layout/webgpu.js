// The body of an async function of `input`: a WebGPU host that knows only a shader's JSON.
const gpu = await device();
const reflection = JSON.parse(input.json);
const decode = text => Uint8Array.from(atob(text), c => c.charCodeAt(0));
const viewDimension = b => b.textureDim === '2d-ms' ? '2d' : b.textureDim;

function layoutEntry(b) {
  const buffer = type => ({buffer: {type, hasDynamicOffset: b.hasDynamicOffset, minBindingSize: b.minBindingSize}});
  const kinds = {
    'uniform-buffer': () => buffer('uniform'),
    'storage-buffer': () => buffer(b.access === 'read' ? 'read-only-storage' : 'storage'),
    'sampler': () => ({sampler: {type: b.samplerType}}),
    'texture': () => ({texture: {
      sampleType: b.sampleType, viewDimension: viewDimension(b), multisampled: b.textureDim === '2d-ms'}}),
    'storage-texture': () => ({storageTexture: {
      access: b.storageAccess, format: b.storageFormat, viewDimension: b.textureDim}}),
  };
  const visibility = (b.visibility ?? b.stages).reduce((all, stage) => all | GPUShaderStage[stage.toUpperCase()], 0);
  return {binding: b.binding, visibility, ...kinds[b.resourceKind]()};
}

const buffers = {};
function resource(b) {
  if (b.resourceKind === 'sampler') {
    return gpu.createSampler(b.samplerComparison ? {compare: 'less'} : {});
  }
  if (b.layout) {
    const bytes = decode(input.buffers[b.name]);
    const offset = b.dynamicStride ?? 0;
    const usage = GPUBufferUsage[b.space.toUpperCase()] | GPUBufferUsage.COPY_DST | GPUBufferUsage.COPY_SRC;
    const buffer = buffers[b.name] = gpu.createBuffer({size: offset + bytes.length, usage});
    gpu.queue.writeBuffer(buffer, offset, bytes);
    return {buffer, size: bytes.length};
  }
  const multisampled = b.textureDim === '2d-ms';
  const formats = {'float': 'rgba8unorm', 'unfilterable-float': multisampled ? 'rgba8unorm' : 'r32float',
    'depth': 'depth32float', 'sint': 'r32sint', 'uint': 'r32uint'};
  return gpu.createTexture({
    size: [1, 1, b.textureDim.startsWith('cube') ? 6 : 1],
    dimension: ['1d', '3d'].includes(b.textureDim) ? b.textureDim : '2d',
    format: b.storageFormat ?? formats[b.sampleType],
    sampleCount: multisampled ? 4 : 1,
    usage: b.storageFormat ? GPUTextureUsage.STORAGE_BINDING
        : GPUTextureUsage.TEXTURE_BINDING | (multisampled ? GPUTextureUsage.RENDER_ATTACHMENT : 0),
  }).createView({dimension: viewDimension(b)});
}

gpu.pushErrorScope('validation');
const groups = Array.from({length: reflection.bindGroups.at(-1).group + 1},
    (_, number) => reflection.bindGroups.find(group => group.group === number)?.entries ?? []);
const bindGroupLayouts = groups.map(entries => gpu.createBindGroupLayout({entries: entries.map(layoutEntry)}));
const layout = gpu.createPipelineLayout({bindGroupLayouts});
const module = gpu.createShaderModule({code: input.wgsl});
const stage = name => ({module, entryPoint: reflection.entries.find(entry => entry.stage === name).name, constants: input.constants});
gpu.createRenderPipeline({layout, vertex: stage('vertex'), fragment: {...stage('fragment'), targets: [{format: 'r32sint'}]}});

const encoder = gpu.createCommandEncoder();
const pass = encoder.beginComputePass();
pass.setPipeline(gpu.createComputePipeline({layout, compute: stage('compute')}));
groups.forEach((entries, number) => pass.setBindGroup(number,
    gpu.createBindGroup({layout: bindGroupLayouts[number], entries: entries.map(b => ({binding: b.binding, resource: resource(b)}))}),
    entries.filter(b => b.hasDynamicOffset).map(b => b.dynamicStride)));
pass.dispatchWorkgroups(1);
pass.end();
const reads = groups.flat().filter(b => ['out', 'copy'].includes(b.javaName)).map(b => {
  const read = gpu.createBuffer({size: buffers[b.name].size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST});
  encoder.copyBufferToBuffer(buffers[b.name], 0, read, 0, read.size);
  return [b.javaName, read];
});
gpu.queue.submit([encoder.finish()]);
const error = await gpu.popErrorScope();
if (error) throw new Error(error.message);

const written = {};
for (const [name, read] of reads) {
  await read.mapAsync(GPUMapMode.READ);
  written[name] = btoa(Array.from(new Uint8Array(read.getMappedRange()), byte => String.fromCharCode(byte)).join(''));
  read.destroy();
}
Object.values(buffers).forEach(buffer => buffer.destroy());
return written;
