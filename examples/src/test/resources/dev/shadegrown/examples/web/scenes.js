// The examples' passes, as a web developer would write them against the export. Each takes a host,
// its data and a function that imports modules, and returns numbers or pixels.

const upload = ({ context }, module, { vertices, indices }) => ({
  vertices: { in: module.buffers.in.createBuffer(context, vertices) },
  indices: module.createIndexBuffer(context, indices),
});

export async function saxpy({ context }, { a, xs, ys }, { Saxpy }) {
  const x = Saxpy.buffers.x.createBuffer(context, xs);
  const y = Saxpy.buffers.y.createBuffer(context, ys);
  Saxpy.bind(context, { a, x, y }).run(y.length);
  return y.read();
}

export async function histogram({ context }, { bytes }, { Histogram_Count: Count }) {
  const totals = Count.buffers.totals.zeroBuffer(context, 256);
  Count.bind(context, { data: Count.buffers.data.createBuffer(context, bytes), totals }).run(3);
  return totals.read();
}

export async function matrixProduct(
  { context },
  { rows, inner, columns, a, b },
  { MatrixProduct_Multiply: Multiply },
) {
  const floats = Multiply.buffers.a;
  const c = floats.zeroBuffer(context, rows * columns);
  const inputs = { a: floats.createBuffer(context, a), b: floats.createBuffer(context, b) };
  Multiply.bind(context, { rows, inner, columns, c, ...inputs }).run([
    Math.ceil(columns / 16),
    Math.ceil(rows / 16),
  ]);
  return c.read();
}

export async function lifeCells({ context }, { size, cells, generations }, { Life_Step: Step }) {
  let before = Step.buffers.before.createBuffer(context, cells);
  let after = Step.buffers.after.zeroBuffer(context, cells.length);
  const step = Step.bind(context, { size, before, after });
  const encoder = context.createCommandEncoder();
  for (let i = 0; i < generations; i++) {
    step.set({ before, after }).run(size, encoder);
    [before, after] = [after, before];
  }
  context.queue.submit([encoder.finish()]);
  return before.read();
}

export function lifePicture(host, { size, cells }, { Life_Paint: Paint }) {
  const paint = host.bind(Paint, {
    size,
    cells: Paint.buffers.cells.createBuffer(host.context, cells),
  });
  return host.show({}, (draw) => draw(paint, { count: 3 }));
}

/** WebGL2 has no compute, so it draws the flock that it is given. */
export function boids(host, { flock, steps }, { Boids_Fly: Fly, Boids_Paint: Paint }) {
  let before = Fly.Boid.array.createBuffer(host.context, flock);
  let after = Fly.Boid.array.zeroBuffer(host.context, flock.length);
  for (const dt of steps) {
    Fly.bind(host.context, { before, after, hawk: [100, 100], dt }).run(flock.length);
    [before, after] = [after, before];
  }
  const paint = host.bind(Paint);
  return host.show({ clear: [0.04, 0.05, 0.1, 1], samples: 4 }, (draw) =>
    draw(paint, { vertices: { boid: before }, count: 3 }),
  );
}

export function blur(host, { size, photo, weights }, { Blur_Across: Across, Blur_Down: Down }) {
  const half = host.texture("rgba16float", size, { storage: true });
  const blurred = host.texture("rgba8unorm", size, { storage: true });
  const bell = Across.buffers.weights.createBuffer(host.context, weights);
  host.bind(Across, { weights: bell, source: host.image(size, photo), target: half }).run(size);
  host.bind(Down, { weights: bell, source: half, target: blurred }).run(size);
  return host.pixels(blurred);
}

export function litMesh(host, { camera, model, knot, stripes, stripesSize }, { LitMesh_Lit: Lit }) {
  const view = host.bind(Lit.View, {
    camera: Lit.View.buffers.camera.createBuffer(host.context, camera),
  });
  const lit = host.bind(Lit, {
    view,
    model,
    albedo: host.image(stripesSize, stripes),
    linear: host.sampler({ repeat: true }),
  });
  const mesh = upload(host, Lit, knot);
  return host.show({ clear: [0.09, 0.1, 0.14, 1], depth: true }, (draw) =>
    draw(lit, { ...mesh, cullMode: "back" }),
  );
}

export function shadows(
  host,
  { camera, things, meshes, mapSize },
  { Shadows_Cast: Cast, Shadows_Receive: Receive },
) {
  const shapes = meshes.map((mesh) => upload(host, Cast, mesh));
  const map = host.texture("depth32float", [mapSize, mapSize]);
  const [{ model, albedo }] = things;
  const cast = host.bind(Cast, { model });
  host.render({ depth: map }, (draw) => {
    for (const { shape, model } of things)
      draw(cast.set({ model }), { ...shapes[shape], depthBias: 2 });
  });
  const receive = host.bind(Receive, {
    camera,
    model,
    albedo,
    map,
    nearer: host.sampler({ compare: "less" }),
  });
  return host.show({ clear: [0.16, 0.2, 0.28, 1], samples: 4, depth: true }, (draw) => {
    for (const { shape, ...values } of things)
      draw(receive.set(values), { ...shapes[shape], cullMode: "back" });
  });
}

export function deferred(
  host,
  { camera, cube, blocks, lamps },
  { Deferred_Survey: Survey, Deferred_Light: Light },
) {
  const [albedo, normal, depth] = ["rgba8unorm", "rgba16float", "depth32float"].map((format) =>
    host.texture(format),
  );
  const mesh = upload(host, Survey, cube);
  mesh.vertices.block = Survey.buffers.block.createBuffer(host.context, blocks);
  const survey = host.bind(Survey, { camera });
  host.render({ colors: [albedo, normal], depth }, (draw) =>
    draw(survey, { ...mesh, cullMode: "back" }),
  );
  const light = host.bind(Light, {
    camera,
    lamps: Light.buffers.lamps.createBuffer(host.context, lamps),
    albedo,
    normal,
    depth,
  });
  return host.show({}, (draw) => draw(light, { count: 3 }));
}

export function instancing(host, { camera, cube, cubes }, { Instancing_Tumble: Tumble }) {
  const mesh = upload(host, Tumble, cube);
  mesh.vertices.cube = Tumble.buffers.cube.createBuffer(host.context, cubes);
  const tumble = host.bind(Tumble, { camera, time: 0 });
  return host.show({ clear: [0.06, 0.06, 0.09, 1], samples: 4, depth: true }, (draw) =>
    draw(tumble, { ...mesh, cullMode: "back" }),
  );
}

export function rayMarcher(host, { shader }, { RayMarcher }) {
  const marcher = host.bind(RayMarcher, shader);
  return host.show({}, (draw) => draw(marcher, { count: 3 }));
}

export function deepZoom(host, { shader }, { DeepZoom }) {
  const zoom = host.bind(DeepZoom, shader);
  return host.show({}, (draw) => draw(zoom, { count: 3 }));
}

export function pathTracer(
  host,
  { camera, size, spheres, passes },
  { PathTracer_Trace: Trace, PathTracer_Develop: Develop },
) {
  const sums = Trace.buffers.sums.zeroBuffer(host.context, size[0] * size[1]);
  const trace = host.bind(Trace, {
    camera,
    size,
    pass: 0,
    spheres: Trace.buffers.spheres.createBuffer(host.context, spheres),
    sums,
  });
  for (let pass = 0; pass < passes; pass++) trace.set({ pass }).run(size);
  const develop = host.bind(Develop, { size, sums });
  return host.show({}, (draw) => draw(develop, { count: 3 }));
}

export function sky(
  host,
  { camera, knot, faceSize },
  { Sky_Paint: Paint, Sky_Chrome: Chrome, Sky_Backdrop: Backdrop },
) {
  const size = [faceSize, faceSize, 6];
  const faces = host.texture("rgba16float", size, { storage: true });
  host.bind(Paint, { faces }).run(size);
  const values = { camera, sky: faces, linear: host.sampler() };
  const mesh = upload(host, Chrome, knot);
  return host.show({ samples: 4, depth: true }, (draw) => {
    draw(host.bind(Chrome, values), { ...mesh, cullMode: "back" });
    draw(host.bind(Backdrop, values), { count: 3, depthCompare: "less-equal" });
  });
}

/** Makes a pipeline for each entry of a module, from the module alone, and returns how many. */
export async function pipelines(device, module) {
  const of = (stage) => module.reflection.entries.filter((entry) => entry.stage === stage);
  const constants = Object.fromEntries(Object.keys(module.overrides).map((name) => [name, 1]));
  const made = of("compute").map((entry) =>
    device.createComputePipelineAsync(
      module.computePipelineDescriptor(device, entry.javaName, constants),
    ),
  );
  // With no vertex entry, a fragment entry covers its target.
  const vertices = of("vertex").length > 0 ? of("vertex") : of("fragment").map(() => ({}));
  for (const vertex of vertices) {
    const targets = of("fragment")[0]
      ?.outputs?.filter((port) => port.location >= 0)
      .map((port) => ["r", "rg", "rg", "rgba"][port.components - 1] + "16float");
    const options = { vertex: vertex.javaName, targets, depthStencil: "depth32float" };
    made.push(
      device.createRenderPipelineAsync(module.renderPipelineDescriptor(device, options, constants)),
    );
  }
  return (await Promise.all(made)).length;
}
